import type { ModelImage, ModelMap, ModelMaterial, ModelTexture } from '../model-data';
import type { GltfFile } from './gltf-file';
import { itemOf } from './schema';
import type { GltfDocument, GltfMaterial, TextureReference } from './schema';

function readMap(json: GltfDocument, { index, texCoord, extensions }: TextureReference): ModelMap {
  itemOf(json.textures, index, 'texture');
  const transform = extensions?.KHR_texture_transform ?? {};
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = transform;
  return { texture: index, uvSet: transform.texCoord ?? texCoord ?? 0, offset, scale, rotation };
}

export function readMaterial(json: GltfDocument, source: GltfMaterial): ModelMaterial {
  const { pbrMetallicRoughness: pbr = {}, extensions = {} } = source;
  const unlit = !!extensions.KHR_materials_unlit;
  const maps = Object.entries({
    color: pbr.baseColorTexture,
    ...(!unlit && {
      metallicRoughness: pbr.metallicRoughnessTexture,
      normal: source.normalTexture,
      occlusion: source.occlusionTexture,
      emissive: source.emissiveTexture,
    }),
  }).flatMap(([use, reference]) => (reference ? [[use, readMap(json, reference)] as const] : []));
  return {
    name: source.name ?? '',
    unlit,
    twoSided: !!source.doubleSided,
    alphaMode: source.alphaMode ?? 'OPAQUE',
    alphaCutoff: source.alphaCutoff ?? 0.5,
    color: pbr.baseColorFactor ?? [1, 1, 1, 1],
    emissive: source.emissiveFactor ?? [0, 0, 0],
    emissiveStrength: extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1,
    metallic: pbr.metallicFactor ?? 1,
    roughness: pbr.roughnessFactor ?? 1,
    normalStrength: source.normalTexture?.scale ?? 1,
    occlusion: source.occlusionTexture?.strength ?? 1,
    maps: Object.fromEntries(maps),
  };
}

const WRAP_MODES: Partial<Record<number, string>> = {
  33071: 'clamp-to-edge',
  33648: 'mirrored-repeat',
};

const LINEAR = 0x2601;
const LINEAR_MIPMAP_LINEAR = 0x2703;

/** In WebGL's numbers, bit 0 is the filter within a level, bit 8 mipmaps, and bit 1 their filter. */
const filterOf = (bit: number): string => (bit ? 'linear' : 'nearest');

export function readTextures({ textures = [], samplers }: GltfDocument): ModelTexture[] {
  return textures.map(({ name = '', source = -1, sampler = -1, extensions }) => {
    const given = samplers?.[sampler] ?? {};
    const { minFilter = LINEAR_MIPMAP_LINEAR, magFilter = LINEAR, wrapS = 0, wrapT = 0 } = given;
    return {
      name,
      image: extensions?.EXT_texture_webp?.source ?? source,
      sampler: {
        wrapModeS: WRAP_MODES[wrapS] ?? 'repeat',
        wrapModeT: WRAP_MODES[wrapT] ?? 'repeat',
        minfilter: filterOf(minFilter & 1),
        magfilter: filterOf(magFilter & 1),
        mipfilter: minFilter & 0x100 ? filterOf(minFilter & 2) : 'none',
      },
    };
  });
}

export function readImages(file: GltfFile): ModelImage[] {
  return (file.json.images ?? []).map(({ name = '', uri, bufferView = -1 }) => {
    const bytes = uri === undefined ? file.view(bufferView) : file.embedded(uri);
    return bytes ? { name, bytes } : { name, uri };
  });
}
