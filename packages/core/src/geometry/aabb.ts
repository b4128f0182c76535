import { Vec3 } from '../math';
import type { IMat4Like, IQuatLike, IVec3Like } from '../math';
import { enums } from './enums';
import type { Sphere } from './sphere';

const low = /* @__PURE__ */ new Vec3();
const high = /* @__PURE__ */ new Vec3();
const otherLow = /* @__PURE__ */ new Vec3();
const otherHigh = /* @__PURE__ */ new Vec3();

/** An axis-aligned box. In the static functions, `out` may be an input. */
export class AABB {
  /** The same as `new AABB`. */
  static create(...parts: ConstructorParameters<typeof AABB>): AABB {
    return new AABB(...parts);
  }

  /** Makes an independent copy. */
  static clone(a: Readonly<AABB>): AABB {
    return AABB.copy(new AABB(), a);
  }

  /** `out = a` */
  static copy(out: AABB, a: Readonly<AABB>): AABB {
    out.center.set(a.center);
    out.halfExtents.set(a.halfExtents);
    return out;
  }

  /** The box between its lowest and its highest corner. */
  static fromPoints(out: AABB, min: IVec3Like, max: IVec3Like): AABB {
    const { x, y, z } = min;
    Vec3.subtract(out.halfExtents, max, min).multiplyScalar(0.5);
    out.center.set(x, y, z).add(out.halfExtents);
    return out;
  }

  /** Sets the centre and the half extents. */
  static set(out: AABB, x: number, y: number, z: number, hw: number, hh: number, hl: number): AABB {
    out.center.set(x, y, z);
    out.halfExtents.set(hw, hh, hl);
    return out;
  }

  /** The smallest box that holds both. */
  static merge(out: AABB, a: Readonly<AABB>, b: Readonly<AABB>): AABB {
    a.getBoundary(low, high);
    b.getBoundary(otherLow, otherHigh);
    return AABB.fromPoints(out, Vec3.min(low, low, otherLow), Vec3.max(high, high, otherHigh));
  }

  /** The sphere through the corners. */
  static toBoundingSphere(out: Sphere, a: Readonly<AABB>): Sphere {
    out.center.set(a.center);
    out.radius = a.halfExtents.length();
    return out;
  }

  /** The bounds of the box after an affine transform. */
  static transform(out: AABB, a: Readonly<AABB>, m: IMat4Like): AABB {
    const { x, y, z } = a.halfExtents;
    Vec3.transformAffine(out.center, a.center, m);
    out.halfExtents.x = Math.abs(m.m00) * x + Math.abs(m.m04) * y + Math.abs(m.m08) * z;
    out.halfExtents.y = Math.abs(m.m01) * x + Math.abs(m.m05) * y + Math.abs(m.m09) * z;
    out.halfExtents.z = Math.abs(m.m02) * x + Math.abs(m.m06) * y + Math.abs(m.m10) * z;
    return out;
  }

  center: Vec3;
  /** Half the size along each axis. */
  halfExtents: Vec3;

  constructor(x = 0, y = 0, z = 0, hw = 1, hh = 1, hl = 1) {
    this.center = new Vec3(x, y, z);
    this.halfExtents = new Vec3(hw, hh, hl);
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_AABB;
  }

  /** Writes the lowest and the highest corner. */
  getBoundary(min: IVec3Like, max: IVec3Like): void {
    Vec3.subtract(min, this.center, this.halfExtents);
    Vec3.add(max, this.center, this.halfExtents);
  }

  /** Writes the bounds of the box as moved by `m`, which is all that it needs of the transform. */
  transform(
    m: IMat4Like,
    _position: IVec3Like | null,
    _rotation: IQuatLike | null,
    _scale: IVec3Like | null,
    out: AABB,
  ): void {
    AABB.transform(out, this, m);
  }

  /** Makes an independent copy. */
  clone(): AABB {
    return AABB.clone(this);
  }

  /** Takes over the values of `a`. */
  copy(a: Readonly<AABB>): AABB {
    return AABB.copy(this, a);
  }

  /** Grows to hold a point too. */
  mergePoint(point: IVec3Like): void {
    this.getBoundary(low, high);
    AABB.fromPoints(this, Vec3.min(low, low, point), Vec3.max(high, high, point));
  }

  /** Grows to hold the points too. */
  mergePoints(points: readonly IVec3Like[]): void {
    for (const point of points) this.mergePoint(point);
  }
}
