import type { Vec3 } from '@copra/core';
import type { AABB, Ray } from '@copra/core/internal';

/** A leaf's box is this share of its size larger than its item, so that small moves cost nothing. */
const SLACK = 0.2;

/** A box in the tree: a leaf with an item, or a branch with two children. */
export class TreeNode<T> {
  minX = 0.5;
  minY = 0.5;
  minZ = 0.5;
  maxX = 0.5;
  maxY = 0.5;
  maxZ = 0.5;
  height = 0;
  parent: TreeNode<T> | null = null;
  left: TreeNode<T> = this;
  right: TreeNode<T> = this;

  constructor(readonly item: T | null) {}

  fit({ center: c, halfExtents: h }: AABB, margin: number): this {
    this.minX = c.x - h.x - margin;
    this.minY = c.y - h.y - margin;
    this.minZ = c.z - h.z - margin;
    this.maxX = c.x + h.x + margin;
    this.maxY = c.y + h.y + margin;
    this.maxZ = c.z + h.z + margin;
    return this;
  }

  holds(box: TreeNode<unknown>): boolean {
    const holdsLow = this.minX <= box.minX && this.minY <= box.minY && this.minZ <= box.minZ;
    return holdsLow && this.maxX >= box.maxX && this.maxY >= box.maxY && this.maxZ >= box.maxZ;
  }

  meets(box: TreeNode<unknown>): boolean {
    const startsBefore = this.minX <= box.maxX && this.minY <= box.maxY && this.minZ <= box.maxZ;
    return startsBefore && this.maxX >= box.minX && this.maxY >= box.minY && this.maxZ >= box.minZ;
  }

  /** Makes this a branch around two children. */
  join(left: TreeNode<T>, right: TreeNode<T>): this {
    this.left = left;
    this.right = right;
    left.parent = right.parent = this;
    this.height = 1 + Math.max(left.height, right.height);
    this.minX = Math.min(left.minX, right.minX);
    this.minY = Math.min(left.minY, right.minY);
    this.minZ = Math.min(left.minZ, right.minZ);
    this.maxX = Math.max(left.maxX, right.maxX);
    this.maxY = Math.max(left.maxY, right.maxY);
    this.maxZ = Math.max(left.maxZ, right.maxZ);
    return this;
  }
}

/** Half the surface of the box around two boxes. */
function areaAround(a: TreeNode<unknown>, b: TreeNode<unknown>): number {
  const x = Math.max(a.maxX, b.maxX) - Math.min(a.minX, b.minX);
  const y = Math.max(a.maxY, b.maxY) - Math.min(a.minY, b.minY);
  const z = Math.max(a.maxZ, b.maxZ) - Math.min(a.minZ, b.minZ);
  return x * y + y * z + z * x;
}

/** The least area that putting `leaf` somewhere under `node` adds to the tree. */
function costUnder(node: TreeNode<unknown>, leaf: TreeNode<unknown>): number {
  const grown = areaAround(node, leaf);
  return node.height === 0 ? grown : grown - areaAround(node, node) + areaAround(leaf, leaf);
}

/** A box that moves along a ray, and what it tells of the items that it may touch. */
export interface Sweeper<T> {
  readonly ray: Ray;
  readonly halfExtents: Readonly<Vec3>;
  /** How far it goes. `visit` may shorten it. */
  readonly maxDistance: number;
  visit(item: T): void;
}

/** How far the sweeper goes before it meets the box, or Infinity if it never does. */
function entryInto(box: TreeNode<unknown>, { ray, halfExtents: h }: Sweeper<never>): number {
  const { o, d } = ray;
  // The tiny stand-in for 0 keeps 0 / 0 out.
  const dx = d.x || 1e-30;
  const dy = d.y || 1e-30;
  const dz = d.z || 1e-30;
  const x0 = (box.minX - h.x - o.x) / dx;
  const x1 = (box.maxX + h.x - o.x) / dx;
  const y0 = (box.minY - h.y - o.y) / dy;
  const y1 = (box.maxY + h.y - o.y) / dy;
  const z0 = (box.minZ - h.z - o.z) / dz;
  const z1 = (box.maxZ + h.z - o.z) / dz;
  const enter = Math.max(Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1), 0);
  const exit = Math.min(Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1));
  return enter <= exit ? enter : Infinity;
}

/** A tree of boxes that takes, moves and drops an item in logarithmic time. */
export class AabbTree<T> {
  private root: TreeNode<T> | null = null;
  /** The branch that the last removal freed, which the next insertion takes. */
  private spare: TreeNode<T> | null = null;
  private readonly probe = new TreeNode<T>(null);

  /** Inserts a leaf, or moves it. */
  place(leaf: TreeNode<T>, bounds: AABB): void {
    if (this.has(leaf) && leaf.holds(this.probe.fit(bounds, 0))) return;
    this.remove(leaf);
    const { x, y, z } = bounds.halfExtents;
    leaf.fit(bounds, SLACK * 2 * Math.min(x, y, z) + 0.01);
    let sibling = this.root;
    if (!sibling) {
      this.root = leaf;
      return;
    }
    while (sibling.height > 0) {
      const left: number = costUnder(sibling.left, leaf);
      const right: number = costUnder(sibling.right, leaf);
      if (Math.min(left, right) > areaAround(sibling, sibling)) break;
      const isLeft: boolean =
        left === right ? sibling.left.height < sibling.right.height : left < right;
      sibling = isLeft ? sibling.left : sibling.right;
    }
    const branch = this.spare ?? new TreeNode<T>(null);
    this.spare = null;
    this.replace(sibling, branch);
    this.refit(branch.join(sibling, leaf));
  }

  remove(leaf: TreeNode<T>): void {
    const { parent } = leaf;
    if (this.root === leaf) this.root = null;
    if (!parent) return;
    leaf.parent = null;
    this.replace(parent, parent.left === leaf ? parent.right : parent.left);
    this.refit(parent.parent);
    this.spare = parent.left = parent.right = parent;
  }

  /** Visits the items whose leaves meet `bounds`. `visit` must leave the tree alone. */
  query(bounds: AABB, visit: (item: T) => void): void {
    if (this.root) this.queryUnder(this.root, this.probe.fit(bounds, 0), visit);
  }

  /** Visits the items whose leaves the sweeper meets, roughly from near to far. */
  sweep(sweeper: Sweeper<T>): void {
    if (this.root) this.sweepUnder(this.root, entryInto(this.root, sweeper), sweeper);
  }

  private has(leaf: TreeNode<T>): boolean {
    return leaf.parent !== null || this.root === leaf;
  }

  private queryUnder(node: TreeNode<T>, box: TreeNode<T>, visit: (item: T) => void): void {
    if (!node.meets(box)) return;
    if (node.item !== null) return visit(node.item);
    this.queryUnder(node.left, box, visit);
    this.queryUnder(node.right, box, visit);
  }

  private sweepUnder(node: TreeNode<T>, entry: number, sweeper: Sweeper<T>): void {
    if (entry > sweeper.maxDistance) return;
    if (node.item !== null) return sweeper.visit(node.item);
    const left = entryInto(node.left, sweeper);
    const right = entryInto(node.right, sweeper);
    if (left <= right) this.sweepUnder(node.left, left, sweeper);
    this.sweepUnder(node.right, right, sweeper);
    if (left > right) this.sweepUnder(node.left, left, sweeper);
  }

  private replace(old: TreeNode<T>, next: TreeNode<T>): void {
    const { parent } = old;
    next.parent = parent;
    if (!parent) this.root = next;
    else if (parent.left === old) parent.left = next;
    else parent.right = next;
  }

  /** Mends boxes and heights up to the root, and lifts a grandchild wherever one side is too tall. */
  private refit(from: TreeNode<T> | null): void {
    for (let node = from; node; node = node.parent) {
      const tall = node.left.height > node.right.height ? node.left : node.right;
      const short = tall === node.left ? node.right : node.left;
      if (tall.height - short.height < 3) {
        node.join(node.left, node.right);
        continue;
      }
      const lifted = tall.left.height > tall.right.height ? tall.left : tall.right;
      node.join(lifted, tall.join(lifted === tall.left ? tall.right : tall.left, short));
    }
  }
}
