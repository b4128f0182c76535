import { toSrgbByte } from '@copra/core/internal';
import { asObject, isObject } from '../../files/json';
import type { Fields } from '../../files/json';
import { parentUuid } from '../../files/uuids';
import { describeSavedMaterial, materialAsset, savedColor, savedVector } from '../drawing-3d';
import type { MaterialDescription } from '../drawing-3d';
import type { ImportedAsset } from '../importer';
import { isLegacyFbx } from './source-model';
import type { ModelImport, SourceMaterial } from './source-model';
import type { SubAsset } from './sub-assets';

/** For each use of a texture: its property, its define, and the define that chooses its uvs. */
const MAPS = {
  color: ['mainTexture', 'USE_ALBEDO_MAP', 'ALBEDO_UV'],
  metallicRoughness: ['metallicRoughnessMap', 'USE_METALLIC_ROUGHNESS_MAP', 'PBR_UV'],
  normal: ['normalMap', 'USE_NORMAL_MAP', 'NORMAL_UV'],
  occlusion: ['occlusionMap', 'USE_OCCLUSION_MAP', 'OCCLUSION_UV'],
  emissive: ['emissiveMap', 'USE_EMISSIVE_MAP', 'EMISSIVE_UV'],
};

const DCC_BLENDER = 2;

type OnePass = MaterialDescription & { props: Fields; defines: Fields; states: Fields };

function describeMaterial(source: SourceMaterial, textures: string[]): OnePass {
  const { color, emissive, emissiveStrength, maps, unlit } = source;
  const props: Fields = {
    mainColor: savedColor(255, 255, 255, Math.round(255 * color[3])),
    [unlit ? 'colorScale' : 'albedoScale']: savedVector(color[0], color[1], color[2]),
  };
  const defines: Fields = {};
  for (const [use, { texture, uvSet }] of Object.entries(maps)) {
    const [property, define, uvDefine] = MAPS[use as keyof typeof MAPS];
    props[property] = { __uuid__: textures[texture] };
    defines[unlit ? 'USE_TEXTURE' : define] = true;
    if (uvSet > 0) Object.assign(defines, { HAS_SECOND_UV: true, [uvDefine]: 'v_uv1' });
  }
  // A material has one tiling for all of its maps.
  const tiled = maps.color ?? Object.values(maps)[0];
  if (tiled)
    props.tilingOffset = savedVector(
      tiled.scale[0],
      tiled.scale[1],
      tiled.offset[0],
      tiled.offset[1],
    );
  if (source.alphaMode === 'MASK') {
    defines.USE_ALPHA_TEST = true;
    props.alphaThreshold = source.alphaCutoff;
  }
  if (source.twoSided && !unlit) defines.USE_TWOSIDE = true;
  if (!unlit) {
    const { metallic, roughness, normalStrength } = source;
    Object.assign(props, { metallic, roughness, normalStrength });
    if (maps.occlusion) props.occlusion = source.occlusion;
    const [r, g, b] = emissive.map((value) => value * emissiveStrength);
    if (r + g + b > 0) props.emissive = savedColor(255, 255, 255);
    if (r + g + b > 0 || maps.emissive) props.emissiveScale = savedVector(r, g, b);
  }
  const states = source.twoSided ? { rasterizerState: { cullMode: 0 } } : {};
  const technique = source.alphaMode === 'BLEND' ? 1 : 0;
  return { effect: unlit ? 'unlit' : 'standard', technique, props, defines, states };
}

/** Creator's smart conversion keeps an FBX material's own values. Only Blender's colours are linear. */
function keepPhong(description: OnePass, { color, phong }: SourceMaterial): void {
  if (!phong) return;
  const { props, defines } = description;
  const toByte = (value: number) => Math.round(255 * Math.min(1, value));
  const [r, g, b] = phong.diffuse.map(phong.isFromBlender ? toSrgbByte : toByte);
  description.effect = 'imported-specular-glossiness';
  props.albedoScale = phong.diffuseFactor;
  props.mainColor = savedColor(r, g, b, toByte(color[3]));
  props.shininessExponent = phong.shininess;
  props.specularFactor = phong.specular;
  props.metallic = phong.reflection;
  if (phong.isFromBlender)
    Object.assign(defines, { DCC_APP_NAME: DCC_BLENDER, HAS_EXPORTED_METALLIC: true });
}

/** A material that was edited in Creator is saved whole in the `.meta`, and wins over the file's. */
export function importMaterials(
  { file, model }: ModelImport,
  ids: SubAsset[],
  textures: string[],
): ImportedAsset[] {
  const {
    materials: edited,
    fbx,
    useVertexColors,
    depthWriteInAlphaModeBlend,
  } = file.meta.userData;
  const parts = model.meshes.flatMap((mesh) => mesh.parts);
  return ids.flatMap(({ id, saved, target }, index) => {
    const isReplaced = parentUuid(target) !== file.meta.uuid;
    if (isReplaced && !saved) return [];
    const edit = asObject(edited)[id.uuid];
    if (isObject(edit)) return materialAsset(id, describeSavedMaterial(edit));
    const description = describeMaterial(model.materials[index], textures);
    if (asObject(fbx).smartMaterialEnabled && !isLegacyFbx(file.meta)) {
      keepPhong(description, model.materials[index]);
    } else if (
      useVertexColors !== false &&
      parts.some((part) => part.material === index && part.geometry.colors)
    ) {
      description.defines.USE_VERTEX_COLOR = true;
    }
    if (depthWriteInAlphaModeBlend) description.states.depthStencilState = { depthWrite: true };
    return materialAsset(id, description);
  });
}
