import type { Ray } from './ray';
import type { Triangle } from './triangle';

/** Triangles are this much larger, so that rounding lets no ray slip between two neighbours. */
const EDGE_MARGIN = 1e-9;

/**
 * The ray parameter at which it meets the triangle, or -1, by the Möller-Trumbore method. It is
 * written in plain numbers because vector calls that are not inlined would box their results.
 */
// prettier-ignore
export function hitTriangle({ o, d }: Ray, { a, b, c }: Triangle, doubleSided: boolean): number {
  const abx = b.x - a.x, aby = b.y - a.y, abz = b.z - a.z;
  const acx = c.x - a.x, acy = c.y - a.y, acz = c.z - a.z;
  const aox = o.x - a.x, aoy = o.y - a.y, aoz = o.z - a.z;
  // p = d × ac, and q = ao × ab
  const px = d.y * acz - d.z * acy, py = d.z * acx - d.x * acz, pz = d.x * acy - d.y * acx;
  const facing = px * abx + py * aby + pz * abz;
  if (doubleSided ? facing === 0 : facing <= 0) return -1;
  const u = (px * aox + py * aoy + pz * aoz) / facing;
  if (u < -EDGE_MARGIN) return -1;
  const qx = aoy * abz - aoz * aby, qy = aoz * abx - aox * abz, qz = aox * aby - aoy * abx;
  const v = (qx * d.x + qy * d.y + qz * d.z) / facing;
  if (v < -EDGE_MARGIN || u + v > 1 + EDGE_MARGIN) return -1;
  const t = (qx * acx + qy * acy + qz * acz) / facing;
  return t >= 0 ? t : -1;
}
