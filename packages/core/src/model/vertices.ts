import { Vec3 } from '../math';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, indexTypeFor } from '../mesh/mesh-data';
import type { MeshData } from '../mesh/mesh-data';

/** For each vertex, the average normal of the triangles that share it, weighted by their areas. */
export function computeNormals({ positions, indices }: MeshData): Float32Array {
  const sums = new Float64Array(positions.length);
  const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()];
  for (let i = 0; i < indices.length; i += 3) {
    Vec3.fromArray(a, positions, 3 * indices[i]);
    Vec3.fromArray(b, positions, 3 * indices[i + 1]).subtract(a);
    b.cross(Vec3.fromArray(c, positions, 3 * indices[i + 2]).subtract(a));
    for (let corner = i; corner < i + 3; corner++) {
      const at = 3 * indices[corner];
      Vec3.toArray(sums, Vec3.fromArray(a, sums, at).add(b), at);
    }
  }
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < sums.length; at += 3) {
    const length = Vec3.fromArray(a, sums, at).length();
    Vec3.toArray(normals, length > 0 ? a.multiplyScalar(1 / length) : Vec3.UNIT_Y, at);
  }
  return normals;
}

/** Gives each triangle its own normal. Triangles keep sharing a vertex only if they lie in one plane. */
export function withFlatNormals(geometry: MeshData): MeshData {
  // Tangents without normals mean nothing.
  const corners = withVertices({ ...geometry, tangents: undefined }, geometry.indices);
  const normals = computeNormals({
    ...corners,
    indices: Uint32Array.from(geometry.indices.keys()),
  });
  const kept: number[] = [];
  const latest: number[] = [];
  const indices = Array.from(geometry.indices, (vertex, corner) => {
    const other = kept[latest[vertex]];
    const isSame = [0, 1, 2].every((i) => normals[3 * other + i] === normals[3 * corner + i]);
    return isSame ? latest[vertex] : (latest[vertex] = kept.push(corner) - 1);
  });
  return {
    ...withVertices({ ...corners, normals }, kept),
    indices: new (indexTypeFor(kept.length))(indices),
  };
}

type Attributes = Omit<MeshData, 'indices'>;

/** The attributes of the listed vertices. */
function withVertices(source: Attributes, vertices: ArrayLike<number>): Attributes {
  const picked = {} as Attributes;
  for (const name of ATTRIBUTE_NAMES) {
    const values = source[name];
    if (!values) continue;
    const size = ATTRIBUTE_SIZES[name];
    const copy = new (name === 'joints' ? Uint16Array : Float32Array)(vertices.length * size);
    for (let i = 0; i < copy.length; i++) {
      copy[i] = values[vertices[Math.floor(i / size)] * size + (i % size)];
    }
    Object.assign(picked, { [name]: copy });
  }
  return picked;
}

export type Influence = [joint: number, weight: number];

/** Keeps each vertex's four strongest joints. A vertex without any follows the first joint. */
export function packInfluences(
  vertexCount: number,
  influencesOf: (vertex: number) => Influence[],
): { joints: Uint16Array; weights: Float32Array } {
  const joints = new Uint16Array(4 * vertexCount);
  const weights = new Float32Array(4 * vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const kept = influencesOf(vertex)
      .filter(([, weight]) => weight > 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4);
    const sum = kept.reduce((all, [, weight]) => all + weight, 0);
    weights[4 * vertex] = 1;
    kept.forEach(([joint, weight], i) => {
      joints[4 * vertex + i] = joint;
      weights[4 * vertex + i] = weight / sum;
    });
  }
  return { joints, weights };
}
