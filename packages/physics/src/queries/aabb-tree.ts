import type { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import type { AABB, Ray } from '@copra/core/internal';
import { Boxes } from './boxes';

/** A leaf's box is this share of its size larger than its item, so that small moves cost nothing. */
const SLACK = 0.2;

/** By how many levels one side of a branch may be taller than the other, for tighter boxes. */
const MAX_LEAN = 8;

/** The number of no node. Its box holds the bounds that are being asked about. */
export const NO_NODE = 0;
const PROBE = NO_NODE;

/** A box that moves along a ray, and what it tells of the items that it may touch. */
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
  private readonly items: (T | null)[] = [null];
  private readonly parents = [NO_NODE];
  private readonly lefts = [NO_NODE];
  private readonly rights = [NO_NODE];
  private readonly heights = [0];
  private readonly unused = new List<number>();

  /**
   * Puts an item at `bounds`.
   *
   * @param leaf What the last call for this item returned, or `NO_NODE`.
   */
  place(leaf: number, item: T, bounds: AABB): number {
    const { boxes } = this;
    if (leaf !== NO_NODE) {
      boxes.fit(PROBE, bounds, 0);
      if (boxes.holds(leaf, PROBE)) return leaf;
      this.remove(leaf);
    }
    leaf = this.createNode(item);
    boxes.fit(leaf, bounds, SLACK);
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
    this.boxes.fit(PROBE, bounds, 0);
    if (this.root !== NO_NODE) this.queryUnder(this.root, visit);
  }

  /** Visits the items whose leaves the sweeper meets, roughly from near to far. */
  sweep(sweeper: Sweeper<T>): void {
    const { root, boxes } = this;
    if (root === NO_NODE) return;
    this.sweepUnder(root, boxes.entryInto(root, sweeper.ray, sweeper.halfExtents), sweeper);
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

  private sweepUnder(node: number, entry: number, sweeper: Sweeper<T>): void {
    if (entry > sweeper.maxDistance) return;
    const left = this.lefts[node];
    const right = this.rights[node];
    if (left === NO_NODE) return sweeper.visit(this.items[node] as T);
    const intoLeft = this.boxes.entryInto(left, sweeper.ray, sweeper.halfExtents);
    const intoRight = this.boxes.entryInto(right, sweeper.ray, sweeper.halfExtents);
    if (intoLeft <= intoRight) this.sweepUnder(left, intoLeft, sweeper);
    this.sweepUnder(right, intoRight, sweeper);
    if (intoLeft > intoRight) this.sweepUnder(left, intoLeft, sweeper);
  }

  private bestSiblingFor(leaf: number): number {
    const { heights } = this;
    let node = this.root;
    while (heights[node] > 0) {
      const left = this.lefts[node];
      const right = this.rights[node];
      const leftCost = this.costUnder(left, leaf);
      const rightCost = this.costUnder(right, leaf);
      const isCheaperBeside = Math.min(leftCost, rightCost) > this.boxes.areaAround(node, node);
      if (isCheaperBeside && heights[node] <= MAX_LEAN) break;
      const isLeft = leftCost === rightCost ? heights[left] < heights[right] : leftCost < rightCost;
      node = isLeft ? left : right;
    }
    return node;
  }

  /** The least area that putting `leaf` somewhere under `node` adds to the tree. */
  private costUnder(node: number, leaf: number): number {
    const { boxes } = this;
    const grown = boxes.areaAround(node, leaf);
    if (this.heights[node] === 0) return grown;
    return grown - boxes.areaAround(node, node) + boxes.areaAround(leaf, leaf);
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

  /** Mends boxes and heights up to the root, and turns branches that are lopsided or loose. */
  private refit(from: number): void {
    const { lefts, rights, heights } = this;
    for (let node = from; node !== NO_NODE; node = this.parents[node]) {
      const tall = this.tallerChildOf(node);
      const short = tall === lefts[node] ? rights[node] : lefts[node];
      if (heights[tall] - heights[short] > MAX_LEAN) this.lift(this.tallerChildOf(tall), short);
      else if (!this.tighten(tall, short) && !this.tighten(short, tall)) {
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
    const withoutLeft = boxes.areaAround(right, sibling);
    const withoutRight = boxes.areaAround(left, sibling);
    if (Math.min(withoutLeft, withoutRight) >= boxes.areaAround(left, right)) return false;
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
