import { Event } from '@copra/core';
import type { IPointerHit, ITouchEvent, Vec2 } from '@copra/core';
import { inPixels, ORIGIN } from './coordinates';
import type { Touch } from './touch';

/** A finger, or the pressed mouse, came down, moved or lifted. A listener may keep the event. */
export class EventTouch extends Event implements ITouchEvent {
  /** Cocos's constant. Copra itself follows as many fingers as the device reports. */
  static readonly MAX_TOUCHES = 5;

  touch: Touch | null;
  hit: IPointerHit | null = null;
  simulate = false;
  preventSwallow = false;
  windowId = 0;
  /** @internal On a `touchcancel`: the finger lifted outside the node, and was not lost. */
  _lifted = false;
  readonly changedTouches: Touch[];
  readonly touches: Touch[];

  constructor(changedTouches: Touch[] = [], bubbles = false, type = '', touches: Touch[] = []) {
    super(type || Event.TOUCH, bubbles);
    this.touch = changedTouches[0] ?? null;
    this.changedTouches = changedTouches;
    this.touches = touches;
  }

  get targetTouches(): Touch[] {
    return this.touches.filter((each) => each.target === this.touch?.target && !each._ended);
  }

  getEventCode(): string {
    return this.type;
  }

  getTouches(): Touch[] {
    return this.changedTouches;
  }

  getAllTouches(): Touch[] {
    return this.touches;
  }

  getID(): number | null {
    return this.touch?.identifier ?? null;
  }

  setLocation(x: number, y: number): void {
    this.touch?.setTouchInfo(this.touch.identifier, x, y);
  }

  getLocation(out?: Vec2): Vec2 {
    return this.touch?.getLocation(out) ?? inPixels(ORIGIN, out);
  }

  getLocationX(): number {
    return this.touch?._at.x ?? 0;
  }

  getLocationY(): number {
    return this.touch?._at.y ?? 0;
  }

  getLocationInView(out?: Vec2): Vec2 {
    return this.touch?.getLocationInView(out) ?? inPixels(ORIGIN, out);
  }

  getUILocation(out?: Vec2): Vec2 {
    return this.touch?.getUILocation(out) ?? inPixels(ORIGIN, out);
  }

  getPreviousLocation(out?: Vec2): Vec2 {
    return this.touch?.getPreviousLocation(out) ?? inPixels(ORIGIN, out);
  }

  getStartLocation(out?: Vec2): Vec2 {
    return this.touch?.getStartLocation(out) ?? inPixels(ORIGIN, out);
  }

  getUIStartLocation(out?: Vec2): Vec2 {
    return this.touch?.getUIStartLocation(out) ?? inPixels(ORIGIN, out);
  }

  getDelta(out?: Vec2): Vec2 {
    return this.touch?.getDelta(out) ?? inPixels(ORIGIN, out);
  }

  getUIDelta(out?: Vec2): Vec2 {
    return this.touch?.getUIDelta(out) ?? inPixels(ORIGIN, out);
  }

  getDeltaX(): number {
    return this.touch ? this.touch._at.x - this.touch._previous.x : 0;
  }

  getDeltaY(): number {
    return this.touch ? this.touch._at.y - this.touch._previous.y : 0;
  }
}
