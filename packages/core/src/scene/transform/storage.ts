import type { Quat, Vec3 } from '../../math';
import type { Node } from '../node/node';

// A node's numbers are 22 doubles in a slab that it shares with the nodes made around the same
// time. As object fields, V8 would box each one separately: twice the memory, and scattered.
// Slabs are small and never reused, so the collector frees them and a node needs no finaliser.

/** x, y, z */
export const POSITION = 0;
/** x, y, z, w */
export const ROTATION = 3;
/** x, y, z */
export const SCALE = 7;
/** The world matrix without its last row: the x, y and z axes, then the translation. */
export const WORLD = 10;

const STRIDE = 22;
const SLAB_LENGTH = STRIDE * 32;

let slab = /* @__PURE__ */ new Float64Array(0);
let used = 0;

/** Gives a new node an identity transform. */
export function allocateTransform(node: Node): void {
  if (used === slab.length) {
    slab = new Float64Array(SLAB_LENGTH);
    used = 0;
  }
  node._transformData = slab;
  node._transformOffset = used;
  slab[used + ROTATION + 3] =
    slab[used + SCALE] =
    slab[used + SCALE + 1] =
    slab[used + SCALE + 2] =
      1;
  used += STRIDE;
}

/** The live objects behind properties such as `node.position`, made when first read. */
export class TransformViews {
  position: Vec3 | null = null;
  rotation: Quat | null = null;
  scale: Vec3 | null = null;
  euler: Vec3 | null = null;
  worldPosition: Vec3 | null = null;
  worldRotation: Quat | null = null;
  worldScale: Vec3 | null = null;
}

export function viewsOf(node: Node): TransformViews {
  return (node._views ??= new TransformViews());
}

/** Reads three of the node's numbers, such as those at `POSITION`. */
export function readVector(node: Node, field: number, out: Vec3): Vec3 {
  const data = node._transformData;
  const at = node._transformOffset + field;
  out.x = data[at];
  out.y = data[at + 1];
  out.z = data[at + 2];
  return out;
}

export function readRotation(node: Node, out: Quat): Quat {
  const data = node._transformData;
  const at = node._transformOffset + ROTATION;
  out.x = data[at];
  out.y = data[at + 1];
  out.z = data[at + 2];
  out.w = data[at + 3];
  return out;
}
