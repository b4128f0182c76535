import { _decorator, RealCurve } from '@copra/core';
import { finite, oneOf, optional, savedWithPublicNames, stored } from '@copra/core/internal';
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
    switch (this.mode) {
      case CurveRangeMode.Curve:
        return this.spline.evaluate(time) * this.multiplier;
      case CurveRangeMode.TwoCurves: {
        const low = this.splineMin.evaluate(time);
        return (low + (this.splineMax.evaluate(time) - low) * share) * this.multiplier;
      }
      case CurveRangeMode.TwoConstants:
        return this.constantMin + (this.constantMax - this.constantMin) * share;
      default:
        return this.constant;
    }
  }

  /** The upper constant, or for curves their multiplier. */
  getMax(): number {
    if (this.mode === CurveRangeMode.Constant) return this.constant;
    return this.mode === CurveRangeMode.TwoConstants ? this.constantMax : this.multiplier;
  }
}

export const curveRange = /* @__PURE__ */ instanceOf(CurveRange, 'CurveRange');

export function constant(value: number): CurveRange {
  const range = new CurveRange();
  range.constant = value;
  return range;
}
