import * as easing from '../../tween/easing';
import { cursor, FRACTION } from './keyframe-curve';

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

const BOUNCE_IN = /* @__PURE__ */ EASING_NAMES.indexOf('bounceIn');
const BACK_IN_OUT = /* @__PURE__ */ EASING_NAMES.indexOf('backInOut');

/**
 * Bends the cursor's fraction. An unknown method is linear. Each easing has its own call here,
 * because V8 allocates for the numbers of a call that can reach several functions.
 */
// prettier-ignore
export function easeFraction(method: number): void {
  const k = cursor[FRACTION];
  if (method < 2 || method > 41) {
    if (method === 1) cursor[FRACTION] = 0;
    else if (method === 42) cursor[FRACTION] = easing.smooth(k);
    else if (method === 43) cursor[FRACTION] = easing.fade(k);
    return;
  }
  // The four ways of a family are made from its `In` curve, whole or in two halves.
  const way = (method - 2) & 3;
  const isSecondHalf = way >= 2 && k >= 0.5;
  const isOut = (way & 1) !== Number(isSecondHalf);
  const part = way < 2 ? k : 2 * k - Number(isSecondHalf);
  const x = isOut ? 1 - part : part;
  let y: number;
  switch ((method - 2) >> 2) {
    case 0: y = easing.quadIn(x); break;
    case 1: y = easing.cubicIn(x); break;
    case 2: y = easing.quartIn(x); break;
    case 3: y = easing.quintIn(x); break;
    case 4: y = easing.sineIn(x); break;
    case 5: y = easing.expoIn(x); break;
    case 6: y = easing.circIn(x); break;
    case 7: y = easing.elasticIn(x); break;
    case 8: y = x * x * (x + (method === BACK_IN_OUT ? 2.5949095 : 1.70158) * (x - 1)); break;
    default: y = easing.bounceOut(isOut ? part : 1 - part);
  }
  // Bounce is defined by its `Out` curve.
  if (isOut !== (method >= BOUNCE_IN)) y = 1 - y;
  cursor[FRACTION] = way < 2 ? y : (y + Number(isSecondHalf)) / 2;
}
