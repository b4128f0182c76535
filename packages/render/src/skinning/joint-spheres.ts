import type { Mesh } from '@copra/core';

const known = /* @__PURE__ */ new WeakMap<Mesh['subMeshes'], Float32Array>();

function forEachInfluence(
  { subMeshes }: Mesh,
  visit: (joint: number, positions: Float32Array, at: number) => void,
): void {
  for (const { positions, joints, weights } of subMeshes) {
    weights?.forEach((weight, i) => weight > 0 && visit(joints![i], positions, (i >> 2) * 3));
  }
}

/**
 * For each joint up to the last that the mesh uses, a sphere in the mesh's space around the vertices
 * that it moves: x, y, z and the radius, which is negative if it moves none. In any pose, the mesh
 * stays within the box around the moved spheres.
 */
export function jointSpheresOf(mesh: Mesh): Float32Array {
  const cached = known.get(mesh.subMeshes);
  if (cached) return cached;
  const boxes: number[][] = [];
  forEachInfluence(mesh, (joint, positions, at) => {
    const box = (boxes[joint] ??= [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], positions[at + axis]);
      box[axis + 3] = Math.max(box[axis + 3], positions[at + axis]);
    }
  });
  const spheres = new Float32Array(boxes.length * 4).fill(-1);
  boxes.forEach(([x0, y0, z0, x1, y1, z1], joint) => {
    const radius = Math.hypot(x1 - x0, y1 - y0, z1 - z0) / 2;
    spheres.set([(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2, radius], joint * 4);
  });
  known.set(mesh.subMeshes, spheres);
  return spheres;
}
