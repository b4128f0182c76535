import { Vec3 } from '../math';
import type { IVec3Like } from '../math';
import { enums } from './enums';

type Corners = ConstructorParameters<typeof Triangle>;

/** A triangle. Its front is the side from which a, b and c run counterclockwise. */
export class Triangle {
  /** The same as `new Triangle`. */
  static create(...corners: Corners): Triangle {
    return new Triangle(...corners);
  }

  /** Makes an independent copy. */
  static clone(t: Triangle): Triangle {
    return Triangle.copy(new Triangle(), t);
  }

  /** `out = t` */
  static copy(out: Triangle, t: Triangle): Triangle {
    return Triangle.fromPoints(out, t.a, t.b, t.c);
  }

  /** The triangle with these corners. */
  static fromPoints(out: Triangle, a: IVec3Like, b: IVec3Like, c: IVec3Like): Triangle {
    return Triangle.set(out, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
  }

  /** Sets the corners. */
  // prettier-ignore
  static set(
    out: Triangle,
    ax: number, ay: number, az: number,
    bx: number, by: number, bz: number,
    cx: number, cy: number, cz: number,
  ): Triangle {
    out.a.set(ax, ay, az);
    out.b.set(bx, by, bz);
    out.c.set(cx, cy, cz);
    return out;
  }

  a: Vec3;
  b: Vec3;
  c: Vec3;

  constructor(ax = 0, ay = 0, az = 0, bx = 1, by = 0, bz = 0, cx = 0, cy = 1, cz = 0) {
    this.a = new Vec3(ax, ay, az);
    this.b = new Vec3(bx, by, bz);
    this.c = new Vec3(cx, cy, cz);
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_TRIANGLE;
  }
}
