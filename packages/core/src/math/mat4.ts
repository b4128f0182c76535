import { aimAxes, axesToEuler, completeAxes, xAxis, yAxis, zAxis } from './basis';
import {
  alike,
  formatColumns,
  invertInto,
  product,
  put,
  read,
  scaled,
  sum,
  transposed,
  write,
} from './mat4-elements';
import { Quat } from './quat';
import { EPSILON, HALF_PI } from './scalar';
import type { IMat4Like, IQuatLike, IVec3Like, NumberArray } from './types';
import { ValueType } from './value-type';
import { Vec3 } from './vectors';

// prettier-ignore
type Elements = [
  m00?: number, m01?: number, m02?: number, m03?: number,
  m04?: number, m05?: number, m06?: number, m07?: number,
  m08?: number, m09?: number, m10?: number, m11?: number,
  m12?: number, m13?: number, m14?: number, m15?: number,
];

/**
 * A 4 × 4 matrix, stored column by column, so the translation is m12, m13 and m14. Static functions
 * write to `out`, which may be an input, and return it. Methods that return a Mat4 change this one
 * and return it, except `clone`. Angles are in radians.
 */
export class Mat4 extends ValueType {
  static readonly IDENTITY = Object.freeze(new Mat4());

  /** Makes a Mat4 with the elements of `a`. */
  static clone(a: IMat4Like): Mat4 {
    return new Mat4(a);
  }

  /** `out = a` */
  static copy<Out extends IMat4Like>(out: Out, a: IMat4Like): Out {
    return scaled(out, a, 1);
  }

  /** Sets the elements, column by column. */
  static set<Out extends IMat4Like>(out: Out, ...elements: Required<Elements>): Out {
    return put(out, ...elements);
  }

  /** The matrix that changes nothing. */
  static identity<Out extends IMat4Like>(out: Out): Out {
    return put(out, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  }

  /** Sets each element to 0. */
  static zero<Out extends IMat4Like>(out: Out): Out {
    return scaled(out, Mat4.IDENTITY, 0);
  }

  /** Swaps rows and columns. */
  static transpose<Out extends IMat4Like>(out: Out, a: IMat4Like): Out {
    return transposed(out, a);
  }

  /** The inverse, or all zeros if there is none. */
  static invert<Out extends IMat4Like>(out: Out, a: IMat4Like): Out {
    invertInto(out, a);
    return out;
  }

  /** The transposed inverse, which transforms normals. Null if there is none. */
  static inverseTranspose<Out extends IMat4Like>(out: Out, a: IMat4Like): Out | null {
    return invertInto(factor, a).determinant ? transposed(out, factor) : null;
  }

  /** The determinant. */
  static determinant(a: IMat4Like): number {
    return invertInto(factor, a).determinant;
  }

  /** `a * b`, which transforms a point by `b` first. */
  static multiply<Out extends IMat4Like>(out: Out, a: IMat4Like, b: IMat4Like): Out {
    return product(out, a, b);
  }

  /** Moves `a` by `v` along its own axes. */
  static transform<Out extends IMat4Like>(out: Out, a: IMat4Like, v: IVec3Like): Out {
    return product(out, a, Mat4.fromTranslation(factor, v));
  }

  /** Adds `v` to the translation of `a`. */
  static translate<Out extends IMat4Like>(out: Out, a: IMat4Like, v: IVec3Like): Out {
    Mat4.copy(out, a);
    out.m12 += v.x;
    out.m13 += v.y;
    out.m14 += v.z;
    return out;
  }

  /** Scales `a` along its own axes. */
  static scale<Out extends IMat4Like>(out: Out, a: IMat4Like, v: IVec3Like): Out {
    return product(out, a, Mat4.fromScaling(factor, v));
  }

  /** Turns `a` about an axis in its own space. Null if the axis is zero. */
  static rotate<Out extends IMat4Like>(
    out: Out,
    a: IMat4Like,
    radians: number,
    axis: IVec3Like,
  ): Out | null {
    return Mat4.fromRotation(factor, radians, axis) && product(out, a, factor);
  }

  /** Turns `a` about its own x axis. */
  static rotateX<Out extends IMat4Like>(out: Out, a: IMat4Like, radians: number): Out {
    return product(out, a, Mat4.fromXRotation(factor, radians));
  }

  /** Turns `a` about its own y axis. */
  static rotateY<Out extends IMat4Like>(out: Out, a: IMat4Like, radians: number): Out {
    return product(out, a, Mat4.fromYRotation(factor, radians));
  }

  /** Turns `a` about its own z axis. */
  static rotateZ<Out extends IMat4Like>(out: Out, a: IMat4Like, radians: number): Out {
    return product(out, a, Mat4.fromZRotation(factor, radians));
  }

  /** A translation. */
  static fromTranslation<Out extends IMat4Like>(out: Out, v: IVec3Like): Out {
    return put(out, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, v.x, v.y, v.z, 1);
  }

  /** A scaling. */
  static fromScaling<Out extends IMat4Like>(out: Out, v: IVec3Like): Out {
    return put(out, v.x, 0, 0, 0, 0, v.y, 0, 0, 0, 0, v.z, 0, 0, 0, 0, 1);
  }

  /** A turn about an axis of any length. Null if the axis is zero. */
  static fromRotation<Out extends IMat4Like>(
    out: Out,
    radians: number,
    axis: IVec3Like,
  ): Out | null {
    if (Vec3.len(axis) < EPSILON) return null;
    return Mat4.fromQuat(out, Quat.fromAxisAngle(turn, Vec3.normalize(point, axis), radians));
  }

  /** A turn about x. */
  static fromXRotation<Out extends IMat4Like>(out: Out, radians: number): Out {
    return Mat4.fromRotation(out, radians, Vec3.UNIT_X)!;
  }

  /** A turn about y. */
  static fromYRotation<Out extends IMat4Like>(out: Out, radians: number): Out {
    return Mat4.fromRotation(out, radians, Vec3.UNIT_Y)!;
  }

  /** A turn about z. */
  static fromZRotation<Out extends IMat4Like>(out: Out, radians: number): Out {
    return Mat4.fromRotation(out, radians, Vec3.UNIT_Z)!;
  }

  /** The turn of a unit quaternion. */
  static fromQuat<Out extends IMat4Like>(out: Out, q: IQuatLike): Out {
    return Mat4.fromSRT(out, q, Vec3.ZERO, Vec3.ONE);
  }

  /** Turns by `q`, then moves by `v`. */
  static fromRT<Out extends IMat4Like>(out: Out, q: IQuatLike, v: IVec3Like): Out {
    return Mat4.fromSRT(out, q, v, Vec3.ONE);
  }

  /** Scales by `s`, turns by `q`, then moves by `v`. */
  // prettier-ignore
  static fromSRT<Out extends IMat4Like>(out: Out, q: IQuatLike, v: IVec3Like, s: IVec3Like): Out {
    const { x, y, z, w } = q;
    const { x: sx, y: sy, z: sz } = s;
    const xx = 2 * x * x, yy = 2 * y * y, zz = 2 * z * z;
    const xy = 2 * x * y, xz = 2 * x * z, yz = 2 * y * z;
    const xw = 2 * x * w, yw = 2 * y * w, zw = 2 * z * w;
    out.m00 = (1 - yy - zz) * sx; out.m01 = (xy + zw) * sx; out.m02 = (xz - yw) * sx; out.m03 = 0;
    out.m04 = (xy - zw) * sy; out.m05 = (1 - xx - zz) * sy; out.m06 = (yz + xw) * sy; out.m07 = 0;
    out.m08 = (xz + yw) * sz; out.m09 = (yz - xw) * sz; out.m10 = (1 - xx - yy) * sz; out.m11 = 0;
    out.m12 = v.x; out.m13 = v.y; out.m14 = v.z; out.m15 = 1;
    return out;
  }

  /** The same as `fromSRT`. */
  static fromRTS<Out extends IMat4Like>(out: Out, q: IQuatLike, v: IVec3Like, s: IVec3Like): Out {
    return Mat4.fromSRT(out, q, v, s);
  }

  /** `fromSRT`, scaling and turning about `origin`. */
  static fromSRTOrigin<Out extends IMat4Like>(
    out: Out,
    q: IQuatLike,
    v: IVec3Like,
    s: IVec3Like,
    origin: IVec3Like,
  ): Out {
    Mat4.fromSRT(out, q, Vec3.add(point, v, origin), s);
    return Mat4.transform(out, out, Vec3.negate(point, origin));
  }

  /** The same as `fromSRTOrigin`. */
  static fromRTSOrigin<Out extends IMat4Like>(
    out: Out,
    q: IQuatLike,
    v: IVec3Like,
    s: IVec3Like,
    origin: IVec3Like,
  ): Out {
    return Mat4.fromSRTOrigin(out, q, v, s, origin);
  }

  /** Reads the translation. */
  static getTranslation<Out extends IVec3Like>(out: Out, m: IMat4Like): Out {
    return Vec3.set(out, m.m12, m.m13, m.m14);
  }

  /** Reads the lengths of the axes, which are never negative. */
  static getScaling<Out extends IVec3Like>(out: Out, m: IMat4Like): Out {
    readAxes(m);
    return Vec3.set(out, xAxis.length(), yAxis.length(), zAxis.length());
  }

  /** Reads the rotation, whatever the scale. */
  static getRotation<Out extends IQuatLike>(out: Out, m: IMat4Like): Out {
    Mat4.toSRT(m, out, null, null);
    return out;
  }

  /** Takes a transform apart into those outputs that are not null. A mirror goes into `s.x`. */
  static toSRT(m: IMat4Like, q: IQuatLike | null, v: IVec3Like | null, s: IVec3Like | null): void {
    if (v) Mat4.getTranslation(v, m);
    readAxes(m);
    const mirror = Vec3.cross(point, xAxis, yAxis).dot(zAxis) < 0 ? -1 : 1;
    if (s) Vec3.set(s, xAxis.length() * mirror, yAxis.length(), zAxis.length());
    if (!q) return;
    xAxis.normalize().multiplyScalar(mirror);
    yAxis.normalize();
    zAxis.normalize();
    completeAxes();
    Quat.fromAxes(q, xAxis, yAxis, zAxis);
  }

  /** The same as `toSRT`. */
  static toRTS(m: IMat4Like, q: IQuatLike | null, v: IVec3Like | null, s: IVec3Like | null): void {
    Mat4.toSRT(m, q, v, s);
  }

  /** Reads a rotation as radians about z, then x, then y. False if other angles would fit as well. */
  static toEuler(m: IMat4Like, out: IVec3Like): boolean {
    readAxes(m);
    return axesToEuler(out);
  }

  /** A perspective projection from the edges of the near plane. Depth runs from -1 to 1. */
  static frustum<Out extends IMat4Like>(
    out: Out,
    left: number,
    right: number,
    bottom: number,
    top: number,
    near: number,
    far: number,
  ): Out {
    const width = right - left;
    const height = top - bottom;
    project(out, (2 * near) / width, (2 * near) / height, near, far, -1);
    out.m08 = (right + left) / width;
    out.m09 = (top + bottom) / height;
    return out;
  }

  /**
   * A perspective projection that looks down -z.
   *
   * @param isFOVY Whether `fov` is the vertical angle rather than the horizontal one.
   * @param minClipZ The depth of the near plane. That of the far plane is 1.
   * @param signY -1 flips the picture vertically.
   * @param orientation Quarter turns of the picture, counterclockwise.
   */
  static perspective<Out extends IMat4Like>(
    out: Out,
    fov: number,
    aspect: number,
    near: number,
    far: number,
    isFOVY = true,
    minClipZ = -1,
    signY = 1,
    orientation = 0,
  ): Out {
    const zoomY = (isFOVY ? 1 : aspect) / Math.tan(fov / 2);
    return orient(project(out, zoomY / aspect, zoomY * signY, near, far, minClipZ), orientation);
  }

  /** An orthographic projection that looks down -z. The last three arguments are those of `perspective`. */
  static ortho<Out extends IMat4Like>(
    out: Out,
    left: number,
    right: number,
    bottom: number,
    top: number,
    near: number,
    far: number,
    minClipZ = -1,
    signY = 1,
    orientation = 0,
  ): Out {
    Mat4.fromScaling(
      out,
      point.set(2 / (right - left), (2 * signY) / (top - bottom), (1 - minClipZ) / (near - far)),
    );
    out.m12 = (left + right) / (left - right);
    out.m13 = (signY * (bottom + top)) / (bottom - top);
    out.m14 = (near - minClipZ * far) / (near - far);
    return orient(out, orientation);
  }

  /** The view matrix of a camera at `eye` that looks at `center`. */
  // prettier-ignore
  static lookAt<Out extends IMat4Like>(out: Out, eye: IVec3Like, center: IVec3Like, up: IVec3Like): Out {
    aimAxes(Vec3.subtract(point, eye, center), up);
    return put(out,
      xAxis.x, yAxis.x, zAxis.x, 0,
      xAxis.y, yAxis.y, zAxis.y, 0,
      xAxis.z, yAxis.z, zAxis.z, 0,
      -xAxis.dot(eye), -yAxis.dot(eye), -zAxis.dot(eye), 1);
  }

  /** Writes the elements into an array, column by column. */
  static toArray<Out extends NumberArray>(out: Out, m: IMat4Like, offset = 0): Out {
    return write(out, m, offset);
  }

  /** Reads the elements from an array, column by column. */
  static fromArray<Out extends IMat4Like>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    return read(out, array, offset);
  }

  /** `a + b` */
  static add<Out extends IMat4Like>(out: Out, a: IMat4Like, b: IMat4Like): Out {
    return sum(out, a, b, 1);
  }

  /** `a - b` */
  static subtract<Out extends IMat4Like>(out: Out, a: IMat4Like, b: IMat4Like): Out {
    return sum(out, a, b, -1);
  }

  /** `a * scale` */
  static multiplyScalar<Out extends IMat4Like>(out: Out, a: IMat4Like, scale: number): Out {
    return scaled(out, a, scale);
  }

  /** `a + b * scale` */
  static multiplyScalarAndAdd<Out extends IMat4Like>(
    out: Out,
    a: IMat4Like,
    b: IMat4Like,
    scale: number,
  ): Out {
    return sum(out, a, b, scale);
  }

  /** Compares exactly. */
  static strictEquals(a: IMat4Like, b: IMat4Like): boolean {
    return alike(a, b, 0);
  }

  /** Compares within a tolerance that grows with the elements. */
  static equals(a: IMat4Like, b: IMat4Like, epsilon = EPSILON): boolean {
    return alike(a, b, epsilon);
  }

  declare m00: number;
  declare m01: number;
  declare m02: number;
  declare m03: number;
  declare m04: number;
  declare m05: number;
  declare m06: number;
  declare m07: number;
  declare m08: number;
  declare m09: number;
  declare m10: number;
  declare m11: number;
  declare m12: number;
  declare m13: number;
  declare m14: number;
  declare m15: number;

  constructor(other: IMat4Like);
  constructor(...elements: Elements);
  constructor(...elements: Elements | [IMat4Like]) {
    super();
    // Not through `put`, whose stores would then have to handle half-built matrices too.
    this.m00 = 1;
    this.m01 = this.m02 = this.m03 = this.m04 = this.m06 = this.m07 = 0;
    this.m08 = this.m09 = this.m11 = this.m12 = this.m13 = this.m14 = 0;
    this.m05 = this.m10 = this.m15 = 1;
    if (elements.length) this.set(...(elements as Elements));
  }

  /** Makes an independent copy. */
  clone(): Mat4 {
    return new Mat4(this);
  }

  /** Copies another matrix, or sets the elements. One that is left out is that of IDENTITY. */
  set(other: IMat4Like): Mat4;
  set(...elements: Elements): Mat4;
  // prettier-ignore
  set(
    m00: number | IMat4Like = 1, m01 = 0, m02 = 0, m03 = 0, m04 = 0, m05 = 1, m06 = 0, m07 = 0,
    m08 = 0, m09 = 0, m10 = 1, m11 = 0, m12 = 0, m13 = 0, m14 = 0, m15 = 1,
  ): Mat4 {
    if (typeof m00 === 'object') return Mat4.copy(this, m00);
    return put(this, m00, m01, m02, m03, m04, m05, m06, m07, m08, m09, m10, m11, m12, m13, m14, m15);
  }

  /** Compares within a tolerance that grows with the elements. */
  equals(other: IMat4Like, epsilon = EPSILON): boolean {
    return alike(this, other, epsilon);
  }

  /** Compares exactly. */
  strictEquals(other: IMat4Like): boolean {
    return alike(this, other, 0);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatColumns(write<number[]>([], this, 0), 4);
  }

  /** Becomes the matrix that changes nothing. */
  identity(): Mat4 {
    return Mat4.identity(this);
  }

  /** Sets each element to 0. */
  zero(): Mat4 {
    return Mat4.zero(this);
  }

  /** Swaps its rows and columns. */
  transpose(): Mat4 {
    return transposed(this, this);
  }

  /** Becomes its inverse, or all zeros if there is none. */
  invert(): Mat4 {
    return Mat4.invert(this, this);
  }

  /** The determinant. */
  determinant(): number {
    return Mat4.determinant(this);
  }

  /** Adds `other`. */
  add(other: IMat4Like): Mat4 {
    return sum(this, this, other, 1);
  }

  /** Subtracts `other`. */
  subtract(other: IMat4Like): Mat4 {
    return sum(this, this, other, -1);
  }

  /** Becomes `this * other`. */
  multiply(other: IMat4Like): Mat4 {
    return product(this, this, other);
  }

  /** Multiplies by a number. */
  multiplyScalar(scale: number): Mat4 {
    return scaled(this, this, scale);
  }

  /** Adds to the translation. */
  translate(v: IVec3Like): Mat4 {
    return Mat4.translate(this, this, v);
  }

  /** Moves along its own axes. */
  transform(v: IVec3Like): Mat4 {
    return Mat4.transform(this, this, v);
  }

  /** Scales along its own axes. */
  scale(v: IVec3Like): Mat4 {
    return Mat4.scale(this, this, v);
  }

  /** Turns about an axis in its own space. Null if the axis is zero. */
  rotate(radians: number, axis: IVec3Like): Mat4 | null {
    return Mat4.rotate(this, this, radians, axis);
  }

  /** Reads the translation. */
  getTranslation<Out extends IVec3Like>(out: Out): Out {
    return Mat4.getTranslation(out, this);
  }

  /** Reads the scale. A mirror goes into x. */
  getScale<Out extends IVec3Like>(out: Out): Out {
    Mat4.toSRT(this, null, null, out);
    return out;
  }

  /** Reads the rotation, whatever the scale. */
  getRotation<Out extends IQuatLike>(out: Out): Out {
    return Mat4.getRotation(out, this);
  }

  /** Becomes the transform that scales by `s`, turns by `q`, then moves by `v`. */
  fromSRT(q: IQuatLike, v: IVec3Like, s: IVec3Like): Mat4 {
    return Mat4.fromSRT(this, q, v, s);
  }

  /** The same as `fromSRT`. */
  fromRTS(q: IQuatLike, v: IVec3Like, s: IVec3Like): Mat4 {
    return this.fromSRT(q, v, s);
  }

  /** Becomes the turn of a unit quaternion. */
  fromQuat(q: IQuatLike): Mat4 {
    return Mat4.fromQuat(this, q);
  }
}

const factor = /* @__PURE__ */ new Mat4();
const turn = /* @__PURE__ */ new Quat();
const point = /* @__PURE__ */ new Vec3();

function readAxes(m: IMat4Like): void {
  xAxis.set(m.m00, m.m01, m.m02);
  yAxis.set(m.m04, m.m05, m.m06);
  zAxis.set(m.m08, m.m09, m.m10);
}

function project<Out extends IMat4Like>(
  out: Out,
  zoomX: number,
  zoomY: number,
  near: number,
  far: number,
  minClipZ: number,
): Out {
  const depthScale = (far - minClipZ * near) / (near - far);
  const depthShift = (far * near * (1 - minClipZ)) / (near - far);
  return put(out, zoomX, 0, 0, 0, 0, zoomY, 0, 0, 0, 0, depthScale, -1, 0, 0, depthShift, 0);
}

function orient<Out extends IMat4Like>(out: Out, quarterTurns: number): Out {
  return quarterTurns ? product(out, Mat4.fromZRotation(factor, quarterTurns * HALF_PI), out) : out;
}

/** Short for `new Mat4`. */
export function mat4(other: IMat4Like): Mat4;
export function mat4(...elements: Elements): Mat4;
export function mat4(...elements: Elements | [IMat4Like]): Mat4 {
  return new Mat4(...(elements as Elements));
}
