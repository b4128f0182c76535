import { Vec3 } from '@copra/core';
import { Lens, toWorld, viewpointOf2D } from '@copra/core/internal';
import { input } from '@copra/input';
import type { DeviceEventMap } from '@copra/input';
import { canvasToPage } from '@copra/input/internal';
import { cssFontOf } from '@copra/render/internal';
import type { Label } from '@copra/render';
import type { EditBox } from './edit-box';
import { InputFlag, InputMode } from './edit-box-enums';

// By `InputMode`.
const TYPES = ['text', 'email', 'text', 'tel', 'url', 'text', 'text'];
const KEYBOARDS = ['text', 'email', 'numeric', 'tel', 'url', 'decimal', 'text'];
// By `KeyboardReturnType`.
const ENTER_KEYS = ['enter', 'done', 'send', 'search', 'go', 'next'];
// By `InputFlag`.
const CAPITALS = ['off', 'off', 'words', 'sentences', 'characters', 'off'];

const STYLE =
  'position:absolute;inset:0 auto auto 0;box-sizing:border-box;margin:0;padding:0 0 0 2px;border:0;' +
  'outline:0;background:none;resize:none;overflow:auto;transform-origin:0 0;z-index:2147483647';
/** The `keyCode` of a key that an input method takes. */
const INPUT_METHOD_KEY = 229;

const lens = /* @__PURE__ */ new Lens();
const point = /* @__PURE__ */ new Vec3();

/**
 * The browser's text field that lies over an EditBox while it is edited. What the user does there
 * goes through the event server, so that a recording has it.
 */
export class DomField {
  private readonly element: HTMLInputElement | HTMLTextAreaElement;
  private readonly isPassword: boolean;
  private open = true;
  private composing = false;

  constructor(
    private readonly box: EditBox,
    private readonly canvas: HTMLCanvasElement,
    isMultiline: boolean,
  ) {
    const { inputMode, inputFlag } = box;
    const element = canvas.ownerDocument.createElement(isMultiline ? 'textarea' : 'input');
    this.element = element;
    this.isPassword = inputFlag === InputFlag.PASSWORD;
    if (!isMultiline) element.setAttribute('type', this.isPassword ? 'password' : TYPES[inputMode]);
    element.inputMode = KEYBOARDS[inputMode];
    element.enterKeyHint = ENTER_KEYS[box.returnType];
    element.autocapitalize = CAPITALS[inputFlag];
    element.autocomplete = 'off';
    element.spellcheck = inputFlag > InputFlag.SENSITIVE;
    element.dir = 'auto';
    element.style.cssText = STYLE;
    this.listen(element, isMultiline);
    this.showText();
    this.follow();
    if (typeof element.showPopover === 'function') {
      // In the top layer it shows over a full-screen game, and no ancestor transforms it.
      element.popover = 'manual';
      canvas.after(element);
      element.showPopover();
    } else {
      canvas.ownerDocument.documentElement.append(element);
    }
    element.focus();
  }

  /** Makes the field agree with the box's text. An input method's unfinished text stays. */
  showText(): void {
    const { element, box } = this;
    element.placeholder = box.placeholder;
    element.ariaLabel = box.placeholder || box.node.name;
    if (box.maxLength >= 0) element.maxLength = box.maxLength;
    else element.removeAttribute('maxlength');
    if (element.value === box.string || this.composing) return;
    const { selectionStart, selectionEnd, value } = element;
    element.value = box.string;
    const wasInside = selectionEnd !== null && selectionEnd < value.length;
    if (wasInside) element.setSelectionRange(selectionStart, selectionEnd);
  }

  /** Takes the box's place on the page, and its label's look. */
  follow(): void {
    const { node, textLabel } = this.box;
    const { width, height, anchorX, anchorY } = node;
    const { style } = this.element;
    const toPage = canvasToPage(this.canvas);
    viewpointOf2D(node).__readLens(lens);
    const cornerAt = (right: number, down: number): DOMPoint => {
      point.set((right - anchorX) * width, (1 - anchorY - down) * height, 0);
      const { x, y } = lens.project(toWorld(node, point, point), point);
      return toPage.transformPoint({ x, y });
    };
    const [origin, right, down] = [cornerAt(0, 0), cornerAt(1, 0), cornerAt(0, 1)];
    const { scrollX, scrollY } = this.canvas.ownerDocument.defaultView as Window;
    const across = [(right.x - origin.x) / width, (right.y - origin.y) / width];
    const along = [(down.x - origin.x) / height, (down.y - origin.y) / height];
    style.transform = `matrix(${[...across, ...along, origin.x + scrollX, origin.y + scrollY].join()})`;
    style.width = `${width}px`;
    style.height = `${height}px`;
    if (textLabel?.isValid) this.takeLook(textLabel);
  }

  close(): void {
    const { element, canvas } = this;
    const hadFocus = element.matches(':focus');
    this.open = false;
    element.remove();
    if (hadFocus) canvas.focus({ preventScroll: true });
  }

  private takeLook(label: Label): void {
    const { style, tagName } = this.element;
    style.font = cssFontOf(label, label.fontSize);
    if (tagName === 'TEXTAREA') style.lineHeight = `${label.lineHeight || label.fontSize}px`;
    style.color = label.color.toCSS('rgba');
    style.textAlign = ['left', 'center', 'right'][label.horizontalAlign];
  }

  private listen(element: HTMLElement, isMultiline: boolean): void {
    const { inputMode } = this.box;
    element.addEventListener('blur', () => this.post('end'));
    element.addEventListener('input', () => this.composing || this.post('change'));
    element.addEventListener('compositionstart', () => (this.composing = true));
    element.addEventListener('compositionend', () => {
      this.composing = false;
      this.post('change');
    });
    element.addEventListener('beforeinput', (event) => {
      const isNumber = inputMode === InputMode.NUMERIC || inputMode === InputMode.DECIMAL;
      if (isNumber && /[^\d.,+-]/.test(event.data ?? '')) event.preventDefault();
    });
    element.addEventListener('keydown', (event) => {
      if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) return;
      if (event.key === 'Tab' || (event.key === 'Enter' && !isMultiline)) event.preventDefault();
      if (event.key === 'Tab') this.post(event.shiftKey ? 'previous' : 'next');
      if (event.key === 'Enter') this.post('return');
    });
  }

  private post(action: DeviceEventMap['text-field']['action']): void {
    if (!this.open) return;
    const { server } = input;
    server.postEvent({
      type: 'text-field',
      action,
      text: this.element.value,
      secret: this.isPassword,
    });
    server.pump();
  }
}
