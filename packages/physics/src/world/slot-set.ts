import { List } from '@copra/core/internal';

/**
 * A set that adds, deletes and iterates without allocating or hashing. Each member keeps its place
 * in a field of its own, which is -1 while it is outside. Deleting moves the last member.
 */
export class SlotSet<Key extends string, T extends Record<Key, number>> {
  private readonly members = new List<T>();

  constructor(private readonly key: Key) {}

  get size(): number {
    return this.members.length;
  }

  at(index: number): T {
    return this.members.at(index);
  }

  add(item: T): void {
    if (item[this.key] >= 0) return;
    this.place(item, this.members.length);
    this.members.push(item);
  }

  delete(item: T): void {
    const slot = item[this.key];
    if (slot < 0) return;
    const last = this.members.at(this.members.length - 1);
    this.members.set(slot, last);
    this.members.truncate(this.members.length - 1);
    this.place(last, slot);
    this.place(item, -1);
  }

  clear(): void {
    for (let i = 0; i < this.size; i++) this.place(this.at(i), -1);
    this.members.truncate(0);
  }

  private place(item: Record<Key, number>, slot: number): void {
    item[this.key] = slot;
  }
}
