import { clamp } from '@copra/core';
import { notify } from '@copra/core/internal';
import { X, Y } from '../parts/axis';
import { callHandlers } from '../parts/listening';
import { ScrollAxis } from './scroll-axis';
import { eventCode, ScrollViewEventType } from './scroll-events';
import type { ScrollView } from './scroll-view';
import { VelocityTracker } from './velocity-tracker';

/** A wheel that has been quiet for this long has let go. */
const WHEEL_SECONDS = 0.1;

/**
 * Moves a scroll view's content, and emits its events. A scroll by the user goes:
 *
 * 1. `scroll-began`, at the first move.
 * 2. `scrolling` for each move, then `scroll-to-*` if that reached an edge.
 * 3. After the release, `scrolling` each frame of a fling, and `bounce-*` as a bounce starts.
 * 4. `scroll-ended`, at rest or when a finger stops the motion.
 */
export class Scroller {
  readonly x: ScrollAxis;
  readonly y: ScrollAxis;
  /** Whether a finger is down. */
  held = false;
  /** Whether the finger or the wheel has moved the content, and not let go yet. */
  scrolling = false;
  /** How fast the content moved by itself in the last frame. */
  private lastSpeed = 0;
  /** How far the finger has travelled since it came down. */
  readonly dragged = { x: 0, y: 0 };
  private wheelTime = 0;
  /** The events that come once in a scroll and have come, as bits by their codes. */
  private sentEvents = 0;
  private readonly speedX = new VelocityTracker();
  private readonly speedY = new VelocityTracker();

  constructor(private readonly owner: ScrollView) {
    const emit = (type: ScrollViewEventType): void => this.emit(type);
    this.x = new ScrollAxis(X, owner, emit);
    this.y = new ScrollAxis(Y, owner, emit);
  }

  get moving(): boolean {
    return this.x.motion !== 'none' || this.y.motion !== 'none';
  }

  /** How fast the content is moving by itself, in units per second. */
  get speed(): number {
    return this.moving ? this.lastSpeed : 0;
  }

  emit(type: ScrollViewEventType): void {
    const { owner } = this;
    const code = eventCode(type);
    if (type === ScrollViewEventType.SCROLL_ENDED) {
      this.sentEvents = 0;
    } else if (type === ScrollViewEventType.SCROLL_ENG_WITH_THRESHOLD || code < 4) {
      if (this.sentEvents & (1 << code)) return;
      this.sentEvents |= 1 << code;
    }
    callHandlers(owner.node, owner.scrollEvents, owner, code);
    notify(owner.node, type, owner);
  }

  press(): void {
    this.interrupt();
    this.held = true;
    this.wheelTime = 0;
    this.dragged.x = this.dragged.y = 0;
    this.speedX.reset();
    this.speedY.reset();
    this.owner.horizontalScrollBar?.onTouchBegan();
    this.owner.verticalScrollBar?.onTouchBegan();
  }

  /** Follows the finger by a distance in the view's space. */
  drag(dx: number, dy: number): void {
    this.dragged.x -= dx;
    this.dragged.y += dy;
    this.speedX.add(-dx);
    this.speedY.add(dy);
    this.push(-dx, dy, false);
  }

  /** Rolls by distances of travel. */
  roll(travelX: number, travelY: number): void {
    if (this.held) return;
    this.interrupt();
    this.wheelTime = WHEEL_SECONDS;
    this.push(travelX, travelY, true);
  }

  release(flinging: boolean): void {
    const { scrolling } = this;
    this.held = this.scrolling = false;
    this.wheelTime = 0;
    const speed = { x: flinging ? this.speedX.read() : 0, y: flinging ? this.speedY.read() : 0 };
    // A listener of `touch-up` may have started a scroll of its own.
    const isFree = !this.moving && !this.owner.__letGo?.(this.dragged, speed);
    if (isFree) {
      this.x.release(speed.x);
      if (this.y.motion === 'none') this.y.release(speed.y);
    }
    this.owner.horizontalScrollBar?.onTouchEnded();
    this.owner.verticalScrollBar?.onTouchEnded();
    if (this.moving) return;
    this.sentEvents = 0;
    if (scrolling) this.emit(ScrollViewEventType.SCROLL_ENDED);
  }

  /** Goes to a travel on each axis that is on and is given one, within the edges. */
  goTo(travelX: number | null, travelY: number | null, seconds: number, attenuated: boolean): void {
    this.stop();
    for (const axis of [this.x, this.y]) {
      if (!axis.enabled) continue;
      const travel = clamp(axis.axis.pick(travelX, travelY) ?? axis.travel, 0, axis.range);
      if (seconds > 0) axis.easeTo(travel, seconds, attenuated);
      else axis.travel = travel;
    }
  }

  stop(): void {
    if (this.moving) this.sentEvents = 0;
    this.x.motion = this.y.motion = 'none';
  }

  /** Ends whatever is going on, with the content inside the edges. */
  abort(): void {
    const busy = this.scrolling || this.moving;
    this.stop();
    this.scrolling = false;
    if (busy) this.contain();
    if (this.held || this.wheelTime > 0) this.release(false);
    if (busy) this.emit(ScrollViewEventType.SCROLL_ENDED);
  }

  contain(): void {
    this.x.contain();
    this.y.contain();
  }

  advance(dt: number): void {
    if (this.held) {
      this.speedX.tick(dt);
      this.speedY.tick(dt);
    }
    if (this.wheelTime > 0 && (this.wheelTime -= dt) <= 0) this.release(false);
    if (!this.moving) return;
    const fromX = this.x.travel;
    const fromY = this.y.travel;
    this.x.advance(dt);
    this.y.advance(dt);
    const way = Math.abs(this.x.travel - fromX) + Math.abs(this.y.travel - fromY);
    if (dt > 0) this.lastSpeed = way / dt;
    const arrived = !this.moving;
    if (this.x.nearlyThere && this.y.nearlyThere) {
      this.emit(ScrollViewEventType.SCROLL_ENG_WITH_THRESHOLD);
    }
    this.emit(ScrollViewEventType.SCROLLING);
    if (arrived) this.emit(ScrollViewEventType.SCROLL_ENDED);
  }

  private interrupt(): void {
    if (!this.moving) return;
    this.stop();
    this.emit(ScrollViewEventType.SCROLL_ENDED);
  }

  private push(travelX: number, travelY: number, byWheel: boolean): void {
    const movedX = this.x.push(travelX, byWheel);
    const movedY = this.y.push(travelY, byWheel);
    if (movedX || movedY) {
      const began = !this.scrolling;
      this.scrolling = true;
      if (began) this.emit(ScrollViewEventType.SCROLL_BEGAN);
      this.emit(ScrollViewEventType.SCROLLING);
    }
    this.y.announceEdge(travelY);
    this.x.announceEdge(travelX);
  }
}
