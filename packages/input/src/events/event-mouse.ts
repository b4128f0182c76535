import { Event } from '@copra/core';
import type { IMouseEvent, IPointerHit, Vec2 } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import { deltaInPixels, deltaInUI, inPixels, inUI, inView, ORIGIN, uiX, uiY } from './coordinates';
import type { Point } from './coordinates';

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
  /** @internal */
  _button: number = EventMouse.BUTTON_MISSING;
  /** @internal */
  _at = ORIGIN;
  /** @internal */
  _previous: Point;
  /** @internal */
  _scroll = ORIGIN;
  /** @internal What a script has assigned to `movementX` and `movementY`. */
  _movement: Point | null = null;

  constructor(type: string, bubbles = false, previous?: Readonly<Vec2>, windowId = 0) {
    super(type, bubbles);
    this._previous = previous ? { x: previous.x, y: previous.y } : ORIGIN;
    this.windowId = windowId;
  }

  get eventType(): string {
    return this.type;
  }

  get movementX(): number {
    return this._movement?.x ?? this.getDeltaX() / viewMetrics.pixelRatio;
  }
  set movementX(x: number) {
    this._movement = { x, y: this.movementY };
  }

  get movementY(): number {
    return this._movement?.y ?? (0 - this.getDeltaY()) / viewMetrics.pixelRatio;
  }
  set movementY(y: number) {
    this._movement = { x: this.movementX, y };
  }

  getButton(): number {
    return this._button;
  }

  setButton(button: number): void {
    this._button = button;
  }

  getScrollX(): number {
    return this._scroll.x;
  }

  getScrollY(): number {
    return this._scroll.y;
  }

  setScrollData(scrollX: number, scrollY: number): void {
    this._scroll = { x: scrollX, y: scrollY };
  }

  setLocation(x: number, y: number): void {
    this._at = { x, y };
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

  getUIPreviousLocation(out?: Vec2): Vec2 {
    return inUI(this._previous, out);
  }

  getDelta(out?: Vec2): Vec2 {
    return deltaInPixels(this._previous, this._at, out);
  }

  getDeltaX(): number {
    return this._at.x - this._previous.x;
  }

  getDeltaY(): number {
    return this._at.y - this._previous.y;
  }

  getUIDelta(out?: Vec2): Vec2 {
    return deltaInUI(this._previous, this._at, out);
  }

  getUIDeltaX(): number {
    return this.getDeltaX() / viewMetrics.scaleX;
  }

  getUIDeltaY(): number {
    return this.getDeltaY() / viewMetrics.scaleY;
  }
}
