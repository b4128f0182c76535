import { compareTreeOrder, List } from '@copra/core/internal';
import type { DrawItem } from '../../components/2d/draw-item';

function compare(a: DrawItem, b: DrawItem): number {
  return a.node === b.node ? 0 : compareTreeOrder(a.node, b.node);
}

/** The 2D items in tree order. Only those that came or moved are compared with others. */
export class DrawOrder {
  readonly items = new List<DrawItem>();
  private readonly arrivals = new Set<DrawItem>();
  private stale = false;

  /** For an item that is new, or has a new place in the tree. */
  insert(item: DrawItem): void {
    item.ordered = false;
    this.arrivals.add(item);
    this.stale = true;
  }

  remove(item: DrawItem): void {
    item.ordered = false;
    this.arrivals.delete(item);
    this.stale = true;
  }

  /** @returns Whether `items` may have changed. */
  settle(): boolean {
    if (!this.stale) return false;
    this.stale = false;
    const { items } = this;
    let kept = 0;
    for (let i = 0; i < items.length; i++) {
      if (items.at(i).ordered) items.set(kept++, items.at(i));
    }
    items.truncate(kept);

    // Merged from the back, so that each item moves once.
    const arrivals = [...this.arrivals].sort(compare);
    this.arrivals.clear();
    for (let i = 0; i < arrivals.length; i++) items.push(arrivals[i]);
    for (let i = arrivals.length - 1; i >= 0; i--) {
      const place = this.placeOf(arrivals[i], kept);
      for (; kept > place; kept--) items.set(kept + i, items.at(kept - 1));
      items.set(place + i, arrivals[i]);
      arrivals[i].ordered = true;
    }
    return true;
  }

  /** How many of the first `end` items are not drawn after `item`. */
  private placeOf(item: DrawItem, end: number): number {
    let low = 0;
    while (low < end) {
      const middle = (low + end) >> 1;
      if (compare(this.items.at(middle), item) <= 0) low = middle + 1;
      else end = middle;
    }
    return low;
  }
}
