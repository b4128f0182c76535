import { KeyCode } from '../events/key-code';
import { REPEAT_FOREVER } from './scheduler';

type Letter =
  | 'a'
  | 'b'
  | 'c'
  | 'd'
  | 'e'
  | 'f'
  | 'g'
  | 'h'
  | 'i'
  | 'j'
  | 'k'
  | 'l'
  | 'm'
  | 'n'
  | 'o'
  | 'p'
  | 'q'
  | 'r'
  | 's'
  | 't'
  | 'u'
  | 'v'
  | 'w'
  | 'x'
  | 'y'
  | 'z';
type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type SeriesKey = Letter | `${Digit}` | `num${Digit}` | `f${Exclude<Digit, 0> | 10 | 11 | 12}`;

// prettier-ignore
const NAMED_KEYS = {
  none: 0, back: 6, menu: 18, backspace: 8, tab: 9, enter: 13, shift: 16, ctrl: 17, alt: 18,
  pause: 19, capslock: 20, escape: 27, space: 32, pageup: 33, pagedown: 34, end: 35, home: 36,
  left: 37, up: 38, right: 39, down: 40, select: 41, insert: 45, Delete: 46,
  '*': 106, '+': 107, '-': 109, numdel: 110, '/': 111, numlock: 144, scrolllock: 145,
  ';': 186, semicolon: 186, equal: 187, '=': 187, ',': 188, comma: 188, dash: 189, '.': 190,
  period: 190, forwardslash: 191, grave: 192, '[': 219, openbracket: 219, backslash: 220, ']': 221,
  closebracket: 221, quote: 222,
};

function legacyKeys(): Readonly<Record<keyof typeof NAMED_KEYS | SeriesKey, number>> {
  const keys: Record<string, number> = { ...NAMED_KEYS };
  for (let i = 0; i < 26; i++) keys[String.fromCharCode(97 + i)] = KeyCode.KEY_A + i;
  for (let i = 0; i < 12; i++) keys[`f${i + 1}`] = KeyCode.F1 + i;
  for (let i = 0; i < 10; i++) {
    keys[i] = KeyCode.DIGIT_0 + i;
    keys[`num${i}`] = KeyCode.NUM_0 + i;
  }
  return keys as Record<keyof typeof NAMED_KEYS | SeriesKey, number>;
}

/** Constants, and settings that hold for the whole game. */
export const macro = {
  /** The key codes under their Cocos 2.x names. */
  KEY: /* @__PURE__ */ legacyKeys(),
  REPEAT_FOREVER,
  /** Radians in a degree. */
  RAD: Math.PI / 180,
  /** Degrees in a radian. */
  DEG: 180 / Math.PI,
  FLT_EPSILON: 2 ** -23,
  /** False ignores every finger but the first. The same flag as `director.multipleTouchEnabled`. */
  ENABLE_MULTI_TOUCH: true,
  /** The name of a project's new render pipeline, which shows no planar shadows. Otherwise empty. */
  CUSTOM_PIPELINE_NAME: '',
  /** The values that `view.setOrientation` takes. */
  ORIENTATION_PORTRAIT: 1,
  ORIENTATION_PORTRAIT_UPSIDE_DOWN: 2,
  ORIENTATION_LANDSCAPE_LEFT: 4,
  ORIENTATION_LANDSCAPE_RIGHT: 8,
  ORIENTATION_LANDSCAPE: 12,
  ORIENTATION_AUTO: 13,
};

export function resetMacro(): void {
  macro.ENABLE_MULTI_TOUCH = true;
  macro.CUSTOM_PIPELINE_NAME = '';
}
