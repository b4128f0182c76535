import { LISTENS_TO_GESTURE, LISTENS_TO_MOUSE, LISTENS_TO_TOUCH } from '../object/flags';

/** The events that the engine sends to nodes. `NodeEventMap` has their arguments. */
export enum NodeEventType {
  TOUCH_START = 'touchstart',
  TOUCH_MOVE = 'touchmove',
  TOUCH_END = 'touchend',
  TOUCH_CANCEL = 'touchcancel',

  MOUSE_DOWN = 'mousedown',
  MOUSE_MOVE = 'mousemove',
  MOUSE_UP = 'mouseup',
  MOUSE_WHEEL = 'mousewheel',
  MOUSE_ENTER = 'mouseenter',
  MOUSE_LEAVE = 'mouseleave',

  // The prefix keeps these apart from a script's own 'tap' or 'rotate' events.
  TAP = 'gesture-tap',
  DOUBLE_TAP = 'gesture-double-tap',
  LONG_PRESS = 'gesture-long-press',
  PAN = 'gesture-pan',
  SWIPE = 'gesture-swipe',
  PINCH = 'gesture-pinch',
  ROTATE = 'gesture-rotate',

  TRANSFORM_CHANGED = 'transform-changed',
  POSITION_CHANGED = 'position-changed',
  ROTATION_CHANGED = 'rotation-changed',
  SCALE_CHANGED = 'scale-changed',
  SIZE_CHANGED = 'size-changed',
  ANCHOR_CHANGED = 'anchor-changed',
  COLOR_CHANGED = 'color-changed',
  LAYER_CHANGED = 'layer-changed',
  MOBILITY_CHANGED = 'mobility-changed',

  CHILD_ADDED = 'child-added',
  CHILD_REMOVED = 'child-removed',
  PARENT_CHANGED = 'parent-changed',
  CHILDREN_ORDER_CHANGED = 'sibling-order-changed',
  SIBLING_ORDER_CHANGED = CHILDREN_ORDER_CHANGED,
  ACTIVE_CHANGED = 'active-changed',
  ACTIVE_IN_HIERARCHY_CHANGED = 'active-in-hierarchy-changed',
  SCENE_CHANGED_FOR_PERSISTS = 'scene-changed-for-persists',
  COMPONENT_ADDED = 'component-added',
  COMPONENT_REMOVED = 'component-removed',
  NODE_DESTROYED = 'node-destroyed',
}

/** Each pointer event's kind, as the node flag that a listener of it sets. */
export const POINTER_KINDS: ReadonlyMap<unknown, number> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ Object.values(NodeEventType).flatMap((type): [string, number][] => {
    if (type.startsWith('touch')) return [[type, LISTENS_TO_TOUCH]];
    if (type.startsWith('mouse')) return [[type, LISTENS_TO_MOUSE]];
    return type.startsWith('gesture') ? [[type, LISTENS_TO_GESTURE]] : [];
  }),
);

const DOM_SPELLINGS: ReadonlyMap<unknown, unknown> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ Object.values(NodeEventType)
    .filter((type) => /^(touch|mouse)/.test(type))
    .map((type) => [type.replace(/^(touch|mouse)/, '$1-'), type]),
);

/** Turns Cocos 3.x's spelling of a pointer event (`touch-start`) into the DOM's (`touchstart`). */
export function canonicalType<T>(type: T): T {
  return (DOM_SPELLINGS.get(type) as T | undefined) ?? type;
}
