import { refuse } from '../base/strictness';
import { ccclass } from '../classes/class-decorators';
import { Asset } from '../object/asset';
import { Vec3 } from '../math';
import type { Mat4 } from '../math';
import { boundsOf } from './bounds';
import type { IDynamicGeometry } from './geometry-data';
import { canJoin, joined, transformed } from './merge';
import { deinterleave, interleave, layoutOf } from './mesh-buffer';
import type { IMeshStruct } from './mesh-buffer';
import { ATTRIBUTE_NAMES, checkMeshData, SHADER_NAMES } from './mesh-data';
import type { MeshData } from './mesh-data';
import type { MeshShapes } from './morph';
import { readGeometry } from './read-geometry';

const MAX_SUB_MESHES = 1024;

/** Counts the meshes that were destroyed or changed, so that meshes need no lists of their users. */
export const meshEdits = { count: 0 };

export interface IGeometricInfo {
  positions: Float32Array;
  indices: Uint16Array | Uint32Array;
  boundingBox: { min: Readonly<Vec3>; max: Readonly<Vec3> };
}

/**
 * Triangles that a MeshRenderer draws and a MeshCollider collides with. A mesh is plain data, and
 * works headless. Make one with `utils.createMesh` or `fromData`.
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

  /** @internal Its morph targets. */
  _shapes: MeshShapes | null = null;
  private _subMeshes: readonly MeshData[] = [];
  private _bounds = { minPosition: new Vec3(), maxPosition: new Vec3() };
  /** Both are made when a script first asks for them. */
  private _struct: Mesh['struct'] | null = null;
  private _data: Uint8Array | null = null;

  /** The parts of the mesh, one for each material. */
  get subMeshes(): readonly MeshData[] {
    return this._subMeshes;
  }

  /** The number of parts. */
  get subMeshCount(): number {
    return this._subMeshes.length;
  }

  /** The bounds in the mesh's own space, and where each part is in `data`. */
  get struct(): IMeshStruct & { minPosition: Vec3; maxPosition: Vec3 } {
    return (this._struct ??= {
      ...layoutOf(this._subMeshes),
      ...this._bounds,
      ...(this._shapes && { morph: this._shapes.describe() }),
    });
  }

  /** The interleaved vertices and the indices. To draw a change to them, call `reset`. */
  get data(): Uint8Array {
    return (this._data ??= interleave(this._subMeshes));
  }

  /** The lowest corner of the bounds. */
  get minPosition(): Readonly<Vec3> {
    return this._bounds.minPosition;
  }

  /** The highest corner of the bounds. */
  get maxPosition(): Readonly<Vec3> {
    return this._bounds.maxPosition;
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

  /** Replaces all parts. The mesh keeps `data`, so a script can change it and call this again. */
  reset({ struct, data }: { struct: IMeshStruct; data: Uint8Array }): void {
    try {
      this._replace(deinterleave(struct, data));
    } catch (error) {
      return refuse(error as Error);
    }
    this._struct = { ...struct, ...this._bounds };
    this._data = data;
  }

  /** The older form of `reset`. */
  assign(struct: IMeshStruct, data: Uint8Array): void {
    this.reset({ struct, data });
  }

  /** Replaces one part with a copy of the geometry. Parts that are missing before it are empty. */
  updateSubMesh(subMeshIndex: number, geometry: IDynamicGeometry): void {
    if (!(subMeshIndex >>> 0 === subMeshIndex && subMeshIndex < MAX_SUB_MESHES)) {
      const expected = `a whole number below ${MAX_SUB_MESHES}`;
      return refuse(new RangeError(`Mesh: the part must be ${expected}, but got ${subMeshIndex}.`));
    }
    const parts = [...this._subMeshes];
    while (parts.length < subMeshIndex) parts.push(readGeometry({ positions: [] }));
    const indices = [geometry.indices16, geometry.indices32].find((each) => each?.length);
    parts[subMeshIndex] = readGeometry({ ...geometry, indices });
    this._replace(parts);
  }

  /** Whether both meshes have as many parts, with the same attributes in each. */
  validateMergingMesh(mesh: Mesh): boolean {
    return !this.subMeshCount || canJoin(this._subMeshes, mesh._subMeshes);
  }

  /**
   * Adds the triangles of each part of another mesh to the same part of this mesh.
   *
   * @returns False, with nothing added, if `validateMergingMesh` is false.
   */
  merge(mesh: Mesh, worldMatrix?: Readonly<Mat4>, _validate?: boolean): boolean {
    if (!this.validateMergingMesh(mesh)) return false;
    this._replace(
      mesh._subMeshes.map((part, i) => {
        const added = worldMatrix ? transformed(part, worldMatrix) : part;
        return this.subMeshCount ? joined(this._subMeshes[i], added) : added;
      }),
    );
    return true;
  }

  /** @internal */
  _fill(subMeshes: readonly MeshData[]): this {
    if (this._subMeshes.length) {
      refuse(new Error(`Mesh '${this.name}' is already filled. Make a new mesh.`));
    }
    this._replace(subMeshes.map((data) => ({ ...data })));
    return this;
  }

  /** A part is never changed in place, since other packages cache what they derive from it. */
  private _replace(subMeshes: readonly MeshData[]): void {
    for (const part of subMeshes) if (!this._subMeshes.includes(part)) checkMeshData(part);
    const [minPosition, maxPosition] = boundsOf(subMeshes.map((data) => data.positions));
    meshEdits.count++;
    this._subMeshes = subMeshes;
    if (!this._shapes?.fits(subMeshes)) this._shapes = null;
    this._bounds = { minPosition, maxPosition };
    this._struct = this._data = null;
  }

  /** @internal */
  override _onPreDestroy(): void {
    meshEdits.count++;
  }
}
