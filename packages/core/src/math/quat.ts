import { aimAxes, axesToEuler, xAxis, yAxis, zAxis } from './basis';
import { EPSILON, toDegree, toRadian, unitScale } from './scalar';
import type { IMat3Like, IQuatLike, IVec3Like, NumberArray } from './types';
import { formatParts, ValueType } from './value-type';
import { Vec4 } from './vec4';
import { Vec3 } from './vectors';

const HALF_DEGREE = Math.PI / 360;
/** The sine of the z angle from which x and y count as turning about the same axis. */
const GIMBAL_LOCK = 0.999998;

function put<Out extends IQuatLike>(out: Out, x: number, y: number, z: number, w: number): Out {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

function oppositeAngle(degrees: number): number {
  return degrees < -EPSILON ? degrees + 180 : degrees - 180;
}

/**
 * A rotation. Static functions write to `out`, which may be an input, and return it. Euler angles
 * are in degrees, and turn about x, then z, then y. Other angles are in radians unless named.
 */
export class Quat extends ValueType {
  static readonly IDENTITY = Object.freeze(new Quat());

  /** Makes a Quat with the parts of `a`. */
  static clone(a: IQuatLike): Quat {
    return new Quat(a.x, a.y, a.z, a.w);
  }

  /** `out = a` */
  static copy<Out extends IQuatLike>(out: Out, a: IQuatLike): Out {
    out.x = a.x;
    out.y = a.y;
    out.z = a.z;
    out.w = a.w;
    return out;
  }

  /** Sets each part. */
  static set<Out extends IQuatLike>(out: Out, x: number, y: number, z: number, w: number): Out {
    return put(out, x, y, z, w);
  }

  /** No rotation. */
  static identity<Out extends IQuatLike>(out: Out): Out {
    return put(out, 0, 0, 0, 1);
  }

  /** The shortest turn that takes the unit vector `a` to the unit vector `b`. */
  static rotationTo<Out extends IQuatLike>(out: Out, a: IVec3Like, b: IVec3Like): Out {
    const w = 1 + Vec3.dot(a, b);
    const opposite = w < 1e-12;
    const { x, y, z } = opposite ? Vec3.generateOrthogonal(xAxis, a) : Vec3.cross(xAxis, a, b);
    return Quat.normalize(out, put(out, x, y, z, opposite ? 0 : w));
  }

  /** Writes the axis of a rotation and returns its angle, from 0 to 2π. With no turn the axis is x. */
  static getAxisAngle(outAxis: IVec3Like, q: IQuatLike): number {
    const { x, y, z, w } = q;
    const sin = Math.sqrt(x * x + y * y + z * z);
    if (sin > 0) Vec3.set(outAxis, x / sin, y / sin, z / sin);
    else Vec3.set(outAxis, 1, 0, 0);
    return 2 * Math.atan2(sin, w);
  }

  /** `a * b`, which turns a vector by `b` first. */
  static multiply<Out extends IQuatLike>(out: Out, a: IQuatLike, b: IQuatLike): Out {
    const { x, y, z, w } = a;
    const { x: bx, y: by, z: bz, w: bw } = b;
    out.x = w * bx + x * bw + y * bz - z * by;
    out.y = w * by + y * bw + z * bx - x * bz;
    out.z = w * bz + z * bw + x * by - y * bx;
    out.w = w * bw - x * bx - y * by - z * bz;
    return out;
  }

  /** Scales all four parts. */
  static multiplyScalar<Out extends IQuatLike>(out: Out, a: IQuatLike, scale: number): Out {
    return put(out, a.x * scale, a.y * scale, a.z * scale, a.w * scale);
  }

  /** `a + b * scale`, part by part. */
  static scaleAndAdd<Out extends IQuatLike>(
    out: Out,
    a: IQuatLike,
    b: IQuatLike,
    scale: number,
  ): Out {
    return Vec4.scaleAndAdd(out, a, b, scale);
  }

  /** Turns `a` about its own x axis. */
  static rotateX<Out extends IQuatLike>(out: Out, a: IQuatLike, radians: number): Out {
    return Quat.rotateAroundLocal(out, a, Vec3.UNIT_X, radians);
  }

  /** Turns `a` about its own y axis. */
  static rotateY<Out extends IQuatLike>(out: Out, a: IQuatLike, radians: number): Out {
    return Quat.rotateAroundLocal(out, a, Vec3.UNIT_Y, radians);
  }

  /** Turns `a` about its own z axis. */
  static rotateZ<Out extends IQuatLike>(out: Out, a: IQuatLike, radians: number): Out {
    return Quat.rotateAroundLocal(out, a, Vec3.UNIT_Z, radians);
  }

  /** Turns `a` about a unit axis in world space. */
  static rotateAround<Out extends IQuatLike>(
    out: Out,
    a: IQuatLike,
    axis: IVec3Like,
    radians: number,
  ): Out {
    return Quat.multiply(out, Quat.fromAxisAngle(turn, axis, radians), a);
  }

  /** Turns `a` about a unit axis in its own space. */
  static rotateAroundLocal<Out extends IQuatLike>(
    out: Out,
    a: IQuatLike,
    axis: IVec3Like,
    radians: number,
  ): Out {
    return Quat.multiply(out, a, Quat.fromAxisAngle(turn, axis, radians));
  }

  /** Keeps x, y and z, and finds the w that gives length 1. */
  static calculateW<Out extends IQuatLike>(out: Out, { x, y, z }: IQuatLike): Out {
    return put(out, x, y, z, Math.sqrt(Math.abs(1 - x * x - y * y - z * z)));
  }

  /** The dot product. */
  static dot(a: IQuatLike, b: IQuatLike): number {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  }

  /** Interpolates each part linearly. The result is not normalized. */
  static lerp<Out extends IQuatLike>(out: Out, a: IQuatLike, b: IQuatLike, t: number): Out {
    return Vec4.lerp(out, a, b, t);
  }

  /** Interpolates at an even rate along the shorter arc. */
  static slerp<Out extends IQuatLike>(out: Out, a: IQuatLike, b: IQuatLike, t: number): Out {
    const cos = Quat.dot(a, b);
    let from = 1 - t;
    let to = t;
    if (1 - Math.abs(cos) > EPSILON) {
      const angle = Math.acos(Math.abs(cos));
      const sin = Math.sin(angle);
      from = Math.sin(from * angle) / sin;
      to = Math.sin(to * angle) / sin;
    }
    if (cos < 0) to = -to;
    return put(
      out,
      a.x * from + b.x * to,
      a.y * from + b.y * to,
      a.z * from + b.z * to,
      a.w * from + b.w * to,
    );
  }

  /** Interpolates from `a` to `d` along a curve that the controls `b` and `c` bend. */
  static sqlerp<Out extends IQuatLike>(
    out: Out,
    a: IQuatLike,
    b: IQuatLike,
    c: IQuatLike,
    d: IQuatLike,
    t: number,
  ): Out {
    Quat.slerp(turn, b, c, t);
    return Quat.slerp(out, Quat.slerp(out, a, d, t), turn, 2 * t * (1 - t));
  }

  /** The inverse, at any length. That of a zero quaternion is zero. */
  static invert<Out extends IQuatLike>(out: Out, a: IQuatLike): Out {
    const scale = 1 / (Quat.dot(a, a) || 1);
    return put(out, -a.x * scale, -a.y * scale, -a.z * scale, a.w * scale);
  }

  /** The inverse of a unit quaternion. */
  static conjugate<Out extends IQuatLike>(out: Out, a: IQuatLike): Out {
    return put(out, -a.x, -a.y, -a.z, a.w);
  }

  /** The length. */
  static len(a: IQuatLike): number {
    return Math.sqrt(Quat.dot(a, a));
  }

  /** The square of the length. */
  static lengthSqr(a: IQuatLike): number {
    return Quat.dot(a, a);
  }

  /** Scales to length 1. A zero quaternion stays zero. */
  static normalize<Out extends IQuatLike>(out: Out, a: IQuatLike): Out {
    return Quat.multiplyScalar(out, a, unitScale(Quat.dot(a, a)));
  }

  /** The rotation whose axes are the given perpendicular unit vectors. */
  static fromAxes<Out extends IQuatLike>(out: Out, x: IVec3Like, y: IVec3Like, z: IVec3Like): Out {
    // Each branch gives the quaternion times one of its own parts, chosen to be far from 0.
    const trace = x.x + y.y + z.z;
    if (trace > 0) put(out, y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace);
    else if (x.x > y.y && x.x > z.z) put(out, 1 + 2 * x.x - trace, x.y + y.x, z.x + x.z, y.z - z.y);
    else if (y.y > z.z) put(out, x.y + y.x, 1 + 2 * y.y - trace, y.z + z.y, z.x - x.z);
    else put(out, z.x + x.z, y.z + z.y, 1 + 2 * z.z - trace, x.y - y.x);
    return Quat.normalize(out, out);
  }

  /** The rotation whose +z is along `view` and whose +y leans towards `up`, even if they are parallel. */
  static fromViewUp<Out extends IQuatLike>(
    out: Out,
    view: IVec3Like,
    up: IVec3Like = Vec3.UP,
  ): Out {
    aimAxes(view, up);
    return Quat.fromAxes(out, xAxis, yAxis, zAxis);
  }

  /** A turn about a unit axis. */
  static fromAxisAngle<Out extends IQuatLike>(out: Out, axis: IVec3Like, radians: number): Out {
    const sin = Math.sin(radians / 2);
    return put(out, axis.x * sin, axis.y * sin, axis.z * sin, Math.cos(radians / 2));
  }

  /** The rotation of a matrix that has no scale. */
  static fromMat3<Out extends IQuatLike>(out: Out, m: IMat3Like): Out {
    return Quat.fromAxes(
      out,
      xAxis.set(m.m00, m.m01, m.m02),
      yAxis.set(m.m03, m.m04, m.m05),
      zAxis.set(m.m06, m.m07, m.m08),
    );
  }

  /** The rotation for Euler angles in degrees. */
  static fromEuler<Out extends IQuatLike>(out: Out, x: number, y: number, z: number): Out {
    const sx = Math.sin(x * HALF_DEGREE);
    const cx = Math.cos(x * HALF_DEGREE);
    const sy = Math.sin(y * HALF_DEGREE);
    const cy = Math.cos(y * HALF_DEGREE);
    const sz = Math.sin(z * HALF_DEGREE);
    const cz = Math.cos(z * HALF_DEGREE);
    out.x = sx * cy * cz + cx * sy * sz;
    out.y = cx * sy * cz + sx * cy * sz;
    out.z = cx * cy * sz - sx * sy * cz;
    out.w = cx * cy * cz - sx * sy * sz;
    return out;
  }

  /** A counterclockwise turn about z. */
  static fromAngleZ<Out extends IQuatLike>(out: Out, degrees: number): Out {
    return put(out, 0, 0, Math.sin(degrees * HALF_DEGREE), Math.cos(degrees * HALF_DEGREE));
  }

  /** Where the rotation takes +x. */
  static toAxisX<Out extends IVec3Like>(out: Out, q: IQuatLike): Out {
    return Vec3.transformQuat(out, Vec3.UNIT_X, q);
  }

  /** Where the rotation takes +y. */
  static toAxisY<Out extends IVec3Like>(out: Out, q: IQuatLike): Out {
    return Vec3.transformQuat(out, Vec3.UNIT_Y, q);
  }

  /** Where the rotation takes +z. */
  static toAxisZ<Out extends IVec3Like>(out: Out, q: IQuatLike): Out {
    return Vec3.transformQuat(out, Vec3.UNIT_Z, q);
  }

  /**
   * Euler angles in degrees, with z within ±90. When z is ±90, x is 0.
   *
   * @param outerZ Gives the other set of angles for the rotation, whose z is beyond ±90.
   */
  static toEuler<Out extends IVec3Like>(out: Out, q: IQuatLike, outerZ = false): Out {
    const { x, y, z, w } = q;
    const sinZ = 2 * (x * y + z * w);
    if (Math.abs(sinZ) > GIMBAL_LOCK) {
      const yaw = Math.atan2(2 * (x * z + y * w), 1 - 2 * (x * x + y * y));
      return Vec3.set(out, 0, toDegree(yaw), Math.sign(sinZ) * 90);
    }
    out.x = toDegree(Math.atan2(2 * (x * w - y * z), 1 - 2 * (x * x + z * z)));
    out.y = toDegree(Math.atan2(2 * (y * w - x * z), 1 - 2 * (y * y + z * z)));
    out.z = toDegree(Math.asin(sinZ));
    if (outerZ) Vec3.set(out, oppositeAngle(out.x), oppositeAngle(out.y), -oppositeAngle(out.z));
    return out;
  }

  /** Angles in degrees that turn about z, then x, then y, with x within ±90. */
  static toEulerInYXZOrder(out: IVec3Like, q: IQuatLike): void {
    Quat.toAxisX(xAxis, q);
    Quat.toAxisY(yAxis, q);
    Quat.toAxisZ(zAxis, q);
    axesToEuler(out);
    Vec3.multiplyScalar(out, out, toDegree(1));
  }

  /** Writes the parts into an array, w last. */
  static toArray<Out extends NumberArray>(out: Out, q: IQuatLike, offset = 0): Out {
    return Vec4.toArray(out, q, offset);
  }

  /** Reads the parts from an array, w last. */
  static fromArray<Out extends IQuatLike>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    return Vec4.fromArray(out, array, offset);
  }

  /** Compares the parts exactly. */
  static strictEquals(a: IQuatLike, b: IQuatLike): boolean {
    return Vec4.strictEquals(a, b);
  }

  /** Compares the parts within a tolerance. `q` and `-q` differ, though they turn alike. */
  static equals(a: IQuatLike, b: IQuatLike, epsilon = EPSILON): boolean {
    return Vec4.equals(a, b, epsilon);
  }

  /** The angle between two rotations, from 0 to π. */
  static angle(a: IQuatLike, b: IQuatLike): number {
    return 2 * Math.acos(Math.min(1, Math.abs(Quat.dot(a, b))));
  }

  /** Turns towards `to` by at most `maxDegrees`. */
  static rotateTowards<Out extends IQuatLike>(
    out: Out,
    from: IQuatLike,
    to: IQuatLike,
    maxDegrees: number,
  ): Out {
    const angle = Quat.angle(from, to);
    return angle
      ? Quat.slerp(out, from, to, Math.min(1, toRadian(maxDegrees) / angle))
      : Quat.copy(out, to);
  }

  declare x: number;
  declare y: number;
  declare z: number;
  declare w: number;

  constructor(other: IQuatLike);
  constructor(x?: number, y?: number, z?: number, w?: number);
  constructor(x?: number | IQuatLike, y?: number, z?: number, w?: number) {
    super();
    // Not through `set`, whose stores would then have to handle half-built quaternions too.
    const copies = x && typeof x === 'object';
    this.x = copies ? x.x : ((x as number) ?? 0);
    this.y = copies ? x.y : (y ?? 0);
    this.z = copies ? x.z : (z ?? 0);
    this.w = copies ? x.w : (w ?? 1);
  }

  /** Makes an independent copy. */
  clone(): Quat {
    return Quat.clone(this);
  }

  /** Copies another quaternion, or sets the parts. A part that is left out is that of IDENTITY. */
  set(other: IQuatLike): Quat;
  set(x?: number, y?: number, z?: number, w?: number): Quat;
  set(x?: number | IQuatLike, y?: number, z?: number, w?: number): Quat {
    return x && typeof x === 'object'
      ? Quat.copy(this, x)
      : put(this, x ?? 0, y ?? 0, z ?? 0, w ?? 1);
  }

  /** Compares the parts within a tolerance. */
  equals(other: IQuatLike, epsilon = EPSILON): boolean {
    return Quat.equals(this, other, epsilon);
  }

  /** Compares the parts exactly. */
  strictEquals(other: IQuatLike): boolean {
    return Quat.strictEquals(this, other);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.x, this.y, this.z, this.w);
  }

  /** Writes the Euler angles in degrees. */
  getEulerAngles<Out extends IVec3Like>(out: Out): Out {
    return Quat.toEuler(out, this);
  }

  /** Moves each part linearly towards `to`. */
  lerp(to: IQuatLike, ratio: number): Quat {
    return Quat.lerp(this, this, to, ratio);
  }

  /** Turns towards `to` along the shorter arc. */
  slerp(to: IQuatLike, ratio: number): Quat {
    return Quat.slerp(this, this, to, ratio);
  }

  /** The length. */
  length(): number {
    return Quat.len(this);
  }

  /** The square of the length. */
  lengthSqr(): number {
    return Quat.dot(this, this);
  }
}

const turn = /* @__PURE__ */ new Quat();

/** Short for `new Quat`. */
export function quat(other: IQuatLike): Quat;
export function quat(x?: number, y?: number, z?: number, w?: number): Quat;
export function quat(x?: number | IQuatLike, y?: number, z?: number, w?: number): Quat {
  return new Quat(x as number, y, z, w);
}
