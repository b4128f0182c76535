import type { Mat4 } from '../../math';
import { AXES_STALE, SKEWED, WORLD_STALE } from '../../object/flags';
import { List } from '../../base/list';
import type { Node } from '../node/node';
import { skewAxes, skews } from './skew';
import type { Skew } from './skew';
import { POSITION, ROTATION, SCALE, WORLD } from './storage';

const IDENTITY = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
const outerAxes = /* @__PURE__ */ new Float64Array(9);
const stalePath = /* @__PURE__ */ new List<Node>();

/** Brings the world matrices of the node and its ancestors up to date. */
export function refreshWorld(node: Node): void {
  if (!(node._objFlags & WORLD_STALE)) return;
  const parent = node._parent;
  if (parent !== null && parent._objFlags & WORLD_STALE) refreshPath(parent);
  recompute(node, parent);
}

// A loop, since optimised code for `recompute` takes so much stack that recursion would overflow.
function refreshPath(from: Node): void {
  for (let node: Node | null = from; node && node._objFlags & WORLD_STALE; node = node._parent) {
    stalePath.push(node);
  }
  for (let i = stalePath.length - 1; i >= 0; i--)
    recompute(stalePath.at(i), stalePath.at(i)._parent);
  stalePath.truncate(0);
}

function recompute(node: Node, parent: Node | null): void {
  const data = node._transformData;
  const at = node._transformOffset;
  const above = parent === null ? IDENTITY : parent._transformData;
  const from = parent === null ? 0 : parent._transformOffset + WORLD;
  if (node._objFlags & AXES_STALE) {
    if (node._objFlags & SKEWED) recomputeSkewedAxes(node, above, from);
    else recomputeAxes(data, at, above, from);
  }
  node._objFlags &= ~(WORLD_STALE | AXES_STALE);

  const x = data[at + POSITION];
  const y = data[at + POSITION + 1];
  const z = data[at + POSITION + 2];
  const to = at + WORLD + 9;
  data[to] = above[from] * x + above[from + 3] * y + above[from + 6] * z + above[from + 9];
  data[to + 1] = above[from + 1] * x + above[from + 4] * y + above[from + 7] * z + above[from + 10];
  data[to + 2] = above[from + 2] * x + above[from + 5] * y + above[from + 8] * z + above[from + 11];
}

function recomputeSkewedAxes(node: Node, above: Float64Array, from: number): void {
  const { _transformData: data, _transformOffset: at } = node;
  const skew = skews.get(node) as Skew;
  for (let i = 0; i < 9; i++) outerAxes[i] = above[from + i];
  if (skew.isOuter) skewAxes(outerAxes, 0, skew);
  recomputeAxes(data, at, outerAxes, 0);
  if (!skew.isOuter) skewAxes(data, at + WORLD, skew);
}

// Composing and multiplying are written out together, so that no number leaves a register.
// prettier-ignore
function recomputeAxes(data: Float64Array, at: number, above: Float64Array, from: number): void {
  const x = data[at + ROTATION], y = data[at + ROTATION + 1], z = data[at + ROTATION + 2];
  const w = data[at + ROTATION + 3];
  const sx = data[at + SCALE], sy = data[at + SCALE + 1], sz = data[at + SCALE + 2];
  const xx = 2 * x * x, yy = 2 * y * y, zz = 2 * z * z;
  const xy = 2 * x * y, xz = 2 * x * z, yz = 2 * y * z;
  const wx = 2 * w * x, wy = 2 * w * y, wz = 2 * w * z;
  const ax = (1 - yy - zz) * sx, ay = (xy + wz) * sx, az = (xz - wy) * sx;
  const bx = (xy - wz) * sy, by = (1 - xx - zz) * sy, bz = (yz + wx) * sy;
  const cx = (xz + wy) * sz, cy = (yz - wx) * sz, cz = (1 - xx - yy) * sz;
  for (let row = 0, to = at + WORLD; row < 3; row++) {
    const p = above[from + row], q = above[from + row + 3], r = above[from + row + 6];
    data[to + row] = p * ax + q * ay + r * az;
    data[to + row + 3] = p * bx + q * by + r * bz;
    data[to + row + 6] = p * cx + q * cy + r * cz;
  }
}

/**
 * The array that holds the node's current world matrix, for hot paths. From `worldOffset(node)` on
 * it has twelve numbers: the x, y and z axes, then the translation. Read only.
 */
export function worldData(node: Node): Float64Array {
  refreshWorld(node);
  return node._transformData;
}

export function worldOffset(node: Node): number {
  return node._transformOffset + WORLD;
}

export function readWorldMatrix(node: Node, out: Mat4): Mat4 {
  const data = worldData(node);
  const at = worldOffset(node);
  out.m00 = data[at];
  out.m01 = data[at + 1];
  out.m02 = data[at + 2];
  out.m03 = 0;
  out.m04 = data[at + 3];
  out.m05 = data[at + 4];
  out.m06 = data[at + 5];
  out.m07 = 0;
  out.m08 = data[at + 6];
  out.m09 = data[at + 7];
  out.m10 = data[at + 8];
  out.m11 = 0;
  out.m12 = data[at + 9];
  out.m13 = data[at + 10];
  out.m14 = data[at + 11];
  out.m15 = 1;
  return out;
}

/** Writes the world matrix as sixteen column-major numbers, as WebGL and three.js want them. */
export function copyWorldMatrix(node: Node, out: Float32Array | number[], offset = 0): void {
  const data = worldData(node);
  for (let column = 0, at = worldOffset(node); column < 4; column++, at += 3, offset += 4) {
    out[offset] = data[at];
    out[offset + 1] = data[at + 1];
    out[offset + 2] = data[at + 2];
    out[offset + 3] = column === 3 ? 1 : 0;
  }
}
