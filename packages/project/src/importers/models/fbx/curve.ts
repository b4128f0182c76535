import { numbersOf } from './fbx-file';
import type { FbxObject } from './fbx-file';

export const TICKS_PER_SECOND = 46_186_158_000;

const CONSTANT = 0x2;
const CUBIC = 0x8;
const TAKES_NEXT_VALUE = 0x100;
/** In a cubic key: its slope follows from the keys beside it, whatever slope the file saves. */
const AUTOMATIC = 0x100;
const SET_BY_USER = 0x400;
/** An automatic slope is 0 beside a key of the same value. */
const FLAT_BESIDE_EQUAL = 0x1000;
/** An automatic slope never takes the curve beyond the keys beside it. */
const NO_OVERSHOOT = 0x4000;
const WEIGHTED_START = 0x100_0000;
const WEIGHTED_END = 0x200_0000;

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/** The keys of one number, such as a node's rotation around X. */
export class FbxCurve {
  /** In seconds. */
  readonly times: number[];
  private readonly values: number[];
  private readonly flags: number[];
  /** Four numbers per style: the slopes at both ends of a segment, then their packed weights. */
  private readonly data: Float32Array;
  /** For each key, the style of the segment that it starts. */
  private readonly styles: number[] = [];
  private key = 0;

  constructor({ record }: FbxObject) {
    this.times = numbersOf(record, 'KeyTime').map((ticks) => Number(ticks) / TICKS_PER_SECOND);
    this.values = numbersOf(record, 'KeyValueFloat');
    this.flags = numbersOf(record, 'KeyAttrFlags');
    const data = numbersOf(record, 'KeyAttrDataFloat');
    // A text file writes the bits of these floats as integers.
    const isBits = data.every(Number.isInteger) && data.some((value) => Math.abs(value) > 2 ** 24);
    this.data = isBits ? new Float32Array(Int32Array.from(data).buffer) : Float32Array.from(data);
    numbersOf(record, 'KeyAttrRefCount').forEach((count, style) => {
      while (count-- > 0 && this.styles.length < this.times.length) this.styles.push(style);
    });
  }

  /** It is fastest for rising times. */
  valueAt(time: number): number {
    const { times, values, data } = this;
    if (time < times[this.key]) this.key = 0;
    // The margin keeps a frame that lies on a key from rounding into the segment before it.
    while (times[this.key + 1] <= time + 1e-7) this.key++;
    const { key } = this;
    if (key === times.length - 1 || time <= times[key]) return values[key];
    const style = this.styles[key];
    const flags = this.flags[style];
    const [from, to] = [values[key], values[key + 1]];
    if (flags & CONSTANT) return flags & TAKES_NEXT_VALUE ? to : from;
    const length = times[key + 1] - times[key];
    let t = (time - times[key]) / length;
    if (!(flags & CUBIC)) return from + (to - from) * t;
    const [start, end] = this.weightsOf(key);
    if (flags & (WEIGHTED_START | WEIGHTED_END)) {
      const wanted = t;
      t = 0.5;
      for (let step = 0.25; step > 1e-7; step /= 2) {
        t += bezier(0, start, 1 - end, 1, t) < wanted ? step : -step;
      }
    }
    const startSlope = this.automaticSlope(key) ?? data[4 * style];
    const endSlope = this.automaticSlope(key + 1) ?? data[4 * style + 1];
    return bezier(from, from + startSlope * start * length, to - endSlope * end * length, to, t);
  }

  /** The shares of a segment's length that the tangents at its start and at its end reach. */
  private weightsOf(key: number): [number, number] {
    const style = this.styles[key];
    const flags = this.flags[style];
    const saved = (i: number) => new Uint16Array(this.data.buffer, 16 * style + 8, 2)[i] / 9999;
    return [flags & WEIGHTED_START ? saved(0) : 1 / 3, flags & WEIGHTED_END ? saved(1) : 1 / 3];
  }

  /** Undefined for a key whose slope is the saved one. */
  private automaticSlope(key: number): number | undefined {
    const { times, values } = this;
    const flags = this.flags[this.styles[key]];
    if ((flags & (CUBIC | AUTOMATIC | SET_BY_USER)) !== (CUBIC | AUTOMATIC)) return undefined;
    const [before, after] = [Math.max(0, key - 1), Math.min(times.length - 1, key + 1)];
    const slopeBetween = (a: number, b: number) =>
      (values[b] - values[a]) / (times[b] - times[a]) || 0;
    const [left, right] = [slopeBetween(before, key), slopeBetween(key, after)];
    const slope = slopeBetween(before, after);
    if (flags & FLAT_BESIDE_EQUAL && left * right === 0) return 0;
    if (!(flags & NO_OVERSHOOT)) return slope;
    if (left * right <= 0) return 0;
    const limits = [left / this.weightsOf(before)[1], right / this.weightsOf(key)[0], slope];
    return Math.sign(slope) * Math.min(...limits.map(Math.abs));
  }
}
