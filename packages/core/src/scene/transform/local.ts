import { Quat, Vec3 } from '../../math';
import type { IQuatLike, IVec3Like } from '../../math';
import { EULER_CURRENT } from '../../object/flags';
import { badValue } from '../../runtime/errors';
import type { Node } from '../node';
import { TransformBit } from './enums';
import { commit } from './invalidation';
import { POSITION, readRotation, ROTATION, SCALE, viewsOf } from './storage';

// Each `store` function takes checked values and returns the bit that it changed, for `commit`.
// It refreshes the live object even for an equal value, since a script may have written to that.

const turn = /* @__PURE__ */ new Quat();
const FIND_THE_NAN = 'Look for a division by zero or an undefined value.';

export function checkVector(node: Node, name: string, x: number, y: number, z: number): void {
  if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) return;
  throw badValue(node, name, 'finite', [x, y, z], FIND_THE_NAN);
}

export function checkRotation(node: Node, name: string, { x, y, z, w }: Readonly<IQuatLike>): void {
  const lengthSquared = x * x + y * y + z * z + w * w;
  if (lengthSquared > 0 && lengthSquared < Infinity) return;
  throw badValue(node, name, 'a finite quaternion other than zero', [x, y, z, w], FIND_THE_NAN);
}

function storeVector(node: Node, field: number, x: number, y: number, z: number): boolean {
  const data = node._slab;
  const at = node._at + field;
  if (data[at] === x && data[at + 1] === y && data[at + 2] === z) return false;
  data[at] = x;
  data[at + 1] = y;
  data[at + 2] = z;
  return true;
}

export function storePosition(node: Node, x: number, y: number, z: number): number {
  const live = node._views?.position;
  if (live) {
    live.x = x;
    live.y = y;
    live.z = z;
  }
  return storeVector(node, POSITION, x, y, z) ? TransformBit.POSITION : 0;
}

export function storeScale(node: Node, x: number, y: number, z: number): number {
  const live = node._views?.scale;
  if (live) {
    live.x = x;
    live.y = y;
    live.z = z;
  }
  return storeVector(node, SCALE, x, y, z) ? TransformBit.SCALE : 0;
}

export function storeRotation(node: Node, { x, y, z, w }: Readonly<IQuatLike>): number {
  const lengthSquared = x * x + y * y + z * z + w * w;
  // A unit quaternion is stored as it is, so that it reads back exactly.
  const factor = Math.abs(lengthSquared - 1) < 1e-12 ? 1 : 1 / Math.sqrt(lengthSquared);
  const wAt = node._at + ROTATION + 3;
  const changed =
    storeVector(node, ROTATION, x * factor, y * factor, z * factor) ||
    node._slab[wAt] !== w * factor;
  node._slab[wAt] = w * factor;
  if (node._views?.rotation) readRotation(node, node._views.rotation);
  if (!changed) return 0;
  node._objFlags &= ~EULER_CURRENT;
  return TransformBit.ROTATION;
}

function storeEuler(node: Node, x: number, y: number, z: number): number {
  const bit = storeRotation(node, Quat.fromEuler(turn, x, y, z));
  (viewsOf(node).euler ??= new Vec3()).set(x, y, z);
  node._objFlags |= EULER_CURRENT;
  return bit;
}

export function setPosition(node: Node, x: number, y: number, z: number): void {
  checkVector(node, 'position', x, y, z);
  commit(node, storePosition(node, x, y, z));
}

export function setScale(node: Node, x: number, y: number, z: number): void {
  checkVector(node, 'scale', x, y, z);
  commit(node, storeScale(node, x, y, z));
}

export function setRotation(node: Node, rotation: Readonly<IQuatLike>): void {
  checkRotation(node, 'rotation', rotation);
  commit(node, storeRotation(node, rotation));
}

export function setEuler(node: Node, x: number, y: number, z: number): void {
  checkVector(node, 'eulerAngles', x, y, z);
  commit(node, storeEuler(node, x, y, z));
}

/** The angles as they were written or, after a quaternion was set, as derived from it. */
export function eulerOf(node: Node): Vec3 {
  const euler = (viewsOf(node).euler ??= new Vec3());
  if (!(node._objFlags & EULER_CURRENT)) {
    Quat.toEuler(euler, readRotation(node, turn));
    node._objFlags |= EULER_CURRENT;
  }
  return euler;
}

/** Sets any of the three parts, as one change. A rotation without `w` is Euler angles. */
export function setParts(
  node: Node,
  rotation?: Readonly<IQuatLike | IVec3Like>,
  position?: Readonly<IVec3Like>,
  scale?: Readonly<IVec3Like>,
): void {
  if (position) checkVector(node, 'position', position.x, position.y, position.z);
  if (scale) checkVector(node, 'scale', scale.x, scale.y, scale.z);
  let bits = 0;
  if (rotation && 'w' in rotation) {
    checkRotation(node, 'rotation', rotation);
    bits |= storeRotation(node, rotation);
  } else if (rotation) {
    checkVector(node, 'eulerAngles', rotation.x, rotation.y, rotation.z);
    bits |= storeEuler(node, rotation.x, rotation.y, rotation.z);
  }
  if (position) bits |= storePosition(node, position.x, position.y, position.z);
  if (scale) bits |= storeScale(node, scale.x, scale.y, scale.z);
  commit(node, bits);
}

/** Gives a new node the local transform of another. */
export function copyLocal(from: Node, to: Node): void {
  for (let i = POSITION; i < SCALE + 3; i++) to._slab[to._at + i] = from._slab[from._at + i];
  if (!(from._objFlags & EULER_CURRENT)) return;
  viewsOf(to).euler = eulerOf(from).clone();
  to._objFlags |= EULER_CURRENT;
}
