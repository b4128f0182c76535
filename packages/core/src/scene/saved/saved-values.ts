import { Color, Mat3, Mat4, Quat, Rect, Size, Vec2, Vec3, Vec4 } from '../../math';
import type { ValueType } from '../../math';
import type { SavedObject } from './saved-tree';

const matrixKeys = (count: number): string[] =>
  Array.from({ length: count }, (_, i) => `m${String(i).padStart(2, '0')}`);

const VALUE_TYPES: Record<string, readonly [new () => ValueType, Iterable<string>]> = {
  'cc.Vec2': [Vec2, 'xy'],
  'cc.Vec3': [Vec3, 'xyz'],
  'cc.Vec4': [Vec4, 'xyzw'],
  'cc.Quat': [Quat, 'xyzw'],
  'cc.Color': [Color, 'rgba'],
  'cc.Size': [Size, ['width', 'height']],
  'cc.Rect': [Rect, ['x', 'y', 'width', 'height']],
  'cc.Mat3': [Mat3, /* @__PURE__ */ matrixKeys(9)],
  'cc.Mat4': [Mat4, /* @__PURE__ */ matrixKeys(16)],
};

// prettier-ignore
const TYPED_ARRAYS: Record<string, { from(items: number[]): object }> = {
  Float32Array, Float64Array, Int8Array, Int16Array, Int32Array,
  Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array,
};

/** The value type or typed array that was saved, or undefined for any other object. */
export function restorePlainValue(saved: SavedObject): object | undefined {
  const { __type__: type = '', ctor, array } = saved;
  if (
    type === 'TypedArray' &&
    Object.hasOwn(TYPED_ARRAYS, ctor as string) &&
    Array.isArray(array)
  ) {
    return TYPED_ARRAYS[ctor as string].from(array as number[]);
  }
  if (!Object.hasOwn(VALUE_TYPES, type)) return undefined;
  const [Class, keys] = VALUE_TYPES[type];
  const value = new Class();
  for (const key of keys) if (typeof saved[key] === 'number') Reflect.set(value, key, saved[key]);
  return value;
}
