import type { AABB } from '../geometry/aabb';
import type { Ray } from '../geometry/ray';
import { Vec3 } from '../math';
import { readVector, WORLD } from './transform/storage';
import { toWorld } from './transform/world';
import { refreshWorld } from './transform/world-matrix';
import type { UITransform } from './ui-transform';

// The geometry of a UITransform's rectangle in the world. Only the node's x and y axes are used,
// since 2D scripts often scale z to 0.

const right = /* @__PURE__ */ new Vec3();
const up = /* @__PURE__ */ new Vec3();
const offset = /* @__PURE__ */ new Vec3();
const crossed = /* @__PURE__ */ new Vec3();

/** Keeps rounding from deciding whether a pixel on the very edge is inside. */
const EDGE = 1e-9;

function readAxes({ node }: UITransform): void {
  refreshWorld(node);
  readVector(node, WORLD, right);
  readVector(node, WORLD + 3, up);
}

export function rectangleBounds(ui: UITransform, out: AABB): AABB {
  const { width, height } = ui;
  readAxes(ui);
  offset.x = (0.5 - ui.anchorX) * width;
  offset.y = (0.5 - ui.anchorY) * height;
  offset.z = 0;
  toWorld(ui.node, offset, out.center);
  out.halfExtents.x = (Math.abs(right.x * width) + Math.abs(up.x * height)) / 2;
  out.halfExtents.y = (Math.abs(right.y * width) + Math.abs(up.y * height)) / 2;
  out.halfExtents.z = (Math.abs(right.z * width) + Math.abs(up.z * height)) / 2;
  return out;
}

/** As `HitShape.intersectRay`. Both faces count, and so do the edges; an empty rectangle does not. */
export function intersectRectangle(
  ui: UITransform,
  ray: Ray,
  maxDistance: number,
  normal: Vec3,
): number {
  if (ui.width === 0 || ui.height === 0) return -1;
  readAxes(ui);
  Vec3.cross(normal, right, up);
  Vec3.subtract(offset, ray.o, readVector(ui.node, WORLD + 9, offset));
  const slope = Vec3.dot(ray.d, normal);
  const distance = -Vec3.dot(offset, normal) / slope;
  if (slope === 0 || !(distance >= 0 && distance <= maxDistance)) return -1;

  Vec3.scaleAndAdd(offset, offset, ray.d, distance);
  const area = normal.lengthSqr();
  const u = Vec3.dot(Vec3.cross(crossed, offset, up), normal) / area / ui.width + ui.anchorX;
  const v = Vec3.dot(Vec3.cross(crossed, right, offset), normal) / area / ui.height + ui.anchorY;
  if (!(u >= -EDGE && u <= 1 + EDGE && v >= -EDGE && v <= 1 + EDGE)) return -1;
  normal.multiplyScalar((slope < 0 ? 1 : -1) / Math.sqrt(area));
  return distance;
}
