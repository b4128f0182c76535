import { Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';

/** The test takes time with the square of this. */
const MOST_CORNERS = 3 * 256;

const answers = /* @__PURE__ */ new WeakMap<Mesh['subMeshes'], boolean>();

function judge({ subMeshes, minPosition, maxPosition }: Mesh): boolean {
  if (subMeshes.reduce((sum, part) => sum + part.indices.length, 0) > MOST_CORNERS) return false;
  const tolerance = 1e-4 * Vec3.distance(minPosition, maxPosition);
  const corners = subMeshes.flatMap(({ positions, indices }) =>
    Array.from(indices, (index) => Vec3.fromArray(new Vec3(), positions, 3 * index)),
  );
  const names = corners.map(({ x, y, z }) =>
    [x, y, z].map((n) => Math.round(n / tolerance)).join(),
  );
  const edges = new Set<string>();
  const normal = new Vec3();
  for (let i = 0; i + 2 < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    Vec3.cross(normal, b.clone().subtract(a), c.clone().subtract(a)).normalize();
    if (corners.some((corner) => corner.dot(normal) > a.dot(normal) + tolerance)) return false;
    for (let j = 0; j < 3; j++) edges.add(`${names[i + j]} ${names[i + ((j + 1) % 3)]}`);
  }
  return [...edges].every((edge) => edges.has(edge.split(' ').reverse().join(' ')));
}

/** Whether a small mesh is closed and convex, so that it is the same as its hull from outside. */
export function isOwnHull(mesh: Mesh): boolean {
  let answer = answers.get(mesh.subMeshes);
  if (answer === undefined) answers.set(mesh.subMeshes, (answer = judge(mesh)));
  return answer;
}
