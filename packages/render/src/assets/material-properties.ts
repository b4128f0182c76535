import { Color, Vec2, Vec3, Vec4 } from '@copra/core';
import type { Mat4, Quat, ValueType } from '@copra/core';
import { badValue, isStrict, refuse } from '@copra/core/internal';
import type { EffectPass, EffectProperty } from '@copra/core/internal';
import { Texture2D } from './texture-2d';

type Numbers = number | Readonly<Color | Vec2 | Vec3 | Vec4 | Quat | Mat4>;

/** What `Material.setProperty` takes. */
export type MaterialProperty = Numbers | readonly Numbers[] | Texture2D | null;

export type MaterialValues = Record<string, MaterialProperty>;

/** The names of the uniforms behind the built-in effects' properties, which scripts use too. */
const ALIASES: Record<string, string> = {
  albedo: 'mainColor',
  albedoMap: 'mainTexture',
  baseColor: 'mainColor',
  baseColorMap: 'mainTexture',
  colorScale: 'albedoScale',
  metallicRoughnessMap: 'pbrMap',
};

/** The property of a pass that `name` stands for. */
export function resolveName({ properties, program }: EffectPass, name: string): string | undefined {
  if (!Object.hasOwn(properties, name)) {
    const alias = Object.hasOwn(ALIASES, name) && !program ? ALIASES[name] : '';
    return alias in properties ? alias : undefined;
  }
  if (typeof properties[name].value !== 'string') return name;
  // A sampler holds one texture, under the last property that targets it.
  let last = name;
  for (const each in properties) if (properties[each].uniform === name) last = each;
  return last;
}

const isValueType = (value: unknown): value is ValueType =>
  typeof (value as ValueType | null)?.clone === 'function' && !(value instanceof Texture2D);

function defaultOf(name: string, { value, linear }: EffectProperty): MaterialProperty {
  if (typeof value === 'string') return null;
  if (value.length === 4 && (linear || /color$/i.test(name))) {
    return new Color(...value.map((part) => Math.round(part * 255)));
  }
  const Type = [undefined, undefined, Vec2, Vec3, Vec4][value.length];
  return Type ? new Type(...value) : value.length === 1 ? value[0] : value;
}

const defaults = /* @__PURE__ */ new WeakMap<EffectPass, MaterialValues>();

/** A table for a pass's values, which inherits the defaults. Its own keys are those that were set. */
export function createValues(info: EffectPass): MaterialValues {
  let table = defaults.get(info);
  if (!table) {
    defaults.set(info, (table = {}));
    for (const name in info.properties) table[name] = defaultOf(name, info.properties[name]);
  }
  return Object.create(table) as MaterialValues;
}

function isFiniteValue(value: unknown): boolean {
  if (value instanceof Color) return true;
  if (value instanceof Vec3) return Number.isFinite(value.x + value.y + value.z);
  if (value instanceof Vec4) return Number.isFinite(value.x + value.y + value.z + value.w);
  if (Array.isArray(value)) return value.every(isFiniteValue);
  return isValueType(value) ? Object.values(value).every(Number.isFinite) : Number.isFinite(value);
}

/** What a value has to be to replace `standard`, if it is not that. A project's own effect takes any numbers. */
export function unmetRule(standard: unknown, value: unknown, isOwn: boolean): string | false {
  if (standard === null) {
    return !(value === null || value instanceof Texture2D) && 'a Texture2D or null';
  }
  const isFinite = isFiniteValue(value);
  if (isOwn) return !isFinite && 'finite';
  if (typeof standard === 'number') return !Number.isFinite(value) && 'a finite number';
  const hasFour = isFinite && (value instanceof Vec4 || value instanceof Color);
  if (standard instanceof Color) return !hasFour && 'a Color';
  if (standard instanceof Vec3)
    return !(hasFour || (isFinite && value instanceof Vec3)) && 'a finite Vec3';
  return !hasFour && 'a finite Vec4';
}

/** What Cocos makes of a value of another shape than the property's. */
function repair(standard: unknown, value: unknown): unknown {
  if (standard === null) return value ?? null;
  if (typeof standard === 'number') return typeof value === 'object' ? value : Number(value);
  if (typeof value === 'number') return new Vec4(value, value, value, 1);
  const { x, y, z = 0, w = 1 } = (value ?? {}) as Vec4;
  return x === undefined ? value : new Vec4(x, y, z, w);
}

/** The value to store, or undefined to keep the old one. */
export function checkValue(
  name: string,
  standard: unknown,
  value: unknown,
  isOwn: boolean,
): MaterialProperty | undefined {
  const rule = unmetRule(standard, value, isOwn);
  if (!rule) return value as MaterialProperty;
  const repaired = repair(standard, value);
  if (!isStrict() && !unmetRule(standard, repaired, isOwn)) return repaired as MaterialProperty;
  refuse(badValue(null, `The material property ${name}`, rule, value));
  return undefined;
}

export function copyOfValue(value: MaterialProperty): MaterialProperty {
  if (Array.isArray(value)) return value.map(copyOfValue) as MaterialProperty;
  return isValueType(value) ? (value.clone() as MaterialProperty) : value;
}

const isSameType = (a: unknown, b: unknown): a is ValueType =>
  isValueType(a) && a.constructor === (b as object | null)?.constructor;

export function isSameValue(a: MaterialProperty, b: MaterialProperty): boolean {
  if (!isSameType(a, b)) return a === b;
  return a instanceof Color ? a.equals(b as Color) : (a as Vec4).strictEquals(b as Vec4);
}

/** Stores a copy of `value`, in the object that is already there if it can. */
export function storeValue(values: MaterialValues, name: string, value: MaterialProperty): void {
  const held: unknown = Object.hasOwn(values, name) ? values[name] : null;
  if (isSameType(held, value)) held.set(value as ValueType);
  else values[name] = copyOfValue(value);
}
