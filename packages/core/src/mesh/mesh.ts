import { refuse } from '../base/strictness';
import { ccclass } from '../classes/class-decorators';
import { Asset } from '../object/asset';
import { Vec3 } from '../math';
import { boundsOf } from './bounds';
import { ATTRIBUTE_NAMES, checkMeshData, SHADER_NAMES } from './mesh-data';
import type { MeshData } from './mesh-data';

/** Counts the meshes that were destroyed or filled again, so that meshes need no lists of their users. */
export const meshEdits = { count: 0 };

export interface IGeometricInfo {
  positions: Float32Array;
  indices: Uint16Array | Uint32Array;
  boundingBox: { min: Readonly<Vec3>; max: Readonly<Vec3> };
}

/**
 * Triangles that a MeshRenderer draws and a MeshCollider collides with. A mesh is plain data, works
 * headless, and does not change once it is filled. Make one with `utils.createMesh` or `fromData`.
 */
@ccclass('cc.Mesh')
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

  /** Each part's triangles and bounds, under Cocos's names. Do not change the arrays. */
  get renderingSubMeshes(): { geometricInfo: IGeometricInfo }[] {
    const boundingBox = { min: this.minPosition, max: this.maxPosition };
    return this._subMeshes.map(({ positions, indices }) => ({
      geometricInfo: { positions, indices, boundingBox },
    }));
  }

  /** A copy of an attribute, such as `'a_position'` or `'a_texCoord'`, or null if the part lacks it. */
  readAttribute(subMeshIndex: number, attributeName: string): Float32Array | null {
    const name = ATTRIBUTE_NAMES.find((each) => SHADER_NAMES[each] === attributeName);
    const values = name && this._subMeshes[subMeshIndex]?.[name];
    return values ? new Float32Array(values) : null;
  }

  /** A copy of a part's indices, or null if there is no such part. */
  readIndices(subMeshIndex: number): Uint16Array | Uint32Array | null {
    return this._subMeshes[subMeshIndex]?.indices.slice() ?? null;
  }

  /** @internal */
  _fill(subMeshes: readonly MeshData[]): this {
    if (this._subMeshes.length) {
      refuse(new Error(`Mesh '${this.name}' is already filled. Make a new mesh.`));
      meshEdits.count++;
    }
    subMeshes.forEach(checkMeshData);
    const [minPosition, maxPosition] = boundsOf(subMeshes.map((data) => data.positions));
    this._subMeshes = subMeshes.map((data) => ({ ...data }));
    this._struct = { minPosition, maxPosition };
    return this;
  }

  /** @internal */
  override _onPreDestroy(): void {
    meshEdits.count++;
  }
}
