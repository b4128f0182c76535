import type { AABB } from '../../geometry/aabb';
import type { Ray } from '../../geometry/ray';
import type { Vec3 } from '../../math';
import { Registry } from '../../base/registry';
import type { Node } from '../node/node';

/** Something on a node that a pointer's ray can meet. */
export interface HitShape {
  readonly node: Node;
  /** True for a trigger, which makes its own node pickable but none of its ancestors. */
  readonly countsForOwnNodeOnly?: boolean;
  /**
   * Writes a box around the shape in world space; its half extents may be infinite. When it changes
   * other than by the node's transform, call `markChanged(node, Change.Shape)`.
   *
   * @returns False if there is nothing to hit.
   */
  __getWorldBounds(out: AABB): boolean;
  /**
   * Meets a world ray, whose direction has length 1, with the shape at the node's current transform.
   *
   * @returns The distance, with the world normal in `outNormal`; or -1 for a miss.
   */
  __intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number;
}

/** The 3D shapes of the running scene. A component adds its own in `onEnable`. */
export const hitShapes = /* @__PURE__ */ new Registry<HitShape>();
