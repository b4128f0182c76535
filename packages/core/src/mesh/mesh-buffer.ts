// Cocos's form of a mesh, which scripts read and write: one buffer of bytes, and a description of
// where each part's interleaved vertices and its indices are.
import type { Vec3 } from '../math';
import { triangleList } from './geometry-data';
import {
  ATTRIBUTE_NAMES,
  ATTRIBUTE_SIZES,
  checkIndices,
  indexTypeFor,
  SHADER_NAMES,
} from './mesh-data';
import type { MeshData } from './mesh-data';
import type { Morph } from './morph';

/** `count` items of `stride` bytes each, from the byte `offset` of a mesh's `data`. */
export interface IBufferView {
  offset: number;
  length: number;
  count: number;
  stride: number;
}

export interface IMeshStruct {
  /** Each vertex of a bundle has its attributes one after another. `format` is a `gfx.Format`. */
  vertexBundles: { view: IBufferView; attributes: { name: string; format: number }[] }[];
  /** One for each part. The misspelt name is Cocos's. */
  primitives: { vertexBundelIndices: number[]; primitiveMode: number; indexView?: IBufferView }[];
  minPosition?: Vec3;
  maxPosition?: Vec3;
  /** Only in a mesh that has morph targets. */
  morph?: Morph;
}

/** The formats of one to four 32-bit floats. */
const FLOAT_FORMATS = [11, 21, 32, 44];
/** Four 16-bit integers. */
const JOINT_FORMAT = 42;

const bytesIn = (format: number): number =>
  format === JOINT_FORMAT ? 8 : 4 * (FLOAT_FORMATS.indexOf(format) + 1);

export function layoutOf(subMeshes: readonly MeshData[]): IMeshStruct {
  const struct: IMeshStruct = { vertexBundles: [], primitives: [] };
  let end = 0;
  const take = (count: number, stride: number): IBufferView => {
    const offset = (end + 3) & ~3;
    end = offset + count * stride;
    return { offset, length: count * stride, count, stride };
  };
  subMeshes.forEach((part, index) => {
    const attributes = ATTRIBUTE_NAMES.filter((name) => part[name]).map((name) => ({
      name: SHADER_NAMES[name],
      format: name === 'joints' ? JOINT_FORMAT : FLOAT_FORMATS[ATTRIBUTE_SIZES[name] - 1],
    }));
    const stride = attributes.reduce((sum, { format }) => sum + bytesIn(format), 0);
    struct.vertexBundles.push({ view: take(part.positions.length / 3, stride), attributes });
    const indexView = take(part.indices.length, part.indices.BYTES_PER_ELEMENT);
    struct.primitives.push({ vertexBundelIndices: [index], primitiveMode: 7, indexView });
  });
  return struct;
}

/** The bytes that `layoutOf` describes. */
export function interleave(subMeshes: readonly MeshData[]): Uint8Array {
  const { vertexBundles, primitives } = layoutOf(subMeshes);
  const last = primitives.at(-1)?.indexView;
  const bytes = new Uint8Array(last ? last.offset + last.length : 0);
  const bytesOf = (array: ArrayBufferView): Uint8Array =>
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  subMeshes.forEach((part, index) => {
    const { view } = vertexBundles[index];
    let start = view.offset;
    for (const name of ATTRIBUTE_NAMES) {
      if (!part[name]) continue;
      const source = bytesOf(part[name]);
      const size = ATTRIBUTE_SIZES[name] * part[name].BYTES_PER_ELEMENT;
      source.forEach((byte, i) => {
        bytes[start + Math.floor(i / size) * view.stride + (i % size)] = byte;
      });
      start += size;
    }
    bytes.set(bytesOf(part.indices), primitives[index].indexView!.offset);
  });
  return bytes;
}

function readIndices(data: DataView, { offset, count, stride }: IBufferView): number[] {
  const read = stride === 4 ? 'getUint32' : stride === 2 ? 'getUint16' : 'getUint8';
  return Array.from({ length: count }, (_, i) => data[read](offset + i * stride, true));
}

/** @throws If a format is not supported, or a view reaches past the bytes. */
export function deinterleave(struct: IMeshStruct, bytes: Uint8Array): MeshData[] {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const checkView = ({ offset, count, stride }: IBufferView): void => {
    if (offset + count * stride <= bytes.length && stride > 0) return;
    throw new RangeError(`Mesh: the struct describes more than the ${bytes.length} bytes of data.`);
  };
  return struct.primitives.map(({ vertexBundelIndices, primitiveMode, indexView }) => {
    const part: Record<string, Float32Array | Uint16Array> = { positions: new Float32Array() };
    for (const { view, attributes } of vertexBundelIndices.map((i) => struct.vertexBundles[i])) {
      checkView(view);
      let start = view.offset;
      for (const { name, format } of attributes) {
        if (bytesIn(format) === 0) {
          throw new RangeError(`Mesh: ${name} must have 32-bit floats, but has format ${format}.`);
        }
        const key = ATTRIBUTE_NAMES.find((each) => SHADER_NAMES[each] === name);
        if (key) {
          const size = ATTRIBUTE_SIZES[key];
          const values = new (key === 'joints' ? Uint16Array : Float32Array)(view.count * size);
          const width = format === JOINT_FORMAT ? 2 : 4;
          for (let i = 0; i < values.length; i++) {
            const inside = (i % size) * width;
            const at = start + Math.floor(i / size) * view.stride + inside;
            // A colour without alpha is opaque.
            if (inside >= bytesIn(format)) values[i] = i % size === 3 ? 1 : 0;
            else values[i] = width === 2 ? data.getUint16(at, true) : data.getFloat32(at, true);
          }
          part[key] = values;
        }
        start += bytesIn(format);
      }
    }
    if (indexView) checkView(indexView);
    const { positions } = part;
    const indices = indexView && readIndices(data, indexView);
    const triangles = triangleList({ positions, indices, primitiveMode });
    checkIndices(triangles, positions.length / 3);
    return { ...part, indices: new (indexTypeFor(positions.length / 3))(triangles) } as MeshData;
  });
}
