import { badValue } from '../../base/errors';
import { refuse } from '../../base/strictness';
import { stored } from '../../classes/field';
import { property } from '../../classes/property-decorators';
import { finite, listOf } from '../../classes/rules';
import { ExtrapolationMode } from './enums';

/** A time this close before a key counts as that key's time, since sums of frames are inexact. */
export const KEY_TOLERANCE = 1e-6;

/**
 * `cursor[TIME]` is the time at which curves are sampled, and `cursor[FRACTION]` is how far that
 * lies between two keys. They travel here because V8 allocates for a number that is passed to a call.
 */
export const cursor = /* @__PURE__ */ new Float64Array(2);
export const TIME = 0;
export const FRACTION = 1;

/** The key that was found last. The channels of a clip mostly have their keys at the same times. */
const lastFound = /* @__PURE__ */ new Int32Array(1);

/** Finds the key at or before the cursor's time, or else the first key, and sets the fraction. */
export function locate(times: readonly number[], before: number, after: number): number {
  const index = lastFound[0];
  if (index + 1 < times.length) {
    const time = cursor[TIME];
    const from = times[index];
    const to = times[index + 1];
    if (time >= from && time + KEY_TOLERANCE < to) {
      cursor[FRACTION] = (time - from) / (to - from);
      return index;
    }
  }
  return (lastFound[0] = search(times, before, after));
}

function search(times: readonly number[], before: number, after: number): number {
  const last = times.length - 1;
  let time = cursor[TIME];
  cursor[FRACTION] = 0;
  if (time < times[0] || time > times[last]) {
    const mode: ExtrapolationMode = time < times[0] ? before : after;
    const length = times[last] - times[0];
    if (mode < ExtrapolationMode.LOOP || length === 0) return time < times[0] ? 0 : last;
    const period = mode === ExtrapolationMode.LOOP ? length : 2 * length;
    const phase = time - times[0] - Math.floor((time - times[0]) / period) * period;
    time = times[0] + (phase > length ? period - phase : phase);
  }
  let low = 0;
  for (let high = last; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time + KEY_TOLERANCE) low = middle;
    else high = middle - 1;
  }
  if (low < last && time > times[low]) {
    cursor[FRACTION] = (time - times[low]) / (times[low + 1] - times[low]);
  }
  return low;
}

/** @internal */
export function curveChanged(curve: Pick<KeyframeCurve<unknown>, '_copies'>): void {
  for (const copy of curve._copies ?? []) copy.isStale = true;
  curve._copies = undefined;
}

function areSorted(times: readonly number[]): boolean {
  return times.every((time, i) => Number.isFinite(time) && (i === 0 || time >= times[i - 1]));
}

/** Keys in the order of their times, which are in seconds. `Given` is what a key is made from. */
export abstract class KeyframeCurve<Key, Given = Key> implements Iterable<[number, Key]> {
  /** @internal */
  @stored(listOf(finite)) _times: number[] = [];
  /** @internal */
  @property _values: Key[] = [];
  /** @internal What was computed from the keys. */
  _copies: { isStale: boolean }[] | undefined = undefined;
  /** @internal Whether a script has got its key objects, which it can change at any time. */
  _areKeysShared = false;

  get keyFramesCount(): number {
    return this._times.length;
  }

  /** The time of the first key. */
  get rangeMin(): number {
    return this._times[0];
  }

  /** The time of the last key. */
  get rangeMax(): number {
    return this._times[this._times.length - 1];
  }

  *[Symbol.iterator](): Iterator<[number, Key]> {
    for (let i = 0; i < this._times.length; i++) yield [this._times[i], this.getKeyframeValue(i)];
  }

  keyframes(): Iterable<[number, Key]> {
    return this;
  }

  times(): Iterable<number> {
    return this._times;
  }

  values(): Iterable<Key> {
    this._areKeysShared = true;
    curveChanged(this);
    return this._values;
  }

  getKeyframeTime(index: number): number {
    return this._times[index];
  }

  getKeyframeValue(index: number): Key {
    return (this.values() as Key[])[index];
  }

  /** Adds a key, and returns its index. If a key has this time already, that key stays. */
  addKeyFrame(time: number, value: Given): number {
    const found = this.indexOfKeyframe(time);
    return found >= 0 ? found : this.#insert(time, this.createKey(value));
  }

  removeKeyframe(index: number): void {
    curveChanged(this);
    this._times.splice(index, 1);
    this._values.splice(index, 1);
  }

  /** The index of the key at a time. Without such a key, it is `~index` of the next key. */
  indexOfKeyframe(time: number): number {
    const index = this._times.findIndex((each) => each >= time - KEY_TOLERANCE);
    if (index < 0) return ~this._times.length;
    return this._times[index] <= time + KEY_TOLERANCE ? index : ~index;
  }

  /** Moves a key to another time. */
  updateTime(index: number, time: number): void {
    if (!(index in this._times)) return;
    const moved = this.#insert(time, this._values[index]);
    if (moved >= 0) this.removeKeyframe(moved <= index ? index + 1 : index);
  }

  /** Replaces all keys. Their times must not decrease. */
  assignSorted(keyframes: Iterable<[number, Given]>): void;
  assignSorted(times: readonly number[], values: Given[]): void;
  assignSorted(first: Iterable<[number, Given]> | readonly number[], values?: Given[]): void {
    let keys = values
      ? (first as number[]).map((time, i): [number, Given] => [time, values[i]])
      : [...(first as Iterable<[number, Given]>)];
    if (values && values.length !== keys.length) {
      return refuse(badValue(null, 'The number of values', `${keys.length}`, values.length));
    }
    const times = keys.map(([time]) => time);
    if (!areSorted(times)) {
      refuse(badValue(null, "A curve's times", 'finite and in rising order', times));
      keys = keys.filter(([time]) => Number.isFinite(time)).sort((a, b) => a[0] - b[0]);
    }
    curveChanged(this);
    this._values = keys.map(([, value]) => this.createKey(value));
    this._times = keys.map(([time]) => time);
  }

  clear(): void {
    curveChanged(this);
    this._times = [];
    this._values = [];
  }

  protected abstract createKey(given: Given): Key;

  #insert(time: number, key: Key): number {
    if (!Number.isFinite(time)) {
      refuse(badValue(null, "A key's time", 'a finite number', time));
      return -1;
    }
    curveChanged(this);
    const index = this._times.filter((each) => each <= time).length;
    this._times.splice(index, 0, time);
    this._values.splice(index, 0, key);
    return index;
  }
}
