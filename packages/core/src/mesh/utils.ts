import { refuse } from '../base/strictness';
import { triangleList } from './geometry-data';
import type { IGeometry } from './geometry-data';
import { Mesh } from './mesh';
import { ATTRIBUTE_SIZES, checkIndices, checkMeshData, indexTypeFor } from './mesh-data';
import type { MeshData } from './mesh-data';
import type { ICreateMeshOptions } from './primitives';

const OPTIONAL = ['normals', 'uvs', 'tangents', 'colors'] as const;

/**
 * Makes a mesh from a copy of the geometry.
 *
 * @param out An empty mesh to fill instead of a new one.
 * @throws If a number is not finite, an array has the wrong length, an index has no vertex, or the
 * geometry is of points or lines.
 */
export function createMesh(
  geometry: IGeometry,
  out?: Mesh | null,
  _options?: ICreateMeshOptions,
): Mesh {
  if (!geometry?.positions) {
    throw new TypeError('createMesh needs a geometry with positions, such as primitives.box().');
  }
  let data: MeshData;
  try {
    data = toMeshData(geometry);
  } catch (error) {
    refuse(error as Error);
    data = toMeshData(repaired(geometry));
  }
  return (out ?? new Mesh())._fill([data]);
}

function toMeshData(geometry: IGeometry): MeshData {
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
function repaired(geometry: IGeometry): IGeometry {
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

/** Copies one part of a mesh into plain arrays. */
export function readMesh(mesh: Mesh, subMeshIndex = 0): IGeometry {
  const data = mesh.subMeshes[subMeshIndex];
  if (!data) {
    throw new RangeError(
      `readMesh: there is no sub-mesh ${subMeshIndex}, as the mesh has ${mesh.subMeshCount}.`,
    );
  }
  const geometry: IGeometry = { positions: [] };
  for (const name of ['positions', ...OPTIONAL, 'indices'] as const) {
    if (data[name]) geometry[name] = Array.from(data[name]);
  }
  return geometry;
}

/** Makes meshes from geometry. */
export class MeshUtils {
  /** The same as `utils.createMesh`. */
  static createMesh(geometry: IGeometry, out?: Mesh | null, options?: ICreateMeshOptions): Mesh {
    return createMesh(geometry, out, options);
  }
}
