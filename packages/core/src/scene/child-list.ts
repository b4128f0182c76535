import type { Node } from './node';

/** A removal that would shift more siblings than this leaves a gap instead. */
const EAGER_SHIFT_LIMIT = 64;

const NO_CHILDREN: readonly Node[] = /* @__PURE__ */ Object.freeze([]);
const listsWithGaps: ChildList[] = [];

/**
 * A node's children, in the array that `node.children` hands out.
 *
 * Closing the gap after each removal would make emptying a large list quadratic. So the gaps of a
 * large list are closed together: when it is next read, or at the end of the frame. Until then a
 * removed node keeps its entry, which is known as a gap because the node does not point back to it.
 */
export class ChildList {
  readonly nodes: Node[] = [];
  /** A child's `_rank` is its index plus this, so that dropping the first renumbers nobody. */
  private firstRank = 0;
  private gaps = 0;
  private latestGap = 0;
  private listed = false;

  constructor(private readonly parent: Node) {}

  append(child: Node): void {
    child._rank = this.firstRank + this.nodes.length;
    this.nodes.push(child);
  }

  remove(child: Node): void {
    const index = child._rank - this.firstRank;
    child._rank = -1;
    this.latestGap = index;
    if (++this.gaps === 1 && this.nodes.length - index <= EAGER_SHIFT_LIMIT) {
      this.closeGaps();
    } else if (!this.listed) {
      this.listed = true;
      listsWithGaps.push(this);
    }
  }

  indexOf(child: Node): number {
    this.closeGaps();
    return child._rank - this.firstRank;
  }

  move(child: Node, to: number): void {
    const { nodes } = this;
    const step = to > this.indexOf(child) ? 1 : -1;
    for (let i = this.indexOf(child); i !== to; i += step) this.place(nodes[i + step], i);
    this.place(child, to);
  }

  closeGaps(): void {
    if (this.gaps === 0) return;
    const { nodes } = this;
    if (this.gaps === 1 && this.latestGap === 0) {
      nodes.shift();
      this.firstRank++;
    } else {
      let kept = this.gaps === 1 ? this.latestGap : 0;
      for (let i = kept; i < nodes.length; i++) {
        const node = nodes[i];
        if (node._parent === this.parent && node._rank === this.firstRank + i) {
          this.place(node, kept++);
        }
      }
      while (nodes.length > kept) nodes.pop();
    }
    this.gaps = 0;
  }

  private place(child: Node, index: number): void {
    this.nodes[index] = child;
    child._rank = this.firstRank + index;
  }

  static closeAllGaps(): void {
    for (let list = listsWithGaps.pop(); list; list = listsWithGaps.pop()) {
      list.listed = false;
      list.closeGaps();
    }
  }
}

/** The node's children, without making a list for a leaf. */
export function childrenOf(node: Node): readonly Node[] {
  const list = node._children;
  if (list === null) return NO_CHILDREN;
  list.closeGaps();
  return list.nodes;
}
