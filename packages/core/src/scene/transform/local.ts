import { Quat, Vec3 } from '../../math';
import type { IQuatLike, IVec3Like } from '../../math';
import { EULER_CURRENT } from '../../object/flags';
import { badValue } from '../../base/errors';
import { isStrict, refuse } from '../../base/strictness';
import { toNumber } from '../../classes/rules';
import type { Node } from '../node/node';
import { TransformBit } from './enums';
import { commit } from './invalidation';
import { POSITION, readRotation, readVector, ROTATION, SCALE, viewsOf } from './storage';

// Each `store` function takes checked values and returns the bit that it changed, for `commit`.
// It refreshes the live object even for an equal value, since a script may have written to that.
// Numbers travel in vectors here: V8 allocates a box for each one that is passed to a call.

const turn = /* @__PURE__ */ new Quat();
const edited = /* @__PURE__ */ new Vec3();
const FIND_THE_NAN = 'Look for a division by zero or an undefined value.';

/** The vector to use. It is null if a game that is not strict is to keep the old value. */
export function checkVector(
  node: Node,
  name: string,
  vector: Readonly<IVec3Like>,
): Readonly<IVec3Like> | null {
  const { x, y, z } = vector;
  if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) return vector;
  return repairVector(node, name, [x, y, z]);
}

function repairVector(node: Node, name: string, parts: unknown[]): Vec3 | null {
  refuse(badValue(node, name, 'finite', parts, FIND_THE_NAN));
  const [x, y, z] = parts.map(toNumber);
  return Number.isFinite(x + y + z) ? new Vec3(x, y, z) : null;
}

/** The rotation to use, or null if a game that is not strict is to keep the old one. */
export function checkRotation(
  node: Node,
  name: string,
  rotation: Readonly<IQuatLike>,
): Readonly<IQuatLike> | null {
  const { x, y, z, w } = rotation;
  const lengthSquared = x * x + y * y + z * z + w * w;
  if (lengthSquared > 1e-12 && lengthSquared < Infinity) return rotation;
  // Cocos draws a quaternion of zeros unrotated, so scripts reset a rotation with it.
  if (lengthSquared <= 1e-12 && !isStrict()) return Quat.IDENTITY;
  refuse(badValue(node, name, 'a finite quaternion other than zero', [x, y, z, w], FIND_THE_NAN));
  return null;
}

function storeVector(node: Node, field: number, { x, y, z }: Readonly<IVec3Like>): boolean {
  const data = node._transformData;
  const at = node._transformOffset + field;
  if (data[at] === x && data[at + 1] === y && data[at + 2] === z) return false;
  data[at] = x;
  data[at + 1] = y;
  data[at + 2] = z;
  return true;
}

export function storePosition(node: Node, position: Readonly<IVec3Like>): number {
  const changed = storeVector(node, POSITION, position);
  if (node._views?.position) readVector(node, POSITION, node._views.position);
  return changed ? TransformBit.POSITION : 0;
}

export function storeScale(node: Node, scale: Readonly<IVec3Like>): number {
  const changed = storeVector(node, SCALE, scale);
  if (node._views?.scale) readVector(node, SCALE, node._views.scale);
  return changed ? TransformBit.SCALE : 0;
}

export function storeRotation(node: Node, rotation: Readonly<IQuatLike>): number {
  const { x, y, z, w } = rotation;
  // A unit quaternion is stored as it is, so that it reads back exactly.
  const isUnit = Math.abs(x * x + y * y + z * z + w * w - 1) < 1e-12;
  const unit = isUnit ? rotation : Quat.normalize(turn, rotation);
  const wAt = node._transformOffset + ROTATION + 3;
  const changed = storeVector(node, ROTATION, unit) || node._transformData[wAt] !== unit.w;
  node._transformData[wAt] = unit.w;
  if (node._views?.rotation) readRotation(node, node._views.rotation);
  if (!changed) return 0;
  node._objFlags &= ~EULER_CURRENT;
  return TransformBit.ROTATION;
}

function storeEuler(node: Node, degrees: Readonly<IVec3Like>): number {
  const bit = storeRotation(node, Quat.fromEuler(turn, degrees.x, degrees.y, degrees.z));
  Vec3.copy((viewsOf(node).euler ??= new Vec3()), degrees);
  node._objFlags |= EULER_CURRENT;
  return bit;
}

export function setPosition(node: Node, given: Readonly<IVec3Like>): void {
  const position = checkVector(node, 'position', given);
  if (position) commit(node, storePosition(node, position));
}

export function setScale(node: Node, given: Readonly<IVec3Like>): void {
  const scale = checkVector(node, 'scale', given);
  if (scale) commit(node, storeScale(node, scale));
}

export function setRotation(node: Node, given: Readonly<IQuatLike>): void {
  const rotation = checkRotation(node, 'rotation', given);
  if (rotation) commit(node, storeRotation(node, rotation));
}

export function setEuler(node: Node, given: Readonly<IVec3Like>): void {
  const degrees = checkVector(node, 'eulerAngles', given);
  if (degrees) commit(node, storeEuler(node, degrees));
}

/**
 * In Cocos, `node.position` and `node.scale` are the node's own storage. A game that is not strict
 * takes over what a script wrote into them, when the node is next read or moved.
 */
export function adoptLiveEdits(node: Node): void {
  const views = node._views;
  if (views === null || isStrict()) return;
  if (views.position && !Vec3.strictEquals(views.position, readVector(node, POSITION, edited))) {
    setPosition(node, views.position);
    readVector(node, POSITION, views.position);
  }
  if (views.scale && !Vec3.strictEquals(views.scale, readVector(node, SCALE, edited))) {
    setScale(node, views.scale);
    readVector(node, SCALE, views.scale);
  }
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
  givenPosition?: Readonly<IVec3Like>,
  givenScale?: Readonly<IVec3Like>,
): void {
  const position = givenPosition && checkVector(node, 'position', givenPosition);
  const scale = givenScale && checkVector(node, 'scale', givenScale);
  let bits = 0;
  if (rotation && 'w' in rotation) {
    const checked = checkRotation(node, 'rotation', rotation);
    if (checked) bits |= storeRotation(node, checked);
  } else if (rotation) {
    const degrees = checkVector(node, 'eulerAngles', rotation);
    if (degrees) bits |= storeEuler(node, degrees);
  }
  if (position) bits |= storePosition(node, position);
  if (scale) bits |= storeScale(node, scale);
  commit(node, bits);
}

/** Gives a new node the local transform of another. */
export function copyLocal(from: Node, to: Node): void {
  for (let i = POSITION; i < SCALE + 3; i++)
    to._transformData[to._transformOffset + i] = from._transformData[from._transformOffset + i];
  if (!(from._objFlags & EULER_CURRENT)) return;
  viewsOf(to).euler = eulerOf(from).clone();
  to._objFlags |= EULER_CURRENT;
}
