import { triangleList } from './geometry-data';
import type { IGeometry } from './geometry-data';
import { Mesh } from './mesh';
import { checkIndices, indexTypeFor } from './mesh-data';
import type { ICreateMeshOptions } from './primitives';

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
  const { positions, normals, uvs, tangents, colors } = geometry;
  const vertexCount = Math.ceil(positions.length / 3);
  // Checked here too, because a typed array would wrap a bad index into a plausible one.
  checkIndices(geometry.indices ?? [], vertexCount);
  const optional = (values?: number[]) => (values?.length ? new Float32Array(values) : undefined);
  const data = {
    positions: new Float32Array(positions),
    normals: optional(normals),
    uvs: optional(uvs),
    tangents: optional(tangents),
    colors: optional(colors),
    indices: new (indexTypeFor(vertexCount))(triangleList(geometry)),
  };
  return (out ?? new Mesh())._fill([data]);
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
  for (const name of ['positions', 'normals', 'uvs', 'tangents', 'colors', 'indices'] as const) {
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
