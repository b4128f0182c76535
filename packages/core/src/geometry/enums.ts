/** The values of each shape's `type`. */
export const enums = {
  SHAPE_RAY: 1,
  SHAPE_LINE: 2,
  SHAPE_SPHERE: 4,
  SHAPE_AABB: 8,
  SHAPE_OBB: 16,
  SHAPE_PLANE: 32,
  SHAPE_TRIANGLE: 64,
  SHAPE_CAPSULE: 512,
} as const;

/** Which hits a ray test against a mesh reports. */
export enum ERaycastMode {
  /** Every hit. */
  ALL,
  /** The nearest hit. */
  CLOSEST,
  /** One hit, with no promise about which. */
  ANY,
}
