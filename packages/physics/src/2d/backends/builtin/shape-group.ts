import type { Rect } from '@copra/core';
import { AABB } from '@copra/core/internal';
import { AabbTree, NO_NODE } from '../../../queries/aabb-tree';
import { SlotSet } from '../../../world/slot-set';
import type { BuiltinShape } from './shape';

const box = /* @__PURE__ */ new AABB();

/** With this depth, the tree compares boxes by their perimeter, which suits 2D. */
const HALF_DEPTH = 1e6;

function boxAround({ x, y, width, height }: Readonly<Rect>): AABB {
  box.center.set(x + width / 2, y + height / 2, 0);
  box.halfExtents.set(width / 2, height / 2, HALF_DEPTH);
  return box;
}

/**
 * The shapes of one collision group. Its tree is updated only when it is searched, so a large group
 * of bullets that search for their targets needs no tree.
 */
export class ShapeGroup {
  readonly members = new SlotSet<'memberSlot', BuiltinShape>('memberSlot');
  /** The members that changed since the last step. */
  readonly moved = new SlotSet<'movedSlot', BuiltinShape>('movedSlot');
  private readonly stale = new SlotSet<'staleSlot', BuiltinShape>('staleSlot');
  private readonly tree = new AabbTree<BuiltinShape>();

  constructor(
    readonly bits: number,
    public mask: number,
  ) {}

  meets(other: ShapeGroup): boolean {
    return (this.mask & other.bits) !== 0 && (other.mask & this.bits) !== 0;
  }

  /** Adds a shape, or notes that it has changed. */
  place(shape: BuiltinShape): void {
    shape.group = this;
    this.members.add(shape);
    this.moved.add(shape);
    this.stale.add(shape);
  }

  remove(shape: BuiltinShape): void {
    this.members.delete(shape);
    this.moved.delete(shape);
    this.stale.delete(shape);
    this.tree.remove(shape.leaf);
    shape.leaf = NO_NODE;
  }

  /** Visits the members near `bounds`. `visit` must not change the group. */
  search(bounds: Readonly<Rect>, visit: (shape: BuiltinShape) => void): void {
    const { stale, tree } = this;
    if (stale.size > 0) {
      for (let i = 0; i < stale.size; i++) {
        const shape = stale.at(i);
        shape.leaf = tree.place(shape.leaf, shape, boxAround(shape.bounds));
      }
      stale.clear();
    }
    tree.query(boxAround(bounds), visit);
  }
}
