import * as easing from '../../tween/easing';

/** The easings, in the order of the numbers that a key's `easingMethod` holds. */
// prettier-ignore
export const EASING_NAMES = [
  'linear', 'constant',
  'quadIn', 'quadOut', 'quadInOut', 'quadOutIn',
  'cubicIn', 'cubicOut', 'cubicInOut', 'cubicOutIn',
  'quartIn', 'quartOut', 'quartInOut', 'quartOutIn',
  'quintIn', 'quintOut', 'quintInOut', 'quintOutIn',
  'sineIn', 'sineOut', 'sineInOut', 'sineOutIn',
  'expoIn', 'expoOut', 'expoInOut', 'expoOutIn',
  'circIn', 'circOut', 'circInOut', 'circOutIn',
  'elasticIn', 'elasticOut', 'elasticInOut', 'elasticOutIn',
  'backIn', 'backOut', 'backInOut', 'backOutIn',
  'bounceIn', 'bounceOut', 'bounceInOut', 'bounceOutIn',
  'smooth', 'fade',
] as const;

const easings = /* @__PURE__ */ EASING_NAMES.map((name) => easing[name]);

/** Bends a fraction from 0 to 1. An unknown method is linear. */
export function ease(method: number, fraction: number): number {
  return (easings[method] ?? easing.linear)(fraction);
}
