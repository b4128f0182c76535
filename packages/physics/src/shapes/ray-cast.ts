import { Vec3 } from '@copra/core';
import { Ray, raycastMesh } from '@copra/core/internal';
import { EColliderType } from '../enums';
import type { Pose } from './pose';
import type { Solid } from './solid';

// Each test offers the places where the ray passes a surface from outside, in the solid's own
// space. A convex solid has one at most, and none for a ray that starts inside it.

const local = /* @__PURE__ */ new Ray();
const point = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
/** How far a hit may lie outside a face, so that rounding opens no crack along an edge. */
const SEAM = 1e-9;

/** Moves `point` to distance `t` along the ray, unless that lies behind it or nowhere. */
function reach(t: number): boolean {
  if (!(t >= 0 && t < Infinity)) return false;
  Vec3.scaleAndAdd(point, local.o, local.d, t);
  return true;
}

/** Where a t² + 2 b t + c falls through zero, in a form that also holds for a = 0. */
function entryOf(a: number, b: number, c: number): number {
  const discriminant = b * b - a * c;
  if (discriminant < -1e-14 * b * b) return -1;
  const root = Math.sqrt(Math.max(discriminant, 0));
  return b > 0 ? -(b + root) / a : c / (root - b);
}

function hitFace(half: Vec3, x: number, y: number, z: number): number {
  const along = local.d.dot(normal.set(x, y, z));
  if (along === 0) return -1;
  const depth = half.dot(normal);
  if (along > 0) normal.negative();
  const t = (local.o.dot(normal) - depth) / Math.abs(along);
  const isOnFace =
    reach(t) &&
    Math.abs(point.x) <= half.x + SEAM &&
    Math.abs(point.y) <= half.y + SEAM &&
    Math.abs(point.z) <= half.z + SEAM;
  return isOnFace ? t : -1;
}

function hitBox(half: Vec3): number {
  let t = hitFace(half, 1, 0, 0);
  if (t < 0) t = hitFace(half, 0, 1, 0);
  return t < 0 ? hitFace(half, 0, 0, 1) : t;
}

function hitCap(half: Vec3): number {
  const t = hitFace(half, 0, 1, 0);
  return t >= 0 && Math.hypot(point.x, point.z) <= half.x + SEAM ? t : -1;
}

function hitBall(radius: number, height: number): number {
  const from = normal.set(local.o.x, local.o.y - height, local.o.z);
  const t = entryOf(1, from.dot(local.d), from.lengthSqr() - radius * radius);
  if (!reach(t)) return -1;
  normal.set(point.x, point.y - height, point.z);
  return t;
}

/** The side of a cylinder or cone, whose radius at height y is `radius - taper * y`. */
function hitSide(radius: number, taper: number, halfHeight: number): number {
  const { o, d } = local;
  const start = radius - taper * o.y;
  const growth = -taper * d.y;
  const t = entryOf(
    d.x * d.x + d.z * d.z - growth * growth,
    o.x * d.x + o.z * d.z - start * growth,
    o.x * o.x + o.z * o.z - start * start,
  );
  if (!reach(t) || Math.abs(point.y) > halfHeight + SEAM) return -1;
  const distance = Math.hypot(point.x, point.z);
  if (distance < SEAM) normal.set(0, 1, 0);
  else normal.set(point.x, taper * distance, point.z);
  return normal.dot(d) <= 0 ? t : -1;
}

function hitCapsule(radius: number, halfShaft: number): number {
  let t = hitSide(radius, 0, halfShaft);
  if (t >= 0) return t;
  t = hitBall(radius, halfShaft);
  if (t >= 0 && normal.y >= 0) return t;
  t = hitBall(radius, -halfShaft);
  return normal.y <= 0 ? t : -1;
}

function hit(solid: Solid, maxDistance: number): number {
  const { half, mesh, meshScale } = solid;
  if (mesh) {
    local.o.divide(meshScale);
    local.d.divide(meshScale);
    const t = raycastMesh(mesh, local, maxDistance, normal, true);
    normal.divide(meshScale);
    return t;
  }
  switch (solid.kind) {
    case EColliderType.SPHERE:
      return hitBall(half.x, 0);
    case EColliderType.CAPSULE:
      return hitCapsule(half.x, solid.halfShaft);
    case EColliderType.CYLINDER: {
      const t = hitCap(half);
      return t >= 0 ? t : hitSide(half.x, 0, half.y);
    }
    case EColliderType.CONE: {
      const t = local.d.y > 0 ? hitCap(half) : -1;
      return t >= 0 ? t : hitSide(half.x / 2, half.x / (2 * half.y), half.y);
    }
    case EColliderType.PLANE:
      normal.set(0, 1, 0);
      return local.d.y < 0 ? -local.o.y / local.d.y : -1;
    default:
      return hitBox(half);
  }
}

/**
 * Meets a world ray, whose direction has length 1, with a solid that stands at `pose`.
 *
 * @returns The distance, with the world normal in `outNormal`; or -1 for a miss.
 */
export function raycastSolid(
  solid: Solid,
  pose: Pose,
  ray: Ray,
  maxDistance: number,
  outNormal: Vec3,
): number {
  pose.pointToLocal(local.o, ray.o);
  pose.directionToLocal(local.d, ray.d);
  const t = hit(solid, maxDistance);
  if (!(t >= 0 && t <= maxDistance)) return -1;
  Vec3.transformQuat(outNormal, normal.normalize(), pose.rotation);
  return Math.abs(t);
}
