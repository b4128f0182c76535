import { random } from './random';
import { angleFromDot, EPSILON, lerp, near, safeReciprocal, TWO_PI, unitScale } from './scalar';
import type { IMat3Like, IMat4Like, IQuatLike, IVec3Like, NumberArray } from './types';
import { ValueType } from './value-type';

const X_AXIS = { x: 1, y: 0, z: 0 };
const Y_AXIS = { x: 0, y: 1, z: 0 };
const Z_AXIS = { x: 0, y: 0, z: 1 };
const ORIGIN = { x: 0, y: 0, z: 0 };
const axis = { x: 0, y: 0, z: 0 };
const arm = { x: 0, y: 0, z: 0 };
const turn = { x: 0, y: 0, z: 0, w: 1 };

// The hottest functions store their results themselves: V8 keeps type feedback for each store, so
// one shared helper would slow all of them down as soon as it had seen a few kinds of `out`.
function put<Out extends IVec3Like>(out: Out, x: number, y: number, z: number): Out {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

/** The static functions of Vec3. Each writes to `out`, which may be an input, and returns it. */
export class Vec3Functions extends ValueType {
  /** Sets each part. */
  static set<Out extends IVec3Like>(out: Out, x: number, y: number, z: number): Out {
    out.x = x;
    out.y = y;
    out.z = z;
    return out;
  }

  /** Sets each part to 0. */
  static zero<Out extends IVec3Like>(out: Out): Out {
    return put(out, 0, 0, 0);
  }

  /** `out = a` */
  static copy<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    out.x = a.x;
    out.y = a.y;
    out.z = a.z;
    return out;
  }

  /** `a + b` */
  static add<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    out.x = a.x + b.x;
    out.y = a.y + b.y;
    out.z = a.z + b.z;
    return out;
  }

  /** `a - b` */
  static subtract<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    out.x = a.x - b.x;
    out.y = a.y - b.y;
    out.z = a.z - b.z;
    return out;
  }

  /** Multiplies part by part. */
  static multiply<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    return put(out, a.x * b.x, a.y * b.y, a.z * b.z);
  }

  /** Divides part by part. */
  static divide<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    return put(out, a.x / b.x, a.y / b.y, a.z / b.z);
  }

  /** Rounds each part up. */
  static ceil<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, Math.ceil(a.x), Math.ceil(a.y), Math.ceil(a.z));
  }

  /** Rounds each part down. */
  static floor<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, Math.floor(a.x), Math.floor(a.y), Math.floor(a.z));
  }

  /** Rounds each part to the nearest whole number. */
  static round<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, Math.round(a.x), Math.round(a.y), Math.round(a.z));
  }

  /** The smaller of each pair of parts. */
  static min<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    return put(out, Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
  }

  /** The larger of each pair of parts. */
  static max<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    return put(out, Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
  }

  /** `a * scale` */
  static multiplyScalar<Out extends IVec3Like>(out: Out, a: IVec3Like, scale: number): Out {
    out.x = a.x * scale;
    out.y = a.y * scale;
    out.z = a.z * scale;
    return out;
  }

  /** `a + b * scale` */
  static scaleAndAdd<Out extends IVec3Like>(
    out: Out,
    a: IVec3Like,
    b: IVec3Like,
    scale: number,
  ): Out {
    out.x = a.x + b.x * scale;
    out.y = a.y + b.y * scale;
    out.z = a.z + b.z * scale;
    return out;
  }

  /** The distance between two points. */
  static distance(a: IVec3Like, b: IVec3Like): number {
    return Math.sqrt(V.squaredDistance(a, b));
  }

  /** The square of the distance between two points. */
  static squaredDistance(a: IVec3Like, b: IVec3Like): number {
    const x = a.x - b.x,
      y = a.y - b.y,
      z = a.z - b.z;
    return x * x + y * y + z * z;
  }

  /** The length. */
  static len(a: IVec3Like): number {
    return Math.sqrt(V.lengthSqr(a));
  }

  /** The square of the length. */
  static lengthSqr(a: IVec3Like): number {
    return a.x * a.x + a.y * a.y + a.z * a.z;
  }

  /** `-a` */
  static negate<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, -a.x, -a.y, -a.z);
  }

  /** The reciprocal of each part. */
  static invert<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, 1 / a.x, 1 / a.y, 1 / a.z);
  }

  /** The reciprocal of each part, or 0 where the part is nearly 0. */
  static invertSafe<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return put(out, safeReciprocal(a.x), safeReciprocal(a.y), safeReciprocal(a.z));
  }

  /** Scales to length 1. A zero vector stays zero. */
  static normalize<Out extends IVec3Like>(out: Out, a: IVec3Like): Out {
    return V.multiplyScalar(out, a, unitScale(V.lengthSqr(a)));
  }

  /** The dot product. */
  static dot(a: IVec3Like, b: IVec3Like): number {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }

  /** The right-handed cross product. */
  static cross<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    const { x, y, z } = a;
    const { x: bx, y: by, z: bz } = b;
    out.x = y * bz - z * by;
    out.y = z * bx - x * bz;
    out.z = x * by - y * bx;
    return out;
  }

  /** Interpolates linearly. `t` is not clamped. */
  static lerp<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like, t: number): Out {
    out.x = lerp(a.x, b.x, t);
    out.y = lerp(a.y, b.y, t);
    out.z = lerp(a.z, b.z, t);
    return out;
  }

  /** Turns the direction at an even rate while the length changes linearly. */
  static slerp<Out extends IVec3Like>(out: Out, from: IVec3Like, to: IVec3Like, t: number): Out {
    const angle = V.angle(from, to);
    const length = V.len(from);
    const hasNoDirection = Math.min(length, V.len(to)) < 1e-5;
    if (angle < EPSILON || hasNoDirection) return V.lerp(out, from, to, t);
    const stretch = lerp(length, V.len(to), t) / length;
    if (angle > Math.PI - EPSILON) V.generateOrthogonal(axis, from);
    else V.normalize(axis, V.cross(axis, from, to));
    return V.multiplyScalar(out, V.rotateN(out, from, ORIGIN, axis, angle * t), stretch);
  }

  /** A vector of the given length in a random direction. */
  static random<Out extends IVec3Like>(out: Out, length = 1): Out {
    const angle = random() * TWO_PI;
    const z = random() * 2 - 1;
    const ring = Math.sqrt(1 - z * z) * length;
    return put(out, Math.cos(angle) * ring, Math.sin(angle) * ring, z * length);
  }

  /** Transforms a point, and divides by w as a projection needs. */
  static transformMat4<Out extends IVec3Like>(out: Out, a: IVec3Like, m: IMat4Like): Out {
    const { x, y, z } = a;
    const w = m.m03 * x + m.m07 * y + m.m11 * z + m.m15;
    const scale = w ? 1 / w : 1;
    out.x = (m.m00 * x + m.m04 * y + m.m08 * z + m.m12) * scale;
    out.y = (m.m01 * x + m.m05 * y + m.m09 * z + m.m13) * scale;
    out.z = (m.m02 * x + m.m06 * y + m.m10 * z + m.m14) * scale;
    return out;
  }

  /** Transforms a direction: the translation is ignored, and the result is not normalized. */
  static transformMat4Normal<Out extends IVec3Like>(out: Out, a: IVec3Like, m: IMat4Like): Out {
    const { x, y, z } = a;
    out.x = m.m00 * x + m.m04 * y + m.m08 * z;
    out.y = m.m01 * x + m.m05 * y + m.m09 * z;
    out.z = m.m02 * x + m.m06 * y + m.m10 * z;
    return out;
  }

  /** Transforms a point, ignoring the last row of the matrix. */
  static transformAffine<Out extends IVec3Like>(out: Out, a: IVec3Like, m: IMat4Like): Out {
    V.transformMat4Normal(out, a, m);
    out.x += m.m12;
    out.y += m.m13;
    out.z += m.m14;
    return out;
  }

  /** `m * a` */
  static transformMat3<Out extends IVec3Like>(out: Out, a: IVec3Like, m: IMat3Like): Out {
    const { x, y, z } = a;
    out.x = m.m00 * x + m.m03 * y + m.m06 * z;
    out.y = m.m01 * x + m.m04 * y + m.m07 * z;
    out.z = m.m02 * x + m.m05 * y + m.m08 * z;
    return out;
  }

  /** Turns a vector by a unit quaternion. */
  static transformQuat<Out extends IVec3Like>(out: Out, a: IVec3Like, q: IQuatLike): Out {
    const { x, y, z } = a;
    const { x: qx, y: qy, z: qz, w } = q;
    const tx = 2 * (qy * z - qz * y);
    const ty = 2 * (qz * x - qx * z);
    const tz = 2 * (qx * y - qy * x);
    out.x = x + w * tx + qy * tz - qz * ty;
    out.y = y + w * ty + qz * tx - qx * tz;
    out.z = z + w * tz + qx * ty - qy * tx;
    return out;
  }

  /** Scales a point by `s`, turns it by `r`, then moves it by `t`. */
  static transformRTS<Out extends IVec3Like>(
    out: Out,
    a: IVec3Like,
    r: IQuatLike,
    t: IVec3Like,
    s: IVec3Like,
  ): Out {
    return V.add(out, V.transformQuat(arm, V.multiply(arm, a, s), r), t);
  }

  /** Undoes `transformRTS`. */
  static transformInverseRTS<Out extends IVec3Like>(
    out: Out,
    a: IVec3Like,
    r: IQuatLike,
    t: IVec3Like,
    s: IVec3Like,
  ): Out {
    V.negate(turn, r).w = r.w;
    return V.divide(out, V.transformQuat(arm, V.subtract(arm, a, t), turn), s);
  }

  /** Turns a point about the line along x through `origin`. */
  static rotateX<Out extends IVec3Like>(
    out: Out,
    v: IVec3Like,
    origin: IVec3Like,
    radians: number,
  ): Out {
    return V.rotateN(out, v, origin, X_AXIS, radians);
  }

  /** Turns a point about the line along y through `origin`. */
  static rotateY<Out extends IVec3Like>(
    out: Out,
    v: IVec3Like,
    origin: IVec3Like,
    radians: number,
  ): Out {
    return V.rotateN(out, v, origin, Y_AXIS, radians);
  }

  /** Turns a point about the line along z through `origin`. */
  static rotateZ<Out extends IVec3Like>(
    out: Out,
    v: IVec3Like,
    origin: IVec3Like,
    radians: number,
  ): Out {
    return V.rotateN(out, v, origin, Z_AXIS, radians);
  }

  /** Turns a point about the line along the unit vector `n` through `origin`. */
  static rotateN<Out extends IVec3Like>(
    out: Out,
    v: IVec3Like,
    origin: IVec3Like,
    n: IVec3Like,
    radians: number,
  ): Out {
    V.multiplyScalar(turn, n, Math.sin(radians / 2)).w = Math.cos(radians / 2);
    return V.add(out, V.transformQuat(arm, V.subtract(arm, v, origin), turn), origin);
  }

  /** Writes the parts into an array. */
  static toArray<Out extends NumberArray>(out: Out, v: IVec3Like, offset = 0): Out {
    out[offset] = v.x;
    out[offset + 1] = v.y;
    out[offset + 2] = v.z;
    return out;
  }

  /** Reads the parts from an array. */
  static fromArray<Out extends IVec3Like>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    out.x = array[offset];
    out.y = array[offset + 1];
    out.z = array[offset + 2];
    return out;
  }

  /** Compares exactly. */
  static strictEquals(a: IVec3Like, b: IVec3Like): boolean {
    return a.x === b.x && a.y === b.y && a.z === b.z;
  }

  /** Compares within a tolerance that grows with the parts. */
  static equals(a: IVec3Like, b: IVec3Like, epsilon = EPSILON): boolean {
    return near(a.x, b.x, epsilon) && near(a.y, b.y, epsilon) && near(a.z, b.z, epsilon);
  }

  /** The angle between two vectors, from 0 to π radians. It is 0 if either is zero. */
  static angle(a: IVec3Like, b: IVec3Like): number {
    return angleFromDot(V.dot(a, b), V.lengthSqr(a) * V.lengthSqr(b));
  }

  /** The angle in radians from `a` to `b`: positive if counterclockwise, seen from the tip of `normal`. */
  static signedAngle(a: IVec3Like, b: IVec3Like, normal: IVec3Like): number {
    return V.angle(a, b) * (V.dot(V.cross(axis, a, b), normal) < 0 ? -1 : 1);
  }

  /** The part of `a` that lies along `b`. It is zero if `b` is. */
  static project<Out extends IVec3Like>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    return V.multiplyScalar(out, b, V.dot(a, b) / (V.lengthSqr(b) || 1));
  }

  /** The part of `a` that is perpendicular to `normal`. */
  static projectOnPlane<Out extends IVec3Like>(out: Out, a: IVec3Like, normal: IVec3Like): Out {
    return V.subtract(out, a, V.project(arm, a, normal));
  }

  /** Steps towards `target` by at most `maxStep`. A negative step moves away. */
  static moveTowards<Out extends IVec3Like>(
    out: Out,
    current: IVec3Like,
    target: IVec3Like,
    maxStep: number,
  ): Out {
    const distance = V.distance(current, target);
    if (distance === 0 || distance <= maxStep) return V.copy(out, target);
    return V.lerp(out, current, target, maxStep / distance);
  }

  /** Some unit vector that is perpendicular to `n`. It is zero if `n` is. */
  static generateOrthogonal<Out extends IVec3Like>(out: Out, n: IVec3Like): Out {
    // The smallest part becomes 0, and the other two swap.
    const { x, y, z } = n;
    if (Math.abs(x) < Math.min(Math.abs(y), Math.abs(z))) put(out, 0, z, -y);
    else if (Math.abs(y) < Math.abs(z)) put(out, z, 0, -x);
    else put(out, y, -x, 0);
    return V.normalize(out, out);
  }
}

const V = Vec3Functions;
