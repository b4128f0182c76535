import { Color, Vec3, Vec4 } from '@copra/core';
import { Color as LinearColor } from 'three';
import { Material } from '../material';
import type { Texture2D } from '../texture-2d';
import type { GltfMaterial, TextureReference } from './schema';

/** glTF's factors are linear, and a Color is sRGB. */
function toColor([r, g, b, a = 1]: number[]): Color {
  const srgb = new LinearColor(r, g, b).convertLinearToSRGB();
  return new Color(...[srgb.r, srgb.g, srgb.b, a].map((value) => Math.round(value * 255)));
}

export async function readMaterial(
  source: GltfMaterial,
  readTexture: (index: number) => Promise<Texture2D>,
): Promise<Material> {
  const { pbrMetallicRoughness: pbr = {}, extensions = {} } = source;
  const unlit = !!extensions.KHR_materials_unlit;
  const material = new Material(source.name);
  material.initialize({
    effectName: unlit ? 'builtin-unlit' : 'builtin-standard',
    technique: source.alphaMode === 'BLEND' ? 1 : 0,
    defines: {
      USE_VERTEX_COLOR: true,
      USE_ALPHA_TEST: source.alphaMode === 'MASK',
      USE_TWOSIDE: !!source.doubleSided,
    },
  });
  const { offset = [0, 0], scale = [1, 1] } =
    pbr.baseColorTexture?.extensions?.KHR_texture_transform ?? {};
  material.setProperty('tilingOffset', new Vec4(scale[0], scale[1], offset[0], offset[1]));
  material.setProperty('mainColor', toColor(pbr.baseColorFactor ?? [1, 1, 1]));
  material.setProperty('alphaThreshold', source.alphaCutoff ?? 0.5);
  const maps: Record<string, TextureReference | undefined> = { mainTexture: pbr.baseColorTexture };
  if (!unlit) {
    const glow = extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1;
    material.setProperty('roughness', pbr.roughnessFactor ?? 1);
    material.setProperty('metallic', pbr.metallicFactor ?? 1);
    material.setProperty('emissive', toColor(source.emissiveFactor ?? [0, 0, 0]));
    material.setProperty('emissiveScale', new Vec3(glow, glow, glow));
    material.setProperty('normalStrength', source.normalTexture?.scale ?? 1);
    material.setProperty('occlusion', source.occlusionTexture?.strength ?? 1);
    maps.pbrMap = pbr.metallicRoughnessTexture;
    maps.normalMap = source.normalTexture;
    maps.occlusionMap = source.occlusionTexture;
    maps.emissiveMap = source.emissiveTexture;
  }
  await Promise.all(
    Object.entries(maps).map(async ([name, reference]) => {
      if (reference) material.setProperty(name, await readTexture(reference.index));
    }),
  );
  return material;
}
