import { angleFromDot, clamp, EPSILON, lerp, near, safeReciprocal, unitScale } from './scalar';
import type { IColorLike, IMat4Like, IQuatLike, IVec4Like, NumberArray } from './types';
import { formatParts, ValueType } from './value-type';
import { Vec3 } from './vectors';

function put<Out extends IVec4Like>(out: Out, x: number, y: number, z: number, w: number): Out {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

function map<Out extends IVec4Like>(out: Out, a: IVec4Like, change: (part: number) => number): Out {
  return put(out, change(a.x), change(a.y), change(a.z), change(a.w));
}

/**
 * A 4D vector. Static functions write to `out`, which may be an input, and return it. Methods that
 * return a Vec4 change this one and return it, except `clone`.
 */
export class Vec4 extends ValueType {
  static readonly ZERO = Object.freeze(new Vec4(0, 0, 0, 0));
  static readonly ONE = Object.freeze(new Vec4(1, 1, 1, 1));
  static readonly NEG_ONE = Object.freeze(new Vec4(-1, -1, -1, -1));
  static readonly UNIT_X = Object.freeze(new Vec4(1, 0, 0, 0));
  static readonly UNIT_Y = Object.freeze(new Vec4(0, 1, 0, 0));
  static readonly UNIT_Z = Object.freeze(new Vec4(0, 0, 1, 0));
  static readonly UNIT_W = Object.freeze(new Vec4(0, 0, 0, 1));

  /** Makes a Vec4 with the parts of `a`. */
  static clone(a: IVec4Like): Vec4 {
    return new Vec4(a);
  }

  /** `out = a` */
  static copy<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return put(out, a.x, a.y, a.z, a.w);
  }

  /** Sets each part. */
  static set<Out extends IVec4Like>(out: Out, x: number, y: number, z: number, w: number): Out {
    return put(out, x, y, z, w);
  }

  /** Copies the channels as they are, from 0 to 255. `Color.toVec4` gives fractions. */
  static fromColor<Out extends IVec4Like>(out: Out, color: IColorLike): Out {
    return put(out, color.r, color.g, color.b, color.a);
  }

  /** The angle between two vectors, from 0 to π radians. */
  static angle(a: IVec4Like, b: IVec4Like): number {
    return angleFromDot(Vec4.dot(a, b), Vec4.dot(a, a) * Vec4.dot(b, b));
  }

  /** `a + b` */
  static add<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return Vec4.scaleAndAdd(out, a, b, 1);
  }

  /** `a - b` */
  static subtract<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return Vec4.scaleAndAdd(out, a, b, -1);
  }

  /** Multiplies part by part. */
  static multiply<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return put(out, a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
  }

  /** Divides part by part. */
  static divide<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return put(out, a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
  }

  /** Rounds each part up. */
  static ceil<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return map(out, a, Math.ceil);
  }

  /** Rounds each part down. */
  static floor<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return map(out, a, Math.floor);
  }

  /** Rounds each part to the nearest whole number. */
  static round<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return map(out, a, Math.round);
  }

  /** The smaller of each pair of parts. */
  static min<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return put(out, Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z), Math.min(a.w, b.w));
  }

  /** The larger of each pair of parts. */
  static max<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like): Out {
    return put(out, Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z), Math.max(a.w, b.w));
  }

  /** `a * scale` */
  static multiplyScalar<Out extends IVec4Like>(out: Out, a: IVec4Like, scale: number): Out {
    return put(out, a.x * scale, a.y * scale, a.z * scale, a.w * scale);
  }

  /** The same as `multiplyScalar`. */
  static scale<Out extends IVec4Like>(out: Out, a: IVec4Like, scale: number): Out {
    return Vec4.multiplyScalar(out, a, scale);
  }

  /** `a + b * scale` */
  static scaleAndAdd<Out extends IVec4Like>(
    out: Out,
    a: IVec4Like,
    b: IVec4Like,
    scale: number,
  ): Out {
    return put(out, a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale, a.w + b.w * scale);
  }

  /** The distance between two points. */
  static distance(a: IVec4Like, b: IVec4Like): number {
    return Math.sqrt(Vec4.squaredDistance(a, b));
  }

  /** The square of the distance between two points. */
  static squaredDistance(a: IVec4Like, b: IVec4Like): number {
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2 + (a.w - b.w) ** 2;
  }

  /** The length. */
  static len(a: IVec4Like): number {
    return Math.sqrt(Vec4.dot(a, a));
  }

  /** The square of the length. */
  static lengthSqr(a: IVec4Like): number {
    return Vec4.dot(a, a);
  }

  /** `-a` */
  static negate<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return Vec4.multiplyScalar(out, a, -1);
  }

  /** The reciprocal of each part. */
  static inverse<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return Vec4.divide(out, Vec4.ONE, a);
  }

  /** The reciprocal of each part, or 0 where the part is nearly 0. */
  static inverseSafe<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return map(out, a, safeReciprocal);
  }

  /** Scales to length 1. A zero vector stays zero. */
  static normalize<Out extends IVec4Like>(out: Out, a: IVec4Like): Out {
    return Vec4.multiplyScalar(out, a, unitScale(Vec4.dot(a, a)));
  }

  /** The dot product. */
  static dot(a: IVec4Like, b: IVec4Like): number {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  }

  /** Interpolates linearly. `t` is not clamped. */
  static lerp<Out extends IVec4Like>(out: Out, a: IVec4Like, b: IVec4Like, t: number): Out {
    return put(out, lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t));
  }

  /** A vector of the given length in a random direction, with w = 0. */
  static random<Out extends IVec4Like>(out: Out, length = 1): Out {
    Vec3.random(out, length).w = 0;
    return out;
  }

  /** `m * a` */
  static transformMat4<Out extends IVec4Like>(out: Out, a: IVec4Like, m: IMat4Like): Out {
    const w = m.m03 * a.x + m.m07 * a.y + m.m11 * a.z + m.m15 * a.w;
    Vec4.transformAffine(out, a, m).w = w;
    return out;
  }

  /** `m * a`, but w is kept. */
  static transformAffine<Out extends IVec4Like>(out: Out, a: IVec4Like, m: IMat4Like): Out {
    const { x, y, z, w } = a;
    return put(
      out,
      m.m00 * x + m.m04 * y + m.m08 * z + m.m12 * w,
      m.m01 * x + m.m05 * y + m.m09 * z + m.m13 * w,
      m.m02 * x + m.m06 * y + m.m10 * z + m.m14 * w,
      w,
    );
  }

  /** Turns x, y and z by a unit quaternion, and keeps w. */
  static transformQuat<Out extends IVec4Like>(out: Out, a: IVec4Like, q: IQuatLike): Out {
    Vec3.transformQuat(out, a, q).w = a.w;
    return out;
  }

  /** Writes the parts into an array. */
  static toArray<Out extends NumberArray>(out: Out, v: IVec4Like, offset = 0): Out {
    out[offset] = v.x;
    out[offset + 1] = v.y;
    out[offset + 2] = v.z;
    out[offset + 3] = v.w;
    return out;
  }

  /** Reads the parts from an array. */
  static fromArray<Out extends IVec4Like>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    return put(out, array[offset], array[offset + 1], array[offset + 2], array[offset + 3]);
  }

  /** Compares exactly. */
  static strictEquals(a: IVec4Like, b: IVec4Like): boolean {
    return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
  }

  /** Compares within a tolerance that grows with the parts. */
  static equals(a: IVec4Like, b: IVec4Like, epsilon = EPSILON): boolean {
    return (
      near(a.x, b.x, epsilon) &&
      near(a.y, b.y, epsilon) &&
      near(a.z, b.z, epsilon) &&
      near(a.w, b.w, epsilon)
    );
  }

  declare x: number;
  declare y: number;
  declare z: number;
  declare w: number;

  constructor(other: IVec4Like);
  constructor(x?: number, y?: number, z?: number, w?: number);
  constructor(x?: number | IVec4Like, y?: number, z?: number, w?: number) {
    super();
    this.set(x as number, y, z, w);
  }

  /** Makes an independent copy. */
  clone(): Vec4 {
    return new Vec4(this);
  }

  /** Copies another vector, or sets the parts. A part that is left out becomes 0. */
  set(other: IVec4Like): Vec4;
  set(x?: number, y?: number, z?: number, w?: number): Vec4;
  set(x?: number | IVec4Like, y?: number, z?: number, w?: number): Vec4 {
    return x && typeof x === 'object'
      ? Vec4.copy(this, x)
      : put(this, x ?? 0, y ?? 0, z ?? 0, w ?? 0);
  }

  /** Compares within a tolerance that grows with the parts. */
  equals(other: IVec4Like, epsilon = EPSILON): boolean {
    return Vec4.equals(this, other, epsilon);
  }

  /** `equals` for loose parts. */
  equals4f(x: number, y: number, z: number, w: number, epsilon = EPSILON): boolean {
    return this.equals(put(loose, x, y, z, w), epsilon);
  }

  /** Compares exactly. */
  strictEquals(other: IVec4Like): boolean {
    return Vec4.strictEquals(this, other);
  }

  /** `strictEquals` for loose parts. */
  strictEquals4f(x: number, y: number, z: number, w: number): boolean {
    return this.strictEquals(put(loose, x, y, z, w));
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.x, this.y, this.z, this.w);
  }

  /** Moves linearly towards `to`. */
  lerp(to: IVec4Like, ratio: number): Vec4 {
    return Vec4.lerp(this, this, to, ratio);
  }

  /** Keeps each part within its limits. */
  clampf(min: IVec4Like, max: IVec4Like): Vec4 {
    return put(
      this,
      clamp(this.x, min.x, max.x),
      clamp(this.y, min.y, max.y),
      clamp(this.z, min.z, max.z),
      clamp(this.w, min.w, max.w),
    );
  }

  /** Adds `other`. */
  add(other: IVec4Like): Vec4 {
    return Vec4.add(this, this, other);
  }

  /** `add` for loose parts. */
  add4f(x: number, y: number, z: number, w: number): Vec4 {
    return this.add(put(loose, x, y, z, w));
  }

  /** Subtracts `other`. */
  subtract(other: IVec4Like): Vec4 {
    return Vec4.subtract(this, this, other);
  }

  /** `subtract` for loose parts. */
  subtract4f(x: number, y: number, z: number, w: number): Vec4 {
    return this.subtract(put(loose, x, y, z, w));
  }

  /** Multiplies by a number. */
  multiplyScalar(scale: number): Vec4 {
    return Vec4.multiplyScalar(this, this, scale);
  }

  /** The same as `multiplyScalar`. */
  scale(scale: number): Vec4 {
    return this.multiplyScalar(scale);
  }

  /** Multiplies part by part. */
  multiply(other: IVec4Like): Vec4 {
    return Vec4.multiply(this, this, other);
  }

  /** `multiply` for loose parts. */
  multiply4f(x: number, y: number, z: number, w: number): Vec4 {
    return this.multiply(put(loose, x, y, z, w));
  }

  /** Divides part by part. */
  divide(other: IVec4Like): Vec4 {
    return Vec4.divide(this, this, other);
  }

  /** `divide` for loose parts. */
  divide4f(x: number, y: number, z: number, w: number): Vec4 {
    return this.divide(put(loose, x, y, z, w));
  }

  /** Flips the direction. */
  negative(): Vec4 {
    return this.multiplyScalar(-1);
  }

  /** The dot product. */
  dot(other: IVec4Like): number {
    return Vec4.dot(this, other);
  }

  /** Crosses x, y and z with those of `other`, and keeps w. */
  cross(other: IVec4Like): Vec4 {
    return Vec3.cross(this, this, other);
  }

  /** The length. */
  length(): number {
    return Vec4.len(this);
  }

  /** The square of the length. */
  lengthSqr(): number {
    return this.dot(this);
  }

  /** Scales to length 1. A zero vector stays zero. */
  normalize(): Vec4 {
    return Vec4.normalize(this, this);
  }

  /** Becomes `matrix * this`. */
  transformMat4(matrix: IMat4Like): Vec4 {
    return Vec4.transformMat4(this, this, matrix);
  }
}

const loose = /* @__PURE__ */ new Vec4();

/** Short for `new Vec4`. */
export function v4(other: IVec4Like): Vec4;
export function v4(x?: number, y?: number, z?: number, w?: number): Vec4;
export function v4(x?: number | IVec4Like, y?: number, z?: number, w?: number): Vec4 {
  return new Vec4(x as number, y, z, w);
}
