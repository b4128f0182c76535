// Vec2 and Vec3 convert to each other, so they share a file to avoid an import cycle.
import { clamp, EPSILON, near } from './scalar';
import type { IMat4Like, IVec2Like, IVec3Like } from './types';
import { formatParts } from './value-type';
import { signedAngle, Vec2Functions } from './vec2-functions';
import { Vec3Functions } from './vec3-functions';

/** A 2D vector. Methods that return a Vec2 change this one and return it, except `clone`. */
export class Vec2 extends Vec2Functions {
  static readonly ZERO = Object.freeze(new Vec2(0, 0));
  static readonly ONE = Object.freeze(new Vec2(1, 1));
  static readonly NEG_ONE = Object.freeze(new Vec2(-1, -1));
  static readonly UNIT_X = Object.freeze(new Vec2(1, 0));
  static readonly UNIT_Y = Object.freeze(new Vec2(0, 1));

  /** Makes a Vec2 with the parts of `a`. */
  static clone(a: IVec2Like): Vec2 {
    return new Vec2(a.x, a.y);
  }

  declare x: number;
  declare y: number;

  constructor(other: IVec2Like);
  constructor(x?: number, y?: number);
  constructor(x?: number | IVec2Like, y?: number) {
    super();
    this.set(x as number, y);
  }

  /** Makes an independent copy. */
  clone(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** Copies another vector, or sets the parts. A part that is left out becomes 0. */
  set(other: IVec2Like): Vec2;
  set(x?: number, y?: number): Vec2;
  set(x?: number | IVec2Like, y?: number): Vec2 {
    if (x && typeof x === 'object') {
      this.x = x.x;
      this.y = x.y;
    } else {
      this.x = x ?? 0;
      this.y = y ?? 0;
    }
    return this;
  }

  /** Compares within a tolerance that grows with the parts. */
  equals(other: IVec2Like, epsilon = EPSILON): boolean {
    return Vec2.equals(this, other, epsilon);
  }

  /** `equals` for loose parts. */
  equals2f(x: number, y: number, epsilon = EPSILON): boolean {
    return near(this.x, x, epsilon) && near(this.y, y, epsilon);
  }

  /** Compares exactly. */
  strictEquals(other: IVec2Like): boolean {
    return Vec2.strictEquals(this, other);
  }

  /** `strictEquals` for loose parts. */
  strictEquals2f(x: number, y: number): boolean {
    return this.x === x && this.y === y;
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.x, this.y);
  }

  /** Moves linearly towards `to`. */
  lerp(to: IVec2Like, ratio: number): Vec2 {
    return Vec2.lerp(this, this, to, ratio);
  }

  /** Keeps each part within its limits. */
  clampf(min: IVec2Like, max: IVec2Like): Vec2 {
    return this.set(clamp(this.x, min.x, max.x), clamp(this.y, min.y, max.y));
  }

  /** Adds `other`. */
  add(other: IVec2Like): Vec2 {
    return this.add2f(other.x, other.y);
  }

  /** `add` for loose parts. */
  add2f(x: number, y: number): Vec2 {
    this.x += x;
    this.y += y;
    return this;
  }

  /** Subtracts `other`. */
  subtract(other: IVec2Like): Vec2 {
    return this.add2f(-other.x, -other.y);
  }

  /** `subtract` for loose parts. */
  subtract2f(x: number, y: number): Vec2 {
    return this.add2f(-x, -y);
  }

  /** Multiplies by a number. */
  multiplyScalar(scale: number): Vec2 {
    return this.multiply2f(scale, scale);
  }

  /** Multiplies part by part. */
  multiply(other: IVec2Like): Vec2 {
    return this.multiply2f(other.x, other.y);
  }

  /** `multiply` for loose parts. */
  multiply2f(x: number, y: number): Vec2 {
    this.x *= x;
    this.y *= y;
    return this;
  }

  /** Divides part by part. */
  divide(other: IVec2Like): Vec2 {
    return this.divide2f(other.x, other.y);
  }

  /** `divide` for loose parts. */
  divide2f(x: number, y: number): Vec2 {
    this.x /= x;
    this.y /= y;
    return this;
  }

  /** Flips the direction. */
  negative(): Vec2 {
    return this.multiplyScalar(-1);
  }

  /** The dot product. */
  dot(other: IVec2Like): number {
    return Vec2.dot(this, other);
  }

  /** The z of the cross product: positive when `other` lies counterclockwise of this. */
  cross(other: IVec2Like): number {
    return Vec2.cross(this, other);
  }

  /** The length. */
  length(): number {
    return Vec2.len(this);
  }

  /** The square of the length. */
  lengthSqr(): number {
    return Vec2.lengthSqr(this);
  }

  /** Scales to length 1. A zero vector stays zero. */
  normalize(): Vec2 {
    return Vec2.normalize(this, this);
  }

  /** The angle to `other`, from 0 to π radians. */
  angle(other: IVec2Like): number {
    return Vec2.angle(this, other);
  }

  /** The counterclockwise angle to `other`, from -π to π radians. */
  signAngle(other: IVec2Like): number {
    return signedAngle(this, other);
  }

  /** Turns counterclockwise. */
  rotate(radians: number): Vec2 {
    const sin = Math.sin(radians);
    const cos = Math.cos(radians);
    return this.set(cos * this.x - sin * this.y, sin * this.x + cos * this.y);
  }

  /** Keeps only the part that lies along `other`. */
  project(other: IVec2Like): Vec2 {
    return Vec2.multiplyScalar(this, other, this.dot(other) / (Vec2.lengthSqr(other) || 1));
  }

  /** Transforms this as a point at z = 0. */
  transformMat4(matrix: IMat4Like): Vec2 {
    return Vec2.transformMat4(this, this, matrix);
  }

  /** Makes a new Vec3 with z = 0. */
  toVec3(): Vec3 {
    return new Vec3(this.x, this.y, 0);
  }
}

/** A 3D vector. Methods that return a Vec3 change this one and return it, except `clone`. */
export class Vec3 extends Vec3Functions {
  static readonly ZERO = Object.freeze(new Vec3(0, 0, 0));
  static readonly ONE = Object.freeze(new Vec3(1, 1, 1));
  static readonly NEG_ONE = Object.freeze(new Vec3(-1, -1, -1));
  static readonly UNIT_X = Object.freeze(new Vec3(1, 0, 0));
  static readonly UNIT_Y = Object.freeze(new Vec3(0, 1, 0));
  static readonly UNIT_Z = Object.freeze(new Vec3(0, 0, 1));
  static readonly RIGHT = Object.freeze(new Vec3(1, 0, 0));
  static readonly UP = Object.freeze(new Vec3(0, 1, 0));
  /** Nodes and cameras face -z. */
  static readonly FORWARD = Object.freeze(new Vec3(0, 0, -1));

  /** Makes a Vec3 with the parts of `a`. */
  static clone(a: IVec3Like): Vec3 {
    return new Vec3(a.x, a.y, a.z);
  }

  declare x: number;
  declare y: number;
  declare z: number;

  constructor(other: IVec3Like);
  constructor(x?: number, y?: number, z?: number);
  constructor(x?: number | IVec3Like, y?: number, z?: number) {
    super();
    // Not through `set`, whose stores would then have to handle half-built vectors too.
    const copies = x && typeof x === 'object';
    this.x = copies ? x.x : ((x as number) ?? 0);
    this.y = copies ? x.y : (y ?? 0);
    this.z = copies ? x.z : (z ?? 0);
  }

  /** Makes an independent copy. */
  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }

  /** Copies another vector, or sets the parts. A part that is left out becomes 0. */
  set(other: IVec3Like): Vec3;
  set(x?: number, y?: number, z?: number): Vec3;
  set(x?: number | IVec3Like, y?: number, z?: number): Vec3 {
    if (x && typeof x === 'object') {
      this.x = x.x;
      this.y = x.y;
      this.z = x.z;
    } else {
      this.x = x ?? 0;
      this.y = y ?? 0;
      this.z = z ?? 0;
    }
    return this;
  }

  /** Compares within a tolerance that grows with the parts. */
  equals(other: IVec3Like, epsilon = EPSILON): boolean {
    return Vec3.equals(this, other, epsilon);
  }

  /** Whether each part is within `epsilon` of the given one, however large they are. */
  equals3f(x: number, y: number, z: number, epsilon = EPSILON): boolean {
    return Math.max(Math.abs(this.x - x), Math.abs(this.y - y), Math.abs(this.z - z)) <= epsilon;
  }

  /** Compares exactly. */
  strictEquals(other: IVec3Like): boolean {
    return Vec3.strictEquals(this, other);
  }

  /** `strictEquals` for loose parts. */
  strictEquals3f(x: number, y: number, z: number): boolean {
    return this.x === x && this.y === y && this.z === z;
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.x, this.y, this.z);
  }

  /** Moves linearly towards `to`. */
  lerp(to: IVec3Like, ratio: number): Vec3 {
    return Vec3.lerp(this, this, to, ratio);
  }

  /** Adds `other`. */
  add(other: IVec3Like): Vec3 {
    return this.add3f(other.x, other.y, other.z);
  }

  /** `add` for loose parts. */
  add3f(x: number, y: number, z: number): Vec3 {
    this.x += x;
    this.y += y;
    this.z += z;
    return this;
  }

  /** Subtracts `other`. */
  subtract(other: IVec3Like): Vec3 {
    return this.add3f(-other.x, -other.y, -other.z);
  }

  /** `subtract` for loose parts. */
  subtract3f(x: number, y: number, z: number): Vec3 {
    return this.add3f(-x, -y, -z);
  }

  /** Multiplies by a number. */
  multiplyScalar(scale: number): Vec3 {
    return this.multiply3f(scale, scale, scale);
  }

  /** Multiplies part by part. */
  multiply(other: IVec3Like): Vec3 {
    return this.multiply3f(other.x, other.y, other.z);
  }

  /** `multiply` for loose parts. */
  multiply3f(x: number, y: number, z: number): Vec3 {
    this.x *= x;
    this.y *= y;
    this.z *= z;
    return this;
  }

  /** Divides part by part. */
  divide(other: IVec3Like): Vec3 {
    return this.divide3f(other.x, other.y, other.z);
  }

  /** `divide` for loose parts. */
  divide3f(x: number, y: number, z: number): Vec3 {
    this.x /= x;
    this.y /= y;
    this.z /= z;
    return this;
  }

  /** Flips the direction. */
  negative(): Vec3 {
    return this.multiplyScalar(-1);
  }

  /** Keeps each part within its limits. */
  clampf(min: IVec3Like, max: IVec3Like): Vec3 {
    return this.set(
      clamp(this.x, min.x, max.x),
      clamp(this.y, min.y, max.y),
      clamp(this.z, min.z, max.z),
    );
  }

  /** The dot product. */
  dot(other: IVec3Like): number {
    return Vec3.dot(this, other);
  }

  /** Becomes `this × other`. */
  cross(other: IVec3Like): Vec3 {
    return Vec3.cross(this, this, other);
  }

  /** The length. */
  length(): number {
    return Vec3.len(this);
  }

  /** The square of the length. */
  lengthSqr(): number {
    return Vec3.lengthSqr(this);
  }

  /** Scales to length 1. A zero vector stays zero. */
  normalize(): Vec3 {
    return Vec3.normalize(this, this);
  }

  /** Transforms this as a point, and divides by w as a projection needs. */
  transformMat4(matrix: IMat4Like): Vec3 {
    return Vec3.transformMat4(this, this, matrix);
  }

  /** Makes a new Vec2 of x and y. */
  toVec2(): Vec2 {
    return new Vec2(this.x, this.y);
  }
}

/** Short for `new Vec2`. */
export function v2(other: IVec2Like): Vec2;
export function v2(x?: number, y?: number): Vec2;
export function v2(x?: number | IVec2Like, y?: number): Vec2 {
  return new Vec2(x as number, y);
}

/** Short for `new Vec3`. */
export function v3(other: IVec3Like): Vec3;
export function v3(x?: number, y?: number, z?: number): Vec3;
export function v3(x?: number | IVec3Like, y?: number, z?: number): Vec3 {
  return new Vec3(x as number, y, z);
}
