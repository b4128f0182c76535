export { Mesh } from './mesh';
export type { MeshData } from './mesh-data';
export * as primitives from './primitives';
export * as utils from './utils';
export { Primitive } from './primitive';
export type { Morph } from './morph';
