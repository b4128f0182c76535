import { ccclass } from '../../classes/class-decorators';
import { check, field, savedWithPublicNames, stored } from '../../classes/field';
import { finite, number, oneOf } from '../../classes/rules';
import { bezier, solveBezier } from './bezier';
import { easeFraction } from './easing-methods';
import { ExtrapolationMode, RealInterpolationMode, TangentWeightMode } from './enums';
import { cursor, curveChanged, FRACTION, KeyframeCurve, locate, TIME } from './keyframe-curve';

/** A key of a `RealCurve`. Its settings shape the segment that starts at it. */
@ccclass('cc.RealKeyframeValue')
export class RealKeyframeValue {
  @stored(oneOf(RealInterpolationMode)) interpolationMode = RealInterpolationMode.LINEAR;
  @stored(oneOf(TangentWeightMode)) tangentWeightMode = TangentWeightMode.NONE;
  @stored(finite) value = 0;
  /** The slope with which a cubic segment leaves this key, in units per second. */
  @stored(finite) rightTangent = 0;
  /** The length of the right handle, measured in seconds and units. */
  @stored(finite) rightTangentWeight = 0;
  /** The slope with which a cubic segment reaches this key. */
  @stored(finite) leftTangent = 0;
  @stored(finite) leftTangentWeight = 0;
  /** The number of the easing that bends a linear segment. 0 is none. */
  @stored(number({ whole: true, min: 0 })) easingMethod = 0;
}

/** A number over time. */
@ccclass('cc.RealCurve')
@savedWithPublicNames
export class RealCurve extends KeyframeCurve<
  RealKeyframeValue,
  number | Partial<RealKeyframeValue>
> {
  @field(oneOf(ExtrapolationMode), { changed: curveChanged }) preExtrapolation =
    ExtrapolationMode.CLAMP;
  @field(oneOf(ExtrapolationMode), { changed: curveChanged }) postExtrapolation =
    ExtrapolationMode.CLAMP;
  /** @internal */
  declare _preExtrapolation: ExtrapolationMode;
  /** @internal */
  declare _postExtrapolation: ExtrapolationMode;

  /** The value at a time in seconds. A curve without keys gives 0. */
  evaluate(time: number): number {
    cursor[TIME] = time;
    result[0] = 0;
    sampleReal(this, result, 0);
    return result[0];
  }

  /** Whether no key's value differs from the first key's value by more than `tolerance`. */
  isConstant(tolerance: number): boolean {
    return this._values.every(({ value }) => Math.abs(value - this._values[0].value) <= tolerance);
  }

  protected createKey(given: number | Partial<RealKeyframeValue>): RealKeyframeValue {
    const key = new RealKeyframeValue();
    const settings = typeof given === 'object' && given !== null ? given : { value: given ?? NaN };
    for (const name of Object.keys(key) as 'value'[]) {
      key[name] = check(finite, settings[name] ?? 0, 0, key, name);
    }
    return key;
  }
}

const result = /* @__PURE__ */ new Float64Array(1);

/** Writes the value at the cursor's time into `out[at]`. A curve without keys writes nothing. */
export function sampleReal(curve: RealCurve, out: Float64Array, at: number): void {
  const times = curve._times;
  if (times.length === 0) return;
  const index = locate(times, curve._preExtrapolation, curve._postExtrapolation);
  const from = curve._values[index];
  const fraction = cursor[FRACTION];
  if (
    fraction > 0 &&
    from.interpolationMode === RealInterpolationMode.LINEAR &&
    from.easingMethod === 0
  ) {
    out[at] = from.value + (curve._values[index + 1].value - from.value) * fraction;
  } else sampleShaped(curve, index, out, at);
}

/** All but a straight segment. It is kept apart, so that `sampleReal` is small enough to inline. */
function sampleShaped(curve: RealCurve, index: number, out: Float64Array, at: number): void {
  const times = curve._times;
  const from = curve._values[index];
  const fraction = cursor[FRACTION];
  if (fraction === 0) {
    out[at] = from.value;
    const isEnd = index === 0 || index === times.length - 1;
    if (isEnd && times.length > 1) extendLine(curve, out, at);
  } else if (from.interpolationMode === RealInterpolationMode.LINEAR) {
    easeFraction(from.easingMethod);
    out[at] = from.value + (curve._values[index + 1].value - from.value) * cursor[FRACTION];
  } else if (from.interpolationMode === RealInterpolationMode.CUBIC) {
    sampleCubic(curve, index, out, at);
  } else out[at] = from.value;
}

/** Outside the keys, `ExtrapolationMode.LINEAR` continues the line through the nearest two keys. */
function extendLine(curve: RealCurve, out: Float64Array, at: number): void {
  const { _times: times, _values: keys } = curve;
  const time = cursor[TIME];
  const isBefore = time < times[0];
  if (!isBefore && time <= times[times.length - 1]) return;
  const mode = isBefore ? curve._preExtrapolation : curve._postExtrapolation;
  const i = isBefore ? 0 : times.length - 2;
  if (mode !== ExtrapolationMode.LINEAR || times[i] === times[i + 1]) return;
  const slope = (keys[i + 1].value - keys[i].value) / (times[i + 1] - times[i]);
  out[at] = keys[i].value + slope * (time - times[i]);
}

function sampleCubic(curve: RealCurve, index: number, out: Float64Array, at: number): void {
  const from = curve._values[index];
  const to = curve._values[index + 1];
  const seconds = curve._times[index + 1] - curve._times[index];
  const isOutWeighted = (from.tangentWeightMode & TangentWeightMode.RIGHT) !== 0;
  const isInWeighted = (to.tangentWeightMode & TangentWeightMode.LEFT) !== 0;
  // The seconds that each handle spans.
  const outSpan = isOutWeighted
    ? from.rightTangentWeight / Math.sqrt(1 + from.rightTangent * from.rightTangent)
    : seconds / 3;
  const inSpan = isInWeighted
    ? to.leftTangentWeight / Math.sqrt(1 + to.leftTangent * to.leftTangent)
    : seconds / 3;
  let t = cursor[FRACTION];
  if (isOutWeighted || isInWeighted) {
    bezier[0] = outSpan / seconds;
    bezier[1] = 1 - inSpan / seconds;
    bezier[2] = t;
    solveBezier();
    t = bezier[2];
  }
  const u = 1 - t;
  const first = from.value + from.rightTangent * outSpan;
  const second = to.value - to.leftTangent * inSpan;
  out[at] = u * u * u * from.value + 3 * u * t * (u * first + t * second) + t * t * t * to.value;
}
