import { TransformBit } from '../../scene/transform/enums';
import { ROTATION } from '../../scene/transform/storage';
import { ExtrapolationMode, QuatInterpolationMode, RealInterpolationMode } from '../curves/enums';
import { cursor, KEY_TOLERANCE, TIME } from '../curves/keyframe-curve';
import { QuatCurve } from '../curves/quat-curve';
import type { RealCurve } from '../curves/real-curve';
import { sinc } from '../curves/slerp';

/** Each curve, with the index in a pose of the number that it sets. */
export type PoseCurves = readonly (readonly [index: number, curve: RealCurve | QuatCurve])[];

/** More key times than this would take much memory, and gain little. */
const MOST_ROWS = 512;

/** The index of the key at or before a time. It is -1 before the first key. */
function keyAt({ _times }: RealCurve | QuatCurve, time: number): number {
  return _times.filter((each) => each <= time).length - 1;
}

/** The four coefficients of a curve's polynomial in the seconds since `time`, up to its next key. */
function polynomialFrom(curve: RealCurve, time: number): number[] {
  const index = keyAt(curve, time);
  const [from, to] = [curve._values[Math.max(index, 0)], curve._values[index + 1]];
  const isFlat = index < 0 || !to || from.interpolationMode === RealInterpolationMode.CONSTANT;
  if (isFlat) return [from.value, 0, 0, 0];
  const seconds = curve._times[index + 1] - curve._times[index];
  const slope = (to.value - from.value) / seconds;
  const isCubic = from.interpolationMode === RealInterpolationMode.CUBIC;
  const [b, end] = isCubic ? [from.rightTangent, to.leftTangent] : [slope, slope];
  const c = (2 * (slope - b) + (slope - end)) / seconds;
  const d = (b - slope + (end - slope)) / seconds ** 2;
  const x = time - curve._times[index];
  return [from.value + x * (b + x * (c + x * d)), b + x * (2 * c + 3 * x * d), c + 3 * x * d, d];
}

/** The rotation at `time`, the one that the curve turns to by `next`, and the angle between them. */
function turnFrom(curve: QuatCurve, time: number, next = time): number[] {
  const steps =
    curve._values[keyAt(curve, time)]?.interpolationMode !== QuatInterpolationMode.SLERP;
  const [a, b] = [curve.evaluate(time), curve.evaluate(steps ? time : next)];
  const dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  const end = [b.x, b.y, b.z, b.w].map((value) => (dot < 0 ? -value : value));
  return [a.x, a.y, a.z, a.w, ...end, Math.acos(Math.min(1, Math.abs(dot)))];
}

function canPack(curve: RealCurve | QuatCurve): boolean {
  const keys: { easingMethod: unknown; tangentWeightMode?: number }[] = curve._values;
  return (
    !curve._areKeysShared &&
    curve.preExtrapolation === ExtrapolationMode.CLAMP &&
    curve.postExtrapolation === ExtrapolationMode.CLAMP &&
    keys.every((key) => key.easingMethod === 0 && !key.tangentWeightMode) &&
    curve._times.every((time, i) => i === 0 || time > curve._times[i - 1] + 2 * KEY_TOLERANCE)
  );
}

/**
 * The position, scale and rotation curves of one node, with one row of numbers per key time. One
 * search then serves all curves, and no key object is read, which doubles the speed. It takes
 * linear, constant and unweighted cubic keys. All nodes that play the clip share it.
 */
export class PackedTransform {
  /** Set when a curve changes, or gives its keys to a script. */
  isStale = false;
  private readonly times: Float64Array;
  private readonly rows: Float64Array;
  private readonly rowLength: number;
  private readonly indices: Int32Array;
  private readonly turns: boolean;

  constructor(
    readonly curves: PoseCurves,
    times: number[],
  ) {
    const reals = curves.filter(([index]) => index !== ROTATION) as [number, RealCurve][];
    const rotation = curves.find(([, curve]) => curve instanceof QuatCurve)?.[1] as QuatCurve;
    const rows = times.map((time, i) => [
      ...reals.flatMap(([, curve]) => polynomialFrom(curve, time)),
      ...(rotation ? turnFrom(rotation, time, times[i + 1]) : []),
    ]);
    this.times = Float64Array.from([...times, Infinity]);
    this.rows = Float64Array.from(rows.flat());
    this.rowLength = rows[0].length;
    this.indices = Int32Array.from(reals, ([index]) => index);
    this.turns = rotation !== undefined;
  }

  /** Writes its part of a pose from `out[at]` on, and returns the `TransformBit`s that it changed. */
  // prettier-ignore
  sample(out: Float64Array, at: number): number {
    const { times, rows, indices } = this;
    const time = cursor[TIME];
    let row = 0;
    for (let high = times.length - 2; row < high; ) {
      const middle = (row + high + 1) >> 1;
      if (times[middle] <= time + KEY_TOLERANCE) row = middle;
      else high = middle - 1;
    }
    const since = time > times[row] ? time - times[row] : 0;
    let from = row * this.rowLength;
    let bits = 0;
    for (let i = 0; i < indices.length; i++, from += 4) {
      const value = rows[from] + since * (rows[from + 1] + since * (rows[from + 2] + since * rows[from + 3]));
      const index = indices[i];
      if (out[at + index] === value) continue;
      out[at + index] = value;
      bits |= index < ROTATION ? TransformBit.POSITION : TransformBit.SCALE;
    }
    if (!this.turns) return bits;
    const t = since / (times[row + 1] - times[row]), angle = rows[from + 8];
    // A rotation that stands still must come out the same in each frame.
    const b = angle === 0 ? 0 : t * sinc(t * angle), a = angle === 0 ? 1 : (1 - t) * sinc((1 - t) * angle);
    let x = a * rows[from] + b * rows[from + 4], y = a * rows[from + 1] + b * rows[from + 5];
    let z = a * rows[from + 2] + b * rows[from + 6], w = a * rows[from + 3] + b * rows[from + 7];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    x *= scale; y *= scale; z *= scale; w *= scale;
    const to = at + ROTATION;
    if (out[to] === x && out[to + 1] === y && out[to + 2] === z && out[to + 3] === w) return bits;
    out[to] = x; out[to + 1] = y; out[to + 2] = z; out[to + 3] = w;
    return bits | TransformBit.ROTATION;
  }
}

/** The packed form of some curves, or null if they have none. */
export function packTransform(curves: PoseCurves): PackedTransform | null {
  const keyed = curves.filter(([, curve]) => curve._times.length > 0);

  const made = (keyed[0]?.[1]._copies as PackedTransform[] | undefined)?.find(
    (each) =>
      !each.isStale &&
      each.curves.length === keyed.length &&
      keyed.every(
        ([index, curve], i) => each.curves[i][0] === index && each.curves[i][1] === curve,
      ),
  );
  if (made) return made;
  if (keyed.length === 0 || !keyed.every(([, curve]) => canPack(curve))) return null;
  const times = [...new Set(keyed.flatMap(([, curve]) => curve._times))].sort((a, b) => a - b);
  if (times.length > MOST_ROWS) return null;
  const packed = new PackedTransform(keyed, times);
  // A curve without keys is watched too, since it may get some.
  for (const [, curve] of curves) (curve._copies ??= []).push(packed);
  return packed;
}
