import type { AABB } from '../geometry/aabb';
import { Vec3 } from '../math';
import type { MeshData } from './mesh-data';
import { treeOf } from './triangle-tree';

/** The box's lowest and highest corner. */
const limits = /* @__PURE__ */ new Float64Array(6);
const corner = /* @__PURE__ */ new Vec3();

function isNear({ positions, indices }: MeshData, first: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[indices[first] * 3 + axis];
    const b = positions[indices[first + 1] * 3 + axis];
    const c = positions[indices[first + 2] * 3 + axis];
    if (Math.max(a, b, c) < limits[axis] || Math.min(a, b, c) > limits[axis + 3]) return false;
  }
  return true;
}

/**
 * Visits the triangles whose bounds meet a box in the mesh's own space.
 *
 * @param visit Receives the place in the indices at which the triangle starts.
 */
export function visitTrianglesIn(
  { center, halfExtents }: AABB,
  data: MeshData,
  visit: (data: MeshData, first: number) => void,
): void {
  const { boxes, links, triangles } = treeOf(data);
  Vec3.toArray(limits, Vec3.subtract(corner, center, halfExtents));
  Vec3.toArray(limits, Vec3.add(corner, center, halfExtents), 3);
  for (let node = 0; node * 3 < links.length;) {
    let isApart = false;
    for (let axis = 0; axis < 3; axis++) {
      isApart ||=
        boxes[node * 6 + axis] > limits[axis + 3] || boxes[node * 6 + axis + 3] < limits[axis];
    }
    if (isApart) {
      node = links[node * 3];
      continue;
    }
    for (let i = links[node * 3 + 1]; i < links[node * 3 + 2]; i++) {
      if (isNear(data, triangles[i])) visit(data, triangles[i]);
    }
    node++;
  }
}
