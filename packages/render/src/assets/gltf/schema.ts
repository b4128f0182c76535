// The parts of a glTF 2.0 document that a static model needs.

export interface TextureReference {
  index: number;
  scale?: number;
  strength?: number;
  extensions?: { KHR_texture_transform?: { offset?: number[]; scale?: number[] } };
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
}

export interface GltfNode {
  name?: string;
  children?: number[];
  mesh?: number;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
}

export interface GltfSampler {
  magFilter?: number;
  minFilter?: number;
  wrapS?: number;
  wrapT?: number;
}

export interface GltfDocument {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: GltfNode[];
  meshes?: { name?: string; primitives: GltfPrimitive[] }[];
  materials?: GltfMaterial[];
  textures?: {
    source?: number;
    sampler?: number;
    extensions?: { EXT_texture_webp?: { source: number } };
  }[];
  images?: { uri?: string; bufferView?: number }[];
  samplers?: GltfSampler[];
  accessors?: object[];
  buffers?: { uri?: string }[];
  extensionsRequired?: string[];
}

/** An item of one of the document's lists. */
export function itemOf<T>(list: T[] | undefined, index: number | undefined, kind: string): T {
  const item = list?.[index ?? -1];
  if (!item) throw new Error(`it refers to ${kind} ${index}, which it does not have`);
  return item;
}
