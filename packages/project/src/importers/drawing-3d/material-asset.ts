// The data of these assets is read by the material loader in @copra/render.
import { asArray, asObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import type { ImportedAsset } from '../importer';
import type { AssetName } from '../pictures/picture-assets';

/** Cocos's built-in effects, by uuid. */
export const BUILT_IN_EFFECTS: Record<string, string | undefined> = {
  '1baf0fc9-befa-459c-8bdd-af1a450a0319': 'standard',
  'c8f66d17-351a-48da-a12c-0212d28575c4': 'standard',
  '2ec11458-f855-4978-b14d-f3ed5cf697fa': 'imported-metallic-roughness',
  'f648964e-8d32-41fc-9ac9-7a1e714dd17b': 'imported-specular-glossiness',
  'a3cd009f-0ab0-420d-9278-b9fdab939bbc': 'unlit',
  'a7612b54-35e3-4238-a1a9-4a7b54635839': 'toon',
  '9b20a514-6cc3-49de-b216-b6b863046249': 'toon',
  'd1346436-ac96-4271-b863-1f4fdead95b0': 'particle',
  '971bdb23-3ff6-43eb-b422-1c30165a3663': 'particle-gpu',
  '17debcc3-0a6b-4b8a-b00b-dc58b885581e': 'particle-trail',
  '60f7195c-ec2a-45eb-ba94-8955f60e81d0': 'sprite',
};

/** A material in the form that Creator saves. A list is by pass, and one object is pass 0. */
export interface MaterialDescription {
  /** A built-in effect's name, such as `standard` or `unlit`, or one of the project. */
  effect: string | { __uuid__: string };
  technique?: number;
  defines?: Fields | Fields[];
  states?: Fields | Fields[];
  /** Numbers, `{ __uuid__ }` for textures, and what `savedColor` and `savedVector` give. */
  props?: Fields | Fields[];
}

/** From 0 to 255. The standard, unlit and toon effects square red, green and blue. */
export function savedColor(r: number, g: number, b: number, a = 255): Fields {
  return { __type__: 'cc.Color', r, g, b, a };
}

export function savedVector(x: number, y: number, z: number, w?: number): Fields {
  return w === undefined ? { __type__: 'cc.Vec3', x, y, z } : { __type__: 'cc.Vec4', x, y, z, w };
}

const DCC_BLENDER = 2;

/** Puts a Phong material's values in the terms of the standard effect. */
function fromSpecularGlossiness(props: Fields, defines: Fields): void {
  const shininess = Math.max(0, valueOr(props.shininessExponent, 100));
  const isBlender = defines.DCC_APP_NAME === DCC_BLENDER;
  // Blender writes the shininess (10 - 10 roughness)².
  props.roughness = isBlender
    ? Math.max(0, 1 - Math.sqrt(shininess) / 10)
    : (2 / (shininess + 2)) ** 0.25;
  props.specularIntensity = valueOr(props.specularFactor, 1) * 0.5;
  if (!defines.HAS_EXPORTED_METALLIC) props.metallic = 0;
}

/** The effects for imported models are drawn by the standard shader. */
function fromImported(effect: string, props: Fields, defines: Fields): void {
  for (const name of ['albedoScale', 'emissiveScale']) {
    const scale = props[name];
    if (typeof scale === 'number') props[name] = savedVector(scale, scale, scale);
  }
  if (defines.USE_ALBEDO_MAP && props.mainTexture) {
    props.mainColor = savedColor(255, 255, 255, valueOr(asObject(props.mainColor).a, 255));
  }
  if (effect.endsWith('glossiness')) return fromSpecularGlossiness(props, defines);
  props.roughness ??= 1;
  props.metallic ??= 1;
}

/** Copra keeps both kinds of packed map in `pbrMap`, and its `occlusion` starts at 1. */
function fromStandard(props: Fields, defines: Fields): void {
  if (defines.USE_METALLIC_ROUGHNESS_MAP) props.pbrMap = props.metallicRoughnessMap;
  delete props.metallicRoughnessMap;
  props.occlusion ??= 0;
}

/** A `cc.Material` asset. In a project, a map counts only if its define is on. */
export function materialAsset(name: AssetName, description: MaterialDescription): ImportedAsset {
  const { effect, technique = 0 } = description;
  const byPass = (given: unknown): Fields[] =>
    [given].flat().map((pass) => ({ ...asObject(pass) }));
  const [defines, states, props] = [description.defines, description.states, description.props].map(
    byPass,
  );
  const isImported = typeof effect === 'string' && effect.startsWith('imported-');
  if (isImported) fromImported(effect, (props[0] ??= {}), defines[0] ?? {});
  if (isImported || effect === 'standard') fromStandard((props[0] ??= {}), defines[0] ?? {});
  return { ...name, type: 'cc.Material', data: { effect, technique, defines, states, props } };
}

/** Reads a saved `cc.Material`: a `.mtl` file's object, or one that a model's `.meta` holds. */
export function describeSavedMaterial(saved: Fields): MaterialDescription {
  const uuid = valueOr(asObject(saved._effectAsset).__uuid__, '');
  const list = (value: unknown): Fields[] => asArray(value).map((pass) => ({ ...asObject(pass) }));
  return {
    effect: BUILT_IN_EFFECTS[uuid] ?? (uuid ? { __uuid__: uuid } : 'standard'),
    // Some versions of Creator save it as text.
    technique: Number(saved._techIdx) || 0,
    defines: list(saved._defines),
    states: list(saved._states),
    props: list(saved._props),
  };
}
