import { refuse } from '../base/strictness';
import * as easing from './easing';

/* eslint-disable @typescript-eslint/no-explicit-any -- Cocos's signatures leave these types open. */

/** The name of a curve in `easing`. */
export type TweenEasing = keyof typeof easing;

/** The options of `to` and `by`. */
export interface ITweenOption<T extends object = any> {
  /** A curve, or its name. Linear by default. */
  easing?: TweenEasing | ((k: number) => number);
  /** Replaces the interpolation of each number. `ratio` is eased. */
  progress?: (start: number, end: number, current: number, ratio: number) => number;
  /** Runs when the step begins, after its start values were read. */
  onStart?(target?: T): void;
  /** Runs after each write. `ratio` is the elapsed fraction, before easing. */
  onUpdate?(target?: T, ratio?: number): void;
  /** Runs when the step has reached its end. */
  onComplete?(target?: T): void;
}

export type TweenCustomProgress = (start: any, end: any, current: any, ratio: number) => any;
export type TweenCustomEasing = ITweenOption['easing'];
export type TweenUpdateCallback<T extends object, Args extends any[]> = (
  target: T,
  ratio: number,
  ...args: Args
) => void;
export type TweenUpdateUntilCallback<T extends object, Args extends any[]> = (
  target: T,
  dt: number,
  ...args: Args
) => boolean;

/** What a property's own `onStart` receives. */
export interface ITweenCustomPropertyStartParameter<Value> {
  /** Whether the step is a `by`. */
  relative: boolean;
  /** Whether the step was made by `reverse`. */
  reversed: boolean;
  start: Value;
  end: Value;
}

type Goal<Value> = Value extends string ? string | number : Value;

/** A property's goal with options of its own. */
export interface ITweenCustomProperty<Value> {
  /** The goal, or a function that gives it when the step begins. */
  value: Goal<Value> | (() => Goal<Value>);
  /** Replaces the interpolation of this property. */
  progress?: TweenCustomProgress;
  /** Replaces the step's easing for this property. */
  easing?: TweenCustomEasing;
  /** Reads the number out of a string property. */
  convert?: Value extends string ? (text: string) => number | string : never;
  /** The decimals of a string property. 0 by default. */
  toFixed?: Value extends string ? number : never;
  /** False gives `progress` whole objects instead of their numbers, one by one. */
  legacyProgress?: boolean;
  /** Copies an object. By default its own `clone` is used. */
  clone?: (value: Value) => Value;
  /** Adds whole objects, for `by`. */
  add?: (a: Value, b: Value) => Value;
  /** Subtracts whole objects, for a reversed `by`. */
  sub?: (a: Value, b: Value) => Value;
  /** Runs when the step begins. */
  onStart?: (parameters: ITweenCustomPropertyStartParameter<Value>) => void;
  /** Runs when the step is over, whether it reached its end or was stopped. */
  onStop?: () => void;
  /** Runs when the step has reached its end. */
  onComplete?: () => void;
}

/** The goals of a step: any of the target's properties but its methods. */
export type TweenProps<T> = {
  [
    Key in keyof T as T[Key] extends (...args: never) => unknown
      ? unknown extends T[Key]
        ? Key
        : never
      : Key
  ]?: Goal<T[Key]> | (() => Goal<T[Key]>) | ITweenCustomProperty<T[Key]>;
};

/** The curve that an option names. */
export function curveOf(option: TweenCustomEasing): ((k: number) => number) | undefined {
  if (!option || typeof option === 'function') return option || undefined;
  if (Object.hasOwn(easing, option)) return easing[option];
  refuse(
    new RangeError(
      `tween: there is no easing '${option}'. Use a name such as 'quadOut', or a function.`,
    ),
  );
  return undefined;
}
