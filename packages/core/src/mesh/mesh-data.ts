/** The triangles of one sub-mesh. Their fronts are the sides from which they run counterclockwise. */
export interface MeshData {
  /** x, y and z of each vertex. */
  positions: Float32Array;
  /** x, y and z of each vertex's normal. */
  normals?: Float32Array;
  /** u and v of each vertex, with (0, 0) at the top left of an image. */
  uvs?: Float32Array;
  /** r, g, b and a of each vertex, from 0 to 1. */
  colors?: Float32Array;
  /** Three vertices for each triangle. */
  indices: Uint16Array | Uint32Array;
}

/** How many numbers each vertex has in each attribute. */
const ATTRIBUTE_SIZES = { positions: 3, normals: 3, uvs: 2, colors: 4 } as const;

/** Throws unless each index is that of a vertex. */
export function checkIndices(indices: ArrayLike<number>, vertexCount: number): void {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (!Number.isInteger(index) || index < 0 || index >= vertexCount) {
      throw new RangeError(
        `Mesh: indices[${i}] must be a whole number from 0 to ${vertexCount - 1}, but got ${index}.`,
      );
    }
  }
}

/** Throws unless the data is safe to hand to the GPU and to the physics engine. */
export function checkMeshData(data: MeshData): void {
  const { positions, indices } = data;
  for (const [name, size] of Object.entries(ATTRIBUTE_SIZES)) {
    const values = data[name as keyof typeof ATTRIBUTE_SIZES];
    if (!values && name !== 'positions') continue;
    if (values?.[Symbol.toStringTag] !== 'Float32Array') {
      throw new TypeError(
        `Mesh: ${name} must be a Float32Array. For plain arrays, use utils.createMesh.`,
      );
    }
    const expected = Math.ceil(positions.length / 3) * size;
    if (values.length !== expected) {
      throw new RangeError(
        `Mesh: ${name} needs ${size} numbers a vertex, ${expected} in all, but has ${values.length}.`,
      );
    }
    const bad = values.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0)
      throw new RangeError(`Mesh: ${name}[${bad}] must be finite, but got ${values[bad]}.`);
  }
  if (!/^Uint(16|32)Array$/.test(indices?.[Symbol.toStringTag])) {
    throw new TypeError('Mesh: indices must be a Uint16Array or a Uint32Array.');
  }
  if (indices.length % 3) {
    throw new RangeError(`Mesh: each triangle needs 3 indices, but there are ${indices.length}.`);
  }
  checkIndices(indices, positions.length / 3);
}
