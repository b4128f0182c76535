import type { Node } from '@copra/core';
import { Change, markSubtreeChanged } from '@copra/core/internal';
import type { Stencil } from './draw-item';

// What a node's 2D components hand down to its descendants.

/** For each node, the alphas below 1 of its components. */
const alphas = /* @__PURE__ */ new WeakMap<Node, { owner: object; alpha: number }[]>();

/** Sets the factor, from 0 to 1, by which `owner` fades the node and its descendants. */
export function setAlpha(node: Node, owner: object, alpha: number): void {
  let factors = alphas.get(node);
  let at = 0;
  while (factors && at < factors.length && factors[at].owner !== owner) at++;
  if (alpha === (factors?.[at]?.alpha ?? 1)) return;
  if (!factors) alphas.set(node, (factors = []));
  if (alpha === 1) factors.splice(at, 1);
  else (factors[at] ??= { owner, alpha }).alpha = alpha;
  markSubtreeChanged(node, Change.Appearance);
}

export function opacityOf(start: Node): number {
  let opacity = 1;
  for (let node: Node | null = start; node; node = node.parent) {
    const factors = alphas.get(node);
    if (factors) for (let i = 0; i < factors.length; i++) opacity *= factors[i].alpha;
  }
  return opacity;
}

export const enabledMasks = /* @__PURE__ */ new WeakMap<Node, Stencil>();

/** The mask of the node or of its nearest ancestor that has one. */
export function maskOf(start: Node | null): Stencil | null {
  for (let node = start; node; node = node.parent) {
    const mask = enabledMasks.get(node);
    if (mask) return mask;
  }
  return null;
}
