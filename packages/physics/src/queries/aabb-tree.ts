import type { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import type { AABB, Ray } from '@copra/core/internal';
import { Boxes } from './boxes';

/** By how many levels one side of a branch may be taller than the other, for tighter boxes. */
const MAX_LEAN = 8;

export const NO_NODE = 0;
// The first two numbers are no nodes'. Their boxes hold what is being asked about or tried.
const PROBE = 0;
const OTHER_PROBE = 1;

/** A box that moves along a ray, and the callback for the items that it may touch. */
export interface Sweeper<T> {
  readonly ray: Ray;
  readonly halfExtents: Readonly<Vec3>;
  /** How far it goes. `visit` may shorten it. */
  readonly maxDistance: number;
  visit(item: T): void;
}

/**
 * A tree of boxes that takes, moves and drops an item in logarithmic time. A node is a number: a
 * leaf with an item and a height of 0, or a branch with two children.
 */
export class AabbTree<T> {
  private root = NO_NODE;
  private readonly boxes = new Boxes();
  private readonly items: (T | null)[] = [null, null];
  private readonly parents = [NO_NODE, NO_NODE];
  private readonly lefts = [NO_NODE, NO_NODE];
  private readonly rights = [NO_NODE, NO_NODE];
  private readonly heights = [0, 0];
  private readonly unused = new List<number>();

  /**
   * Puts an item at `bounds`.
   *
   * @param leaf What the last call for this item returned, or `NO_NODE`.
   */
  place(leaf: number, item: T, bounds: AABB): number {
    const { boxes } = this;
    if (leaf !== NO_NODE) {
      boxes.fit(PROBE, bounds, false);
      if (boxes.holds(leaf, PROBE)) return leaf;
      this.remove(leaf);
    }
    leaf = this.createNode(item);
    // With room to spare, so that small moves cost nothing.
    boxes.fit(leaf, bounds, true);
    if (this.root === NO_NODE) return (this.root = leaf);
    const sibling = this.bestSiblingFor(leaf);
    const branch = this.createNode(null);
    this.replace(sibling, branch);
    this.refit(this.join(branch, sibling, leaf));
    return leaf;
  }

  /** The leaf's number may be given to another item afterwards. */
  remove(leaf: number): void {
    if (leaf === NO_NODE) return;
    const { parents, lefts, rights, unused } = this;
    const parent = parents[leaf];
    if (parent === NO_NODE) this.root = NO_NODE;
    else {
      this.replace(parent, lefts[parent] === leaf ? rights[parent] : lefts[parent]);
      this.refit(parents[parent]);
      unused.push(parent);
    }
    this.items[leaf] = null;
    unused.push(leaf);
  }

  /** Visits the items whose leaves meet `bounds`. `visit` must leave the tree alone. */
  query(bounds: AABB, visit: (item: T) => void): void {
    this.boxes.fit(PROBE, bounds, false);
    if (this.root !== NO_NODE) this.queryUnder(this.root, visit);
  }

  /** Visits the items whose leaves the sweeper meets, roughly from near to far. */
  sweep(sweeper: Sweeper<T>): void {
    const { root, boxes } = this;
    if (root === NO_NODE) return;
    boxes.measureEntry(root, sweeper.ray, sweeper.halfExtents);
    this.sweepUnder(root, sweeper);
  }

  private createNode(item: T | null): number {
    const { unused } = this;
    const node = unused.length > 0 ? unused.at(--unused.length) : this.items.length;
    this.boxes.reserve(node + 1);
    this.items[node] = item;
    this.parents[node] = this.lefts[node] = this.rights[node] = NO_NODE;
    this.heights[node] = 0;
    return node;
  }

  private queryUnder(node: number, visit: (item: T) => void): void {
    for (; this.boxes.meet(node, PROBE); node = this.rights[node]) {
      const left = this.lefts[node];
      if (left === NO_NODE) return visit(this.items[node] as T);
      this.queryUnder(left, visit);
    }
  }

  private sweepUnder(node: number, sweeper: Sweeper<T>): void {
    const { boxes } = this;
    if (boxes.entryOf(node) > sweeper.maxDistance) return;
    const left = this.lefts[node];
    const right = this.rights[node];
    if (left === NO_NODE) return sweeper.visit(this.items[node] as T);
    boxes.measureEntry(left, sweeper.ray, sweeper.halfExtents);
    boxes.measureEntry(right, sweeper.ray, sweeper.halfExtents);
    const isLeftNearer = boxes.entryOf(left) <= boxes.entryOf(right);
    this.sweepUnder(isLeftNearer ? left : right, sweeper);
    this.sweepUnder(isLeftNearer ? right : left, sweeper);
  }

  /** Descends to the side where the leaf adds the least area to the tree. */
  private bestSiblingFor(leaf: number): number {
    const { boxes, heights } = this;
    let node = this.root;
    while (heights[node] > 0) {
      const left = this.lefts[node];
      const right = this.rights[node];
      boxes.enclose(PROBE, left, leaf);
      boxes.enclose(OTHER_PROBE, right, leaf);
      let leftCost = boxes.areaOf(PROBE);
      let rightCost = boxes.areaOf(OTHER_PROBE);
      // A branch only grows, and somewhere below it a new one is at least as large as the leaf.
      if (heights[left] > 0) leftCost += boxes.areaOf(leaf) - boxes.areaOf(left);
      if (heights[right] > 0) rightCost += boxes.areaOf(leaf) - boxes.areaOf(right);
      if (Math.min(leftCost, rightCost) > boxes.areaOf(node) && heights[node] <= MAX_LEAN) break;
      const isLeft = leftCost === rightCost ? heights[left] < heights[right] : leftCost < rightCost;
      node = isLeft ? left : right;
    }
    return node;
  }

  private join(branch: number, left: number, right: number): number {
    const { parents, heights } = this;
    this.lefts[branch] = left;
    this.rights[branch] = right;
    parents[left] = parents[right] = branch;
    heights[branch] = 1 + Math.max(heights[left], heights[right]);
    this.boxes.enclose(branch, left, right);
    return branch;
  }

  private replace(old: number, next: number): void {
    const parent = (this.parents[next] = this.parents[old]);
    if (parent === NO_NODE) this.root = next;
    else if (this.lefts[parent] === old) this.lefts[parent] = next;
    else this.rights[parent] = next;
  }

  /** Mends boxes and heights as far up as they change, and turns branches that are lopsided or loose. */
  private refit(from: number): void {
    const { boxes, lefts, rights, heights } = this;
    for (let node = from; node !== NO_NODE; node = this.parents[node]) {
      const tall = this.tallerChildOf(node);
      const short = tall === lefts[node] ? rights[node] : lefts[node];
      if (heights[tall] - heights[short] > MAX_LEAN) this.lift(this.tallerChildOf(tall), short);
      else if (!this.tighten(tall, short) && !this.tighten(short, tall)) {
        boxes.enclose(PROBE, tall, short);
        const isSame = boxes.holds(node, PROBE) && boxes.holds(PROBE, node);
        if (isSame && node !== from && heights[node] === heights[tall] + 1) return;
        this.join(node, lefts[node], rights[node]);
      }
    }
  }

  /** Trades one of a branch's children for the branch's sibling, if that makes its box smaller. */
  private tighten(branch: number, sibling: number): boolean {
    const { boxes, heights } = this;
    const left = this.lefts[branch];
    const right = this.rights[branch];
    if (left === NO_NODE) return false;
    boxes.enclose(PROBE, right, sibling);
    boxes.enclose(OTHER_PROBE, left, sibling);
    const withoutLeft = boxes.areaOf(PROBE);
    const withoutRight = boxes.areaOf(OTHER_PROBE);
    boxes.enclose(PROBE, left, right);
    if (Math.min(withoutLeft, withoutRight) >= boxes.areaOf(PROBE)) return false;
    const lifted = withoutLeft < withoutRight ? left : right;
    // Boxes inside each other would otherwise be tightened into one long chain.
    if (Math.max(heights[branch], heights[sibling] + 1) - heights[lifted] > MAX_LEAN) return false;
    this.lift(lifted, sibling);
    return true;
  }

  /** Swaps a node with its parent's sibling. */
  private lift(node: number, uncle: number): void {
    const parent = this.parents[node];
    const sibling = node === this.lefts[parent] ? this.rights[parent] : this.lefts[parent];
    this.join(this.parents[parent], node, this.join(parent, sibling, uncle));
  }

  private tallerChildOf(node: number): number {
    const left = this.lefts[node];
    const right = this.rights[node];
    return this.heights[left] > this.heights[right] ? left : right;
  }
}
