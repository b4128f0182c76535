import { lerp, NodeEventType, toDegree, Vec2 } from '@copra/core';
import type { GesturePhase, Node } from '@copra/core';
import { areEventsPaused, viewMetrics } from '@copra/core/internal';
import { deltaInUI, ORIGIN } from '../events/coordinates';
import {
  EventGesture,
  EventPan,
  EventPinch,
  EventRotate,
  EventSwipe,
} from '../events/event-gesture';
import type { Point } from '../events/coordinates';
import type { Hit } from '../picking/picker';
import type { Claim } from '../routing/claim';
import type { Dispatcher } from '../routing/dispatcher';
import type { GestureThresholds } from '../settings';
import { PhaseSender } from './phase-sender';

/**
 * What the fingers have turned out to be. No state leads back to a press, so no two gestures are
 * made of the same movement.
 *
 * ```
 * press ─ stroke ─ pan             a stroke may yet be a swipe
 *   │ └───────┴─────┴─ two ═ rest   pinch and rotate; a finger that stays waits for another
 *   └─ tapped                       waits to see whether a second tap follows
 * ```
 */
type State = 'press' | 'stroke' | 'pan' | 'two' | 'rest' | 'tapped' | 'spent';

/** The seconds over which velocity is smoothed. */
const SMOOTHING = 0.05;
/** Keeps rounding from making a threshold wait one more frame. */
const INSTANT = 1e-9;

/** Whether the node or an ancestor would receive a gesture. */
function isHeard(start: Node | null, type: NodeEventType): boolean {
  for (let node = start; node; node = node.parent) {
    if (node.hasEventListener(type) && node.touchEnabled && !areEventsPaused(node)) return true;
  }
  return false;
}

export function wantsTwoFingers(node: Node | null): boolean {
  return isHeard(node, NodeEventType.PINCH) || isHeard(node, NodeEventType.ROTATE);
}

/** One or two fingers on a node, and the gesture that they make. Lengths are canvas pixels. */
export class Gesture {
  state: State = 'press';
  node: Node;
  second: Claim | null = null;
  /** The tap that this press may be the second of. */
  earlierTap: Gesture | null = null;
  /** Seconds in the present state. */
  private age = 0;
  private readonly start: Point;
  private location: Point;
  private lastFrame: Point;
  private lastPan: Point;
  private readonly velocity = new Vec2();

  /** By event type. */
  private readonly senders: Record<string, PhaseSender | undefined> = {};

  // Between the two fingers
  private startSpan = 0;
  private heading = 0;
  private angle = 0;
  /** What the last events said; null before the first. */
  private toldScale: number | null = null;
  private toldAngle: number | null = null;

  constructor(
    public first: Claim,
    private readonly hit: Hit,
    private readonly dispatcher: Dispatcher,
    private readonly limits: GestureThresholds,
  ) {
    this.node = hit.node;
    this.start = this.location = this.lastFrame = this.lastPan = first.finger.touch._at;
  }

  /** Whether a second finger may join. */
  get isSingle(): boolean {
    const { state } = this;
    return state === 'press' || state === 'stroke' || state === 'pan' || state === 'rest';
  }

  isFirstTapOf({ node, start }: Gesture): boolean {
    const near = this.within(Vec2.distance(start, this.start), this.limits.doubleTapDistance);
    return this.state === 'tapped' && node === this.node && near;
  }

  /** Makes it a gesture of two fingers on `node`. */
  join(claim: Claim, node: Node): void {
    this.second = claim;
    this.toldScale = this.toldAngle = null;
    this.enter('two', 'end');
    this.node = node;
    // A listener of the pan's end may have cancelled a finger.
    if (this.state === 'two') this.startSpan = this.measurePair();
    this.angle = 0;
  }

  move(): void {
    if (this.state === 'two') return this.movePair();
    if (!this.isSingle) return;
    this.location = this.first.finger.touch._at;
    if (this.state === 'pan') {
      if (!Vec2.strictEquals(this.location, this.lastPan)) this.pan('move');
    } else if (this.state === 'press' && !this.within(this.distance, this.limits.slop)) {
      this.enter('stroke');
      if (!isHeard(this.node, NodeEventType.SWIPE)) this.startPan();
    }
  }

  tick(dt: number): void {
    const { limits, velocity, location, lastFrame } = this;
    this.age += dt;
    if (dt > 0) {
      const weight = Math.min(1, dt / SMOOTHING);
      velocity.x = lerp(velocity.x, (location.x - lastFrame.x) / dt, weight);
      velocity.y = lerp(velocity.y, (location.y - lastFrame.y) / dt, weight);
      this.lastFrame = location;
    }
    if (this.state === 'tapped' && this.age > limits.doubleTapTime + INSTANT) {
      this.settleTap();
    } else if (this.state === 'press' && this.isLong) {
      this.settleEarlierTap();
      if (isHeard(this.node, NodeEventType.LONG_PRESS)) this.conclude(NodeEventType.LONG_PRESS);
    } else if (this.state === 'stroke' && isHeard(this.node, NodeEventType.PAN)) {
      const slow = this.within(velocity.length() * limits.swipeTime, limits.swipeDistance);
      if (slow || this.age > limits.swipeTime + INSTANT) this.startPan();
    }
  }

  /** One of its fingers lifted or, if `lifted` is false, was cancelled. */
  release(claim: Claim, lifted: boolean): void {
    if (lifted) {
      this.move();
      if (this.state === 'press' && !this.isLong) return this.tap();
      if (this.state === 'stroke') this.endStroke();
    }
    const rests = this.state === 'two' && wantsTwoFingers(this.node);
    if (rests) {
      if (claim === this.first) this.first = this.second as Claim;
      this.second = null;
    }
    if (this.state !== 'tapped') this.enter(rests ? 'rest' : 'spent', lifted ? 'end' : 'cancel');
  }

  private get distance(): number {
    return Vec2.distance(this.location, this.start);
  }

  private get isLong(): boolean {
    return this.age >= this.limits.longPressTime - INSTANT;
  }

  private within(pixels: number, cssPixels: number): boolean {
    return pixels <= cssPixels * viewMetrics.pixelRatio;
  }

  /** Leaves the present state, sending the last event of whatever it had begun. */
  private enter(state: State, last: GesturePhase = 'cancel'): void {
    const left = this.state;
    this.state = state;
    this.age = 0;
    this.settleEarlierTap();
    if (left === 'pan') this.pan(last);
    if (left !== 'two') return;
    const { toldScale, toldAngle } = this;
    if (toldScale !== null) this.send(new EventPinch(last, toldScale, 1));
    if (toldAngle !== null) this.send(new EventRotate(last, toldAngle, 0));
  }

  private conclude(type: NodeEventType): void {
    this.enter('spent');
    this.send(new EventGesture(type));
  }

  private tap(): void {
    if (this.earlierTap) {
      this.earlierTap = null;
      this.conclude(NodeEventType.DOUBLE_TAP);
    } else if (isHeard(this.node, NodeEventType.DOUBLE_TAP)) this.enter('tapped');
    else this.settleTap();
  }

  private settleTap(): void {
    this.conclude(NodeEventType.TAP);
  }

  private settleEarlierTap(): void {
    const { earlierTap } = this;
    this.earlierTap = null;
    earlierTap?.settleTap();
  }

  private endStroke(): void {
    const { limits, location, start, age } = this;
    const far = this.distance >= limits.swipeDistance * viewMetrics.pixelRatio;
    if (!far || age > limits.swipeTime + INSTANT) return this.startPan();
    const velocity = deltaInUI(start, location).multiplyScalar(1 / Math.max(age, 1 / 60));
    this.enter('spent');
    this.send(new EventSwipe(velocity));
  }

  private startPan(): void {
    if (this.state !== 'stroke') return;
    this.enter('pan');
    // A listener of an earlier tap may have cancelled the touch.
    if (this.isSingle) this.pan('start');
  }

  private pan(phase: GesturePhase): void {
    const { location, start, lastPan, velocity } = this;
    const event = new EventPan(
      phase,
      deltaInUI(start, location),
      deltaInUI(lastPan, location),
      deltaInUI(ORIGIN, velocity),
    );
    this.lastPan = location;
    this.send(event);
  }

  /** Follows the middle of the two fingers and their turning. Returns the distance between them. */
  private measurePair(): number {
    const a = this.first.finger.touch._at;
    const b = (this.second as Claim).finger.touch._at;
    const heading = toDegree(Math.atan2(b.y - a.y, b.x - a.x));
    const turn = heading - this.heading;
    this.angle += turn - 360 * Math.round(turn / 360);
    this.heading = heading;
    this.location = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    // Fingers on one spot would make the scale zero or infinite.
    return Math.max(1, Vec2.distance(a, b));
  }

  private movePair(): void {
    const span = this.measurePair();
    const { limits, startSpan, angle, toldScale, toldAngle } = this;
    const scale = span / startSpan;
    const pinching =
      toldScale !== null || !this.within(Math.abs(span - startSpan), limits.pinchDistance);
    if (pinching && scale !== toldScale) {
      this.toldScale = scale;
      this.send(
        new EventPinch(toldScale === null ? 'start' : 'move', scale, scale / (toldScale ?? 1)),
      );
    }
    const turning = toldAngle !== null || Math.abs(angle) > limits.rotateAngle;
    if (turning && angle !== toldAngle && this.state === 'two') {
      this.toldAngle = angle;
      this.send(
        new EventRotate(toldAngle === null ? 'start' : 'move', angle, angle - (toldAngle ?? 0)),
      );
    }
  }

  private send(event: EventGesture & { phase?: GesturePhase }): void {
    const { node, dispatcher } = this;
    const { phase, type } = event;
    event.hit = this.hit;
    event._at = this.location;
    if (phase) (this.senders[type] ??= new PhaseSender(dispatcher)).send(node, event, phase);
    else if (node.activeInHierarchy) dispatcher.send(node, event);
  }
}
