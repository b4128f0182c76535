import { List } from '@copra/core/internal';
import type { AABB, Ray } from '@copra/core/internal';
import { Beam, BOX } from './beam';
import { BoxTree } from './box-tree';

/** Keeps rounding from losing a point on a box's very edge. */
export const MARGIN = 1e-5;
/** Scanning this many boxes costs no more than searching a tree. */
const FREE_SCAN = 24;
/** Building a tree costs about as much as scanning its boxes this often. */
const BUILD_COST = 32;
/** An item that moves this often between searches is not worth a place in the tree. */
const MOVE_CREDIT = 4;

/** The array itself or, if it ends at `index`, a copy of twice its length. */
export function withRoom(numbers: Float64Array, index: number): Float64Array {
  if (index < numbers.length) return numbers;
  const longer = new Float64Array(2 * numbers.length);
  longer.set(numbers);
  return longer;
}

/**
 * Finds the items whose boxes a ray crosses.
 *
 * Still items are in a tree. One that moves becomes loose, at a constant cost, and loose items are
 * scanned. The tree is built again only once scanning still items has cost as much as that does, so
 * a scene in which everything moves never pays for one.
 */
export class SpatialIndex<T> {
  size = 0;
  protected boxes: Float64Array = new Float64Array(16 * BOX);
  private readonly items: (T | undefined)[] = [];
  private readonly isLoose: boolean[] = [];
  private readonly loose = new List<number>();
  private readonly freeSlots: number[] = [];
  private readonly beam = new Beam();
  private tree: BoxTree | null = null;
  private unbounded = 0;
  private wasted = 0;

  /** @param visit Receives each item that a search finds. */
  constructor(private readonly visit: (item: T) => void) {}

  /** @returns The item's slot, which needs a box before the next search. */
  add(item: T): number {
    const slot = this.freeSlots.pop() ?? this.items.length;
    this.items[slot] = item;
    this.isLoose[slot] ??= false;
    this.size++;
    this.boxes = withRoom(this.boxes, slot * BOX);
    return slot;
  }

  remove(slot: number): void {
    this.items[slot] = undefined;
    this.freeSlots.push(slot);
    this.size--;
  }

  place(slot: number, { center, halfExtents }: AABB): void {
    const { boxes } = this;
    const at = slot * BOX;
    boxes[at] = center.x - halfExtents.x - MARGIN;
    boxes[at + 1] = center.y - halfExtents.y - MARGIN;
    boxes[at + 2] = center.z - halfExtents.z - MARGIN;
    boxes[at + 3] = center.x + halfExtents.x + MARGIN;
    boxes[at + 4] = center.y + halfExtents.y + MARGIN;
    boxes[at + 5] = center.z + halfExtents.z + MARGIN;
    this.loosen(slot);
  }

  /** The slot's box has changed. */
  protected loosen(slot: number): void {
    if (this.wasted > 0) this.wasted -= MOVE_CREDIT;
    if (this.isLoose[slot]) return;
    this.isLoose[slot] = true;
    this.loose.push(slot);
  }

  /** Visits each item whose box the ray crosses, in no particular order. */
  search(ray: Ray): void {
    const { beam, loose } = this;
    // Most of what would be scanned are the slots of items that have left.
    if (loose.length > 2 * this.size + FREE_SCAN) this.rebuild();
    this.wasted += Math.max(0, loose.length - this.unbounded - FREE_SCAN);
    if (this.wasted > BUILD_COST * this.items.length) this.rebuild();
    beam.aim(ray);
    this.tree?.search(beam, this.offerFromTree);
    for (let i = 0; i < loose.length; i++) {
      if (beam.crosses(this.boxes, loose.at(i))) this.found(loose.at(i));
    }
  }

  /** Lets the search in progress skip what lies further along the ray. */
  shorten(distance: number): void {
    this.beam.length = distance;
  }

  /** The tree may offer a slot that has become loose, and is then left to the scan. */
  private readonly offerFromTree = (slot: number): void => {
    if (this.beam.crosses(this.boxes, slot) && !this.isLoose[slot]) this.found(slot);
  };

  private found(slot: number): void {
    const item = this.items[slot];
    if (item !== undefined) this.visit(item);
  }

  private rebuild(): void {
    const { boxes, items, loose } = this;
    const order = new Int32Array(this.size);
    let count = 0;
    loose.truncate(0);
    for (let slot = 0; slot < items.length; slot++) {
      let sum = 0;
      for (let i = 0; i < BOX; i++) sum += boxes[slot * BOX + i];
      const used = items[slot] !== undefined;
      this.isLoose[slot] = used && !Number.isFinite(sum);
      if (this.isLoose[slot]) loose.push(slot);
      else if (used) order[count++] = slot;
    }
    this.tree = new BoxTree(boxes, order.subarray(0, count));
    this.unbounded = loose.length;
    this.wasted = 0;
  }
}
