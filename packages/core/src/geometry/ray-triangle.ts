import { Vec3 } from '../math';
import type { Ray } from './ray';
import type { Triangle } from './triangle';

/** Triangles are this much larger, so that rounding lets no ray slip between two neighbours. */
const EDGE_MARGIN = 1e-9;

const ab = /* @__PURE__ */ new Vec3();
const ac = /* @__PURE__ */ new Vec3();
const offset = /* @__PURE__ */ new Vec3();
const across = /* @__PURE__ */ new Vec3();

/** The ray parameter at which it meets the triangle, or -1, by the Möller-Trumbore method. */
export function hitTriangle(ray: Ray, { a, b, c }: Triangle, doubleSided: boolean): number {
  Vec3.subtract(ab, b, a);
  Vec3.subtract(ac, c, a);
  const facing = Vec3.cross(across, ray.d, ac).dot(ab);
  if (doubleSided ? facing === 0 : facing <= 0) return -1;
  const u = Vec3.subtract(offset, ray.o, a).dot(across) / facing;
  if (u < -EDGE_MARGIN) return -1;
  const v = Vec3.cross(across, offset, ab).dot(ray.d) / facing;
  if (v < -EDGE_MARGIN || u + v > 1 + EDGE_MARGIN) return -1;
  const t = across.dot(ac) / facing;
  return t >= 0 ? t : -1;
}
