import type { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import type { World } from '../../world/world';

/** The contacts of pairs that met inside a step, which Rapier may have dropped by its end. */
export class KeptContacts {
  private readonly lists = new Map<Pair, ContactList>();
  private readonly unused = new List<ContactList>();

  constructor(private readonly world: World) {}

  /** Keeps the contacts that Rapier has for a pair now. */
  keep(pair: Pair): void {
    if (this.lists.has(pair)) return;
    const list = this.take();
    list.read(pair);
    this.lists.set(pair, list);
  }

  /** Keeps one contact, given in world space, with its normal from B to A. */
  keepPoint(pair: Pair, point: Readonly<Vec3>, normal: Readonly<Vec3>): void {
    const list = this.lists.get(pair) ?? this.take();
    list.read(null);
    const contact = list.add();
    pair.a.body.pose.pointToLocal(contact.pointOnA, point);
    pair.b.body.pose.pointToLocal(contact.pointOnB, point);
    list.poseA.copy(pair.a.body.pose);
    list.poseB.copy(pair.b.body.pose);
    contact.normal.set(normal);
    contact.impulse = 0;
    this.lists.set(pair, list);
  }

  /** Copies what was kept for a pair, and returns whether there was anything. */
  read(pair: Pair, out: ContactList): boolean {
    const list = this.lists.get(pair);
    if (list) out.copy(list);
    return !!list;
  }

  clear(): void {
    if (this.lists.size === 0) return;
    for (const list of this.lists.values()) this.unused.push(list);
    this.lists.clear();
  }

  private take(): ContactList {
    const { unused } = this;
    return unused.length > 0 ? unused.at(--unused.length) : new ContactList(this.world);
  }
}
