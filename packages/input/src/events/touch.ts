import { director } from '@copra/core';
import type { ITouch, Node, Vec2 } from '@copra/core';
import { deltaInPixels, deltaInUI, inPixels, inUI, inView, uiX, uiY } from './coordinates';
import type { Point } from './coordinates';

/** A finger at one moment. Each event has new Touch objects, so compare fingers by id. */
export class Touch implements ITouch {
  identifier: number;
  target: Node | null = null;
  lastModified = director.getTotalTime();
  /** @internal */
  _at: Point;
  /** @internal */
  _previous: Point;
  /** @internal */
  _start: Point;
  /** @internal Whether its target has had its end, which a finger may outlast. */
  _ended = false;

  constructor(x: number, y: number, id?: number);
  /** @internal */
  constructor(at: Point, y: 0, id: number);
  constructor(x: Point | number, y: number, id = 0) {
    this.identifier = id;
    this._at = this._previous = this._start = typeof x === 'object' ? x : { x, y };
  }

  getID(): number {
    return this.identifier;
  }

  getLocation(out?: Vec2): Vec2 {
    return inPixels(this._at, out);
  }

  getLocationX(): number {
    return this._at.x;
  }

  getLocationY(): number {
    return this._at.y;
  }

  getLocationInView(out?: Vec2): Vec2 {
    return inView(this._at, out);
  }

  getUILocation(out?: Vec2): Vec2 {
    return inUI(this._at, out);
  }

  getUILocationX(): number {
    return uiX(this._at);
  }

  getUILocationY(): number {
    return uiY(this._at);
  }

  getPreviousLocation(out?: Vec2): Vec2 {
    return inPixels(this._previous, out);
  }

  getPreviousLocationInView(out?: Vec2): Vec2 {
    return inView(this._previous, out);
  }

  getUIPreviousLocation(out?: Vec2): Vec2 {
    return inUI(this._previous, out);
  }

  getStartLocation(out?: Vec2): Vec2 {
    return inPixels(this._start, out);
  }

  getStartLocationInView(out?: Vec2): Vec2 {
    return inView(this._start, out);
  }

  getUIStartLocation(out?: Vec2): Vec2 {
    return inUI(this._start, out);
  }

  getDelta(out?: Vec2): Vec2 {
    return deltaInPixels(this._previous, this._at, out);
  }

  getUIDelta(out?: Vec2): Vec2 {
    return deltaInUI(this._previous, this._at, out);
  }

  setTouchInfo(id = 0, x = 0, y = 0): void {
    this.identifier = id;
    this._previous = this._at;
    this.setPoint(x, y);
  }

  setPoint(point: Readonly<Vec2>): void;
  setPoint(x: number, y: number): void;
  setPoint(x: Readonly<Vec2> | number, y = 0): void {
    if (typeof x === 'object') return this.setPoint(x.x, x.y);
    this._at = { x, y };
    this.lastModified = director.getTotalTime();
  }

  setPrevPoint(point: Readonly<Vec2>): void;
  setPrevPoint(x: number, y: number): void;
  setPrevPoint(x: Readonly<Vec2> | number, y = 0): void {
    if (typeof x === 'object') return this.setPrevPoint(x.x, x.y);
    this._previous = { x, y };
  }

  clone(): Touch {
    const copy = this.movedTo(this._at, this._previous);
    copy.lastModified = this.lastModified;
    return copy;
  }

  /** @internal The finger's next state. */
  movedTo(at: Point, previous: Point): Touch {
    const next = new Touch(at, 0, this.identifier);
    next.target = this.target;
    next._start = this._start;
    next._ended = this._ended;
    next._previous = previous;
    return next;
  }
}
