/** Emitted on the scroll view's node, with the scroll view. */
export enum ScrollViewEventType {
  NONE = '',
  /** The user has brought the content to that edge. Once for each edge until the scroll ends. */
  SCROLL_TO_TOP = 'scroll-to-top',
  SCROLL_TO_BOTTOM = 'scroll-to-bottom',
  SCROLL_TO_LEFT = 'scroll-to-left',
  SCROLL_TO_RIGHT = 'scroll-to-right',
  SCROLLING = 'scrolling',
  /** The content starts back from beyond that edge. */
  BOUNCE_TOP = 'bounce-top',
  BOUNCE_BOTTOM = 'bounce-bottom',
  BOUNCE_LEFT = 'bounce-left',
  BOUNCE_RIGHT = 'bounce-right',
  SCROLL_ENDED = 'scroll-ended',
  TOUCH_UP = 'touch-up',
  /** Content that moves by itself has all but arrived. */
  SCROLL_ENG_WITH_THRESHOLD = 'scroll-ended-with-threshold',
  /** A drag or the wheel has begun to move the content. */
  SCROLL_BEGAN = 'scroll-began',
}

/** The number by which `scrollEvents` handlers know an event: its place above, after `NONE`. */
export function eventCode(type: ScrollViewEventType): number {
  return TYPES.indexOf(type) - 1;
}

const TYPES = /* @__PURE__ */ Object.values(ScrollViewEventType);
