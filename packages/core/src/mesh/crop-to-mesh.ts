import type { AABB } from '../geometry/aabb';
import { Vec3 } from '../math';
import type { Mesh } from './mesh';
import type { MeshData } from './mesh-data';
import { treeOf } from './triangle-tree';

// Each holds a lowest and a highest corner.
const limits = /* @__PURE__ */ new Float64Array(6);
const part = /* @__PURE__ */ new Float64Array(6);
const found = /* @__PURE__ */ new Float64Array(6);
const corner = /* @__PURE__ */ new Vec3();

function addTriangle({ positions, indices }: MeshData, first: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[indices[first] * 3 + axis];
    const b = positions[indices[first + 1] * 3 + axis];
    const c = positions[indices[first + 2] * 3 + axis];
    part[axis] = Math.max(Math.min(a, b, c), limits[axis]);
    part[axis + 3] = Math.min(Math.max(a, b, c), limits[axis + 3]);
    if (part[axis] > part[axis + 3]) return;
  }
  for (let axis = 0; axis < 3; axis++) {
    found[axis] = Math.min(found[axis], part[axis]);
    found[axis + 3] = Math.max(found[axis + 3], part[axis + 3]);
  }
}

function addTriangles(data: MeshData): void {
  const { boxes, links, triangles } = treeOf(data);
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
    for (let i = links[node * 3 + 1]; i < links[node * 3 + 2]; i++) addTriangle(data, triangles[i]);
    node++;
  }
}

/**
 * Shrinks a box, in the mesh's own space, to what it shares with the boxes around the triangles.
 *
 * @returns Whether it shares anything. If not, it stays as it is.
 */
export function cropToMesh({ center, halfExtents }: AABB, { subMeshes }: Mesh): boolean {
  Vec3.toArray(limits, Vec3.subtract(corner, center, halfExtents));
  Vec3.toArray(limits, Vec3.add(corner, center, halfExtents), 3);
  found.fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (let i = 0; i < subMeshes.length; i++) addTriangles(subMeshes[i]);
  if (found[0] === Infinity) return false;
  Vec3.lerp(center, Vec3.fromArray(center, found), Vec3.fromArray(corner, found, 3), 0.5);
  Vec3.subtract(halfExtents, corner, center);
  return true;
}
