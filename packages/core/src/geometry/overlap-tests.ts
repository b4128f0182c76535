// Shapes that only touch count as overlapping.
import { clamp01, Mat3, Vec3 } from '../math';
import type { IVec3Like } from '../math';
import type { AABB } from './aabb';
import type { Capsule } from './capsule';
import { point_plane, pt_point_line, pt_point_obb } from './distance';
import { asOBB, reachAlong, toBoxSpace } from './obb';
import type { OBB } from './obb';
import type { Plane } from './plane';
import type { Sphere } from './sphere';

const first = /* @__PURE__ */ new Vec3();
const second = /* @__PURE__ */ new Vec3();
const gap = /* @__PURE__ */ new Vec3();

function within(a: IVec3Like, b: IVec3Like, distance: number): boolean {
  return Vec3.squaredDistance(a, b) <= distance * distance;
}

function side(center: IVec3Like, reach: number, plane: Plane): number {
  const distance = point_plane(center, plane);
  return distance < -reach ? -1 : distance > reach ? 0 : 1;
}

/** Returns whether two spheres overlap. */
export function sphereWithSphere(a: Sphere, b: Sphere): boolean {
  return within(a.center, b.center, a.radius + b.radius);
}

/** Returns whether a sphere overlaps an axis-aligned box. */
export function sphereAABB(sphere: Sphere, box: AABB): boolean {
  return sphereOBB(sphere, asOBB(box));
}

/** Returns whether a sphere overlaps a turned box. */
export function sphereOBB({ center, radius }: Sphere, box: OBB): boolean {
  return within(center, pt_point_obb(first, center, box), radius);
}

/** Returns whether a sphere overlaps a capsule. */
export function sphereCapsule({ center, radius }: Sphere, capsule: Capsule): boolean {
  pt_point_line(first, center, capsule.ellipseCenter0, capsule.ellipseCenter1);
  return within(center, first, radius + capsule.radius);
}

/** -1 if the sphere is behind the plane, 0 if it is in front, and 1 if the plane cuts it. */
export function spherePlane(sphere: Sphere, plane: Plane): number {
  return side(sphere.center, sphere.radius * plane.n.length(), plane);
}

/** -1 if the box is behind the plane, 0 if it is in front, and 1 if the plane cuts it. */
export function aabbPlane(box: AABB, plane: Plane): number {
  return obbPlane(asOBB(box), plane);
}

/** -1 if the box is behind the plane, 0 if it is in front, and 1 if the plane cuts it. */
export function obbPlane(box: OBB, plane: Plane): number {
  return side(box.center, reachAlong(box, plane.n), plane);
}

function fits({ x, y, z }: Vec3, half: Vec3): boolean {
  return Math.abs(x) <= half.x && Math.abs(y) <= half.y && Math.abs(z) <= half.z;
}

/** Returns whether two axis-aligned boxes overlap. */
export function aabbWithAABB(a: AABB, b: AABB): boolean {
  return fits(
    Vec3.subtract(gap, a.center, b.center),
    Vec3.add(first, a.halfExtents, b.halfExtents),
  );
}

/** Returns whether a turned box holds a point. */
export function obbPoint(box: OBB, point: IVec3Like): boolean {
  return fits(toBoxSpace(gap, box, point), box.halfExtents);
}

/** 1 if an axis-aligned box overlaps a turned one, else 0. */
export function aabbWithOBB(a: AABB, b: OBB): number {
  return obbWithOBB(asOBB(a), b);
}

// Builtin physics tests every moving pair of boxes, so their numbers stay in one array: V8 may
// allocate each one that passes through a call. It holds the three axes of each box, then one
// across two of them, then how far each box reaches along its own.
const axes = /* @__PURE__ */ new Float64Array(27);
const CROSSED = 18;
const REACH = 21;

function loadAxes(index: number, { orientation, halfExtents }: OBB): void {
  Mat3.toArray(axes, orientation, 9 * index);
  Vec3.toArray(axes, halfExtents, REACH + 3 * index);
}

/** Whether the two loaded boxes lie apart along the axis at `at`. */
function separates(at: number): boolean {
  const x = axes[at];
  const y = axes[at + 1];
  const z = axes[at + 2];
  let reach = 0;
  for (let i = 0; i < 6; i++) {
    reach += Math.abs(
      (axes[3 * i] * x + axes[3 * i + 1] * y + axes[3 * i + 2] * z) * axes[REACH + i],
    );
  }
  return Math.abs(gap.x * x + gap.y * y + gap.z * z) > reach;
}

/** 1 if two turned boxes overlap, else 0. */
export function obbWithOBB(a: OBB, b: OBB): number {
  if (obbPoint(a, b.center) || obbPoint(b, a.center)) return 1;
  Vec3.subtract(gap, a.center, b.center);
  loadAxes(0, a);
  loadAxes(1, b);
  for (let i = 0; i < CROSSED; i += 3) if (separates(i)) return 0;
  for (let i = 0; i < 9; i += 3) {
    for (let j = 9; j < CROSSED; j += 3) {
      axes[CROSSED] = axes[i + 1] * axes[j + 2] - axes[i + 2] * axes[j + 1];
      axes[CROSSED + 1] = axes[i + 2] * axes[j] - axes[i] * axes[j + 2];
      axes[CROSSED + 2] = axes[i] * axes[j + 1] - axes[i + 1] * axes[j];
      if (separates(CROSSED)) return 0;
    }
  }
  return 1;
}

/** Returns whether two capsules overlap. */
export function capsuleWithCapsule(a: Capsule, b: Capsule): boolean {
  // Find where a's segment is nearest to b's line, then project onto b and back.
  Vec3.subtract(second, b.ellipseCenter1, b.ellipseCenter0);
  Vec3.projectOnPlane(first, Vec3.subtract(first, a.ellipseCenter1, a.ellipseCenter0), second);
  const ratio =
    Vec3.subtract(gap, b.ellipseCenter0, a.ellipseCenter0).dot(first) / (first.lengthSqr() || 1);
  Vec3.lerp(first, a.ellipseCenter0, a.ellipseCenter1, clamp01(ratio));
  pt_point_line(second, first, b.ellipseCenter0, b.ellipseCenter1);
  pt_point_line(first, second, a.ellipseCenter0, a.ellipseCenter1);
  return within(first, second, a.radius + b.radius);
}

/** Returns whether a turned box overlaps a capsule. */
export function obbCapsule(
  box: OBB,
  { ellipseCenter0: start, ellipseCenter1: end, radius }: Capsule,
): boolean {
  // The distance to a convex shape has one dip along a segment, so halving the range finds it.
  Vec3.subtract(gap, end, start);
  for (let ratio = 0.5, step = 0.25; step > 1e-12; step /= 2) {
    pt_point_obb(second, Vec3.scaleAndAdd(first, start, gap, ratio), box);
    if (within(first, second, radius)) return true;
    ratio += second.subtract(first).dot(gap) > 0 ? step : -step;
  }
  return false;
}
