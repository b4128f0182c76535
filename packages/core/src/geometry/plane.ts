import { Mat4, Vec3, Vec4 } from '../math';
import type { IMat4Like, IVec3Like } from '../math';
import { enums } from './enums';

const first = /* @__PURE__ */ new Vec3();
const second = /* @__PURE__ */ new Vec3();
const equation = /* @__PURE__ */ new Vec4();
const matrix = /* @__PURE__ */ new Mat4();

/** The points `p` for which `n · p = d`. Its front is the side that `n` points to. */
export class Plane {
  /** The same as `new Plane`. */
  static create(nx?: number, ny?: number, nz?: number, d?: number): Plane {
    return new Plane(nx, ny, nz, d);
  }

  /** Makes an independent copy. */
  static clone(p: Plane): Plane {
    return Plane.copy(new Plane(), p);
  }

  /** `out = p` */
  static copy(out: Plane, p: Plane): Plane {
    return Plane.set(out, p.n.x, p.n.y, p.n.z, p.d);
  }

  /** The plane through three points, which run counterclockwise as seen from its front. */
  static fromPoints(out: Plane, a: IVec3Like, b: IVec3Like, c: IVec3Like): Plane {
    const normal = Vec3.subtract(first, b, a).cross(Vec3.subtract(second, c, a));
    return Plane.fromNormalAndPoint(out, normal.normalize(), a);
  }

  /** Sets the normal and the distance. */
  static set(out: Plane, nx: number, ny: number, nz: number, d: number): Plane {
    out.n.set(nx, ny, nz);
    out.d = d;
    return out;
  }

  /** The plane through a point. */
  static fromNormalAndPoint(out: Plane, normal: IVec3Like, point: IVec3Like): Plane {
    return Plane.set(out, normal.x, normal.y, normal.z, Vec3.dot(normal, point));
  }

  /** The same plane with a unit normal. */
  static normalize(out: Plane, p: Plane): Plane {
    out.d = p.d / (p.n.length() || 1);
    Vec3.normalize(out.n, p.n);
    return out;
  }

  /** The normal. */
  n: Vec3;
  /** The distance from the origin along the normal. */
  d: number;

  constructor(nx = 0, ny = 1, nz = 0, d = 0) {
    this.n = new Vec3(nx, ny, nz);
    this.d = d;
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_PLANE;
  }

  /** `n.x` */
  get x(): number {
    return this.n.x;
  }
  set x(value: number) {
    this.n.x = value;
  }

  /** `n.y` */
  get y(): number {
    return this.n.y;
  }
  set y(value: number) {
    this.n.y = value;
  }

  /** `n.z` */
  get z(): number {
    return this.n.z;
  }
  set z(value: number) {
    this.n.z = value;
  }

  /** `d` */
  get w(): number {
    return this.d;
  }
  set w(value: number) {
    this.d = value;
  }

  /** Moves the plane as the matrix moves its points. The normal ends with length 1. */
  transform(m: IMat4Like): void {
    Mat4.invert(matrix, m).transpose();
    const { x, y, z, w } = equation.set(this.x, this.y, this.z, -this.d).transformMat4(matrix);
    Plane.normalize(this, Plane.set(this, x, y, z, -w));
  }
}
