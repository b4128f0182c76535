import type { IVec3Like } from './types';

/** The default tolerance of approximate comparisons. */
export const EPSILON = 0.000001;
/** A quarter turn in radians. */
export const HALF_PI = Math.PI / 2;
/** A full turn in radians. */
export const TWO_PI = Math.PI * 2;

/** Compares within `epsilon`, which grows with the numbers once they pass 1. */
export function near(a: number, b: number, epsilon: number): boolean {
  return a === b || Math.abs(a - b) / Math.max(1, Math.abs(a), Math.abs(b)) <= epsilon;
}

/** `1 / value`, or 0 when the value is within EPSILON of 0. */
export function safeReciprocal(value: number): number {
  return Math.abs(value) < EPSILON ? 0 : 1 / value;
}

/** The factor that brings a vector to length 1, or 0 for a zero vector. */
export function unitScale(lengthSqr: number): number {
  return lengthSqr > 0 ? 1 / Math.sqrt(lengthSqr) : 0;
}

/** The angle between two vectors, from their dot product and the product of their squared lengths. */
export function angleFromDot(dot: number, lengthsSqr: number): number {
  return lengthsSqr > 0 ? Math.acos(clamp(dot / Math.sqrt(lengthsSqr), -1, 1)) : 0;
}

/** Compares within EPSILON, which grows with the numbers once they pass 1. */
export function equals(a: number, b: number): boolean {
  return near(a, b, EPSILON);
}

/** Returns whether the numbers are at most `maxDiff` apart. */
export function approx(a: number, b: number, maxDiff = EPSILON): boolean {
  return Math.abs(a - b) <= maxDiff;
}

/** Keeps a value between two limits, given in either order. */
export function clamp(value: number, min: number, max: number): number {
  const low = min > max ? max : min;
  const high = min > max ? min : max;
  return value < low ? low : value > high ? high : value;
}

/** Keeps a value between 0 and 1. */
export function clamp01(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** Interpolates linearly. A ratio outside 0 to 1 goes past the ends. */
export function lerp(from: number, to: number, ratio: number): number {
  return from + (to - from) * ratio;
}

/** The ratio at which `lerp` gives `value`. */
export function inverseLerp(from: number, to: number, value: number): number {
  return (value - from) / (to - from);
}

/** Converts degrees to radians. */
export function toRadian(degrees: number): number {
  return degrees * (Math.PI / 180);
}

/** Converts radians to degrees. */
export function toDegree(radians: number): number {
  return radians * (180 / Math.PI);
}

/** Wraps `t` into the range from 0 up to `length`. */
export function repeat(t: number, length: number): number {
  return t - Math.floor(t / length) * length;
}

/** Goes from 0 to `length` and back, over and over, as `t` grows. */
export function pingPong(t: number, length: number): number {
  return length - Math.abs(repeat(t, length * 2) - length);
}

/** The number that is further from 0, with its sign. */
export function absMax(a: number, b: number): number {
  return Math.abs(a) > Math.abs(b) ? a : b;
}

/** The part of a vector that is furthest from 0, with its sign. */
export function absMaxComponent(v: IVec3Like): number {
  return absMax(absMax(v.x, v.y), v.z);
}

/** The smallest power of two that is not below a whole number. Gives 0 for 0. */
export function nextPow2(value: number): number {
  return value > 0 ? 2 ** (32 - Math.clz32(Math.ceil(value) - 1)) : 0;
}

/** Rounds a number to the 16 bits of an IEEE half float. */
export function floatToHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  if (magnitude >= 65520) return sign | 0x7c00;
  const exponent = Math.max(-14, Math.floor(Math.log2(magnitude)));
  // The leading 1 of the fraction carries into the exponent field, which completes its bias of 15.
  return sign | (((exponent + 14) << 10) + Math.round(magnitude * 2 ** (10 - exponent)));
}

/** Reads the 16 bits of an IEEE half float. */
export function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** Makes the named accessors of a prototype show up in `for...in`. */
export function enumerableProps(prototype: object, names: string[]): void {
  for (const name of names) Object.defineProperty(prototype, name, { enumerable: true });
}
