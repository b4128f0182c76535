import { _decorator, Vec2, Vec3 } from '@copra/core';
import type { EventHandler, Event, ITouch, IVec2Like, Node, UITransform } from '@copra/core';
import {
  check,
  field,
  fieldChanged,
  finite,
  flag,
  fraction,
  nonNegative,
  optional,
  savedWithPublicNames,
  stored,
  uiTransformOf,
  viewMetrics,
} from '@copra/core/internal';
import { input } from '@copra/input';
import type { EventMouse, EventTouch } from '@copra/input';
import { Layout } from '../layout/layout';
import type { Axis } from '../parts/axis';
import { ControlTouch, pointIn } from '../parts/control-touch';
import { handlerList, optionalNode } from '../parts/fields';
import { Listening, RECTANGLE_EVENTS } from '../parts/listening';
import { EPSILON } from './scroll-axis';
import type { ScrollAxis } from './scroll-axis';
import { ScrollBar, ScrollBarDirection } from './scroll-bar';
import { ScrollViewEventType } from './scroll-events';
import { Scroller } from './scroller';
import { ViewGroup } from './view-group';

/** Design units that a finger may stray and still be tapping. */
const TAP_SLOP = 7;
/** Units per second. A tap on content that moves faster only stops it. */
const GLIDE_SPEED = 40;
/** Units of travel for one of `EventMouse.getScrollY`. */
const WHEEL_STEP = 0.1;

const optionalBar = /* @__PURE__ */ optional(ScrollBar, 'ScrollBar');
const pixel = /* @__PURE__ */ new Vec2();
const before = /* @__PURE__ */ new Vec3();
const after = /* @__PURE__ */ new Vec3();

/**
 * Scrolls `content` inside the rectangle of the content's parent, by drag, wheel or code. Put a
 * Mask on that parent to clip it. It listens in the capture phase, so a drag may start on a Button.
 *
 * The `scrollTo` methods stay within the edges. Without a time they jump at once and emit nothing.
 * With one, in seconds, they slow towards the end unless `attenuated` is false.
 */
@_decorator.ccclass('cc.ScrollView')
@savedWithPublicNames
export class ScrollView extends ViewGroup {
  static readonly EventType = ScrollViewEventType;

  /** Called before each event is emitted, with the scroll view and the event's number. */
  @stored(handlerList) scrollEvents: EventHandler[] = [];
  @field(optionalNode) content: Node | null = null;
  @field(flag) horizontal = true;
  @field(flag) vertical = true;
  /** Whether the content glides on after a fling. */
  @field(flag) inertia = true;
  /** How soon a glide ends: 1 at once, 0 only at the edge. */
  @field(fraction) brake = 0.5;
  /** Whether the content can be pulled past an edge, from where it bounces back. */
  @field(flag) elastic = true;
  /** The seconds that a bounce takes. */
  @field(nonNegative) bounceDuration = 1;
  /** Whether a drag cancels the touch of the descendant on which it began. */
  @field(flag) cancelInnerEvents = true;
  @field(optionalBar) horizontalScrollBar: ScrollBar | null = null;
  @field(optionalBar) verticalScrollBar: ScrollBar | null = null;

  readonly #scroller = new Scroller(this);
  readonly #finger = new ControlTouch();
  readonly #pointerListening = new Listening(this);
  readonly #contentListening = new Listening(this);
  readonly #pressedAt = new Vec2();
  #dragging = false;
  /** Content that is assigned late is placed in the next frame, when `horizontal` is known too. */
  #unplaced = true;

  /** The rectangle that the content is seen through: its parent's. */
  get view(): UITransform | null {
    const parent = this.content?.parent;
    return parent ? uiTransformOf(parent) : null;
  }

  scrollToTop(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(null, 0, timeInSecond, attenuated);
  }

  scrollToBottom(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(null, Infinity, timeInSecond, attenuated);
  }

  scrollToLeft(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(0, null, timeInSecond, attenuated);
  }

  scrollToRight(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(Infinity, null, timeInSecond, attenuated);
  }

  scrollToTopLeft(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(0, 0, timeInSecond, attenuated);
  }

  scrollToTopRight(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(Infinity, 0, timeInSecond, attenuated);
  }

  scrollToBottomLeft(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(0, Infinity, timeInSecond, attenuated);
  }

  scrollToBottomRight(timeInSecond?: number, attenuated?: boolean): void {
    this.#goTo(Infinity, Infinity, timeInSecond, attenuated);
  }

  /** @param offset From the top left, with both parts positive. */
  scrollToOffset(offset: Readonly<Vec2>, timeInSecond?: number, attenuated?: boolean): void {
    const x = this.#number(offset?.x, 'offset.x');
    this.#goTo(x, this.#number(offset?.y, 'offset.y'), timeInSecond, attenuated);
  }

  /** @param anchor (0, 0) is the bottom left and (1, 1) the top right. */
  scrollTo(anchor: Readonly<Vec2>, timeInSecond?: number, attenuated?: boolean): void {
    this.#layOut();
    const { x, y } = this.#scroller;
    const travelX = this.#number(anchor?.x, 'anchor.x') * x.range;
    const travelY = (1 - this.#number(anchor?.y, 'anchor.y')) * y.range;
    this.#goTo(travelX, travelY, timeInSecond, attenuated);
  }

  /** @param percent From 0 at the left to 1. */
  scrollToPercentHorizontal(percent: number, timeInSecond?: number, attenuated?: boolean): void {
    this.#layOut();
    const travel = this.#number(percent, 'percent') * this.#scroller.x.range;
    this.#goTo(travel, null, timeInSecond, attenuated);
  }

  /** @param percent From 0 at the bottom to 1. */
  scrollToPercentVertical(percent: number, timeInSecond?: number, attenuated?: boolean): void {
    this.#layOut();
    const travel = (1 - this.#number(percent, 'percent')) * this.#scroller.y.range;
    this.#goTo(null, travel, timeInSecond, attenuated);
  }

  /** How far the content has moved from the top left. As in Cocos, x falls below 0 and y rises. */
  getScrollOffset(): Vec2 {
    return new Vec2(0 - this.#scroller.x.travel, this.#scroller.y.travel);
  }

  /** By how much the content is wider and higher than the view. */
  getMaxScrollOffset(): Vec2 {
    return new Vec2(this.#scroller.x.range, this.#scroller.y.range);
  }

  /** A copy of the content's position. */
  getContentPosition(): Vec3 {
    return this.content?.getPosition() ?? new Vec3();
  }

  /** Moves the content, also beyond the edges. */
  setContentPosition({ x, y }: Readonly<Vec3>): void {
    this.content?.setPosition(x, y);
  }

  /** Halts a glide, a bounce or a timed scroll where it is, with no event. */
  stopAutoScroll(): void {
    this.#scroller.stop();
  }

  /** Whether a drag or the wheel is moving the content. */
  isScrolling(): boolean {
    return this.#scroller.scrolling;
  }

  /** Whether the content is gliding, bouncing or in a timed scroll. */
  isAutoScrolling(): boolean {
    return this.#scroller.moving;
  }

  /** The share of its way that a scroll has left at `scroll-ended-with-threshold`. */
  getScrollEndedEventTiming(): number {
    return EPSILON;
  }

  override onEnable(): void {
    const { node } = this;
    const listening = this.#pointerListening;
    listening.on(node, ['touchstart'], this._onTouchBegan, true);
    listening.on(node, ['touchmove'], this._onTouchMoved, true);
    listening.on(node, ['touchend'], this._onTouchEnded, true);
    listening.on(node, ['touchcancel'], this._onTouchCancelled, true);
    listening.on(node, ['mousewheel'], this._onMouseWheel, true);
    this.horizontalScrollBar?.setScrollView(this);
    this.verticalScrollBar?.setScrollView(this);
    this.#followContent();
    if (this.content) this.#place();
  }

  override start(): void {
    this.#place();
  }

  override update(dt: number): void {
    if (this.#unplaced) this.#place();
    this.#scroller.advance(dt);
  }

  override onDisable(): void {
    this.#pointerListening.clear();
    this.#finger.id = null;
    this.#scroller.abort();
    this.#contentListening.clear();
  }

  /** @internal Whether a finger is down. */
  get __held(): boolean {
    return this.#scroller.held;
  }

  /** @internal Lets a subclass move the content after a release, for which it returns true. */
  __letGo?(dragged: IVec2Like, speed: IVec2Like): boolean;

  /** @internal */
  __along(axis: Axis): ScrollAxis {
    return axis.pick(this.#scroller.x, this.#scroller.y);
  }

  /** @internal */
  [fieldChanged](key: string, previous: unknown): void {
    if (key === 'horizontalScrollBar' || key === 'verticalScrollBar') {
      const { HORIZONTAL, VERTICAL } = ScrollBarDirection;
      const bar = this[key];
      (previous as ScrollBar | null)?.setScrollView(null);
      if (bar) bar.direction = key === 'horizontalScrollBar' ? HORIZONTAL : VERTICAL;
      bar?.setScrollView(this);
    } else if (key === 'content') {
      this.#scroller.stop();
      this.#followContent();
    } else if (key === 'horizontal' || key === 'vertical') {
      if (!this[key]) this.#scroller[key === 'horizontal' ? 'x' : 'y'].motion = 'none';
      this.#unplaced = true;
    }
  }

  /** Whether a ViewGroup further in has the event. Override it to scroll along with that one. */
  protected _hasNestedViewGroup(event: Event): boolean {
    for (let at = event.target as Node | null; at && at !== this.node; at = at.parent) {
      if (at.getComponent(ViewGroup)?.enabled) return true;
    }
    return false;
  }

  protected _onTouchBegan(event: EventTouch): void {
    const scroller = this.#scroller;
    const stopsGlide = scroller.speed > GLIDE_SPEED && !scroller.held;
    if (!this._hasNestedViewGroup(event)) {
      this.#keepOwn(event);
      if (!this.#finger.press(event)) return;
      this.#pressedAt.set(this.#finger.location);
      this.#dragging = false;
      scroller.press();
    } else if (stopsGlide) {
      scroller.press();
      scroller.release(false);
    }
    if (stopsGlide) this.#cancelInner(event, event.touch);
  }

  protected _onTouchMoved(event: EventTouch): void {
    const { location } = this.#finger;
    pixel.set(location);
    const touch = this.#finger.follow(event);
    if (!touch) return;
    this.#keepOwn(event);
    const view = this.view?.node;
    if (!view) return;
    pointIn(view, location, after).subtract(pointIn(view, pixel, before));
    const strayX = (location.x - this.#pressedAt.x) / viewMetrics.scaleX;
    const strayY = (location.y - this.#pressedAt.y) / viewMetrics.scaleY;
    this.#scroller.drag(after.x, after.y);
    if (this.#dragging || Math.hypot(strayX, strayY) <= TAP_SLOP) return;
    this.#dragging = true;
    this.#cancelInner(event, touch);
  }

  protected _onTouchEnded(event: EventTouch): void {
    if (!this.#finger.lift(event)) return;
    this.#keepOwn(event);
    this.#scroller.emit(ScrollViewEventType.TOUCH_UP);
    // A listener may have switched the view off, which lets go.
    if (this.#scroller.held) this.#scroller.release(this.#dragging);
  }

  /** A finger that is lifted outside its node comes here, and flings like any other. */
  protected _onTouchCancelled(event: EventTouch): void {
    if (!this.#finger.lift(event)) return;
    this.#keepOwn(event);
    this.#scroller.release(this.#dragging);
  }

  protected _onMouseWheel(event: EventMouse): void {
    if (this._hasNestedViewGroup(event)) return;
    this.#keepOwn(event);
    const sideways = event.getScrollX() * WHEEL_STEP;
    const down = -event.getScrollY() * WHEEL_STEP;
    if (this.#scroller.y.scrolls) this.#scroller.roll(sideways, down);
    else this.#scroller.roll(sideways + down, 0);
  }

  /** Takes the touch from the controls inside. A ScrollView further in keeps it, to scroll along. */
  #cancelInner(event: EventTouch, touch: ITouch | null): void {
    const target = event.target as Node;
    // A listener of `scrolling` may have taken the target out.
    if (!touch || !this.cancelInnerEvents || !target.parent?.isChildOf(this.node)) return;
    let keeper = target;
    while (keeper !== this.node && !keeper.getComponent(ScrollView)?.enabled)
      keeper = keeper.parent!;
    if (keeper !== target) input.cancelTouch(target, touch, { keeper });
  }

  #keepOwn(event: Event): void {
    if (event.target === this.node) event.propagationStopped = true;
  }

  #number(value: number, name: string): number {
    return check(finite, value, 0, this, name);
  }

  #goTo(x: number | null, y: number | null, seconds?: number, attenuated = true): void {
    const duration = this.#number(seconds ?? 0, 'timeInSecond');
    if (this.#unplaced) this.#place();
    else this.#layOut();
    this.#scroller.goTo(x, y, duration, attenuated);
  }

  #followContent(): void {
    const { content } = this;
    const listening = this.#contentListening;
    listening.clear();
    this.#unplaced = true;
    if (!content || !this.enabledInHierarchy) return;
    listening.on(content, ['parent-changed'], this.#followContent);
    listening.on(content, ['position-changed'], this.#moveBars);
    listening.on(content, [...RECTANGLE_EVENTS, 'scale-changed'], this.#onResized);
    listening.on(content.parent, RECTANGLE_EVENTS, this.#onResized);
  }

  #place(): void {
    this.#layOut();
    this.#unplaced = false;
    this.#onResized();
  }

  /** Rows that were added in this frame count at once. */
  #layOut(): void {
    const layout = this.content?.isValid ? this.content.getComponent(Layout) : null;
    if (layout?.enabled) layout.updateLayout();
  }

  #onResized(): void {
    const scroller = this.#scroller;
    // Content that is pulled past an edge, or on its way back, must not jump when it grows.
    const stretched = this.elastic && (scroller.scrolling || scroller.moving);
    if (!stretched && !this.#unplaced) scroller.contain();
    this.horizontalScrollBar?.__refit();
    this.verticalScrollBar?.__refit();
  }

  #moveBars(): void {
    const { horizontalScrollBar, verticalScrollBar } = this;
    if (!horizontalScrollBar && !verticalScrollBar) return;
    pixel.set(this.#scroller.x.overshoot, -this.#scroller.y.overshoot);
    horizontalScrollBar?.onScroll(pixel);
    verticalScrollBar?.onScroll(pixel);
  }
}
