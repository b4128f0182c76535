import type { AABB } from '../../geometry/aabb';
import type { Ray } from '../../geometry/ray';
import type { Vec3 } from '../../math';
import { worldData, worldOffset } from '../transform/world-matrix';
import type { UITransform } from './ui-transform';

// The geometry of a UITransform's rectangle in the world. Only the node's x and y axes are used,
// since 2D scripts often scale z to 0. The vector products are written out, because picking runs
// these forevery node that moved or lies under the pointer.

/** Keeps rounding from deciding whether a pixel on the very edge is inside. */
const EDGE = 1e-9;

export function rectangleBounds(ui: UITransform, out: AABB): AABB {
  const { node, width, height } = ui;
  const { center, halfExtents } = out;
  const world = worldData(node);
  const at = worldOffset(node);
  const x = (0.5 - ui.anchorX) * width;
  const y = (0.5 - ui.anchorY) * height;
  center.x = world[at] * x + world[at + 3] * y + world[at + 9];
  center.y = world[at + 1] * x + world[at + 4] * y + world[at + 10];
  center.z = world[at + 2] * x + world[at + 5] * y + world[at + 11];
  halfExtents.x = (Math.abs(world[at] * width) + Math.abs(world[at + 3] * height)) / 2;
  halfExtents.y = (Math.abs(world[at + 1] * width) + Math.abs(world[at + 4] * height)) / 2;
  halfExtents.z = (Math.abs(world[at + 2] * width) + Math.abs(world[at + 5] * height)) / 2;
  return out;
}

/** As `HitShape.__intersectRay`. Both faces count, and so do the edges; an empty rectangle does not. */
// prettier-ignore
export function intersectRectangle(
  ui: UITransform,
  { o, d }: Ray,
  maxDistance: number,
  normal: Vec3,
): number {
  const { node, width, height } = ui;
  if (width === 0 || height === 0) return -1;
  const world = worldData(node);
  const at = worldOffset(node);
  // The axes right and up, their normal, and the way from the node to the ray's origin
  const rx = world[at], ry = world[at + 1], rz = world[at + 2];
  const ux = world[at + 3], uy = world[at + 4], uz = world[at + 5];
  const nx = ry * uz - rz * uy, ny = rz * ux - rx * uz, nz = rx * uy - ry * ux;
  const ox = o.x - world[at + 9], oy = o.y - world[at + 10], oz = o.z - world[at + 11];
  const slope = d.x * nx + d.y * ny + d.z * nz;
  const distance = -(ox * nx + oy * ny + oz * nz) / slope;
  if (slope === 0 || !(distance >= 0 && distance <= maxDistance)) return -1;

  const px = ox + d.x * distance, py = oy + d.y * distance, pz = oz + d.z * distance;
  const area = nx * nx + ny * ny + nz * nz;
  const x = ((py * uz - pz * uy) * nx + (pz * ux - px * uz) * ny + (px * uy - py * ux) * nz) / area;
  const y = ((ry * pz - rz * py) * nx + (rz * px - rx * pz) * ny + (rx * py - ry * px) * nz) / area;
  const u = x / width + ui.anchorX, v = y / height + ui.anchorY;
  if (!(u >= -EDGE && u <= 1 + EDGE && v >= -EDGE && v <= 1 + EDGE)) return -1;
  const scale = (slope < 0 ? 1 : -1) / Math.sqrt(area);
  normal.x = nx * scale;
  normal.y = ny * scale;
  normal.z = nz * scale;
  return distance;
}
