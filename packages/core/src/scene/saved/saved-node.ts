// A node's own saved fields. They go straight into its storage, so no event is sent.
import { Quat, Vec3 } from '../../math';
import type { IQuatLike, IVec3Like } from '../../math';
import { ACTIVE, EULER_CURRENT, MOBILITY, MOBILITY_SHIFT } from '../../object/flags';
import type { Node } from '../node/node';
import { TransformBit } from '../transform/enums';
import { invalidate } from '../transform/invalidation';
import { storePosition, storeRotation, storeScale } from '../transform/local';
import { viewsOf } from '../transform/storage';

const turn = /* @__PURE__ */ new Quat();
const actual = /* @__PURE__ */ new Quat();

function isVector(value: unknown): value is IVec3Like {
  const { x, y, z } = (value ?? {}) as IVec3Like;
  return Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z);
}

function isRotation(value: unknown): value is IQuatLike {
  if (!isVector(value)) return false;
  const { x, y, z, w } = value as IQuatLike;
  return Number.isFinite(w) && Number.isFinite(x * x + y * y + z * z + w * w);
}

/** Each stores a value, or returns false for one that is not valid. */
export const NODE_FIELDS: Record<string, (node: Node, value: unknown) => unknown> = {
  _name: (node, value) => typeof value === 'string' && ((node._name = value), true),
  _active: (node, value) => (node._objFlags = (node._objFlags & ~ACTIVE) | (value ? ACTIVE : 0)),
  _layer: (node, value) => Number.isInteger(value) && (node._layer = value as number),
  _mobility: (node, value) =>
    (value === 0 || value === 1 || value === 2) &&
    (node._objFlags = (node._objFlags & ~MOBILITY) | (value << MOBILITY_SHIFT)),
  _lpos: (node, value) => isVector(value) && storePosition(node, value),
  _lscale: (node, value) => isVector(value) && storeScale(node, value),
  // Cocos takes a quaternion of zeros for no turn.
  _lrot: (node, value) =>
    isRotation(value) && storeRotation(node, Quat.lengthSqr(value) > 1e-12 ? value : Quat.IDENTITY),
};

/** Ends a node's restoring. The saved angles are a copy, and are kept only if they are true. */
export function finishNode(node: Node, euler: unknown): void {
  invalidate(node, TransformBit.TRS);
  if (!isVector(euler) || !(euler.x || euler.y || euler.z)) return;
  Quat.fromEuler(turn, euler.x, euler.y, euler.z);
  if (Math.abs(Quat.dot(turn, node.getRotation(actual))) < 1 - 1e-6) return;
  Vec3.copy((viewsOf(node).euler ??= new Vec3()), euler);
  node._objFlags |= EULER_CURRENT;
}
