import { KeyCode, Vec2 } from '@copra/core';
import { addSystem, compareTreeOrder, perGame, uiTransformOf } from '@copra/core/internal';
import { input } from '@copra/input';
import type { DeviceEventMap } from '@copra/input';
import { inputCanvas } from '@copra/input/internal';
import { DomField } from './dom-field';
import type { EditBox } from './edit-box';

/** How the editing of a box reports to it. */
export interface EditTarget {
  readonly box: EditBox;
  isMultiline(): boolean;
  began(): void;
  /** The user has made this the whole text. */
  typed(text: string): void;
  returned(): void;
  ended(): void;
}

const READY = 'edit-box-ready';

/** The one EditBox of a game that is being edited, and the input that goes to it. */
class Editing {
  /** The enabled boxes. */
  readonly targets = new Set<EditTarget>();
  current: EditTarget | null = null;
  /** Null in a headless game, where `char` and key events do the typing. */
  field: DomField | null = null;
  /** False until the input that began the editing has been delivered, so that it types nothing. */
  private ready = false;

  constructor() {
    const { server } = input;
    server.addListener('text-field', (event) => this.onField(event));
    server.addListener(READY, () => (this.ready = true));
    server.addListener(
      'char',
      ({ text }) => this.ready && this.current?.typed(this.current.box.string + text),
    );
    server.addListener('keydown', ({ keyCode }) => this.ready && this.onKey(keyCode));
    server.addListener('mouse', (event) => event.action === 'down' && this.onPress(event));
    server.addListener(
      'touch',
      ({ action, points }) => action === 'start' && this.onPress(points[0]),
    );
    addSystem({ finish: () => this.field?.follow(), dispose: () => this.field?.close() });
  }

  begin(target: EditTarget): void {
    if (this.current === target) return;
    this.end();
    // A listener of that end may have focused a box, or switched this one off.
    if (this.current || !this.targets.has(target)) return;
    this.current = target;
    this.ready = false;
    input.server.postEvent({ type: READY });
    this.openField();
    target.began();
  }

  /** Gives the box that is being edited a field of its present kind. */
  openField(): void {
    const { current } = this;
    const canvas = inputCanvas();
    this.field?.close();
    this.field = current && canvas && new DomField(current.box, canvas, current.isMultiline());
  }

  end(): void {
    const { current, field } = this;
    this.current = this.field = null;
    field?.close();
    current?.ended();
  }

  private onField({ action, text }: DeviceEventMap['text-field']): void {
    if (action === 'change') this.current?.typed(text);
    else if (action === 'return') this.pressReturn();
    else if (action === 'end') this.end();
    else this.tab(action === 'next' ? 1 : -1);
  }

  private onKey(keyCode: KeyCode): void {
    const { current } = this;
    if (!current) return;
    if (keyCode === KeyCode.BACKSPACE) current.typed(current.box.string.replace(/.$/su, ''));
    if (keyCode === KeyCode.TAB) this.tab(1);
    if (keyCode !== KeyCode.ENTER && keyCode !== KeyCode.NUM_ENTER) return;
    this.pressReturn();
    if (this.current === current && current.isMultiline()) current.typed(`${current.box.string}\n`);
  }

  private onPress({ x, y }: { x: number; y: number }): void {
    const { current } = this;
    if (current && !uiTransformOf(current.box.node)?.hitTest(new Vec2(x, y))) this.end();
  }

  private pressReturn(): void {
    const { current } = this;
    current?.returned();
    if (current && this.current === current && !current.isMultiline()) this.end();
  }

  private tab(step: number): void {
    const { current } = this;
    if (!current) return;
    const order = [...this.targets]
      .filter((target) => target.box.tabIndex >= 0 || target === current)
      .sort(
        ({ box: a }, { box: b }) => a.tabIndex - b.tabIndex || compareTreeOrder(a.node, b.node),
      );
    this.begin(order.at((order.indexOf(current) + step) % order.length)!);
  }
}

export const editing = /* @__PURE__ */ perGame(() => new Editing());
