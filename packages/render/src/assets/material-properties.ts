import { Color, Vec3, Vec4 } from '@copra/core';
import { badValue } from '@copra/core/internal';
import { Texture2D } from './texture-2d';

/** What `Material.setProperty` takes. */
export type MaterialProperty =
  number | Readonly<Color> | Readonly<Vec3> | Readonly<Vec4> | Texture2D | null;

export const TEXTURE_NAMES = [
  'mainTexture',
  'normalMap',
  'pbrMap',
  'occlusionMap',
  'emissiveMap',
] as const;

export type TextureName = (typeof TEXTURE_NAMES)[number];

export interface MaterialValues extends Record<TextureName, Texture2D | null> {
  mainColor: Color | Vec4;
  albedoScale: Vec3;
  emissive: Color | Vec4;
  emissiveScale: Vec3;
  tilingOffset: Vec4;
  roughness: number;
  metallic: number;
  occlusion: number;
  normalStrength: number;
  alphaThreshold: number;
}

export type PropertyName = keyof MaterialValues;

/** Materials share these objects until they are given values of their own. */
export const DEFAULT_VALUES: Readonly<MaterialValues> = {
  mainColor: /* @__PURE__ */ new Color(255, 255, 255, 255),
  albedoScale: /* @__PURE__ */ new Vec3(1, 1, 1),
  emissive: /* @__PURE__ */ new Color(0, 0, 0, 255),
  emissiveScale: /* @__PURE__ */ new Vec3(1, 1, 1),
  tilingOffset: /* @__PURE__ */ new Vec4(1, 1, 0, 0),
  roughness: 0.5,
  metallic: 0,
  occlusion: 1,
  normalStrength: 1,
  alphaThreshold: 0.5,
  mainTexture: null,
  normalMap: null,
  pbrMap: null,
  occlusionMap: null,
  emissiveMap: null,
};

const ALIASES = /* @__PURE__ */ new Map<string, PropertyName>([
  ['albedo', 'mainColor'],
  ['albedoMap', 'mainTexture'],
  ['colorScale', 'albedoScale'],
  ['metallicRoughnessMap', 'pbrMap'],
]);

export const UNLIT_NAMES: readonly PropertyName[] = [
  'mainColor',
  'mainTexture',
  'albedoScale',
  'tilingOffset',
  'alphaThreshold',
];

export function resolveName(name: string): PropertyName | undefined {
  return Object.hasOwn(DEFAULT_VALUES, name) ? (name as PropertyName) : ALIASES.get(name);
}

function isFiniteVector(value: unknown): boolean {
  if (value instanceof Vec4) return Number.isFinite(value.x + value.y + value.z + value.w);
  return value instanceof Vec3 && Number.isFinite(value.x + value.y + value.z);
}

/** What a value for the property has to be, if `value` is not that. */
function unmetRule(name: PropertyName, value: unknown): string | false {
  const standard = DEFAULT_VALUES[name];
  if (standard === null) {
    return !(value === null || value instanceof Texture2D) && 'a Texture2D or null';
  }
  if (typeof standard === 'number') return !Number.isFinite(value) && 'a finite number';
  if (standard instanceof Vec3) return !isFiniteVector(value) && 'a finite Vec3';
  const isVec4 = value instanceof Vec4 && isFiniteVector(value);
  if (standard instanceof Vec4) return !isVec4 && 'a finite Vec4';
  return !(isVec4 || value instanceof Color) && 'a Color';
}

export function checkValue(name: PropertyName, value: unknown): void {
  const rule = unmetRule(name, value);
  if (rule) throw badValue(null, `The material property ${name}`, rule, value);
}

export function copyOfValue(value: MaterialProperty): MaterialProperty {
  const isCopied = value instanceof Color || value instanceof Vec3 || value instanceof Vec4;
  return isCopied ? value.clone() : value;
}

export function isSameValue(a: MaterialProperty, b: MaterialProperty): boolean {
  if (a instanceof Color) return b instanceof Color && a.equals(b);
  if (a instanceof Vec3) return b instanceof Vec3 && a.strictEquals(b);
  return a instanceof Vec4 ? b instanceof Vec4 && a.strictEquals(b) : a === b;
}

/** Stores a copy of `value`, in the object that is already there if it can. */
export function storeValue(
  values: MaterialValues,
  name: PropertyName,
  value: MaterialProperty,
): void {
  const held = values[name] === DEFAULT_VALUES[name] ? null : values[name];
  if (held instanceof Color && value instanceof Color) held.set(value);
  else if (held instanceof Vec3 && value instanceof Vec3) held.set(value);
  else if (held instanceof Vec4 && value instanceof Vec4) held.set(value);
  else (values as Record<PropertyName, MaterialProperty>)[name] = copyOfValue(value);
}

/** Text that is equal for equal values. */
export function keyOfValue(value: MaterialProperty): string {
  if (value instanceof Texture2D) return value.uuid;
  if (value instanceof Color) return value.toHEX();
  if (value === null || typeof value === 'number') return `${value}`;
  return Object.values(value).join();
}
