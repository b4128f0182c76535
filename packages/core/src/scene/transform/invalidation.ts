import { AXES_STALE, LISTENS_TO_TRANSFORM, WORLD_STALE } from '../../object/flags';
import { Change, markChanged } from '../node/changes';
import { childrenOf } from '../node/child-list';
import type { Node } from '../node/node';
import { notify } from '../events/node-events';
import { TransformBit } from './enums';

// A node's `_stamp` is the frame of its last write, above the three bits that were written in it.
const BITS = 7;
let currentStamp = 8;

/** Ends the frame for `hasChangedFlags`, without visiting any node. */
export function resetChangedFlags(): void {
  currentStamp = (currentStamp + 8) & 0x3fffffff || 8;
}

export function setChangedFlags(node: Node, bits: number): void {
  node._stamp = currentStamp | (bits & BITS);
}

function ownChangedFlags(node: Node): number {
  return (node._stamp & ~BITS) === currentStamp ? node._stamp & BITS : 0;
}

export function changedFlagsOf(node: Node): number {
  let inherited = 0;
  for (let above = node._parent; above !== null; above = above._parent) {
    inherited |= ownChangedFlags(above);
  }
  // Whatever an ancestor does may move the node.
  return ownChangedFlags(node) | (inherited && inherited | TransformBit.POSITION);
}

// The descendants of a stale node are stale, and their watches queued, so the walk can stop there.
function markStale(node: Node, stale: number): void {
  node._objFlags |= stale;
  markChanged(node, Change.Transform);
  if (node._childList === null) return;
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) {
    if ((children[i]._objFlags & stale) !== stale) markStale(children[i], stale);
  }
}

/** Records that the world transforms of the node and its descendants are out of date. */
export function invalidate(node: Node, bits: number): void {
  setChangedFlags(node, ownChangedFlags(node) | bits);
  const stale = bits === TransformBit.POSITION ? WORLD_STALE : WORLD_STALE | AXES_STALE;
  if ((node._objFlags & stale) !== stale) markStale(node, stale);
}

/** Finishes a write that changed `bits` of the local transform, if any. */
export function commit(node: Node, bits: number): void {
  if (bits === 0) return;
  invalidate(node, bits);
  if (node._objFlags & LISTENS_TO_TRANSFORM) announceTransform(node, bits);
}

function announceTransform(node: Node, bits: number): void {
  notify(node, 'transform-changed', bits);
  if (bits & TransformBit.POSITION) notify(node, 'position-changed');
  if (bits & TransformBit.ROTATION) notify(node, 'rotation-changed');
  if (bits & TransformBit.SCALE) notify(node, 'scale-changed');
}
