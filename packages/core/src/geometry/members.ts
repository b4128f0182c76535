// What the `geometry` namespace holds.
export { AABB } from './aabb';
export { Capsule } from './capsule';
export * as distance from './distance';
export { enums, ERaycastMode } from './enums';
export * as intersect from './intersect';
export { Line } from './line';
export { OBB } from './obb';
export { Plane } from './plane';
export { Ray } from './ray';
export type { IRayMeshOptions, IRaySubMeshResult } from './ray-tests';
export { Sphere } from './sphere';
export { Triangle } from './triangle';
