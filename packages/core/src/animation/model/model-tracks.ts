import type { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { POSITION, ROTATION, SCALE } from '../../scene/transform/storage';
import type { Binding } from '../binding/pose';
import type { PoseMixer } from '../binding/pose-mixer';
import { cursor, KEY_TOLERANCE, TIME } from '../curves/keyframe-curve';
import { TrackKind } from './encode';
import type { ModelTrackLayout } from './encode';
import { ModelBinding } from './model-binding';

const cubic = /* @__PURE__ */ new Float64Array(4);

/**
 * The transform tracks of a model's clip, in the form that `encodeModelTracks` writes. A crowd
 * samples thousands of joints per frame, so this works on typed arrays only.
 */
export class ModelTracks {
  readonly paths: readonly string[];
  /** Per path, the `TransformBit`s that have a track. */
  readonly parts: Uint8Array;
  private readonly floats: Float32Array;
  private readonly timelines: Int32Array;
  private readonly tracks: Int32Array;
  /** The squared angle from each linear rotation key to the next, at a quarter of the key's index. */
  private readonly angles: Float32Array;
  /** Per timeline, after `seek`: the key at or before the time, and the fraction to the next key. */
  private readonly keys: Int32Array;
  private readonly fractions: Float64Array;

  constructor(layout: ModelTrackLayout, bytes: Uint8Array) {
    // The copy is aligned, and has room for a key after the last one, which is read with weight 0.
    const floats = (this.floats = new Float32Array(bytes.length / 4 + 4));
    new Uint8Array(floats.buffer).set(bytes);
    this.paths = layout.paths;
    this.timelines = Int32Array.from(layout.timelines);
    this.tracks = Int32Array.from(layout.tracks);
    this.keys = new Int32Array(layout.timelines.length / 2);
    this.fractions = new Float64Array(this.keys.length);
    this.parts = new Uint8Array(this.paths.length);
    this.angles = new Float32Array(floats.length >> 2);
    for (let path = 0; path < this.paths.length; path++) {
      const [moves, , , turns, timeline, first, scales] = layout.tracks.slice(
        9 * path,
        9 * path + 9,
      );
      this.parts[path] =
        (moves && TransformBit.POSITION) |
        (turns && TransformBit.ROTATION) |
        (scales && TransformBit.SCALE);
      if ((turns as TrackKind) !== TrackKind.Linear) continue;
      const last = first + 4 * (layout.timelines[2 * timeline + 1] - 1);
      for (let at = first; at < last; at += 4) {
        let dot = 0;
        for (let i = at; i < at + 4; i++) dot += floats[i] * floats[i + 4];
        this.angles[at >> 2] = Math.acos(Math.min(1, dot)) ** 2;
      }
    }
  }

  bind(root: Node, mixer: PoseMixer, clipName: string): Binding {
    return new ModelBinding(this, root, mixer, clipName);
  }

  /** Finds the cursor's time in each timeline. */
  seek(): void {
    const { floats, timelines, keys, fractions } = this;
    const time = cursor[TIME];
    for (let i = 0; i < keys.length; i++) {
      const first = timelines[2 * i];
      const last = first + timelines[2 * i + 1] - 1;
      let low = first;
      for (let high = last; low < high;) {
        const middle = (low + high + 1) >> 1;
        if (floats[middle] <= time + KEY_TOLERANCE) low = middle;
        else high = middle - 1;
      }
      keys[i] = low - first;
      const isBetween = low < last && time > floats[low];
      fractions[i] = isBetween ? (time - floats[low]) / (floats[low + 1] - floats[low]) : 0;
    }
  }

  /** Writes one path's pose from `out[at]` on, and returns the `TransformBit`s that it changed. */
  sample(path: number, out: Float64Array, at: number): number {
    let bits = 0;
    if (this.sampleVector(9 * path, out, at + POSITION)) bits |= TransformBit.POSITION;
    if (this.sampleRotation(9 * path + 3, out, at + ROTATION)) bits |= TransformBit.ROTATION;
    if (this.sampleVector(9 * path + 6, out, at + SCALE)) bits |= TransformBit.SCALE;
    return bits;
  }

  // prettier-ignore
  private sampleVector(track: number, out: Float64Array, at: number): boolean {
    const { floats, tracks } = this;
    const kind: TrackKind = tracks[track];
    if (kind === TrackKind.None) return false;
    let from = tracks[track + 2];
    if (kind !== TrackKind.Constant) from += 3 * this.keys[tracks[track + 1]];
    let x = floats[from], y = floats[from + 1], z = floats[from + 2];
    if (kind === TrackKind.Linear) {
      const t = this.fractions[tracks[track + 1]];
      x += (floats[from + 3] - x) * t;
      y += (floats[from + 4] - y) * t;
      z += (floats[from + 5] - z) * t;
    } else if (kind === TrackKind.Cubic) {
      this.sampleCubic(track, 3);
      x = cubic[0]; y = cubic[1]; z = cubic[2];
    }
    if (out[at] === x && out[at + 1] === y && out[at + 2] === z) return false;
    out[at] = x; out[at + 1] = y; out[at + 2] = z;
    return true;
  }

  // prettier-ignore
  private sampleRotation(track: number, out: Float64Array, at: number): boolean {
    const { floats, tracks } = this;
    const kind: TrackKind = tracks[track];
    if (kind === TrackKind.None) return false;
    let from = tracks[track + 2];
    if (kind !== TrackKind.Constant) from += 4 * this.keys[tracks[track + 1]];
    let x = floats[from], y = floats[from + 1], z = floats[from + 2], w = floats[from + 3];
    if (kind === TrackKind.Linear) {
      // A slerp's weights are sin(t × angle) and sin((1 - t) × angle). Their series is right to
      // six digits for any angle between two keys, and several times faster than Math.sin.
      const t = this.fractions[tracks[track + 1]], u = 1 - t;
      const p = u * u * this.angles[from >> 2], q = t * t * this.angles[from >> 2];
      const a = u * (1 + p * (-1 / 6 + p * (1 / 120 + p * (-1 / 5040 + p * (1 / 362880)))));
      const b = t * (1 + q * (-1 / 6 + q * (1 / 120 + q * (-1 / 5040 + q * (1 / 362880)))));
      x = a * x + b * floats[from + 4];
      y = a * y + b * floats[from + 5];
      z = a * z + b * floats[from + 6];
      w = a * w + b * floats[from + 7];
    } else if (kind === TrackKind.Cubic) {
      this.sampleCubic(track, 4);
      x = cubic[0]; y = cubic[1]; z = cubic[2]; w = cubic[3];
    }
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    if (scale === Infinity) return false;
    x *= scale; y *= scale; z *= scale; w *= scale;
    if (out[at] === x && out[at + 1] === y && out[at + 2] === z && out[at + 3] === w) return false;
    out[at] = x; out[at + 1] = y; out[at + 2] = z; out[at + 3] = w;
    return true;
  }

  /** Writes a Hermite spline's value into `cubic`. */
  private sampleCubic(track: number, size: number): void {
    const { floats } = this;
    const timeline = this.tracks[track + 1];
    const key = this.keys[timeline];
    const t = this.fractions[timeline];
    const u = 1 - t;
    const timeAt = this.timelines[2 * timeline] + key;
    const seconds = floats[timeAt + 1] - floats[timeAt];
    for (let i = 0, at = this.tracks[track + 2] + (3 * key + 1) * size; i < size; i++, at++) {
      cubic[i] = floats[at];
      if (t === 0) continue;
      cubic[i] +=
        (floats[at + 3 * size] - floats[at]) * t * t * (3 - 2 * t) +
        seconds * t * u * (u * floats[at + size] - t * floats[at + 2 * size]);
    }
  }
}
