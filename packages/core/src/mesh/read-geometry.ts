import { refuse } from '../base/strictness';
import { triangleList } from './geometry-data';
import type { IGeometry } from './geometry-data';
import { ATTRIBUTE_SIZES, checkIndices, checkMeshData, indexTypeFor } from './mesh-data';
import type { MeshData } from './mesh-data';

export const OPTIONAL = ['normals', 'uvs', 'tangents', 'colors'] as const;

type Vertices = Partial<Record<(typeof OPTIONAL)[number], ArrayLike<number>>> & {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
  primitiveMode?: number;
};

/** Copies a script's arrays. A tolerant game repairs what is wrong with them. */
export function readGeometry(geometry: Vertices): MeshData {
  try {
    return toMeshData(geometry);
  } catch (error) {
    refuse(error as Error);
    return toMeshData(repaired(geometry));
  }
}

function toMeshData(geometry: Vertices): MeshData {
  const vertexCount = Math.ceil(geometry.positions.length / 3);
  // Checked here too, because a typed array would wrap a bad index into a plausible one.
  checkIndices(geometry.indices ?? [], vertexCount);
  const data: MeshData = {
    positions: new Float32Array(geometry.positions),
    indices: new (indexTypeFor(vertexCount))(triangleList(geometry)),
  };
  for (const name of OPTIONAL)
    if (geometry[name]?.length) data[name] = new Float32Array(geometry[name]);
  checkMeshData(data);
  return data;
}

/** Puts 0 for each number that is missing or not finite, and drops the triangles that lack a vertex. */
function repaired(geometry: Vertices): IGeometry {
  const vertexCount = Math.floor(geometry.positions.length / 3);
  const result: IGeometry = { positions: [], indices: [] };
  for (const name of ['positions', ...OPTIONAL] as const) {
    const values = geometry[name];
    if (!values?.length) continue;
    const numberAt = (i: number): number =>
      Number.isFinite(Math.fround(values[i])) ? values[i] : 0;
    result[name] = Array.from({ length: vertexCount * ATTRIBUTE_SIZES[name] }, (_, i) =>
      numberAt(i),
    );
  }
  const indices = triangleList(geometry);
  for (let i = 0; i + 3 <= indices.length; i += 3) {
    const corners = indices.slice(i, i + 3);
    const isWhole = corners.every(
      (index) => Number.isInteger(index) && index >= 0 && index < vertexCount,
    );
    if (isWhole) result.indices!.push(...corners);
  }
  return result;
}
