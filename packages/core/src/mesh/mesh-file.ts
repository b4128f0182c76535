// A mesh in an imported project. The data lists each part's arrays, and the file holds them one
// after another, each starting at a multiple of four bytes.
import type { AssetLoader } from '../assets/loader';
import { Mesh } from './mesh';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, checkMeshData, indexTypeFor } from './mesh-data';
import type { AttributeName, MeshData } from './mesh-data';
import { MeshShapes } from './morph';
import type { MorphData } from './morph';

export interface MeshLayout {
  parts: { vertices: number; indices: number; attributes: AttributeName[] }[];
  /** The arrays of the shapes follow those of all parts. */
  morph?: Omit<MorphData, 'parts'> & { parts: { vertices: number; hasNormals: boolean }[][] };
}

type Packed = Float32Array | Int16Array | Uint16Array | Uint32Array;
interface PackedType {
  new (length: number): Packed;
  new (buffer: ArrayBuffer, offset: number, length: number): Packed;
}

/** The attributes that are stored in 16 bits, with the stored number that stands for 1. */
const PACKING: Partial<Record<AttributeName, [type: PackedType, unit: number]>> = {
  normals: [Int16Array, 32767],
  tangents: [Int16Array, 32767],
  weights: [Uint16Array, 65535],
  colors: [Uint16Array, 65535],
  joints: [Uint16Array, 1],
};

const padded = (bytes: number): number => (bytes + 3) & ~3;

function pack(name: AttributeName, values: Float32Array | Uint16Array): Packed {
  const [Type, unit] = PACKING[name] ?? [Float32Array, 1];
  if (unit === 1) return values;
  const lowest = Type === Int16Array ? -1 : 0;
  const packed = new Type(values.length);
  values.forEach(
    (value, i) => (packed[i] = Math.round(Math.min(1, Math.max(lowest, value)) * unit)),
  );
  return packed;
}

/**
 * The `data` and the `file` of a `cc.Mesh` asset.
 *
 * @throws If the mesh would not load.
 */
export function encodeMesh(
  subMeshes: readonly MeshData[],
  shapes?: MorphData,
): {
  data: MeshLayout;
  file: { bytes: Uint8Array; extension: string };
} {
  const arrays: Packed[] = [];
  const parts = subMeshes.map((part) => {
    checkMeshData(part);
    const vertices = part.positions.length / 3;
    const attributes = ATTRIBUTE_NAMES.filter((name) => part[name]);
    for (const name of attributes) arrays.push(pack(name, part[name]!));
    arrays.push(new (indexTypeFor(vertices))(part.indices));
    return { vertices, indices: part.indices.length, attributes };
  });
  const morph = shapes && {
    ...shapes,
    parts: shapes.parts.map((list) =>
      list.map(({ vertices, positions, normals }) => {
        arrays.push(vertices, positions, ...(normals ? [normals] : []));
        return { vertices: vertices.length, hasNormals: !!normals };
      }),
    ),
  };
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + padded(array.byteLength), 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += padded(byteLength);
  }
  return { data: { parts, morph }, file: { bytes, extension: '.bin' } };
}

function decodeMesh(mesh: Mesh, { parts, morph }: MeshLayout, bytes: Uint8Array): void {
  // A copy, since the bytes may start at any offset of their buffer.
  const { buffer } = new Uint8Array(bytes);
  let offset = 0;
  const take = (Type: PackedType, length: number): Packed => {
    const array = new Type(buffer, offset, length);
    offset += padded(array.byteLength);
    return array;
  };
  const subMeshes = parts.map(({ vertices, indices, attributes }) => {
    const part: Record<string, Packed> = {};
    for (const name of attributes) {
      const [Type, unit] = PACKING[name] ?? [Float32Array, 1];
      const array = take(Type, vertices * ATTRIBUTE_SIZES[name]);
      part[name] = unit === 1 ? array : new Float32Array(array).map((value) => value / unit);
    }
    part.indices = take(indexTypeFor(vertices), indices);
    return part as unknown as MeshData;
  });
  mesh._fill(subMeshes);
  if (!morph) return;
  const shapes = morph.parts.map((list) =>
    list.map(({ vertices, hasNormals }) => ({
      vertices: take(Uint32Array, vertices) as Uint32Array,
      positions: take(Float32Array, 3 * vertices) as Float32Array,
      normals: hasNormals ? (take(Float32Array, 3 * vertices) as Float32Array) : undefined,
    })),
  );
  mesh._shapes = new MeshShapes({ ...morph, parts: shapes }, subMeshes);
}

export const meshLoader: AssetLoader<Mesh, MeshLayout> = {
  type: 'cc.Mesh',
  assetClass: Mesh,
  load: (mesh, { data, bytes }) => decodeMesh(mesh, data, bytes),
};
