// The parts of a glTF 2.0 document that Copra reads.

export interface TextureReference {
  index: number;
  texCoord?: number;
  scale?: number;
  strength?: number;
  extensions?: {
    KHR_texture_transform?: {
      offset?: number[];
      scale?: number[];
      rotation?: number;
      texCoord?: number;
    };
  };
}

export interface GltfMaterial {
  name?: string;
  pbrMetallicRoughness?: {
    baseColorFactor?: number[];
    baseColorTexture?: TextureReference;
    metallicFactor?: number;
    roughnessFactor?: number;
    metallicRoughnessTexture?: TextureReference;
  };
  normalTexture?: TextureReference;
  occlusionTexture?: TextureReference;
  emissiveTexture?: TextureReference;
  emissiveFactor?: number[];
  alphaMode?: string;
  alphaCutoff?: number;
  doubleSided?: boolean;
  extensions?: {
    KHR_materials_unlit?: object;
    KHR_materials_emissive_strength?: { emissiveStrength?: number };
  };
}

export interface GltfPrimitive {
  attributes: Partial<Record<string, number>>;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Partial<Record<string, number>>[];
}

export interface GltfNode {
  name?: string;
  children?: number[];
  mesh?: number;
  skin?: number;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  weights?: number[];
}

export interface GltfSampler {
  magFilter?: number;
  minFilter?: number;
  wrapS?: number;
  wrapT?: number;
}

export interface GltfAnimation {
  name?: string;
  channels?: { sampler: number; target: { node?: number; path: string } }[];
  samplers?: { input: number; output: number; interpolation?: string }[];
}

interface ViewReference {
  bufferView?: number;
  byteOffset?: number;
}

export interface GltfAccessor extends ViewReference {
  count: number;
  type: string;
  componentType: number;
  normalized?: boolean;
  sparse?: { count: number; indices: ViewReference; values: ViewReference };
}

export interface GltfDocument {
  asset?: { version?: string };
  scene?: number;
  scenes?: { name?: string; nodes?: number[] }[];
  nodes?: GltfNode[];
  meshes?: {
    name?: string;
    primitives: GltfPrimitive[];
    weights?: number[];
    extras?: { targetNames?: unknown };
  }[];
  materials?: GltfMaterial[];
  skins?: { name?: string; joints: number[]; inverseBindMatrices?: number }[];
  animations?: GltfAnimation[];
  textures?: {
    name?: string;
    source?: number;
    sampler?: number;
    extensions?: { EXT_texture_webp?: { source: number } };
  }[];
  images?: { name?: string; uri?: string; bufferView?: number }[];
  samplers?: GltfSampler[];
  accessors?: GltfAccessor[];
  bufferViews?: { buffer: number; byteOffset?: number; byteLength: number; byteStride?: number }[];
  buffers?: { uri?: string }[];
  extensionsRequired?: string[];
}

/** An item of one of the document's lists. */
export function itemOf<T>(list: T[] | undefined, index: number | undefined, kind: string): T {
  const item = list?.[index ?? -1];
  if (!item) throw new Error(`it refers to ${kind} ${index}, which it does not have`);
  return item;
}
