/** The triangles of one sub-mesh. Their fronts are the sides from which they run counterclockwise. */
export interface MeshData {
  /** x, y and z of each vertex. */
  positions: Float32Array;
  /** x, y and z of each vertex's normal. */
  normals?: Float32Array;
  /** u and v of each vertex, with (0, 0) at the top left of an image. */
  uvs?: Float32Array;
  /** A second u and v of each vertex. */
  uvs1?: Float32Array;
  /** x, y and z of each vertex's tangent, then 1 or -1 for the side that its bitangent is on. */
  tangents?: Float32Array;
  /** The four joints that move each vertex, as indices into a Skeleton's joints. */
  joints?: Uint16Array;
  /** How much each of those joints counts. A vertex's four weights add up to 1. */
  weights?: Float32Array;
  /** r, g, b and a of each vertex, from 0 to 1. */
  colors?: Float32Array;
  /** Three vertices for each triangle. */
  indices: Uint16Array | Uint32Array;
}

/** How many numbers each vertex has in each attribute. */
export const ATTRIBUTE_SIZES = {
  positions: 3,
  normals: 3,
  uvs: 2,
  uvs1: 2,
  tangents: 4,
  joints: 4,
  weights: 4,
  colors: 4,
} as const;

export type AttributeName = keyof typeof ATTRIBUTE_SIZES;

/** What Cocos's shaders and scripts call each attribute. */
export const SHADER_NAMES: Record<AttributeName, string> = {
  positions: 'a_position',
  normals: 'a_normal',
  uvs: 'a_texCoord',
  uvs1: 'a_texCoord1',
  tangents: 'a_tangent',
  joints: 'a_joints',
  weights: 'a_weights',
  colors: 'a_color',
};

export const ATTRIBUTE_NAMES = /* @__PURE__ */ Object.keys(ATTRIBUTE_SIZES) as AttributeName[];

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
  if (!data.joints !== !data.weights) {
    throw new TypeError('Mesh: joints and weights must be given together.');
  }
  for (const name of ATTRIBUTE_NAMES) {
    const values = data[name];
    const size = ATTRIBUTE_SIZES[name];
    const type = name === 'joints' ? 'Uint16Array' : 'Float32Array';
    if (!values && name !== 'positions') continue;
    if (values?.[Symbol.toStringTag] !== type) {
      throw new TypeError(
        `Mesh: ${name} must be a ${type}. For plain arrays, use utils.createMesh.`,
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

/** WebGL reads the 16-bit index 65535 as the end of a strip. */
export const indexTypeFor = (vertices: number): Uint16ArrayConstructor | Uint32ArrayConstructor =>
  vertices > 65535 ? Uint32Array : Uint16Array;
