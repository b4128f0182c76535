// What the `math` namespace holds. All of it is also exported at the top level.
export { Color, color } from './color';
export { Mat3 } from './mat3';
export { Mat4, mat4 } from './mat4';
export { Quat, quat } from './quat';
export {
  pseudoRandom,
  pseudoRandomRange,
  pseudoRandomRangeInt,
  random,
  randomRange,
  randomRangeInt,
  setRandGenerator,
} from './random';
export { Rect, rect } from './rect';
export {
  absMax,
  absMaxComponent,
  approx,
  clamp,
  clamp01,
  enumerableProps,
  EPSILON,
  equals,
  floatToHalf,
  HALF_PI,
  halfToFloat,
  inverseLerp,
  lerp,
  nextPow2,
  pingPong,
  repeat,
  toDegree,
  toRadian,
  TWO_PI,
} from './scalar';
export { Size, size } from './size';
export type {
  FloatArray,
  IColor,
  IColorLike,
  IMat3,
  IMat3Like,
  IMat4,
  IMat4Like,
  IQuat,
  IQuatLike,
  IRect,
  IRectLike,
  ISizeLike,
  IVec2,
  IVec2Like,
  IVec3,
  IVec3Like,
  IVec4,
  IVec4Like,
} from './types';
export { v4, Vec4 } from './vec4';
export { v2, v3, Vec2, Vec3 } from './vectors';
