import type { Ray } from '../geometry/ray';
import { hitTriangle } from '../geometry/ray-triangle';
import { Triangle } from '../geometry/triangle';
import { Vec3 } from '../math';
import type { Mesh } from './mesh';
import type { MeshData } from './mesh-data';
import { treeOf } from './triangle-tree';

/** Receives a hit and its triangle's first index. Returning true asks for nearer hits only. */
type HitListener = (t: number, firstIndex: number) => boolean;

/** Boxes are this much deeper along the ray, so that rounding cannot skip a flat one. */
const BOX_MARGIN = 1 + 1e-9;

const triangle = /* @__PURE__ */ new Triangle();
const origin = /* @__PURE__ */ new Float64Array(3);
const slowness = /* @__PURE__ */ new Float64Array(3);
const nearest = { t: -1, normal: /* @__PURE__ */ new Vec3() };

/**
 * Finds where a ray first meets a mesh. The first call for a mesh builds a search tree for it.
 *
 * @param ray In the mesh's own space. Its direction may have any length.
 * @param maxDistance The largest ray parameter that counts.
 * @param outNormal On a hit, receives the triangle's unit normal on the side that the ray came from.
 * @returns The ray parameter of the nearest hit, or -1.
 */
export function raycastMesh(
  mesh: Mesh,
  ray: Ray,
  maxDistance: number,
  outNormal: Vec3,
  doubleSided = false,
): number {
  const { subMeshes } = mesh;
  nearest.t = -1;
  for (let i = 0; i < subMeshes.length; i++) {
    castThrough(
      subMeshes[i],
      ray,
      nearest.t < 0 ? maxDistance : nearest.t,
      doubleSided,
      keepNearest,
    );
  }
  if (nearest.t >= 0) {
    outNormal.set(nearest.normal).normalize();
    if (outNormal.dot(ray.d) > 0) outNormal.negative();
  }
  return nearest.t;
}

function keepNearest(t: number): boolean {
  const { a, b, c } = triangle;
  nearest.t = t;
  Vec3.cross(nearest.normal, b.subtract(a), c.subtract(a));
  return true;
}

/** Reports, in no particular order, the triangles that a ray meets up to the parameter `limit`. */
export function castThrough(
  data: MeshData,
  ray: Ray,
  limit: number,
  doubleSided: boolean,
  onHit: HitListener,
): void {
  const { positions, indices } = data;
  const { boxes, links, triangles } = treeOf(data);
  Vec3.toArray(origin, ray.o);
  Vec3.toArray(slowness, Vec3.invert(triangle.a, ray.d));

  for (let node = 0; node * 3 < links.length;) {
    let enter = 0;
    let exit = limit * BOX_MARGIN;
    for (let axis = 0; axis < 3; axis++) {
      const entrySide = slowness[axis] < 0 ? 3 : 0;
      const near = (boxes[node * 6 + axis + entrySide] - origin[axis]) * slowness[axis];
      const far = (boxes[node * 6 + axis + 3 - entrySide] - origin[axis]) * slowness[axis];
      // A ray that runs within a side gives NaN, which these comparisons rightly ignore.
      if (near > enter) enter = near;
      if (far * BOX_MARGIN < exit) exit = far * BOX_MARGIN;
    }
    if (enter > exit || enter === Infinity) {
      node = links[node * 3];
      continue;
    }
    for (let i = links[node * 3 + 1], end = links[node * 3 + 2]; i < end; i++) {
      const first = triangles[i];
      Vec3.fromArray(triangle.a, positions, indices[first] * 3);
      Vec3.fromArray(triangle.b, positions, indices[first + 1] * 3);
      Vec3.fromArray(triangle.c, positions, indices[first + 2] * 3);
      const t = hitTriangle(ray, triangle, doubleSided);
      if (t >= 0 && t <= limit && onHit(t, first)) limit = t;
    }
    node++;
  }
}
