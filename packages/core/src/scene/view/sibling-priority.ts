// `UITransform.priority`, by which games of Creator 3.0 to 3.3 order their 2D nodes.
import { perGame } from '../../base/per-game';
import { addSystem } from '../../frame/systems';
import type { Node } from '../node/node';

const priorityOf = (node: Node): number => node._uiTransform?.priority ?? 0;

const unsorted = /* @__PURE__ */ perGame(() => {
  const parents = new Set<Node>();
  const arrange = (): void => {
    if (parents.size === 0) return;
    for (const { children } of parents) children.sort((a, b) => priorityOf(a) - priorityOf(b));
    parents.clear();
  };
  // A Layout places the children in their new order.
  addSystem({ arrange }, -Infinity);
  return parents;
});

function sortChildren(this: Node): void {
  unsorted().add(this);
}

function sortSiblings(this: Node): void {
  if (!this.parent) return;
  this.parent.on('child-added', sortChildren, this.parent);
  sortChildren.call(this.parent);
}

/** Sorts the node's siblings before the next drawing, and again whenever one is added. */
export function keepInOrder(node: Node): void {
  node.on('parent-changed', sortSiblings, node);
  sortSiblings.call(node);
}
