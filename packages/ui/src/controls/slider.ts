import { _decorator, clamp01, Component, UITransform, Vec3 } from '@copra/core';
import type { EventHandler, Node } from '@copra/core';
import { field, fieldChanged, notify, oneOf, optional, stored } from '@copra/core/internal';
import type { EventTouch } from '@copra/input';
import { Sprite } from '@copra/render';
import { X, Y } from '../parts/axis';
import type { Axis } from '../parts/axis';
import { ControlTouch, pointIn } from '../parts/control-touch';
import { callHandlers, Listening, RECTANGLE_EVENTS, swallow } from '../parts/listening';
import { handlerList, nodeOf, share } from '../parts/fields';

export enum SliderDirection {
  Horizontal,
  Vertical,
}

const point = /* @__PURE__ */ new Vec3();

/**
 * A track, which is its node's rectangle, with a handle to drag along it. Each move by the user
 * emits `slide` on the node, with the slider. Assigning `progress` emits nothing.
 */
@_decorator.ccclass('cc.Slider')
@_decorator.executionOrder(110)
@_decorator.requireComponent(UITransform)
export class Slider extends Component {
  static readonly Direction = SliderDirection;

  /** Called with the slider, before `slide` is emitted. */
  @stored(handlerList) slideEvents: EventHandler[] = [];
  @field(optional(Sprite, 'Sprite')) handle: Sprite | null = null;
  @field(oneOf(SliderDirection)) direction: number = SliderDirection.Horizontal;
  /** From 0 at the left or bottom to 1. */
  @field(share) progress = 0.1;

  readonly #listening = new Listening(this);
  readonly #finger = new ControlTouch();
  /** How far from the handle's origin the finger took hold of it. */
  #grip = 0;
  /** The axis that the handle was last placed along. */
  #placedOn: Axis | null = null;

  override __preload(): void {
    this.#placeHandle();
  }

  override onEnable(): void {
    this.#listen();
  }

  override onDisable(): void {
    this.#listening.clear();
    this.#finger.id = null;
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (key === 'handle') this.#placedOn = null;
    if (key === 'handle' && this.enabledInHierarchy) this.#listen();
    else this.#placeHandle();
  }

  #listen(): void {
    const listening = this.#listening;
    listening.clear();
    // The handle is listened to as well, since it may be a Button, whose touches do not bubble.
    for (const node of [this.node, nodeOf(this.handle)]) {
      listening.on(node, ['touchstart'], this.#onPress);
      listening.on(node, ['touchmove'], this.#onMove);
      listening.on(node, ['touchend', 'touchcancel'], this.#onLift);
    }
    listening.on(this.node, RECTANGLE_EVENTS, this.#placeHandle);
    this.#placeHandle();
  }

  #axis(): Axis {
    return this.direction === SliderDirection.Horizontal ? X : Y;
  }

  #positionAt(progress: number, axis: Axis): number {
    return axis.lowEdge(this.node) + clamp01(progress) * axis.size(this.node);
  }

  #fingerPosition(): number {
    return pointIn(this.node, this.#finger.location, point)[this.#axis().key];
  }

  #placeHandle(): void {
    const handle = nodeOf(this.handle);
    if (!handle) return;
    const axis = this.#axis();
    const before = this.#placedOn;
    this.#placedOn = axis;
    if (before && before !== axis) before.moveOn(this.node, handle, this.#positionAt(0.5, before));
    axis.moveOn(this.node, handle, this.#positionAt(this.progress, axis));
  }

  #onPress(event: EventTouch): void {
    swallow(event);
    if (!this.#finger.press(event)) return;
    this.#grip = 0;
    if ((event.currentTarget as Node) === this.node) this.#slide();
    else this.#grip = this.#fingerPosition() - this.#positionAt(this.progress, this.#axis());
  }

  #onMove(event: EventTouch): void {
    swallow(event);
    if (this.#finger.follow(event)) this.#slide();
  }

  #onLift(event: EventTouch): void {
    swallow(event);
    this.#finger.lift(event);
  }

  #slide(): void {
    const { node } = this;
    const axis = this.#axis();
    const length = axis.size(node);
    if (length === 0) return;
    this.progress = clamp01((this.#fingerPosition() - this.#grip - axis.lowEdge(node)) / length);
    callHandlers(node, this.slideEvents, this);
    notify(node, 'slide', this);
  }
}
