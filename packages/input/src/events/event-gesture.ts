import { Event, NodeEventType } from '@copra/core';
import type {
  GesturePhase,
  IGestureEvent,
  IPanEvent,
  IPinchEvent,
  IPointerHit,
  IRotateEvent,
  ISwipeEvent,
  Vec2,
} from '@copra/core';
import { inPixels, inUI, ORIGIN } from './coordinates';

/** A tap, double tap or long press, and the base of the other gestures. They all bubble. */
export class EventGesture extends Event implements IGestureEvent {
  hit: IPointerHit | null = null;
  /** @internal */
  _at = ORIGIN;

  constructor(type: string) {
    super(type, true);
  }

  getLocation(out?: Vec2): Vec2 {
    return inPixels(this._at, out);
  }

  getUILocation(out?: Vec2): Vec2 {
    return inUI(this._at, out);
  }
}

/** One finger drags. */
export class EventPan extends EventGesture implements IPanEvent {
  constructor(
    readonly phase: GesturePhase,
    readonly translation: Vec2,
    readonly delta: Vec2,
    readonly velocity: Vec2,
  ) {
    super(NodeEventType.PAN);
  }
}

/** One finger made a quick stroke, and lifted. */
export class EventSwipe extends EventGesture implements ISwipeEvent {
  constructor(readonly velocity: Vec2) {
    super(NodeEventType.SWIPE);
  }

  get direction(): ISwipeEvent['direction'] {
    const { x, y } = this.velocity;
    if (Math.abs(x) >= Math.abs(y)) return x < 0 ? 'left' : 'right';
    return y < 0 ? 'down' : 'up';
  }
}

/** Two fingers move apart or together. */
export class EventPinch extends EventGesture implements IPinchEvent {
  constructor(
    readonly phase: GesturePhase,
    readonly scale: number,
    readonly deltaScale: number,
  ) {
    super(NodeEventType.PINCH);
  }
}

/** Two fingers turn around each other. */
export class EventRotate extends EventGesture implements IRotateEvent {
  constructor(
    readonly phase: GesturePhase,
    readonly angle: number,
    readonly deltaAngle: number,
  ) {
    super(NodeEventType.ROTATE);
  }
}
