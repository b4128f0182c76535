import type { Node } from './node';

/** An edit that would shift more siblings than this is put off. */
const EAGER_SHIFT_LIMIT = 1000;
/** How often something may happen before it is taken for a loop. */
const LOOP = 8;
const REMOVED = -1;

const NO_CHILDREN: readonly Node[] = /* @__PURE__ */ Object.freeze([]);
const untidyLists: ChildList[] = [];
let idleMoves = 0;

/**
 * A node's children, in the array that `node.children` hands out.
 *
 * Shifting the siblings after each edit would make filling or emptying a large list quadratic. So a
 * large list that no script has seen is tidied when it is next read, or at the end of the frame.
 * Until then a removed child leaves its entry behind as a gap, and one that moved to the front only
 * has a negative `_rank`. Once a script has the array, each edit changes it at once. Only the nodes
 * that a frame destroys together also leave it together.
 *
 * Scripts also shuffle and splice the array, as Cocos lets them. So where a rank disagrees with the
 * array, the array is right.
 */
export class ChildList {
  readonly nodes: Node[] = [];
  /** Whether the array has its own `sort` and `reverse` yet. */
  sortable = false;
  /** Whether a script may hold the array. */
  isExposed = false;
  /** A child's `_rank` is its index plus this, so that dropping the first renumbers nobody. */
  private firstRank = 0;
  /** The index from which the array needs tidying, or -1. */
  private untidyFrom = -1;
  private gaps = 0;
  private leadingGaps = 0;
  private movedToFront = 0;
  private isListed = false;

  constructor(private readonly parent: Node) {}

  get size(): number {
    return this.nodes.length - this.gaps;
  }

  append(child: Node): void {
    child._rank = this.firstRank + this.nodes.length;
    this.nodes.push(child);
  }

  remove(child: Node, isDestroyed = false): void {
    const index = Math.max(0, this.entryOf(child));
    child._rank = REMOVED;
    idleMoves = 0;
    this.gaps++;
    const isCheap = this.untidyFrom < 0 && this.nodes.length - index <= EAGER_SHIFT_LIMIT;
    if (isCheap || (this.isExposed && !isDestroyed)) {
      this.markUntidy(index);
      this.tidy();
    } else {
      this.putOff(index);
    }
  }

  indexOf(child: Node): number {
    if (this.entryOf(child) < 0) this.untidyFrom = 0;
    this.tidy();
    return this.entryOf(child);
  }

  /** @returns False if the child was there already. */
  move(child: Node, to: number): boolean {
    const { nodes, size } = this;
    const mayWait = size > EAGER_SHIFT_LIMIT && !this.isExposed;
    if (mayWait && to === 0) {
      if (this.movedToFront ? child._rank === REMOVED - this.movedToFront : child === this.first())
        return false;
      child._rank = REMOVED - ++this.movedToFront;
      this.putOff(0);
    } else if (size > EAGER_SHIFT_LIMIT && to === size - 1) {
      if (this.entryOf(child) === nodes.length - 1) return false;
      this.remove(child);
      this.append(child);
    } else {
      const from = this.indexOf(child);
      if (from === to || from < 0) return false;
      const step = to > from ? 1 : -1;
      for (let i = from; i !== to; i += step) this.place(nodes[i + step], i);
      this.place(child, to);
    }
    return true;
  }

  /** Takes on the order that a script gave the array, and returns the children that moved. */
  renumber(): Node[] {
    const moved = this.nodes.filter((child, i) => child._rank !== this.firstRank + i);
    this.untidyFrom = 0;
    this.tidy();
    return moved;
  }

  tidy(): Node[] {
    const { nodes } = this;
    let kept = this.untidyFrom;
    if (kept < 0) return nodes;
    if (this.movedToFront) Array.prototype.sort.call(nodes, (a, b) => a._rank - b._rank);
    if (this.gaps === 1 && !this.movedToFront && kept < nodes.length / 4 && this.isGap(kept)) {
      // Near the front, it is quicker to move the earlier siblings.
      for (let i = kept; i > 0; i--) this.place(nodes[i - 1], i);
      nodes.shift();
      this.firstRank++;
    } else {
      for (let i = kept; i < nodes.length; i++) if (!this.isGap(i)) this.place(nodes[i], kept++);
      while (nodes.length > kept) nodes.pop();
    }
    this.untidyFrom = -1;
    this.gaps = this.leadingGaps = this.movedToFront = 0;
    return nodes;
  }

  static tidyAll(): void {
    for (let list = untidyLists.pop(); list; list = untidyLists.pop()) {
      list.isListed = false;
      list.tidy();
    }
  }

  /** A loop over a kept `children` array tries to move a gap again and again, until that goes. */
  static noteIdleMove(): void {
    if (++idleMoves > LOOP) ChildList.tidyAll();
  }

  private entryOf(child: Node): number {
    const index = child._rank - this.firstRank;
    return index >= 0 && this.nodes[index] === child ? index : -1;
  }

  /** A child that left and came back has two entries, and its rank decides which entry counts. */
  private isGap(index: number): boolean {
    if (index >= this.nodes.length) return false;
    const node = this.nodes[index];
    if (node._parent !== this.parent || node._rank === REMOVED) return true;
    return node._rank !== this.firstRank + index && this.entryOf(node) >= 0;
  }

  private first(): Node | undefined {
    while (this.isGap(this.leadingGaps)) this.leadingGaps++;
    return this.nodes[this.leadingGaps];
  }

  private markUntidy(index: number): void {
    if (this.untidyFrom < 0 || index < this.untidyFrom) this.untidyFrom = index;
  }

  private putOff(index: number): void {
    this.markUntidy(index);
    if (this.isListed) return;
    this.isListed = true;
    untidyLists.push(this);
  }

  private place(child: Node, index: number): void {
    this.nodes[index] = child;
    child._rank = this.firstRank + index;
  }
}

/** The node's children, without making a list for a leaf. */
export function childrenOf(node: Node): readonly Node[] {
  return node._childList === null ? NO_CHILDREN : node._childList.tidy();
}
