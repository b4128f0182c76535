import { Mat3, Vec3 } from '../math';
import type { IMat4Like, IQuatLike, IVec3Like } from '../math';
import type { AABB } from './aabb';
import { enums } from './enums';

// prettier-ignore
type Axes = [
  xx?: number, xy?: number, xz?: number,
  yx?: number, yy?: number, yz?: number,
  zx?: number, zy?: number, zz?: number,
];

const axis = /* @__PURE__ */ new Vec3();
const reach = /* @__PURE__ */ new Vec3();

/** A box that may be turned. */
export class OBB {
  /** The same as `new OBB`. */
  static create(...parts: ConstructorParameters<typeof OBB>): OBB {
    return new OBB(...parts);
  }

  /** Makes an independent copy. */
  static clone(a: OBB): OBB {
    return OBB.copy(new OBB(), a);
  }

  /** `out = a` */
  static copy(out: OBB, a: OBB): OBB {
    out.center.set(a.center);
    out.halfExtents.set(a.halfExtents);
    out.orientation.set(a.orientation);
    return out;
  }

  /** The unturned box between its lowest and its highest corner. */
  static fromPoints(out: OBB, min: IVec3Like, max: IVec3Like): OBB {
    Vec3.lerp(out.center, min, max, 0.5);
    Vec3.subtract(out.halfExtents, max, out.center);
    out.orientation.identity();
    return out;
  }

  /** Sets the centre, the half extents and the three unit axes. */
  static set(
    out: OBB,
    x: number,
    y: number,
    z: number,
    hw: number,
    hh: number,
    hl: number,
    ...axes: Axes
  ): OBB {
    out.center.set(x, y, z);
    out.halfExtents.set(hw, hh, hl);
    out.orientation.set(...axes);
    return out;
  }

  center: Vec3;
  /** Half the size along each of its own axes. */
  halfExtents: Vec3;
  /** The rotation, whose columns are the box's axes. */
  orientation: Mat3;

  constructor(x = 0, y = 0, z = 0, hw = 1, hh = 1, hl = 1, ...axes: Axes) {
    this.center = new Vec3(x, y, z);
    this.halfExtents = new Vec3(hw, hh, hl);
    this.orientation = new Mat3(...axes);
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_OBB;
  }

  /** Writes the corners of the axis-aligned box around it. */
  getBoundary(min: IVec3Like, max: IVec3Like): void {
    reach.set(
      reachAlong(this, Vec3.UNIT_X),
      reachAlong(this, Vec3.UNIT_Y),
      reachAlong(this, Vec3.UNIT_Z),
    );
    Vec3.subtract(min, this.center, reach);
    Vec3.add(max, this.center, reach);
  }

  /** Writes the box as moved by `m`, with `rotation` as its orientation, and scaled. */
  transform(
    m: IMat4Like,
    _position: IVec3Like,
    rotation: IQuatLike,
    scale: IVec3Like,
    out: OBB,
  ): void {
    this.translateAndRotate(m, rotation, out);
    this.setScale(scale, out);
  }

  /** Writes only the centre, as moved by `m`, and `rotation` as the orientation. */
  translateAndRotate(m: IMat4Like, rotation: IQuatLike, out: OBB): void {
    Vec3.transformMat4(out.center, this.center, m);
    out.orientation.fromQuat(rotation);
  }

  /** Writes only the half extents, as scaled. */
  setScale(scale: IVec3Like, out: OBB): void {
    out.halfExtents
      .set(this.halfExtents)
      .multiply3f(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
  }
}

/** Expresses a direction along the box's own axes. */
export function toBoxAxes(out: Vec3, { orientation: m }: OBB, { x, y, z }: IVec3Like): Vec3 {
  return out.set(
    m.m00 * x + m.m01 * y + m.m02 * z,
    m.m03 * x + m.m04 * y + m.m05 * z,
    m.m06 * x + m.m07 * y + m.m08 * z,
  );
}

/** Expresses a point from the box's centre along its own axes. */
export function toBoxSpace(out: Vec3, box: OBB, point: IVec3Like): Vec3 {
  return toBoxAxes(out, box, Vec3.subtract(out, point, box.center));
}

/** How far the box reaches from its centre along a direction, times that direction's length. */
export function reachAlong(box: OBB, direction: IVec3Like): number {
  const { x, y, z } = toBoxAxes(axis, box, direction).multiply(box.halfExtents);
  return Math.abs(x) + Math.abs(y) + Math.abs(z);
}

const aligned = /* @__PURE__ */ new OBB();

/** Views an AABB as an OBB, which the next call reuses. */
export function asOBB(box: AABB): OBB {
  aligned.center.set(box.center);
  aligned.halfExtents.set(box.halfExtents);
  return aligned;
}
