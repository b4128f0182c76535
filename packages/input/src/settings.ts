import { badValue, refuse } from '@copra/core/internal';
import type { MotionPermission } from './server/device-events';

/** Which rules touches follow where Cocos and the W3C disagree. */
export type TouchModel = 'cocos' | 'w3c';

/** When touches become gestures. Distances are CSS pixels, and times are seconds of game time. */
export interface GestureThresholds {
  /** How far a finger may stray and still tap or long-press; 10 by default. */
  slop: number;
  /** A press that lasts this long is a long press and no tap; 0.5 by default. */
  longPressTime: number;
  /** The longest wait from the first tap to the second press; 0.3 by default. */
  doubleTapTime: number;
  /** How far apart the two taps may be; 40 by default. */
  doubleTapDistance: number;
  /** The shortest swipe; 50 by default. */
  swipeDistance: number;
  /** The longest that a swipe may take; 0.3 by default. */
  swipeTime: number;
  /** The change in the distance between two fingers that starts a pinch; 10 by default. */
  pinchDistance: number;
  /** The turn, in degrees, that starts a rotation; 10 by default. */
  rotateAngle: number;
}

/** Returns the value, or `old` if a tolerant game has refused the value. */
export function checkAmount(name: string, value: number, old: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  refuse(badValue(null, name, 'finite and 0 or more', value));
  return old;
}

function defaultThresholds(): GestureThresholds {
  const values: GestureThresholds = {
    slop: 10,
    longPressTime: 0.5,
    doubleTapTime: 0.3,
    doubleTapDistance: 40,
    swipeDistance: 50,
    swipeTime: 0.3,
    pinchDistance: 10,
    rotateAngle: 10,
  };
  const checked = {};
  for (const name of Object.keys(values) as (keyof GestureThresholds)[]) {
    Object.defineProperty(checked, name, {
      enumerable: true,
      get: () => values[name],
      set: (value: number) =>
        (values[name] = checkAmount(`input.gestures.${name}`, value, values[name])),
    });
  }
  return Object.seal(checked as GestureThresholds);
}

/** What scripts set on `input`, for one game. */
export class Settings {
  touchModel: TouchModel = 'cocos';
  readonly gestures = defaultThresholds();
  gamepadDeadZone = 0.15;
  /** Undefined until a script has said. */
  motionEnabled: boolean | undefined = undefined;
  motionInterval = 200;
  motionPermission: MotionPermission = 'prompt';
}
