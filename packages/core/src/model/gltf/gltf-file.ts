import { decodeText } from '../../assets/read-url';
import { itemOf } from './schema';
import type { GltfAccessor, GltfDocument } from './schema';

interface JsonDocument {
  json: GltfDocument;
  resources: Record<string, Uint8Array>;
}

interface Accessor {
  getArray(): ArrayLike<number> | null;
  getElementSize(): number;
  getComponentSize(): number;
}

/** What Copra uses of `@gltf-transform/core`. The caller passes it, since core imports no library. */
export interface GltfLibrary {
  GLB_BUFFER: string;
  WebIO: new () => {
    readAsJSON(uri: string): Promise<unknown>;
    readJSON(document: never): Promise<{ getRoot(): { listAccessors(): Accessor[] } }>;
  };
}

/**
 * Reads a file that the model names, by its URI as the model writes it. If it gives undefined, the
 * model is read without anything that lies in buffers.
 */
export type LinkReader = (uri: string) => Promise<Uint8Array> | Uint8Array | undefined;

const EXTENSIONS = [
  'EXT_texture_webp',
  'KHR_materials_emissive_strength',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_texture_transform',
];

/** By component type: the integer that stands for 1 in a normalized accessor. */
const UNITS: Record<number, number | undefined> = {
  5120: 127,
  5121: 255,
  5122: 32767,
  5123: 65535,
};

/** An accessor without a buffer view needs no bytes, so a tiny file could ask for any amount of memory. */
const MOST_ELEMENTS = 2 ** 26;

/** Stands for the content of a linked file. */
const UNREAD = /* @__PURE__ */ new Uint8Array();

function checkHeader(bytes: Uint8Array): void {
  const head = decodeText(bytes.subarray(0, 1024));
  if (!head.startsWith('glTF')) {
    if (!head.trimStart().startsWith('{')) throw new Error('it is not a glTF or GLB file');
    return;
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (bytes.length < 20 || view.getUint32(8, true) > bytes.length) {
    throw new Error('the file is cut short');
  }
  checkVersion(`${view.getUint32(4, true)}.0`);
}

function checkVersion(version = 'of no stated version'): void {
  if (!/^2\./.test(version)) throw new Error(`it is glTF ${version}, and Copra reads glTF 2`);
}

function checkExtensions({ extensionsRequired = [] }: GltfDocument): void {
  const lacking = extensionsRequired.filter((name) => !EXTENSIONS.includes(name)).join(' and ');
  if (!lacking) return;
  const message = `it needs ${lacking}, which Copra does not support. Export it without that`;
  throw Object.assign(new Error(message), { isUnsupported: true });
}

/** The library would start the two parts of a sparse accessor at the accessor's own offset. */
function withSparseOffsets(accessor: GltfAccessor): GltfAccessor {
  const { sparse } = accessor;
  if (!sparse) return accessor;
  const indices = { byteOffset: 0, ...sparse.indices };
  return {
    ...accessor,
    sparse: { ...sparse, indices, values: { byteOffset: 0, ...sparse.values } },
  };
}

/** The nodes and the materials, with empty meshes, skins and animations. */
function withoutBuffers(json: GltfDocument): GltfDocument {
  return {
    ...json,
    meshes: json.meshes?.map(({ name }) => ({ name, primitives: [] })),
    skins: json.skins?.map(({ name, joints }) => ({ name, joints })),
    animations: json.animations?.map(({ name }) => ({ name })),
    images: json.images?.map(({ name, uri }) => ({ name, uri: uri ?? '' })),
  };
}

/** An open glTF or GLB file. The library unpacks the container and the accessors. */
export class GltfFile {
  private accessors: Accessor[] = [];

  private constructor(
    readonly json: GltfDocument,
    private readonly resources: Record<string, Uint8Array>,
    private readonly ownBuffer: string,
  ) {}

  static async open(
    library: GltfLibrary,
    bytes: Uint8Array,
    readLink: LinkReader,
  ): Promise<GltfFile> {
    checkHeader(bytes);
    // Linked files are not read yet: images are the caller's to read, and the model may be refused.
    const io = Object.assign(new library.WebIO(), {
      readURI: (uri: string) => (uri === '' ? new Uint8Array(bytes) : UNREAD),
      resolve: (_base: string, uri: string) => uri,
      dirname: () => '',
    });
    const { json, resources } = (await io.readAsJSON('')) as JsonDocument;
    checkVersion(json.asset?.version);
    checkExtensions(json);
    const { buffers = [], bufferViews = [], accessors = [] } = json;
    const found = await Promise.all(
      buffers.map(async ({ uri }) => {
        if (!uri || resources[uri] !== UNREAD) return true;
        const linked = await readLink(uri);
        return linked && (resources[uri] = linked);
      }),
    );
    if (!found.every(Boolean)) return new GltfFile(withoutBuffers(json), resources, '');
    const file = new GltfFile(json, resources, library.GLB_BUFFER);
    // The library checks no bounds.
    bufferViews.forEach((_, index) => file.view(index));
    accessors.forEach(({ bufferView, count }, index) => {
      if (bufferView !== undefined) file.view(bufferView);
      if (!(count <= MOST_ELEMENTS)) {
        throw new Error(
          `its accessor ${index} has ${count} elements, and the limit is ${MOST_ELEMENTS}`,
        );
      }
    });
    const asset = { version: '2.0' };
    const arrays = { asset, buffers, bufferViews, accessors: accessors.map(withSparseOffsets) };
    const document = await io.readJSON({ json: arrays, resources } as never);
    file.accessors = document.getRoot().listAccessors();
    return file;
  }

  view(index: number): Uint8Array {
    const {
      buffer,
      byteOffset = 0,
      byteLength,
    } = itemOf(this.json.bufferViews, index, 'buffer view');
    const bytes = this.resources[itemOf(this.json.buffers, buffer, 'buffer').uri ?? this.ownBuffer];
    if (!(byteOffset + byteLength <= bytes?.length))
      throw new Error(`its buffer ${buffer} is cut short`);
    return bytes.subarray(byteOffset, byteOffset + byteLength);
  }

  /** The content of a data URI. Undefined for the URI of another file. */
  embedded(uri: string): Uint8Array | undefined {
    return this.resources[uri] === UNREAD ? undefined : this.resources[uri];
  }

  /** An accessor's numbers, with `size` of them per element. A missing alpha is 1. */
  numbers(index: number, size: number): Float64Array {
    const source = itemOf(this.json.accessors, index, 'accessor');
    const { bufferView, byteOffset = 0, count, componentType, normalized } = source;
    const accessor = this.accessors[index];
    const given = accessor.getElementSize();
    if (bufferView !== undefined && count > 0) {
      const bytes = given * accessor.getComponentSize();
      const { byteStride = bytes, byteLength } = this.json.bufferViews![bufferView];
      if (byteOffset + (count - 1) * byteStride + bytes > byteLength) {
        throw new Error(`its accessor ${index} reaches past the end of its buffer view`);
      }
    }
    if (given !== size && !(given === 3 && size === 4)) {
      throw new Error(`its accessor ${index} has ${given} numbers per element, but needs ${size}`);
    }
    const array = accessor.getArray()!;
    const unit = normalized ? UNITS[componentType] : undefined;
    const numbers = new Float64Array(count * size).fill(1);
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < given; j++) {
        const value = array[i * given + j];
        numbers[i * size + j] = unit ? Math.max(-1, value / unit) : value;
      }
    }
    return numbers;
  }
}
