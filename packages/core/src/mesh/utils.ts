import type { ICreateDynamicMeshOptions, IDynamicGeometry, IGeometry } from './geometry-data';
import { Mesh } from './mesh';
import type { ICreateMeshOptions } from './primitives';
import { OPTIONAL, readGeometry } from './read-geometry';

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
  return (out ?? new Mesh())._fill([readGeometry(geometry)]);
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

  /** Makes a mesh with the geometry as one of its parts. `updateSubMesh` changes any part later. */
  static createDynamicMesh(
    subMeshIndex: number,
    geometry: IDynamicGeometry,
    out?: Mesh | null,
    _options?: ICreateDynamicMeshOptions,
  ): Mesh {
    const mesh = out ?? new Mesh();
    mesh.updateSubMesh(subMeshIndex, geometry);
    return mesh;
  }
}
