/** Something on the GPU that lives for as long as anything draws with it. */
export abstract class Shared {
  /** Where it is in its cache. */
  key: unknown;
  users = 0;

  abstract dispose(): void;
}

/** Finds shared things by key. One that loses its last user lasts until `sweep`, for a newcomer. */
export class SharedCache<T extends Shared> {
  private readonly byKey = new Map<unknown, T>();
  private readonly unused: T[] = [];

  get(key: unknown): T | undefined {
    return this.byKey.get(key);
  }

  /** Adds an item, which the next sweep disposes unless it has a user by then. */
  add(key: unknown, item: T): T {
    item.key = key;
    this.byKey.set(key, item);
    this.unused.push(item);
    return item;
  }

  retain(item: T): T {
    item.users++;
    return item;
  }

  release(item: T): void {
    if (--item.users === 0) this.unused.push(item);
  }

  sweep(): void {
    for (let item = this.unused.pop(); item; item = this.unused.pop()) {
      if (item.users > 0 || this.byKey.get(item.key) !== item) continue;
      this.byKey.delete(item.key);
      item.dispose();
    }
  }
}
