import { refuse } from '../base/strictness';
import { Vec3 } from '../math';
import type { IVec3Like } from '../math';
import { boundsOf } from './bounds';

/** Vertex data in plain arrays, which `utils.createMesh` turns into a Mesh. */
export interface IGeometry {
  /** x, y and z of each vertex. */
  positions: number[];
  /** x, y and z of each vertex's normal. */
  normals?: number[];
  /** u and v of each vertex, with (0, 0) at the top left of an image. */
  uvs?: number[];
  /** x, y, z and w of each vertex's tangent. */
  tangents?: number[];
  /** r, g, b and a of each vertex, from 0 to 1. */
  colors?: number[];
  /** The vertices of the triangles, counterclockwise from the front. By default, all in order. */
  indices?: number[];
  /** 7 for separate triangles (the default), 8 for a strip, 9 for a fan. */
  primitiveMode?: number;
  /** The lowest corner of the bounds. A mesh measures its own. */
  minPos?: IVec3Like;
  /** The highest corner of the bounds. A mesh measures its own. */
  maxPos?: IVec3Like;
  /** The distance from the origin to the furthest vertex. */
  boundingRadius?: number;
}

/** Vertex data in typed arrays, for `MeshUtils.createDynamicMesh` and `Mesh.updateSubMesh`. */
export interface IDynamicGeometry extends Pick<IGeometry, 'primitiveMode' | 'minPos' | 'maxPos'> {
  positions: Float32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  tangents?: Float32Array;
  colors?: Float32Array;
  indices16?: Uint16Array;
  indices32?: Uint32Array;
}

/** The room that Cocos reserves for a dynamic mesh. Copra's meshes grow as needed. */
export interface ICreateDynamicMeshOptions {
  maxSubMeshes: number;
  maxSubMeshVertices: number;
  maxSubMeshIndices: number;
}

/** The geometry that the functions of `primitives` make. */
export interface IPrimitiveGeometry extends IGeometry {
  normals: number[];
  uvs: number[];
  indices: number[];
  minPos: Vec3;
  maxPos: Vec3;
  boundingRadius: number;
}

/** Brings the bounds of a geometry up to date. */
export function measure<T extends IGeometry>(
  geometry: T,
): T & Pick<IPrimitiveGeometry, 'minPos' | 'maxPos' | 'boundingRadius'> {
  const [minPos, maxPos] = boundsOf([geometry.positions]);
  let boundingRadius = 0;
  changeVectors(
    geometry.positions,
    (point) => (boundingRadius = Math.max(boundingRadius, point.length())),
  );
  return Object.assign(geometry, { minPos, maxPos, boundingRadius });
}

function changeVectors(values: number[], change: (vector: Vec3) => unknown): void {
  const vector = new Vec3();
  for (let i = 0; i < values.length; i += 3) {
    change(Vec3.fromArray(vector, values, i));
    Vec3.toArray(values, vector, i);
  }
}

/** Moves a geometry, in place. */
export function translate<T extends IGeometry>(
  geometry: T,
  { x = 0, y = 0, z = 0 }: Partial<IVec3Like>,
): T {
  changeVectors(geometry.positions, (point) => point.add3f(x, y, z));
  return measure(geometry);
}

/** Scales a geometry about the origin, in place. Its normals follow, and a mirror keeps its fronts outside. */
export function scale<T extends IGeometry>(
  geometry: T,
  { x = 1, y = 1, z = 1 }: Partial<IVec3Like>,
): T {
  const mirror = x * y * z < 0 ? -1 : 1;
  changeVectors(geometry.positions, (point) => point.multiply3f(x, y, z));
  changeVectors(geometry.normals ?? [], (normal) =>
    normal
      .multiply3f(y * z, x * z, x * y)
      .multiplyScalar(mirror)
      .normalize(),
  );
  if (mirror < 0) {
    geometry.indices = invWinding(triangleList(geometry));
    delete geometry.primitiveMode;
  }
  return measure(geometry);
}

/** New indices whose triangles face the other way. */
export function invWinding(indices: readonly number[]): number[] {
  return indices.map((index, i) => (i % 3 ? indices[i % 3 === 1 ? i + 1 : i - 1] : index));
}

const TRIANGLE_LIST = 7;
const TRIANGLE_STRIP = 8;
const TRIANGLE_FAN = 9;

/** The indices of a geometry as separate triangles. */
export function triangleList({
  positions,
  indices,
  primitiveMode = TRIANGLE_LIST,
}: {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
  primitiveMode?: number;
}): number[] {
  const order = indices
    ? Array.from(indices)
    : Array.from({ length: positions.length / 3 }, (_, i) => i);
  if (primitiveMode === TRIANGLE_LIST) return order;
  if (primitiveMode !== TRIANGLE_STRIP && primitiveMode !== TRIANGLE_FAN) {
    refuse(
      new RangeError(
        `Mesh: primitiveMode must be 7, 8 or 9 (a list, strip or fan of triangles), but got ${primitiveMode}.`,
      ),
    );
    return [];
  }
  return order.slice(2).flatMap((last, i) => {
    if (primitiveMode === TRIANGLE_FAN) return [order[0], order[i + 1], last];
    return i % 2 ? [order[i + 1], order[i], last] : [order[i], order[i + 1], last];
  });
}
