import { Mat4 } from './mat4';
import { formatColumns } from './mat4-elements';
import { Quat } from './quat';
import { EPSILON } from './scalar';
import type { IMat3Like, IMat4Like, IQuatLike, IVec2Like, IVec3Like, NumberArray } from './types';
import { ValueType } from './value-type';

// prettier-ignore
type Elements = [
  m00?: number, m01?: number, m02?: number,
  m03?: number, m04?: number, m05?: number,
  m06?: number, m07?: number, m08?: number,
];

// Mat3 does its arithmetic in the upper left of a Mat4, so that each algorithm exists once.
const left = /* @__PURE__ */ new Mat4();
const right = /* @__PURE__ */ new Mat4();
const turn = /* @__PURE__ */ new Quat();

// prettier-ignore
function widen(a: IMat3Like, out = left): Mat4 {
  out.identity();
  out.m00 = a.m00; out.m01 = a.m01; out.m02 = a.m02;
  out.m04 = a.m03; out.m05 = a.m04; out.m06 = a.m05;
  out.m08 = a.m06; out.m09 = a.m07; out.m10 = a.m08;
  return out;
}

// prettier-ignore
function narrow<Out extends IMat3Like>(out: Out, a: IMat4Like): Out {
  out.m00 = a.m00; out.m01 = a.m01; out.m02 = a.m02;
  out.m03 = a.m04; out.m04 = a.m05; out.m05 = a.m06;
  out.m06 = a.m08; out.m07 = a.m09; out.m08 = a.m10;
  return out;
}

/**
 * A 3 × 3 matrix, stored column by column: a 3D rotation and scale, or a 2D affine transform.
 * Static functions write to `out`, which may be an input, and return it. Methods that return a Mat3
 * change this one and return it, except `clone`. Angles are in radians.
 */
export class Mat3 extends ValueType {
  static readonly IDENTITY = Object.freeze(new Mat3());

  /** Makes a Mat3 with the elements of `a`. */
  static clone(a: IMat3Like): Mat3 {
    return new Mat3(a);
  }

  /** `out = a` */
  static copy<Out extends IMat3Like>(out: Out, a: IMat3Like): Out {
    return narrow(out, widen(a));
  }

  /** Sets the elements, column by column. */
  // prettier-ignore
  static set<Out extends IMat3Like>(
    out: Out,
    m00: number, m01: number, m02: number,
    m03: number, m04: number, m05: number,
    m06: number, m07: number, m08: number,
  ): Out {
    out.m00 = m00; out.m01 = m01; out.m02 = m02;
    out.m03 = m03; out.m04 = m04; out.m05 = m05;
    out.m06 = m06; out.m07 = m07; out.m08 = m08;
    return out;
  }

  /** The matrix that changes nothing. */
  static identity<Out extends IMat3Like>(out: Out): Out {
    return narrow(out, Mat4.IDENTITY);
  }

  /** Swaps rows and columns. */
  static transpose<Out extends IMat3Like>(out: Out, a: IMat3Like): Out {
    return narrow(out, widen(a).transpose());
  }

  /** The inverse, or all zeros if there is none. */
  static invert<Out extends IMat3Like>(out: Out, a: IMat3Like): Out {
    return narrow(out, widen(a).invert());
  }

  /** The determinant. */
  static determinant(a: IMat3Like): number {
    return widen(a).determinant();
  }

  /** `a * b` */
  static multiply<Out extends IMat3Like>(out: Out, a: IMat3Like, b: IMat3Like): Out {
    return Mat3.multiplyMat4(out, a, widen(b, right));
  }

  /** `a` times the upper left of `b`. */
  static multiplyMat4<Out extends IMat3Like>(out: Out, a: IMat3Like, b: IMat4Like): Out {
    return narrow(out, widen(a).multiply(b));
  }

  /** The same as `translate`. */
  static transform<Out extends IMat3Like>(out: Out, a: IMat3Like, v: IVec2Like): Out {
    return Mat3.translate(out, a, v);
  }

  /** Moves a 2D transform along its own axes. */
  static translate<Out extends IMat3Like>(out: Out, a: IMat3Like, v: IVec2Like): Out {
    return Mat3.multiply(out, a, Mat3.fromTranslation(factor, v));
  }

  /** Scales a 2D transform along its own axes. */
  static scale<Out extends IMat3Like>(out: Out, a: IMat3Like, v: IVec2Like): Out {
    return Mat3.multiply(out, a, Mat3.fromScaling(factor, v));
  }

  /** Turns a 2D transform counterclockwise in its own space. */
  static rotate<Out extends IMat3Like>(out: Out, a: IMat3Like, radians: number): Out {
    return Mat3.multiply(out, a, Mat3.fromRotation(factor, radians));
  }

  /** The upper left of a 4 × 4 matrix. */
  static fromMat4<Out extends IMat3Like>(out: Out, a: IMat4Like): Out {
    return narrow(out, a);
  }

  /** The rotation whose +z is along `view` and whose +y leans towards `up`. */
  static fromViewUp<Out extends IMat3Like>(out: Out, view: IVec3Like, up?: IVec3Like): Out {
    return Mat3.fromQuat(out, Quat.fromViewUp(turn, view, up));
  }

  /** A 2D translation. */
  static fromTranslation<Out extends IMat3Like>(out: Out, v: IVec2Like): Out {
    return Mat3.set(out, 1, 0, 0, 0, 1, 0, v.x, v.y, 1);
  }

  /** A 2D scaling. */
  static fromScaling<Out extends IMat3Like>(out: Out, v: IVec2Like): Out {
    return Mat3.set(out, v.x, 0, 0, 0, v.y, 0, 0, 0, 1);
  }

  /** A counterclockwise 2D turn. */
  static fromRotation<Out extends IMat3Like>(out: Out, radians: number): Out {
    return narrow(out, Mat4.fromZRotation(left, radians));
  }

  /** The turn of a unit quaternion. */
  static fromQuat<Out extends IMat3Like>(out: Out, q: IQuatLike): Out {
    return narrow(out, left.fromQuat(q));
  }

  /** The matrix that transforms the normals of `a`. Null if `a` has no inverse. */
  static inverseTransposeMat4<Out extends IMat3Like>(out: Out, a: IMat4Like): Out | null {
    return Mat4.inverseTranspose(left, a) && narrow(out, left);
  }

  /** Writes the elements into an array, column by column. */
  // prettier-ignore
  static toArray<Out extends NumberArray>(out: Out, m: IMat3Like, offset = 0): Out {
    let i = offset;
    out[i++] = m.m00; out[i++] = m.m01; out[i++] = m.m02;
    out[i++] = m.m03; out[i++] = m.m04; out[i++] = m.m05;
    out[i++] = m.m06; out[i++] = m.m07; out[i] = m.m08;
    return out;
  }

  /** Reads the elements from an array, column by column. */
  // prettier-ignore
  static fromArray<Out extends IMat3Like>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    let i = offset;
    out.m00 = array[i++]; out.m01 = array[i++]; out.m02 = array[i++];
    out.m03 = array[i++]; out.m04 = array[i++]; out.m05 = array[i++];
    out.m06 = array[i++]; out.m07 = array[i++]; out.m08 = array[i];
    return out;
  }

  /** `a + b` */
  static add<Out extends IMat3Like>(out: Out, a: IMat3Like, b: IMat3Like): Out {
    return Mat3.multiplyScalarAndAdd(out, a, b, 1);
  }

  /** `a - b` */
  static subtract<Out extends IMat3Like>(out: Out, a: IMat3Like, b: IMat3Like): Out {
    return Mat3.multiplyScalarAndAdd(out, a, b, -1);
  }

  /** `a * scale` */
  static multiplyScalar<Out extends IMat3Like>(out: Out, a: IMat3Like, scale: number): Out {
    return narrow(out, widen(a).multiplyScalar(scale));
  }

  /** `a + b * scale` */
  static multiplyScalarAndAdd<Out extends IMat3Like>(
    out: Out,
    a: IMat3Like,
    b: IMat3Like,
    scale: number,
  ): Out {
    return narrow(out, widen(a).add(widen(b, right).multiplyScalar(scale)));
  }

  /** Compares exactly. */
  static strictEquals(a: IMat3Like, b: IMat3Like): boolean {
    return Mat3.equals(a, b, 0);
  }

  /** Compares within a tolerance that grows with the elements. */
  static equals(a: IMat3Like, b: IMat3Like, epsilon = EPSILON): boolean {
    return widen(a).equals(widen(b, right), epsilon);
  }

  /** Reads a rotation as radians about z, then x, then y. False if other angles would fit as well. */
  static toEuler(m: IMat3Like, out: IVec3Like): boolean {
    return Mat4.toEuler(widen(m), out);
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

  constructor(other: IMat3Like);
  constructor(...elements: Elements);
  constructor(...elements: Elements | [IMat3Like]) {
    super();
    this.set(...(elements as Elements));
  }

  /** Makes an independent copy. */
  clone(): Mat3 {
    return new Mat3(this);
  }

  /** Copies another matrix, or sets the elements. One that is left out is that of IDENTITY. */
  set(other: IMat3Like): Mat3;
  set(...elements: Elements): Mat3;
  // prettier-ignore
  set(m00: number | IMat3Like = 1, m01 = 0, m02 = 0, m03 = 0, m04 = 1, m05 = 0, m06 = 0, m07 = 0, m08 = 1): Mat3 {
    if (typeof m00 === 'object') return Mat3.copy(this, m00);
    return Mat3.set(this, m00, m01, m02, m03, m04, m05, m06, m07, m08);
  }

  /** Compares within a tolerance that grows with the elements. */
  equals(other: IMat3Like, epsilon = EPSILON): boolean {
    return Mat3.equals(this, other, epsilon);
  }

  /** Compares exactly. */
  strictEquals(other: IMat3Like): boolean {
    return Mat3.equals(this, other, 0);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatColumns(Mat3.toArray<number[]>([], this), 3);
  }

  /** Becomes the matrix that changes nothing. */
  identity(): Mat3 {
    return Mat3.identity(this);
  }

  /** Swaps its rows and columns. */
  transpose(): Mat3 {
    return Mat3.transpose(this, this);
  }

  /** Becomes its inverse, or all zeros if there is none. */
  invert(): Mat3 {
    return Mat3.invert(this, this);
  }

  /** The determinant. */
  determinant(): number {
    return Mat3.determinant(this);
  }

  /** Adds `other`. */
  add(other: IMat3Like): Mat3 {
    return Mat3.add(this, this, other);
  }

  /** Subtracts `other`. */
  subtract(other: IMat3Like): Mat3 {
    return Mat3.subtract(this, this, other);
  }

  /** Becomes `this * other`. */
  multiply(other: IMat3Like): Mat3 {
    return Mat3.multiply(this, this, other);
  }

  /** Multiplies by a number. */
  multiplyScalar(scale: number): Mat3 {
    return Mat3.multiplyScalar(this, this, scale);
  }

  /** Scales a 2D transform along its own axes. */
  scale(v: IVec2Like): Mat3 {
    return Mat3.scale(this, this, v);
  }

  /** Turns a 2D transform counterclockwise in its own space. */
  rotate(radians: number): Mat3 {
    return Mat3.rotate(this, this, radians);
  }

  /** Becomes the turn of a unit quaternion. */
  fromQuat(q: IQuatLike): Mat3 {
    return Mat3.fromQuat(this, q);
  }
}

const factor = /* @__PURE__ */ new Mat3();
