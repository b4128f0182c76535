import { _decorator, RealCurve } from '@copra/core';
import {
  curveCursor,
  finite,
  oneOf,
  optional,
  sampleReal,
  savedWithPublicNames,
  stored,
} from '@copra/core/internal';
import { moment, SHARE, TIME } from './particles';
import { instanceOf } from './rules';

export enum CurveRangeMode {
  Constant = 0,
  Curve = 1,
  /** Each particle gets its own place between two curves. */
  TwoCurves = 2,
  /** Each particle gets its own value between two numbers. */
  TwoConstants = 3,
}

const curve = /* @__PURE__ */ optional(RealCurve, 'RealCurve');

/** A number for particles, which may change over time and differ from one particle to the next. */
@_decorator.ccclass('cc.CurveRange')
@savedWithPublicNames
export class CurveRange {
  static readonly Mode = CurveRangeMode;

  @stored(oneOf(CurveRangeMode)) mode = CurveRangeMode.Constant;
  @stored(finite) constant = 0;
  @stored(finite) constantMin = 0;
  @stored(finite) constantMax = 0;
  /** Scales the curves. */
  @stored(finite) multiplier = 1;
  @stored(curve) private _spline: RealCurve | null = null;
  @stored(curve) private _splineMin: RealCurve | null = null;
  @stored(curve) private _splineMax: RealCurve | null = null;

  get spline(): RealCurve {
    return (this._spline ??= new RealCurve());
  }
  set spline(value: RealCurve) {
    this._spline = value;
  }

  get splineMin(): RealCurve {
    return (this._splineMin ??= new RealCurve());
  }
  set splineMin(value: RealCurve) {
    this._splineMin = value;
  }

  get splineMax(): RealCurve {
    return (this._splineMax ??= new RealCurve());
  }
  set splineMax(value: RealCurve) {
    this._splineMax = value;
  }

  /** @param time From 0 to 1. @param share From 0 for the lower limit to 1 for the upper. */
  evaluate(time: number, share: number): number {
    moment[TIME] = time;
    moment[SHARE] = share;
    sampleNumber(this, 0);
    return numbers[0];
  }

  /** The upper constant, or for curves their multiplier. */
  getMax(): number {
    if (this.mode === CurveRangeMode.Constant) return this.constant;
    return this.mode === CurveRangeMode.TwoConstants ? this.constantMax : this.multiplier;
  }
}

/** The last numbers that were sampled. */
export const numbers = /* @__PURE__ */ new Float64Array(4);
const limits = /* @__PURE__ */ new Float64Array(2);

/** Writes a range's value at `moment` into `numbers[slot]`. */
export function sampleNumber(range: CurveRange, slot: number): void {
  const { mode } = range;
  if (mode === CurveRangeMode.TwoConstants) {
    numbers[slot] = range.constantMin + (range.constantMax - range.constantMin) * moment[SHARE];
  } else if (mode === CurveRangeMode.Curve || mode === CurveRangeMode.TwoCurves) {
    curveCursor[0] = moment[TIME];
    limits[0] = limits[1] = 0;
    sampleReal(mode === CurveRangeMode.Curve ? range.spline : range.splineMin, limits, 0);
    if (mode === CurveRangeMode.Curve) limits[1] = limits[0];
    else sampleReal(range.splineMax, limits, 1);
    numbers[slot] = (limits[0] + (limits[1] - limits[0]) * moment[SHARE]) * range.multiplier;
  } else numbers[slot] = range.constant;
}

export const curveRange = /* @__PURE__ */ instanceOf(CurveRange, 'CurveRange');

export function constant(value: number): CurveRange {
  const range = new CurveRange();
  range.constant = value;
  return range;
}
