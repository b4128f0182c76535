import { _decorator, Color, Component, Node, UITransform } from '@copra/core';
import type { EventHandler } from '@copra/core';
import {
  check,
  field,
  fieldChanged,
  finite,
  notify,
  number,
  oneOf,
  optional,
  stored,
  text,
} from '@copra/core/internal';
import type { EventTouch } from '@copra/input';
import { Label, Sprite, SpriteFrame } from '@copra/render';
import { handlerList, nodeOf } from '../parts/fields';
import { callHandlers, Listening, RECTANGLE_EVENTS, swallow } from '../parts/listening';
import { EditBoxEventType, InputFlag, InputMode, KeyboardReturnType } from './edit-box-enums';
import { editing } from './editing';
import type { EditTarget } from './editing';

/** From the box's left edge to its text. */
const PADDING = 2;

const optionalLabel = /* @__PURE__ */ optional(Label, 'Label');

function capitalised(value: string, flag: InputFlag): string {
  const upper = (letters: string): string => letters.toUpperCase();
  if (flag === InputFlag.INITIAL_CAPS_ALL_CHARACTERS) return upper(value);
  if (flag === InputFlag.INITIAL_CAPS_WORD) return value.replace(/(^|\s)\S/gu, upper);
  return flag === InputFlag.INITIAL_CAPS_SENTENCE ? value.replace(/^./u, upper) : value;
}

/**
 * A text field. A tap begins editing, during which a field of the browser covers the node, so input
 * methods, phone keyboards and pasting work. In a test, `host.text` and `host.key` type into it.
 */
@_decorator.ccclass('cc.EditBox')
@_decorator.executionOrder(110)
@_decorator.requireComponent(UITransform)
export class EditBox extends Component {
  static readonly EventType = EditBoxEventType;
  static readonly InputMode = InputMode;
  static readonly InputFlag = InputFlag;
  static readonly KeyboardReturnType = KeyboardReturnType;

  /** Called with the edit box, before the node's event. */
  @stored(handlerList) editingDidBegan: EventHandler[] = [];
  /** Called with the text and the edit box, when the user has changed the text. */
  @stored(handlerList) textChanged: EventHandler[] = [];
  @stored(handlerList) editingDidEnded: EventHandler[] = [];
  @stored(handlerList) editingReturn: EventHandler[] = [];

  /** Shows the text, and gives the browser's field its look. A box without one makes one. */
  @field(optionalLabel) textLabel: Label | null = null;
  /** Shows `placeholder` while the text is empty. A box without one makes one. */
  @field(optionalLabel) placeholderLabel: Label | null = null;
  /** Shown by a sliced Sprite on the box's node. */
  @field(optional(SpriteFrame, 'SpriteFrame')) backgroundImage: SpriteFrame | null = null;
  @field(oneOf(InputMode)) inputMode = InputMode.ANY;
  @field(oneOf(InputFlag)) inputFlag = InputFlag.DEFAULT;
  @field(oneOf(KeyboardReturnType)) returnType = KeyboardReturnType.DEFAULT;
  /** Cuts the text that is typed or assigned from now on. A negative one cuts nothing. */
  @field(number({ whole: true })) maxLength = 20;
  /** Tab goes to the box with the next higher one, and skips a box with a negative one. */
  @field(finite) tabIndex = 0;

  @stored(text) protected _string = '';

  readonly #listening = new Listening(this);
  /** The labels that it made, because it had none. */
  readonly #made = new Set<unknown>();
  #loaded = false;
  #focused = false;
  readonly #target: EditTarget = {
    box: this,
    isMultiline: () => this.inputMode === InputMode.ANY && this.inputFlag !== InputFlag.PASSWORD,
    began: () => {
      this.#focused = true;
      this.#showText();
      this.#emit(this.editingDidBegan, EditBoxEventType.EDITING_DID_BEGAN);
    },
    typed: (typed) => {
      const before = this._string;
      const lines = this.#target.isMultiline() ? typed : typed.replace(/[\r\n]/g, '');
      this.string = capitalised(lines, this.inputFlag);
      if (this._string === before) return;
      callHandlers(this.node, this.textChanged, this._string, this);
      notify(this.node, EditBoxEventType.TEXT_CHANGED, this);
    },
    returned: () => this.#emit(this.editingReturn, EditBoxEventType.EDITING_RETURN),
    ended: () => {
      this.#focused = false;
      this.#showText();
      this.#emit(this.editingDidEnded, EditBoxEventType.EDITING_DID_ENDED);
    },
  };

  /** The text. Assigning it cuts it to `maxLength`, and emits nothing. */
  get string(): string {
    return this._string;
  }
  set string(value: string) {
    const whole = check(text, value, '', this, 'string');
    const isLong = this.maxLength >= 0 && whole.length > this.maxLength;
    // Half of an emoji is no character.
    this._string = isLong ? whole.slice(0, this.maxLength).replace(/[\ud800-\udbff]$/, '') : whole;
    this.#showText();
  }

  /** The text of `placeholderLabel`. */
  get placeholder(): string {
    return this.placeholderLabel?.string ?? '';
  }
  set placeholder(value: string) {
    (this.placeholderLabel ??= this.#makeLabel('PLACEHOLDER_LABEL', Color.GRAY)).string = value;
    this.#showText();
  }

  /** Begins editing. A phone shows its keyboard only if this is called during a tap. */
  focus(): void {
    if (this.enabledInHierarchy) editing().begin(this.#target);
  }

  /** The older name of `focus`. */
  setFocus(): void {
    this.focus();
  }

  /** Ends editing. */
  blur(): void {
    if (this.#focused) editing().end();
  }

  isFocused(): boolean {
    return this.#focused;
  }

  override __preload(): void {
    this.textLabel ??= this.#makeLabel('TEXT_LABEL', Color.WHITE);
    this.placeholderLabel ??= this.#makeLabel('PLACEHOLDER_LABEL', Color.GRAY);
    this.#loaded = true;
    if (this.backgroundImage) this.#showBackground();
    this.#showText();
  }

  override onEnable(): void {
    const { node } = this;
    this.#listening.on(node, ['touchstart', 'touchcancel'], swallow);
    this.#listening.on(node, ['touchend'], this._onTouchEnded);
    this.#listening.on(node, RECTANGLE_EVENTS, this.#placeLabels);
    editing().targets.add(this.#target);
    this.#placeLabels();
  }

  override onDisable(): void {
    this.#listening.clear();
    editing().targets.delete(this.#target);
    this.blur();
  }

  /** Here for subclasses, which call `super.onDestroy()` in Cocos. */
  override onDestroy(): void {}

  /** @internal */
  [fieldChanged](key: string, previous: unknown): void {
    if (this.#made.delete(previous)) nodeOf(previous as Label)?.destroy();
    if (key === 'backgroundImage') this.#showBackground();
    if (!this.#loaded) return;
    if (this.#focused && /^(input|return)/.test(key)) editing().openField();
    this.#placeLabels();
    this.#showText();
  }

  protected _onTouchEnded(event: EventTouch): void {
    swallow(event);
    this.focus();
  }

  #emit(handlers: readonly EventHandler[], type: EditBoxEventType): void {
    const { node } = this;
    callHandlers(node, handlers, this);
    notify(node, type, this);
  }

  #makeLabel(name: string, color: Readonly<Color>): Label {
    const existing = this.node.getChildByName(name)?.getComponent(Label);
    if (existing) return existing;
    const node = new Node(name);
    node.layer = this.node.layer;
    const label = node.addComponent(Label);
    label.string = '';
    label.color = color;
    label.fontSize = 20;
    label.lineHeight = 0;
    label.overflow = Label.Overflow.CLAMP;
    label.horizontalAlign = Label.HorizontalAlign.LEFT;
    node.parent = this.node;
    this.#made.add(label);
    return label;
  }

  #showBackground(): void {
    const sprite = this.getComponent(Sprite) ?? this.node.addComponent(Sprite);
    sprite.sizeMode = Sprite.SizeMode.CUSTOM;
    sprite.type = Sprite.Type.SLICED;
    sprite.spriteFrame = this.backgroundImage;
  }

  #placeLabels(): void {
    const { width, height, anchorX, anchorY } = this.node;
    const isMultiline = this.#target.isMultiline();
    for (const label of [this.textLabel, this.placeholderLabel]) {
      const node = nodeOf(label);
      if (!label || !node) continue;
      node.setAnchorPoint(0, 1);
      node.setContentSize(Math.max(0, width - PADDING), height);
      node.setPosition(PADDING - anchorX * width, (1 - anchorY) * height);
      label.enableWrapText = isMultiline;
      if (isMultiline) label.verticalAlign = Label.VerticalAlign.TOP;
      else if (this.#made.has(label)) label.verticalAlign = Label.VerticalAlign.CENTER;
    }
  }

  #showText(): void {
    if (!this.#loaded) return;
    const { _string: value, inputFlag, textLabel, placeholderLabel } = this;
    const isPassword = inputFlag === InputFlag.PASSWORD;
    if (textLabel?.isValid) {
      textLabel.string = isPassword ? '●'.repeat(value.length) : capitalised(value, inputFlag);
      textLabel.node.active = !this.#focused && value !== '';
    }
    if (placeholderLabel?.isValid) placeholderLabel.node.active = !this.#focused && value === '';
    if (this.#focused) editing().field?.showText();
  }
}
