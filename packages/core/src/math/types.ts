/** Anything with the parts of a 2D vector. */
export interface IVec2Like {
  x: number;
  y: number;
}

/** Anything with the parts of a 3D vector. */
export interface IVec3Like {
  x: number;
  y: number;
  z: number;
}

/** Anything with the parts of a 4D vector. */
export interface IVec4Like {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** Anything with the parts of a quaternion. */
export interface IQuatLike {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** Anything with colour channels from 0 to 255. */
export interface IColorLike {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** Anything with a width and a height. */
export interface ISizeLike {
  width: number;
  height: number;
}

/** Anything with a bottom left corner and a size. */
export interface IRectLike {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Anything with the elements of a 3 × 3 matrix, column by column. */
// prettier-ignore
export interface IMat3Like {
  m00: number; m01: number; m02: number;
  m03: number; m04: number; m05: number;
  m06: number; m07: number; m08: number;
}

/** Anything with the elements of a 4 × 4 matrix, column by column. */
// prettier-ignore
export interface IMat4Like {
  m00: number; m01: number; m02: number; m03: number;
  m04: number; m05: number; m06: number; m07: number;
  m08: number; m09: number; m10: number; m11: number;
  m12: number; m13: number; m14: number; m15: number;
}

export type IVec2 = IVec2Like | Readonly<IVec2Like>;
export type IVec3 = IVec3Like | Readonly<IVec3Like>;
export type IVec4 = IVec4Like | Readonly<IVec4Like>;
export type IQuat = IQuatLike | Readonly<IQuatLike>;
export type IColor = IColorLike | Readonly<IColorLike>;
export type IRect = IRectLike | Readonly<IRectLike>;
export type IMat3 = IMat3Like | Readonly<IMat3Like>;
export type IMat4 = IMat4Like | Readonly<IMat4Like>;
export type FloatArray = Float64Array | Float32Array;

/** An array or a typed array of numbers. */
export interface NumberArray {
  readonly length: number;
  [index: number]: number;
}
