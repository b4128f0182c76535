import { Vec3 } from '../math';
import type { IVec3Like } from '../math';
import { enums } from './enums';

/** A line segment. */
export class Line {
  /** The same as `new Line`. */
  static create(...parts: ConstructorParameters<typeof Line>): Line {
    return new Line(...parts);
  }

  /** Makes an independent copy. */
  static clone(a: Line): Line {
    return Line.copy(new Line(), a);
  }

  /** `out = a` */
  static copy(out: Line, a: Line): Line {
    return Line.fromPoints(out, a.s, a.e);
  }

  /** The segment between two points. */
  static fromPoints(out: Line, start: IVec3Like, end: IVec3Like): Line {
    return Line.set(out, start.x, start.y, start.z, end.x, end.y, end.z);
  }

  /** Sets the start and the end. */
  static set(
    out: Line,
    sx: number,
    sy: number,
    sz: number,
    ex: number,
    ey: number,
    ez: number,
  ): Line {
    out.s.set(sx, sy, sz);
    out.e.set(ex, ey, ez);
    return out;
  }

  /** The length. */
  static len(a: Line): number {
    return Vec3.distance(a.s, a.e);
  }

  /** The start. */
  s: Vec3;
  /** The end. */
  e: Vec3;

  constructor(sx = 0, sy = 0, sz = 0, ex = 0, ey = 0, ez = -1) {
    this.s = new Vec3(sx, sy, sz);
    this.e = new Vec3(ex, ey, ez);
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_LINE;
  }

  /** The length. */
  length(): number {
    return Line.len(this);
  }
}
