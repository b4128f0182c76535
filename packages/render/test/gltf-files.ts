import { deflateSync, crc32 } from 'node:zlib';

/** A PNG of one column, with a pixel for each colour from the top. */
export function png(colors) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const out = Buffer.alloc(body.length + 8);
    out.writeUInt32BE(data.length);
    body.copy(out, 4);
    out.writeUInt32BE(crc32(body), body.length + 4);
    return out;
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from([0, 0, 0, 1, 0, 0, 0, colors.length, 8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from(colors.flatMap((color) => [0, ...color])))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const vertices = Buffer.from(
  // Interleaved: x, y, z, u, v.
  new Float32Array([-1, -1, 0, 0, 1, 1, -1, 0, 1, 1, 1, 1, 0, 1, 0, -1, 1, 0, 0, 0]).buffer,
);
const indices = Buffer.from(new Uint16Array([0, 1, 2, 0, 2, 3]).buffer);
export const picture = png([
  [255, 0, 0],
  [0, 0, 255],
]);
export const binary = Buffer.concat([vertices, indices, picture]);

const square = { attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2 };

/** A sign, red above and blue below, with two squares of two parts each as its children. */
export function model(changes = {}) {
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Big sign.001', mesh: 0, scale: [2, 2, 2], children: [1, 2] },
      { name: 'Leaf', mesh: 1, translation: [3, 0, 0] },
      { name: 'Leaf', mesh: 1, matrix: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1] },
    ],
    meshes: [
      { primitives: [{ ...square, material: 0 }] },
      {
        primitives: [
          { ...square, material: 1 },
          { ...square, mode: 1 },
          { ...square, material: 1 },
        ],
      },
    ],
    materials: [
      {
        name: 'Paint',
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        extensions: { KHR_materials_unlit: {} },
      },
      { pbrMetallicRoughness: { baseColorFactor: [0, 0.5, 0, 1], metallicFactor: 0 } },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: 9728, minFilter: 9728 }],
    images: [{ bufferView: 2, mimeType: 'image/png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3' },
      { bufferView: 0, byteOffset: 12, componentType: 5126, count: 4, type: 'VEC2' },
      { bufferView: 1, componentType: 5123, count: 6, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 80, byteStride: 20 },
      { buffer: 0, byteOffset: 80, byteLength: 12 },
      { buffer: 0, byteOffset: 92, byteLength: picture.length },
    ],
    buffers: [{ byteLength: binary.length }],
    ...changes,
  };
}

export function glb(document = model()) {
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const chunk = (type, data, fill) => {
    const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, fill)]);
    return Buffer.concat([words(padded.length), Buffer.from(type), padded]);
  };
  const body = Buffer.concat([
    chunk('JSON', Buffer.from(JSON.stringify(document)), ' '),
    chunk('BIN\0', binary, 0),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, body.length + 12), body]);
}
