import { ccclass } from '../../classes/class-decorators';
import { check, field, savedWithPublicNames, stored } from '../../classes/field';
import { property } from '../../classes/property-decorators';
import { oneOf, parts } from '../../classes/rules';
import { Quat } from '../../math';
import type { IQuatLike } from '../../math';
import { bezier, solveBezier } from './bezier';
import { easeFraction } from './easing-methods';
import { ExtrapolationMode, QuatInterpolationMode } from './enums';
import { cursor, curveChanged, FRACTION, KeyframeCurve, locate, TIME } from './keyframe-curve';
import { slerp } from './slerp';

const quaternion = /* @__PURE__ */ parts(Quat, 'a finite Quat', ['x', 'y', 'z', 'w']);

/** A key of a `QuatCurve`. Its settings shape the segment that starts at it. */
@ccclass('cc.QuatKeyframeValue')
export class QuatKeyframeValue {
  @stored(oneOf(QuatInterpolationMode)) interpolationMode: QuatInterpolationMode;
  @stored(quaternion) value: IQuatLike = new Quat();
  /** The number of an easing, or the x1, y1, x2 and y2 of a Bézier timing curve. */
  @property easingMethod: number | [number, number, number, number];

  constructor({ value, interpolationMode, easingMethod }: Partial<QuatKeyframeValue> = {}) {
    if (value) Quat.copy(this.value, check(quaternion, value, this.value, this, 'value'));
    this.interpolationMode = interpolationMode ?? QuatInterpolationMode.SLERP;
    this.easingMethod = easingMethod ?? 0;
  }
}

/** A rotation over time. `ExtrapolationMode.LINEAR` acts as `CLAMP`. */
@ccclass('cc.QuatCurve')
@savedWithPublicNames
export class QuatCurve extends KeyframeCurve<QuatKeyframeValue, Partial<QuatKeyframeValue>> {
  @field(oneOf(ExtrapolationMode), { changed: curveChanged }) preExtrapolation =
    ExtrapolationMode.CLAMP;
  @field(oneOf(ExtrapolationMode), { changed: curveChanged }) postExtrapolation =
    ExtrapolationMode.CLAMP;
  /** @internal */
  declare _preExtrapolation: ExtrapolationMode;
  /** @internal */
  declare _postExtrapolation: ExtrapolationMode;

  /** The rotation at a time in seconds. A curve without keys gives the identity. */
  evaluate(time: number, out = new Quat()): Quat {
    if (this._times.length === 0) return Quat.identity(out);
    cursor[TIME] = time;
    sampleQuat(this, scratch, 4);
    return out.set(scratch[4], scratch[5], scratch[6], scratch[7]);
  }

  protected createKey(given: Partial<QuatKeyframeValue>): QuatKeyframeValue {
    return new QuatKeyframeValue(given);
  }
}

const scratch = /* @__PURE__ */ new Float64Array(8);

function readUnit({ x, y, z, w }: IQuatLike, out: Float64Array, at: number): void {
  // The editor saves whatever was typed, such as (0, 0, 0, 0.5).
  const square = x * x + y * y + z * z + w * w;
  const scale = Math.abs(square - 1) < 1e-12 || square === 0 ? 1 : 1 / Math.sqrt(square);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = square > 0 ? w * scale : 1;
}

/** Writes the unit quaternion at the cursor's time, from `out[at]` on. The curve needs a key. */
export function sampleQuat(curve: QuatCurve, out: Float64Array, at: number): void {
  const index = locate(curve._times, curve._preExtrapolation, curve._postExtrapolation);
  const { value, interpolationMode, easingMethod } = curve._values[index];
  readUnit(value, out, at);
  if (cursor[FRACTION] === 0 || interpolationMode === QuatInterpolationMode.CONSTANT) return;
  if (typeof easingMethod !== 'number') {
    bezier[0] = easingMethod[0];
    bezier[1] = easingMethod[2];
    bezier[2] = cursor[FRACTION];
    solveBezier();
    const t = bezier[2];
    const u = 1 - t;
    cursor[FRACTION] = 3 * u * t * (u * easingMethod[1] + t * easingMethod[3]) + t * t * t;
  } else if (easingMethod !== 0) easeFraction(easingMethod);
  readUnit(curve._values[index + 1].value, scratch, 0);
  slerp(out, at, scratch, 0);
}
