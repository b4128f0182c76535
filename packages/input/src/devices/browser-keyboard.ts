import { codeOf } from './key-codes';
import type { Page } from './page';

/** The keys that would scroll the page, or leave it, while the game has the focus. */
const PAGE_KEYS = /^(Arrow|Page|Home|End|Space|Backspace)/;
/** The `keyCode` of a key that an input method takes. The first such key is not yet `isComposing`. */
const INPUT_METHOD_KEY = 229;
const HIDDEN_FIELD =
  'position:fixed;width:1px;height:1px;opacity:0;pointer-events:none;font-size:16px';

function takesText(element: Partial<HTMLInputElement>): boolean {
  if (element.tagName === 'INPUT')
    return !/^(button|checkbox|submit|reset)$/.test(element.type ?? '');
  return (
    element.isContentEditable || element.tagName === 'TEXTAREA' || element.tagName === 'SELECT'
  );
}

/** Turns the page's key events into device events, unless they are meant for a text field. */
export class BrowserKeyboard {
  /** Input methods and on-screen keyboards only open for a field, so this one stands in. */
  private field: HTMLTextAreaElement | null = null;
  private typing = false;

  constructor(private readonly page: Page) {
    const { canvas, window } = page;
    if (!canvas.hasAttribute('tabindex')) {
      canvas.tabIndex = 0;
      page.setStyle('outline', 'none');
      page.onClose(() => canvas.removeAttribute('tabindex'));
    }
    page.listen(window, 'keydown', (event) => this.keyDown(event));
    page.listen(window, 'keyup', (event) => this.keyUp(event));
    page.listen(window, 'compositionend', (event) => {
      if (this.isForGame(event)) this.type(event.data);
    });
  }

  readonly focus = (): void => {
    (this.typing && this.field ? this.field : this.page.canvas).focus({ preventScroll: true });
  };

  setTextInputEnabled(enabled: boolean): void {
    const hadFocus = this.page.document.activeElement === this.field;
    this.typing = enabled;
    if (enabled) {
      const { left, bottom } = this.page.canvas.getBoundingClientRect();
      this.field ??= this.createField();
      this.field.style.cssText = `${HIDDEN_FIELD};left:${left}px;top:${bottom - 1}px`;
    }
    if (enabled || hadFocus) this.focus();
  }

  private createField(): HTMLTextAreaElement {
    const { page } = this;
    const field = page.document.createElement('textarea');
    field.tabIndex = -1;
    field.autocapitalize = 'off';
    page.document.body.append(field);
    page.onClose(() => field.remove());
    page.listen(field, 'input', (event) => {
      const { isComposing, inputType = '' } = event as InputEvent;
      if (isComposing) return;
      // Composed text has come by `compositionend`, and Enter is a key.
      this.type(/Composition|LineBreak/.test(inputType) ? '' : field.value);
    });
    return field;
  }

  private type(text: string): void {
    if (text) this.page.emitter.text(text);
    if (this.field) this.field.value = '';
  }

  private isForGame(event: Event): boolean {
    const [target] = event.composedPath();
    return target === this.field || !takesText(target as HTMLElement);
  }

  private keyDown(event: KeyboardEvent): void {
    // Autofill sends key events that have no code.
    if (!this.isForGame(event) || event.isComposing || event.code === undefined) return;
    if (this.typing && event.keyCode === INPUT_METHOD_KEY) return;
    const code = codeOf(event);
    const { key, repeat, ctrlKey, altKey, metaKey } = event;
    const [target] = event.composedPath();
    // Control with Alt is how Windows reports AltGr.
    const shortcut = metaKey || (ctrlKey && !altKey);
    if (target === this.page.canvas && !shortcut && !altKey && PAGE_KEYS.test(code)) {
      event.preventDefault();
    }
    this.page.emitter.key(repeat ? 'repeat' : 'down', code);
    if (target !== this.field && !shortcut && [...key].length === 1) this.type(key);
  }

  private keyUp(event: KeyboardEvent): void {
    const code = codeOf(event);
    const { emitter } = this.page;
    // Wherever the focus has gone since, a key that went down in the game comes up in it.
    if (emitter.holdsKey(code)) emitter.key('up', code);
    // macOS reports no release of the keys that come up while Command is held.
    if (event.key === 'Meta') emitter.releaseKeys();
  }
}
