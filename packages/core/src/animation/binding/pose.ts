// A pose is a local transform as ten numbers, laid out as a node stores them. Clips write poses
// straight into that storage: the public setters would check and copy each vector again.
import { EULER_CURRENT } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { commit } from '../../scene/transform/invalidation';
import { POSITION, readRotation, readVector, ROTATION, SCALE } from '../../scene/transform/storage';

export const POSE_LENGTH = 10;

/** Sets something for the cursor's time. */
export interface Binding {
  /** @param blends Whether transforms go to the mixer instead of to their nodes. */
  apply(blends: boolean): void;
}

/** Finishes a direct write that changed the `bits` of a node's local transform. */
export function commitPose(node: Node, bits: number): void {
  const views = node._views;
  if (views !== null) {
    if (views.position) readVector(node, POSITION, views.position);
    if (views.rotation) readRotation(node, views.rotation);
    if (views.scale) readVector(node, SCALE, views.scale);
  }
  if (bits & TransformBit.ROTATION) node._objFlags &= ~EULER_CURRENT;
  commit(node, bits);
}

function copyPart(node: Node, pose: Float64Array, at: number, start: number, end: number): boolean {
  const data = node._transformData;
  const to = node._transformOffset;
  let changed = false;
  for (let i = start; i < end; i++) {
    const value = pose[at + i];
    // The second test keeps out NaN and infinity, which a script can write into a key.
    if (data[to + i] === value || value - value !== 0) continue;
    data[to + i] = value;
    changed = true;
  }
  return changed;
}

/** Copies the `parts` of the pose at `pose[at]`, and returns the bits for `commitPose`. */
export function storePose(node: Node, pose: Float64Array, at: number, parts: number): number {
  const { POSITION: MOVED, ROTATION: TURNED, SCALE: SCALED } = TransformBit;
  let bits = 0;
  if (parts & MOVED && copyPart(node, pose, at, POSITION, POSITION + 3)) bits |= MOVED;
  if (parts & TURNED && copyPart(node, pose, at, ROTATION, ROTATION + 4)) bits |= TURNED;
  if (parts & SCALED && copyPart(node, pose, at, SCALE, SCALE + 3)) bits |= SCALED;
  return bits;
}

/** Gives a node the `parts` of the pose at `pose[at]`. The rotation must have length 1. */
export function writePose(node: Node, pose: Float64Array, at: number, parts: number): void {
  const bits = storePose(node, pose, at, parts);
  if (bits !== 0) commitPose(node, bits);
}
