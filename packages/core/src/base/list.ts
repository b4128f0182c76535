/**
 * A list that keeps its storage when it shrinks. An array frees it at `length = 0`, so one that is
 * refilled every frame allocates every frame.
 */
export class List<T> {
  length = 0;
  private readonly items: (T | undefined)[] = [];

  at(index: number): T {
    return this.items[index] as T;
  }

  set(index: number, item: T): void {
    this.items[index] = item;
  }

  push(item: T): void {
    this.items[this.length++] = item;
  }

  /** Drops the items from `length` on. */
  truncate(length: number): void {
    for (let i = length; i < this.length; i++) this.items[i] = undefined;
    if (length < this.length) this.length = length;
  }

  /** Sorts the items from `start` on, stably. Allocates only if they are out of order. */
  sortBy(key: (item: T) => number, start = 0): void {
    for (let i = start + 1; i < this.length; i++) {
      if (key(this.at(i - 1)) <= key(this.at(i))) continue;
      const sorted = (this.items.slice(start, this.length) as T[]).sort((a, b) => key(a) - key(b));
      for (let j = 0; j < sorted.length; j++) this.items[start + j] = sorted[j];
      return;
    }
  }
}
