// Numbers by which the page can name nodes. They keep no destroyed node alive.
import type { Node } from '@copra/cc';

const ids = new WeakMap<Node, number>();
const nodes = new Map<number, WeakRef<Node>>();
const collected = new FinalizationRegistry<number>((id) => nodes.delete(id));
let lastId = 0;

export function idOf(node: Node): number {
  if (!ids.has(node)) {
    ids.set(node, ++lastId);
    nodes.set(lastId, new WeakRef(node));
    collected.register(node, lastId);
  }
  return ids.get(node)!;
}

export function nodeById(id: number): Node | null {
  const node = nodes.get(id)?.deref();
  return node?.isValid ? node : null;
}

export const nameOf = (node: Node) => ({ id: idOf(node), name: String(node.name) });
