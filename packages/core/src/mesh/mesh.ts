import { Asset } from '../object/asset';
import { Vec3 } from '../math';
import { boundsOf } from './bounds';
import { checkMeshData } from './mesh-data';
import type { MeshData } from './mesh-data';

/**
 * Triangles that a MeshRenderer draws and a MeshCollider collides with. A mesh is plain data, works
 * headless, and does not change once it is filled. Make one with `utils.createMesh` or `fromData`.
 */
export class Mesh extends Asset {
  /**
   * Makes a mesh that keeps the given arrays, so do not change them afterwards.
   *
   * @throws If a number is not finite, an array has the wrong length, or an index has no vertex.
   */
  static fromData(subMeshes: readonly MeshData[]): Mesh {
    return new Mesh()._fill(subMeshes);
  }

  private _subMeshes: readonly MeshData[] = [];
  private _struct = { minPosition: new Vec3(), maxPosition: new Vec3() };

  /** The parts of the mesh, one for each material. */
  get subMeshes(): readonly MeshData[] {
    return this._subMeshes;
  }

  /** The number of parts. */
  get subMeshCount(): number {
    return this._subMeshes.length;
  }

  /** The bounds in the mesh's own space. Both corners of an empty mesh are zero. */
  get struct(): { readonly minPosition: Vec3; readonly maxPosition: Vec3 } {
    return this._struct;
  }

  /** The lowest corner of the bounds. */
  get minPosition(): Readonly<Vec3> {
    return this._struct.minPosition;
  }

  /** The highest corner of the bounds. */
  get maxPosition(): Readonly<Vec3> {
    return this._struct.maxPosition;
  }

  /** A copy of `'a_position'`, `'a_normal'`, `'a_texCoord'` or `'a_color'`, or null if the part lacks it. */
  readAttribute(subMeshIndex: number, attributeName: string): Float32Array | null {
    const { positions, normals, uvs, colors }: Partial<MeshData> =
      this._subMeshes[subMeshIndex] ?? {};
    const byName = new Map([
      ['a_position', positions],
      ['a_normal', normals],
      ['a_texCoord', uvs],
      ['a_color', colors],
    ]);
    return byName.get(attributeName)?.slice() ?? null;
  }

  /** A copy of a part's indices, or null if there is no such part. */
  readIndices(subMeshIndex: number): Uint16Array | Uint32Array | null {
    return this._subMeshes[subMeshIndex]?.indices.slice() ?? null;
  }

  /** @internal */
  _fill(subMeshes: readonly MeshData[]): this {
    if (this._subMeshes.length) {
      throw new Error(`Mesh '${this.name}' is already filled and cannot change. Make a new mesh.`);
    }
    subMeshes.forEach(checkMeshData);
    const [minPosition, maxPosition] = boundsOf(subMeshes.map((data) => data.positions));
    this._subMeshes = subMeshes.map((data) => ({ ...data }));
    this._struct = { minPosition, maxPosition };
    return this;
  }
}
