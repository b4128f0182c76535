import type { Vec2, Vec3 } from '../math';
import type { Node } from '../scene/node';
import type { Event } from './event';

// The shapes that a typed `on` infers. The classes behind them are in @copra/input.

/**
 * Where a pointer is and was. Plain locations are canvas pixels, UI locations are design units, and
 * both start at the bottom left.
 */
export interface IPointerLocation {
  getLocation(out?: Vec2): Vec2;
  getLocationX(): number;
  getLocationY(): number;
  getLocationInView(out?: Vec2): Vec2;
  getPreviousLocation(out?: Vec2): Vec2;
  getDelta(out?: Vec2): Vec2;
  getUILocation(out?: Vec2): Vec2;
  getUIDelta(out?: Vec2): Vec2;
}

/** Where the pointer's ray met a shape, in world space. */
export interface IPointerHit {
  readonly point: Readonly<Vec3>;
  readonly normal: Readonly<Vec3>;
  readonly distance: number;
}

export interface ITouch extends IPointerLocation {
  readonly identifier: number;
  readonly target: Node | null;
  getID(): number;
  getStartLocation(out?: Vec2): Vec2;
}

export interface IPointerEvent extends Event, IPointerLocation {
  readonly hit: IPointerHit | null;
  preventSwallow: boolean;
}

export interface ITouchEvent extends IPointerEvent {
  readonly touch: ITouch | null;
  readonly touches: readonly ITouch[];
  readonly targetTouches: readonly ITouch[];
  readonly changedTouches: readonly ITouch[];
  getID(): number | null;
  getStartLocation(out?: Vec2): Vec2;
}

export interface IMouseEvent extends IPointerEvent {
  getButton(): number;
  getScrollX(): number;
  getScrollY(): number;
}

export interface IGestureEvent extends Event {
  getLocation(out?: Vec2): Vec2;
  getUILocation(out?: Vec2): Vec2;
}

export interface PointerEventMap {
  touchstart: [event: ITouchEvent];
  touchmove: [event: ITouchEvent];
  touchend: [event: ITouchEvent];
  touchcancel: [event: ITouchEvent];
  'touch-start': [event: ITouchEvent];
  'touch-move': [event: ITouchEvent];
  'touch-end': [event: ITouchEvent];
  'touch-cancel': [event: ITouchEvent];
  mousedown: [event: IMouseEvent];
  mousemove: [event: IMouseEvent];
  mouseup: [event: IMouseEvent];
  mousewheel: [event: IMouseEvent];
  mouseenter: [event: IMouseEvent];
  mouseleave: [event: IMouseEvent];
  'mouse-down': [event: IMouseEvent];
  'mouse-move': [event: IMouseEvent];
  'mouse-up': [event: IMouseEvent];
  'mouse-wheel': [event: IMouseEvent];
  'mouse-enter': [event: IMouseEvent];
  'mouse-leave': [event: IMouseEvent];
  'gesture-tap': [event: IGestureEvent];
  'gesture-double-tap': [event: IGestureEvent];
  'gesture-long-press': [event: IGestureEvent];
  'gesture-pan': [event: IGestureEvent];
  'gesture-swipe': [event: IGestureEvent];
  'gesture-pinch': [event: IGestureEvent];
  'gesture-rotate': [event: IGestureEvent];
}
