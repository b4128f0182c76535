// The bits of `CCObject._objFlags`. They are plain constants so that hot paths test them for free.

/** `destroy` was called; the object goes at the end of the frame. */
export const DESTROY_PENDING = 1 << 0;
export const DESTROYING = 1 << 1;
export const DESTROYED = 1 << 2;
/** The object has been the `target` of a listener. */
export const SUBSCRIBED = 1 << 3;

// Nodes
export const ACTIVE = 1 << 4;
export const ACTIVE_IN_HIERARCHY = 1 << 5;
export const IS_SCENE = 1 << 6;
export const WORLD_STALE = 1 << 7;
/** With `WORLD_STALE`: more than the world matrix's translation is out of date. */
export const AXES_STALE = 1 << 8;
export const EULER_CURRENT = 1 << 9;
export const HIDDEN = 1 << 10;
export const NO_INTERACTION = 1 << 11;
export const TOUCH_FORCED_ON = 1 << 12;
export const TOUCH_FORCED_OFF = 1 << 13;
export const EVENTS_PAUSED = 1 << 14;
export const LISTENS_TO_TOUCH = 1 << 15;
export const LISTENS_TO_MOUSE = 1 << 16;
export const LISTENS_TO_GESTURE = 1 << 17;
export const POINTER_TARGET = 1 << 18;
export const LISTENS_TO_TRANSFORM = 1 << 19;
export const MOBILITY_SHIFT = 20;
export const MOBILITY = 3 << MOBILITY_SHIFT;
/** `whenActive` has a callback for it. */
export const AWAITED = 1 << 28;
export const SKEWED = 1 << 29;

// Components
export const PRELOADED = 1 << 22;
export const LOADING = 1 << 23;
export const LOADED = 1 << 24;
/** Between `onEnable` and `onDisable`. */
export const RUNNING = 1 << 25;
export const STARTED = 1 << 26;
export const HAS_TIMERS = 1 << 27;
