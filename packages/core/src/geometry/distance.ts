import { clamp01, Vec3 } from '../math';
import type { IVec3Like } from '../math';
import type { AABB } from './aabb';
import { asOBB, toBoxSpace } from './obb';
import type { OBB } from './obb';
import type { Plane } from './plane';

const local = /* @__PURE__ */ new Vec3();
const along = /* @__PURE__ */ new Vec3();

/** The signed distance to a plane with a unit normal: positive in front of it. */
export function point_plane(point: IVec3Like, plane: Plane): number {
  return plane.n.dot(point) - plane.d;
}

/** The nearest point on a plane with a unit normal. */
export function pt_point_plane(out: Vec3, point: IVec3Like, plane: Plane): Vec3 {
  return Vec3.scaleAndAdd(out, point, plane.n, -point_plane(point, plane));
}

/** The nearest point in an axis-aligned box. */
export function pt_point_aabb(out: Vec3, point: IVec3Like, box: AABB): Vec3 {
  return pt_point_obb(out, point, asOBB(box));
}

/** The nearest point in a turned box. */
export function pt_point_obb(out: Vec3, point: IVec3Like, box: OBB): Vec3 {
  toBoxSpace(local, box, point).clampf(Vec3.negate(along, box.halfExtents), box.halfExtents);
  return Vec3.add(out, Vec3.transformMat3(local, local, box.orientation), box.center);
}

/** The nearest point on the segment from `a` to `b`. */
export function pt_point_line(out: Vec3, point: IVec3Like, a: IVec3Like, b: IVec3Like): Vec3 {
  Vec3.subtract(along, b, a);
  const ratio = Vec3.subtract(local, point, a).dot(along) / (along.lengthSqr() || 1);
  return Vec3.scaleAndAdd(out, a, along, clamp01(ratio));
}
