import { director } from '@copra/core';
import type { ITouch, Node, Vec2 } from '@copra/core';
import { deltaInUI, inPixels, inUI, inView, uiX, uiY } from './coordinates';

/** A finger at one moment. Each event has fresh ones, so tell fingers apart by their id. */
export class Touch implements ITouch {
  identifier: number;
  target: Node | null = null;
  lastModified = director.getTotalTime();
  /** @internal */
  _x: number;
  /** @internal */
  _y: number;
  /** @internal */
  _previousX: number;
  /** @internal */
  _previousY: number;
  /** @internal Shared by all states of a finger, and never changed. */
  _start: Readonly<Vec2> | null = null;

  constructor(x: number, y: number, id = 0) {
    this.identifier = id;
    this._x = this._previousX = x;
    this._y = this._previousY = y;
  }

  getID(): number {
    return this.identifier;
  }

  getLocation(out?: Vec2): Vec2 {
    return inPixels(this._x, this._y, out);
  }

  getLocationX(): number {
    return this._x;
  }

  getLocationY(): number {
    return this._y;
  }

  getLocationInView(out?: Vec2): Vec2 {
    return inView(this._x, this._y, out);
  }

  getUILocation(out?: Vec2): Vec2 {
    return inUI(this._x, this._y, out);
  }

  getUILocationX(): number {
    return uiX(this._x);
  }

  getUILocationY(): number {
    return uiY(this._y);
  }

  getPreviousLocation(out?: Vec2): Vec2 {
    return inPixels(this._previousX, this._previousY, out);
  }

  getPreviousLocationInView(out?: Vec2): Vec2 {
    return inView(this._previousX, this._previousY, out);
  }

  getUIPreviousLocation(out?: Vec2): Vec2 {
    return inUI(this._previousX, this._previousY, out);
  }

  getStartLocation(out?: Vec2): Vec2 {
    return inPixels(this._start?.x ?? this._x, this._start?.y ?? this._y, out);
  }

  getStartLocationInView(out?: Vec2): Vec2 {
    const start = this.getStartLocation(out);
    return inView(start.x, start.y, start);
  }

  getUIStartLocation(out?: Vec2): Vec2 {
    const start = this.getStartLocation(out);
    return inUI(start.x, start.y, start);
  }

  getDelta(out?: Vec2): Vec2 {
    return inPixels(this._x - this._previousX, this._y - this._previousY, out);
  }

  getUIDelta(out?: Vec2): Vec2 {
    return deltaInUI(this._x - this._previousX, this._y - this._previousY, out);
  }

  setTouchInfo(id = 0, x = 0, y = 0): void {
    this.identifier = id;
    this.setPrevPoint(this._x, this._y);
    this.setPoint(x, y);
  }

  setPoint(point: Readonly<Vec2>): void;
  setPoint(x: number, y: number): void;
  setPoint(x: Readonly<Vec2> | number, y = 0): void {
    if (typeof x === 'object') return this.setPoint(x.x, x.y);
    this._start ??= this.getLocation();
    this._x = x;
    this._y = y;
    this.lastModified = director.getTotalTime();
  }

  setPrevPoint(point: Readonly<Vec2>): void;
  setPrevPoint(x: number, y: number): void;
  setPrevPoint(x: Readonly<Vec2> | number, y = 0): void {
    if (typeof x === 'object') return this.setPrevPoint(x.x, x.y);
    this._previousX = x;
    this._previousY = y;
  }

  clone(): Touch {
    const copy = new Touch(this._x, this._y, this.identifier);
    copy.target = this.target;
    copy.lastModified = this.lastModified;
    copy._start = this._start;
    copy.setPrevPoint(this._previousX, this._previousY);
    return copy;
  }
}
