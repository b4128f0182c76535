import { utils } from '@copra/core';
import type { MeshData } from '@copra/core';
import type { BufferAttribute } from 'three';
import type { GltfPrimitive } from './schema';

export type AccessorReader = (index: number) => Promise<BufferAttribute>;

const TRIANGLES = 4;
/** glTF's modes for triangles, strips and fans, as `createMesh` numbers them. */
const PRIMITIVE_MODES: Partial<Record<number, number>> = { 4: 7, 5: 8, 6: 9 };

/** Points and lines have no surface to draw or hit. */
export function hasTriangles({ mode = TRIANGLES, attributes }: GltfPrimitive): boolean {
  return mode in PRIMITIVE_MODES && attributes.POSITION !== undefined;
}

/** Plain numbers, however they are interleaved or quantised. A missing alpha is 1. */
function unpack(attribute: BufferAttribute, size: number): number[] {
  return Array.from({ length: attribute.count * size }, (_, i) =>
    i % size < attribute.itemSize ? attribute.getComponent(Math.floor(i / size), i % size) : 1,
  );
}

export async function readPrimitive(
  { attributes, indices, mode = TRIANGLES }: GltfPrimitive,
  readAccessor: AccessorReader,
): Promise<MeshData> {
  const read = async (index: number | undefined, size: number): Promise<number[] | undefined> =>
    index === undefined ? undefined : unpack(await readAccessor(index), size);
  return utils.createMesh({
    positions: (await read(attributes.POSITION, 3)) ?? [],
    normals: await read(attributes.NORMAL, 3),
    uvs: await read(attributes.TEXCOORD_0, 2),
    colors: await read(attributes.COLOR_0, 4),
    indices: await read(indices, 1),
    primitiveMode: PRIMITIVE_MODES[mode],
  }).subMeshes[0];
}
