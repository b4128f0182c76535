import { Mat3, Vec3 } from '../math';
import type { Mat4 } from '../math';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, indexTypeFor } from './mesh-data';
import type { MeshData } from './mesh-data';

/** Whether two meshes have as many parts, with the same attributes in each. */
export function canJoin(first: readonly MeshData[], second: readonly MeshData[]): boolean {
  return (
    first.length === second.length &&
    first.every((part, i) => ATTRIBUTE_NAMES.every((name) => !part[name] === !second[i][name]))
  );
}

export function transformed(part: MeshData, matrix: Readonly<Mat4>): MeshData {
  const vector = new Vec3();
  const linear = Mat3.fromMat4(new Mat3(), matrix);
  const forNormals = Mat3.transpose(new Mat3(), Mat3.invert(new Mat3(), linear));
  const changes = {
    positions: () => vector.transformMat4(matrix),
    normals: () => Vec3.transformMat3(vector, vector, forNormals).normalize(),
    tangents: () => Vec3.transformMat3(vector, vector, linear).normalize(),
  };
  const result = { ...part };
  for (const name of ['positions', 'normals', 'tangents'] as const) {
    const values = part[name]?.slice();
    if (!values) continue;
    for (let i = 0; i < values.length; i += ATTRIBUTE_SIZES[name]) {
      Vec3.fromArray(vector, values, i);
      Vec3.toArray(values, changes[name](), i);
    }
    result[name] = values;
  }
  return result;
}

export function joined(first: MeshData, second: MeshData): MeshData {
  const result: Record<string, ArrayLike<number>> = {};
  for (const name of ATTRIBUTE_NAMES) {
    const [a, b] = [first[name], second[name]];
    if (!a || !b) continue;
    const values = new (name === 'joints' ? Uint16Array : Float32Array)(a.length + b.length);
    values.set(a);
    values.set(b, a.length);
    result[name] = values;
  }
  const start = first.indices.length;
  const indices = new (indexTypeFor(result.positions.length / 3))(start + second.indices.length);
  indices.set(first.indices);
  second.indices.forEach((index, i) => (indices[start + i] = index + first.positions.length / 3));
  return { ...result, indices } as MeshData;
}
