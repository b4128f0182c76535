import type { Vec2, Vec3 } from '../math';
import type { Node } from '../scene/node/node';
import type { Event } from './event';

// The shapes that a typed `on` infers. The classes behind them are in @copra/input.

/**
 * Where a pointer is and was. Plain locations are canvas pixels, UI locations are design units, and
 * both start at the bottom left.
 */
export interface IPointerLocation {
  /** In canvas pixels from the bottom left. */
  getLocation(out?: Vec2): Vec2;
  getLocationX(): number;
  getLocationY(): number;
  /** In canvas pixels from the top left. */
  getLocationInView(out?: Vec2): Vec2;
  /** Where the pointer was at its last event, in canvas pixels. */
  getPreviousLocation(out?: Vec2): Vec2;
  /** The way since the pointer's last event, in canvas pixels. */
  getDelta(out?: Vec2): Vec2;
  /** In design units, which is the world space of 2D nodes. */
  getUILocation(out?: Vec2): Vec2;
  /** The way since the pointer's last event, in design units. */
  getUIDelta(out?: Vec2): Vec2;
}

/** Where the pointer's ray met a shape, in world space. */
export interface IPointerHit {
  readonly point: Readonly<Vec3>;
  readonly normal: Readonly<Vec3>;
  /** From the origin of the camera's `screenPointToRay`. */
  readonly distance: number;
}

/** A finger at one moment. Each event has new Touch objects, so compare fingers by id. */
export interface ITouch extends IPointerLocation {
  /** The same as `getID()`. */
  readonly identifier: number;
  /** The node that the finger came down on, or null if none took it. */
  readonly target: Node | null;
  /** The game time of this state, in milliseconds. */
  readonly lastModified: number;
  /** No two touches that are down share an id. The mouse's is 0, unless a finger has that. */
  getID(): number;
  getUILocationX(): number;
  getUILocationY(): number;
  getUIPreviousLocation(out?: Vec2): Vec2;
  getPreviousLocationInView(out?: Vec2): Vec2;
  /** Where the finger came down, in canvas pixels. */
  getStartLocation(out?: Vec2): Vec2;
  getUIStartLocation(out?: Vec2): Vec2;
  getStartLocationInView(out?: Vec2): Vec2;
  /** Moves the touch, so that its present location becomes the previous one. */
  setTouchInfo(id?: number, x?: number, y?: number): void;
  setPoint(point: Readonly<Vec2>): void;
  setPoint(x: number, y: number): void;
  setPrevPoint(point: Readonly<Vec2>): void;
  setPrevPoint(x: number, y: number): void;
  clone(): ITouch;
}

export interface IPointerEvent extends Event, IPointerLocation {
  /** Where the pointer is on the target; null if it is off it, or there is none. */
  hit: IPointerHit | null;
  /** Set it to pass this event on to the node underneath, and at last to `input`. */
  preventSwallow: boolean;
  /** Always 0: a game has one canvas. */
  windowId: number;
  getDeltaX(): number;
  getDeltaY(): number;
  setLocation(x: number, y: number): void;
}

export interface ITouchEvent extends IPointerEvent {
  /** The finger that this event is about. */
  touch: ITouch | null;
  /** True for the cancel that `input.cancelTouch` sends. */
  simulate: boolean;
  /** All fingers that are down. */
  readonly touches: ITouch[];
  /** The fingers that are down and have the same target as `touch`. */
  readonly targetTouches: ITouch[];
  /** The fingers that changed together. In the `'w3c'` touch model, those on this target. */
  readonly changedTouches: ITouch[];
  /** The same as `changedTouches`. */
  getTouches(): ITouch[];
  /** The same as `touches`. */
  getAllTouches(): ITouch[];
  /** The same as `type`. */
  getEventCode(): string;
  getID(): number | null;
  /** Where the finger came down, in canvas pixels. */
  getStartLocation(out?: Vec2): Vec2;
  getUIStartLocation(out?: Vec2): Vec2;
}

export interface IMouseEvent extends IPointerEvent {
  /** The same as `type`. */
  readonly eventType: string;
  /** As in the DOM: CSS pixels since the last event, also under pointer lock. */
  movementX: number;
  /** As in the DOM, positive downwards. */
  movementY: number;
  /** The button that changed or, for a move, one that is held; -1 if there is none. */
  getButton(): number;
  setButton(button: number): void;
  /** Five for each pixel that the wheel scrolls to the right. */
  getScrollX(): number;
  /** Five for each pixel that the wheel scrolls, positive away from the user. */
  getScrollY(): number;
  setScrollData(scrollX: number, scrollY: number): void;
  getUILocationX(): number;
  getUILocationY(): number;
  getUIPreviousLocation(out?: Vec2): Vec2;
  getUIDeltaX(): number;
  getUIDeltaY(): number;
}

/** Each `'start'` is followed by one `'end'` or `'cancel'`. */
export type GesturePhase = 'start' | 'move' | 'end' | 'cancel';

export interface IGestureEvent extends Event {
  /** Where the first finger came down on its node. */
  readonly hit: IPointerHit | null;
  /** The finger, or the middle between two, in canvas pixels from the bottom left. */
  getLocation(out?: Vec2): Vec2;
  /** The same point in design units. */
  getUILocation(out?: Vec2): Vec2;
}

export interface IPanEvent extends IGestureEvent {
  readonly phase: GesturePhase;
  /** Since the finger came down, in design units. */
  readonly translation: Vec2;
  /** Since the last pan event, in design units. The deltas add up to `translation`. */
  readonly delta: Vec2;
  /** In design units per second. */
  readonly velocity: Vec2;
}

export interface ISwipeEvent extends IGestureEvent {
  readonly direction: 'left' | 'right' | 'up' | 'down';
  /** In design units per second. */
  readonly velocity: Vec2;
}

export interface IPinchEvent extends IGestureEvent {
  readonly phase: GesturePhase;
  /** The distance between the fingers, over what it was when the second came down. */
  readonly scale: number;
  /** The factor since the last pinch event. */
  readonly deltaScale: number;
}

export interface IRotateEvent extends IGestureEvent {
  readonly phase: GesturePhase;
  /** Degrees counterclockwise since the second finger came down. It counts on past a full turn. */
  readonly angle: number;
  /** Degrees since the last rotate event. */
  readonly deltaAngle: number;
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
  'gesture-pan': [event: IPanEvent];
  'gesture-swipe': [event: ISwipeEvent];
  'gesture-pinch': [event: IPinchEvent];
  'gesture-rotate': [event: IRotateEvent];
}
