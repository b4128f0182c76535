import { _decorator, Asset, Color, Component, UITransform } from '@copra/core';
import type { EventHandler, Node } from '@copra/core';
import {
  check,
  color,
  field,
  fieldChanged,
  finite,
  flag,
  nonNegative,
  notify,
  oneOf,
  optional,
  stored,
} from '@copra/core/internal';
import type { EventTouch } from '@copra/input';
import { SpriteFrame } from '@copra/render';
import { ControlTouch } from '../parts/control-touch';
import { handlerList, optionalNode, widened } from '../parts/fields';
import { callHandlers, Listening, swallow } from '../parts/listening';
import { ButtonLook, Transition } from './button-look';
import type { ButtonState } from './button-look';

export enum ButtonEventType {
  /** Emitted on the button's node, with the button. */
  CLICK = 'click',
}

const frame = /* @__PURE__ */ widened(
  /* @__PURE__ */ optional(SpriteFrame, 'SpriteFrame'),
  (value) => value instanceof Asset,
);

/**
 * Clicks when a finger or the mouse is pressed and released on its node. While it is interactable,
 * its touches do not bubble, except a cancel.
 */
@_decorator.ccclass('cc.Button')
@_decorator.executionOrder(110)
@_decorator.requireComponent(UITransform)
export class Button extends Component {
  static readonly Transition = Transition;
  static readonly EventType = ButtonEventType;

  /** Called in order with the `touchend` event, before `click` is emitted. */
  @stored(handlerList) clickEvents: EventHandler[] = [];
  /** False shows the disabled look and never clicks, but still covers what is behind. */
  @field(flag) interactable = true;
  @field(oneOf(Transition)) transition = Transition.NONE;
  /** The seconds that a change of colour or zoom takes. */
  @field(nonNegative) duration = 0.1;
  /** What `SCALE` multiplies the target's x and y scale by. */
  @field(finite) zoomScale = 1.2;

  /** The tint at rest. The four colours are copied when assigned. */
  @field(color) normalColor: Readonly<Color> = Color.WHITE;
  @field(color) hoverColor: Readonly<Color> = new Color(211, 211, 211);
  @field(color) pressedColor: Readonly<Color> = Color.WHITE;
  @field(color) disabledColor: Readonly<Color> = new Color(124, 124, 124);

  /** The frame at rest, and for each state that has none. By default, the Sprite's own. */
  @field(frame) normalSprite: SpriteFrame | null = null;
  @field(frame) hoverSprite: SpriteFrame | null = null;
  @field(frame) pressedSprite: SpriteFrame | null = null;
  @field(frame) disabledSprite: SpriteFrame | null = null;

  @stored(optionalNode) protected _target: Node | null = null;

  readonly #listening = new Listening(this);
  readonly #look = new ButtonLook(this);
  readonly #finger = new ControlTouch();
  #listens = false;
  #hovered = false;
  /** Whether the finger is down and on the button. */
  #held = false;
  /** Whether a property was assigned while the button was not enabled. */
  #edited = false;

  /** The node that shows the transition. By default, the button's own. */
  get target(): Node {
    return this._target ?? this.node;
  }
  set target(value: Node | null) {
    this._target = check(optionalNode, value, this._target, this, 'target');
    if (this.#listens) this.#listen();
    this.#showAtOnce();
  }

  /** As in Cocos, a loaded button takes its colour before scripts run, and keeps its picture. */
  override __preload(): void {
    if (this.transition === Transition.COLOR) this.#look.show(this.#state(), true);
  }

  override onEnable(): void {
    this.#listens = true;
    this.#listen();
    if (this.#edited || !this.interactable) this.#showAtOnce();
    else this.#look.adopt();
  }

  override onDisable(): void {
    this.#listening.clear();
    this.#finger.id = null;
    this.#held = this.#hovered = false;
    this.#look.show(this.#state(), false);
    this.#look.finish();
    this.#listens = false;
  }

  /** Here for subclasses, which call `super.onDestroy()` in Cocos. */
  override onDestroy(): void {}

  /** Here for subclasses, which call `super.update(dt)` in Cocos. */
  override update(_dt: number): void {}

  /** @internal */
  [fieldChanged](key: string): void {
    if (!this.interactable) {
      this.#finger.id = null;
      this.#held = false;
    }
    if (key !== 'duration') this.#showAtOnce();
  }

  protected _onTouchBegan(event: EventTouch): void {
    if (!this.interactable) return;
    swallow(event);
    if (this.#finger.press(event)) this.#hold(true);
  }

  protected _onTouchMove(event: EventTouch): void {
    if (!this.#finger.follow(event)) return;
    swallow(event);
    const wasHeld = this.#held;
    this.#hold(this.#isOn(event));
    if (wasHeld && !this.#held && this.transition === Transition.SCALE) this.#showAtOnce();
  }

  protected _onTouchEnded(event: EventTouch): void {
    if (this.interactable) swallow(event);
    if (this.#finger.lift(event)) this.#release(event);
  }

  protected _onTouchCancel(event: EventTouch): void {
    if (!this.#finger.lift(event)) return;
    // A button that shrank may have left the finger outside, which input reports as a cancel.
    if (event._lifted && this.#look.shrinks) this.#release(event);
    else this.#hold(false);
  }

  protected _onMouseMoveIn(): void {
    this.#hovered = true;
    this.#hold(this.#held);
  }

  protected _onMouseMoveOut(): void {
    this.#hovered = false;
    this.#hold(false);
  }

  #listen(): void {
    const { node } = this;
    const listening = this.#listening;
    listening.clear();
    listening.on(node, ['touchstart'], this._onTouchBegan);
    listening.on(node, ['touchmove'], this._onTouchMove);
    listening.on(node, ['touchend'], this._onTouchEnded);
    listening.on(node, ['touchcancel'], this._onTouchCancel);
    listening.on(node, ['mouseenter'], this._onMouseMoveIn);
    listening.on(node, ['mouseleave'], this._onMouseMoveOut);
    listening.on(this.target, ['component-added'], this.#showAtOnce);
  }

  #release(event: EventTouch): void {
    const clicked = this.#isOn(event);
    this.#hold(false);
    if (!clicked) return;
    this.#look.withoutZoom(() => {
      callHandlers(this.node, this.clickEvents, event);
      notify(this.node, ButtonEventType.CLICK, this);
    });
  }

  /** Whether the finger is on the button, or on the descendant where it landed. */
  #isOn(event: EventTouch): boolean {
    const { location } = this.#finger;
    return (
      this.#look.covers(this.node, location) || this.#look.covers(event.target as Node, location)
    );
  }

  #state(): ButtonState {
    if (!this.interactable) return 'disabled';
    if (this.#held) return 'pressed';
    const hasNoHoverLook = this.transition === Transition.SPRITE && !this.hoverSprite;
    return this.#hovered && !hasNoHoverLook ? 'hover' : 'normal';
  }

  #hold(held: boolean): void {
    this.#held = held;
    this.#look.show(this.#state(), false);
  }

  #showAtOnce(): void {
    this.#edited = !this.#listens;
    if (this.#listens) this.#look.show(this.#state(), true);
  }
}
