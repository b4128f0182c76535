// What the `geometry` namespace holds. Older scripts spell the shapes in lower case.
export { AABB, AABB as aabb } from './aabb';
export { Capsule, Capsule as capsule } from './capsule';
export * as distance from './distance';
export { enums, ERaycastMode } from './enums';
export * as intersect from './intersect';
export { Line, Line as line } from './line';
export { OBB, OBB as obb } from './obb';
export { Plane, Plane as plane } from './plane';
export { Ray, Ray as ray } from './ray';
export type {
  IRayMeshOptions,
  IRayMeshOptions as IRayModelOptions,
  IRayModel,
  IRaySubMeshResult,
} from './ray-tests';
export { Sphere, Sphere as sphere } from './sphere';
export { Triangle, Triangle as triangle } from './triangle';
