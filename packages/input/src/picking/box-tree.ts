import { BOX } from './beam';
import type { Beam } from './beam';

const LEAF_SIZE = 4;

/** Puts the item that belongs at `k` there, with no greater key before it and no less after. */
function select(
  order: Int32Array,
  keys: Float64Array,
  left: number,
  right: number,
  k: number,
): void {
  while (left < right) {
    const pivot = keys[k];
    let i = left;
    let j = right;
    while (i <= j) {
      while (keys[i] < pivot) i++;
      while (keys[j] > pivot) j--;
      if (i > j) break;
      const slot = order[i];
      const key = keys[i];
      order[i] = order[j];
      keys[i++] = keys[j];
      order[j] = slot;
      keys[j--] = key;
    }
    if (j < k) left = i;
    if (k < i) right = j;
  }
}

/**
 * A fixed hierarchy over finite boxes, split at medians. It needs no links: branch `n` has the
 * children `2n` and `2n + 1`, each with one half of its part of `order`.
 */
export class BoxTree {
  private readonly bounds: Float64Array;

  /** @param order The slots of `boxes` to hold. The tree keeps and reorders it. */
  constructor(
    boxes: Float64Array,
    private readonly order: Int32Array,
  ) {
    const depth = Math.ceil(Math.log2(Math.max(1, order.length / LEAF_SIZE)));
    this.bounds = new Float64Array(BOX * 2 ** (depth + 1));
    this.build(boxes, new Float64Array(order.length), 1, 0, order.length);
  }

  /** Offers the slots of each leaf that the beam crosses. `visit` may shorten the beam. */
  search(beam: Beam, visit: (slot: number) => void): void {
    if (this.order.length > 0) this.descend(beam, visit, 1, 0, this.order.length);
  }

  private descend(
    beam: Beam,
    visit: (slot: number) => void,
    branch: number,
    from: number,
    to: number,
  ): void {
    while (beam.crosses(this.bounds, branch)) {
      if (to - from <= LEAF_SIZE) {
        for (let i = from; i < to; i++) visit(this.order[i]);
        return;
      }
      const middle = (from + to) >> 1;
      this.descend(beam, visit, 2 * branch + 1, middle, to);
      branch *= 2;
      to = middle;
    }
  }

  private build(
    boxes: Float64Array,
    keys: Float64Array,
    branch: number,
    from: number,
    to: number,
  ): void {
    const { bounds, order } = this;
    let widest = 0;
    let widestSpread = -1;
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity;
      let max = -Infinity;
      let greatestMin = -Infinity;
      for (let i = from; i < to; i++) {
        const at = order[i] * BOX + axis;
        if (boxes[at] < min) min = boxes[at];
        if (boxes[at] > greatestMin) greatestMin = boxes[at];
        if (boxes[at + 3] > max) max = boxes[at + 3];
      }
      bounds[branch * BOX + axis] = min;
      bounds[branch * BOX + axis + 3] = max;
      if (greatestMin - min <= widestSpread) continue;
      widestSpread = greatestMin - min;
      widest = axis;
    }
    if (to - from <= LEAF_SIZE) return;

    const middle = (from + to) >> 1;
    for (let i = from; i < to; i++) keys[i] = boxes[order[i] * BOX + widest];
    select(order, keys, from, to - 1, middle);
    this.build(boxes, keys, 2 * branch, from, middle);
    this.build(boxes, keys, 2 * branch + 1, middle, to);
  }
}
