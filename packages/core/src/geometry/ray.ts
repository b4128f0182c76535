import { Vec3 } from '../math';
import type { IVec3Like } from '../math';
import { enums } from './enums';

/** A half line. The ray tests measure in units of its direction's length, so keep that at 1. */
export class Ray {
  /** As `new Ray`, but by default it points along +z. */
  static create(ox = 0, oy = 0, oz = 0, dx = 0, dy = 0, dz = 1): Ray {
    return new Ray(ox, oy, oz, dx, dy, dz);
  }

  /** Makes an independent copy. */
  static clone(a: Ray): Ray {
    return Ray.copy(new Ray(), a);
  }

  /** `out = a` */
  static copy(out: Ray, a: Ray): Ray {
    out.o.set(a.o);
    out.d.set(a.d);
    return out;
  }

  /** The ray from `origin` through `target`, with a unit direction. */
  static fromPoints(out: Ray, origin: IVec3Like, target: IVec3Like): Ray {
    const { x, y, z } = origin;
    Vec3.subtract(out.d, target, origin).normalize();
    out.o.set(x, y, z);
    return out;
  }

  /** Sets the origin and the direction. */
  static set(
    out: Ray,
    ox: number,
    oy: number,
    oz: number,
    dx: number,
    dy: number,
    dz: number,
  ): Ray {
    out.o.set(ox, oy, oz);
    out.d.set(dx, dy, dz);
    return out;
  }

  /** The origin. */
  o: Vec3;
  /** The direction. */
  d: Vec3;

  constructor(ox = 0, oy = 0, oz = 0, dx = 0, dy = 0, dz = -1) {
    this.o = new Vec3(ox, oy, oz);
    this.d = new Vec3(dx, dy, dz);
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_RAY;
  }

  /** Writes the point at a distance along the ray, whatever the length of its direction. */
  computeHit(out: IVec3Like, distance: number): void {
    Vec3.scaleAndAdd(out, this.o, this.d, distance / (this.d.length() || 1));
  }
}
