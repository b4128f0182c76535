import { Event } from '@copra/core';
import type { IMouseEvent, IPointerHit, Vec2 } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import { deltaInUI, inPixels, inUI, inView, uiX, uiY } from './coordinates';

/** The mouse moved, scrolled, or had a button change. A listener may keep the event. */
export class EventMouse extends Event implements IMouseEvent {
  static readonly BUTTON_MISSING = -1;
  static readonly BUTTON_LEFT = 0;
  static readonly BUTTON_MIDDLE = 1;
  static readonly BUTTON_RIGHT = 2;
  static readonly BUTTON_4 = 3;
  static readonly BUTTON_5 = 4;
  static readonly BUTTON_6 = 5;
  static readonly BUTTON_7 = 6;
  static readonly BUTTON_8 = 7;

  hit: IPointerHit | null = null;
  preventSwallow = false;
  windowId: number;
  movementX = 0;
  movementY = 0;
  /** @internal */
  _button: number = EventMouse.BUTTON_MISSING;
  /** @internal */
  _x = 0;
  /** @internal */
  _y = 0;
  /** @internal */
  _previousX: number;
  /** @internal */
  _previousY: number;
  /** @internal */
  _scrollX = 0;
  /** @internal */
  _scrollY = 0;

  constructor(type: string, bubbles = false, previous?: Readonly<Vec2>, windowId = 0) {
    super(type, bubbles);
    this._previousX = previous?.x ?? 0;
    this._previousY = previous?.y ?? 0;
    this.windowId = windowId;
  }

  get eventType(): string {
    return this.type;
  }

  getButton(): number {
    return this._button;
  }

  setButton(button: number): void {
    this._button = button;
  }

  getScrollX(): number {
    return this._scrollX;
  }

  getScrollY(): number {
    return this._scrollY;
  }

  setScrollData(scrollX: number, scrollY: number): void {
    this._scrollX = scrollX;
    this._scrollY = scrollY;
  }

  setLocation(x: number, y: number): void {
    this._x = x;
    this._y = y;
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

  getUIPreviousLocation(out?: Vec2): Vec2 {
    return inUI(this._previousX, this._previousY, out);
  }

  getDelta(out?: Vec2): Vec2 {
    return inPixels(this.getDeltaX(), this.getDeltaY(), out);
  }

  getDeltaX(): number {
    return this._x - this._previousX;
  }

  getDeltaY(): number {
    return this._y - this._previousY;
  }

  getUIDelta(out?: Vec2): Vec2 {
    return deltaInUI(this.getDeltaX(), this.getDeltaY(), out);
  }

  getUIDeltaX(): number {
    return this.getDeltaX() / viewMetrics.scaleX;
  }

  getUIDeltaY(): number {
    return this.getDeltaY() / viewMetrics.scaleY;
  }
}
