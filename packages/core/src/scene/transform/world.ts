import { Quat, Vec3 } from '../../math';
import type { IQuatLike, IVec3Like } from '../../math';
import { LISTENS_TO_TRANSFORM } from '../../object/flags';
import type { Node } from '../node/node';
import { commit } from './invalidation';
import { checkRotation, checkVector, storePosition, storeRotation, storeScale } from './local';
import { skewOf, unskew } from './skew';
import { POSITION, readRotation, readVector, ROTATION, SCALE, WORLD } from './storage';
import { refreshWorld, worldData, worldOffset } from './world-matrix';

// World rotation and scale are defined so that they always round-trip:
//  - the scale's size on an axis is the length of that axis in the world matrix;
//  - its sign is the product of the signs down the tree;
//  - the rotation is the product of the rotations down the tree, each seen in the mirror of the
//    signs above it.
// Where no uneven scale skews the node, the three parts multiply back to the world matrix.

const signs = /* @__PURE__ */ new Vec3();
const above = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Quat();
const step = /* @__PURE__ */ new Quat();
const local = /* @__PURE__ */ new Vec3();
const part = /* @__PURE__ */ new Vec3();
const axis = /* @__PURE__ */ new Vec3();

function mirror(rotation: Quat): Quat {
  rotation.x *= signs.y * signs.z;
  rotation.y *= signs.x * signs.z;
  rotation.z *= signs.x * signs.y;
  return rotation;
}

/** Puts the node's world rotation in `out`, and the signs of its world scale in `signs`. */
function orient(node: Node | null, out: Quat): Quat {
  if (node === null) {
    signs.x = signs.y = signs.z = out.w = 1;
    out.x = out.y = out.z = 0;
    return out;
  }
  Quat.multiply(out, orient(node._parent, out), mirror(readRotation(node, step)));
  const at = node._transformOffset + SCALE;
  if (node._transformData[at] < 0) signs.x = -signs.x;
  if (node._transformData[at + 1] < 0) signs.y = -signs.y;
  if (node._transformData[at + 2] < 0) signs.z = -signs.z;
  return out;
}

export function readWorldPosition(node: Node, out: Vec3): Vec3 {
  refreshWorld(node);
  return readVector(node, WORLD + 9, out);
}

export function readWorldRotation(node: Node, out: Quat): Quat {
  return orient(node, out);
}

export function readWorldScale(node: Node, out: Vec3): Vec3 {
  refreshWorld(node);
  orient(node, above);
  out.x = signs.x * readVector(node, WORLD, axis).length();
  out.y = signs.y * readVector(node, WORLD + 3, axis).length();
  out.z = signs.z * readVector(node, WORLD + 6, axis).length();
  return out;
}

/** Takes a point from the node's space into the world's, or a direction if `weight` is 0. */
export function toWorld(node: Node, point: Readonly<IVec3Like>, out: Vec3, weight = 1): Vec3 {
  const m = worldData(node);
  const at = worldOffset(node);
  const { x, y, z } = point;
  out.x = m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9] * weight;
  out.y = m[at + 1] * x + m[at + 4] * y + m[at + 7] * z + m[at + 10] * weight;
  out.z = m[at + 2] * x + m[at + 5] * y + m[at + 8] * z + m[at + 11] * weight;
  return out;
}

/**
 * Takes a world point into the node's space, in place. An axis that the node scales to zero gets
 * `fallback`'s value. Undoing one level at a time keeps the other axes right where the world matrix
 * has no inverse.
 */
export function toLocal(node: Node | null, point: Vec3, fallback: Readonly<IVec3Like>): Vec3 {
  if (node === null) return point;
  toLocal(node._parent, point, Vec3.ZERO);
  Vec3.subtract(point, point, readVector(node, POSITION, part));
  const skew = skewOf(node);
  if (skew?.isOuter) unskew(point, skew);
  Vec3.transformQuat(point, point, Quat.conjugate(step, readRotation(node, step)));
  readVector(node, SCALE, part);
  point.x = part.x === 0 ? fallback.x : point.x / part.x;
  point.y = part.y === 0 ? fallback.y : point.y / part.y;
  point.z = part.z === 0 ? fallback.z : point.z / part.z;
  if (skew && !skew.isOuter) unskew(point, skew);
  return point;
}

/** Whether the parent's world matrix flattens its axis 0, 1 or 2 to nothing. */
function collapses(parent: Node, index: number): boolean {
  const m = worldData(parent);
  const at = worldOffset(parent) + 3 * index;
  return m[at] === 0 && m[at + 1] === 0 && m[at + 2] === 0;
}

/** The local position that puts the node at a world position. The result is reused. */
function localPositionFor(node: Node, given: Readonly<IVec3Like>): Vec3 {
  const position = checkVector(node, 'worldPosition', given);
  if (!position) return readVector(node, POSITION, local);
  const parent = node._parent;
  Vec3.copy(local, position);
  if (parent === null) return local;
  toLocal(parent, local, Vec3.ZERO);
  readVector(node, POSITION, part);
  if (collapses(parent, 0)) local.x = part.x;
  if (collapses(parent, 1)) local.y = part.y;
  if (collapses(parent, 2)) local.z = part.z;
  return checkVector(node, 'position', local) ? local : readVector(node, POSITION, local);
}

function storeWorldRotation(node: Node, rotation: Readonly<IQuatLike>): number {
  Quat.conjugate(above, orient(node._parent, above));
  return storeRotation(node, mirror(Quat.multiply(turn, above, rotation)));
}

/** How long the node's unit axis is in the world, before its own scale. */
function stretchOf(node: Node, unit: Readonly<Vec3>): number {
  if (node._parent === null) return 1;
  Vec3.transformQuat(axis, unit, readRotation(node, step));
  return toWorld(node._parent, axis, axis, 0).length();
}

function unscale(wanted: number, stretch: number, current: number): number {
  const scale = wanted / stretch;
  return Number.isFinite(scale) ? scale : current;
}

function storeWorldScale(node: Node, { x, y, z }: Readonly<IVec3Like>): number {
  orient(node._parent, above);
  readVector(node, SCALE, part);
  part.x = unscale(x, signs.x * stretchOf(node, Vec3.UNIT_X), part.x);
  part.y = unscale(y, signs.y * stretchOf(node, Vec3.UNIT_Y), part.y);
  part.z = unscale(z, signs.z * stretchOf(node, Vec3.UNIT_Z), part.z);
  return storeScale(node, part);
}

/** Sets any of the three parts in world space, and returns the bits to `commit`. */
export function storeWorldParts(
  node: Node,
  position: Readonly<IVec3Like> | null,
  rotation: Readonly<IQuatLike> | null,
  scale: Readonly<IVec3Like> | null,
): number {
  rotation &&= checkRotation(node, 'worldRotation', rotation);
  scale &&= checkVector(node, 'worldScale', scale);
  let bits = 0;
  if (position) bits |= storePosition(node, localPositionFor(node, position));
  if (rotation) bits |= storeWorldRotation(node, rotation);
  if (scale) bits |= storeWorldScale(node, scale);
  return bits;
}

/** Whether the node's space is the world's, as a scene's and most folders' are. */
function isUntransformed(node: Node | null): boolean {
  for (; node !== null; node = node._parent) {
    const { _transformData: data, _transformOffset: at } = node;
    // The position and the rotation's x, y and z lie side by side.
    for (let i = at + POSITION; i < at + ROTATION + 3; i++) if (data[i] !== 0) return false;
    for (let i = at + SCALE; i < at + SCALE + 3; i++) if (data[i] !== 1) return false;
  }
  return true;
}

/**
 * Moves and turns the node in world space, as one change. The caller vouches for finite values.
 *
 * @returns Whether listeners were called. They may have moved it again.
 */
export function setWorldPose(
  node: Node,
  position: Readonly<IVec3Like>,
  rotation: Readonly<IQuatLike>,
): boolean {
  const bits = isUntransformed(node._parent)
    ? storePosition(node, position) | storeRotation(node, rotation)
    : storeWorldParts(node, position, rotation, null);
  const isHeard = bits !== 0 && (node._objFlags & LISTENS_TO_TRANSFORM) !== 0;
  commit(node, bits);
  return isHeard;
}

// The way to a local value rounds, so these three first ask whether anything would change.

export function setWorldPosition(node: Node, position: Readonly<IVec3Like>): void {
  if (Vec3.strictEquals(position, readWorldPosition(node, part))) return;
  commit(node, storeWorldParts(node, position, null, null));
}

export function setWorldRotation(node: Node, rotation: Readonly<IQuatLike>): void {
  if (Quat.strictEquals(rotation, orient(node, above))) return;
  commit(node, storeWorldParts(node, null, rotation, null));
}

export function setWorldScale(node: Node, scale: Readonly<IVec3Like>): void {
  if (Vec3.strictEquals(scale, readWorldScale(node, part))) return;
  commit(node, storeWorldParts(node, null, null, scale));
}
