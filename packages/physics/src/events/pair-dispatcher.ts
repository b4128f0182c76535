import type { Collider } from '../components/collider';
import type { Shape } from '../world/shape';
import type { ContactList } from './contacts';
import { EVENT_TYPES, FIRST_COLLISION_EVENT, NOBODY, Phase } from './pair';
import type { Pair } from './pair';
import type { IContactEquation } from './types';

class PairEvent {
  type = EVENT_TYPES[0];
  selfCollider: Collider | null = null;
  otherCollider: Collider | null = null;
}

class CollisionEvent extends PairEvent {
  #pair: Pair | null = null;
  #contacts: IContactEquation[] | null = null;
  readonly #list: ContactList;

  constructor(list: ContactList) {
    super();
    this.#list = list;
  }

  get contacts(): IContactEquation[] {
    return (this.#contacts ??= this.#list.read(this.#pair));
  }

  static point(event: CollisionEvent, pair: Pair | null): void {
    event.#pair = pair;
    event.#contacts = null;
  }
}

/** Takes one phase of a pair to the listeners of both sides. */
export class PairDispatcher {
  private readonly triggerEvent = new PairEvent();
  private readonly collisionEvent: CollisionEvent;

  constructor(private readonly contacts: ContactList) {
    this.collisionEvent = new CollisionEvent(contacts);
  }

  /** Enter and Exit reach both sides whatever the first does. Stay stops once a side is gone. */
  tell(pair: Pair, phase: Phase): void {
    const { a, b } = pair;
    if (pair.isTrigger) {
      this.send(this.triggerEvent, phase, a.collider, a, b);
      if (phase !== Phase.Stay || pair.isAlive)
        this.send(this.triggerEvent, phase, b.collider, b, a);
      return;
    }
    if (phase === Phase.Enter) {
      pair.audienceA = a.body.colliders;
      pair.audienceB = b.body.colliders;
    }
    CollisionEvent.point(this.collisionEvent, phase === Phase.Exit ? null : pair);
    this.contacts.isBodyA = true;
    this.tellNode(pair, phase, pair.audienceA, a, b);
    this.contacts.isBodyA = false;
    this.tellNode(pair, phase, pair.audienceB, b, a);
  }

  /** A collision goes to every enabled collider on the node, and its Exit also to those owed one. */
  private tellNode(
    pair: Pair,
    phase: Phase,
    audience: readonly Collider[],
    self: Shape,
    other: Shape,
  ): void {
    const event = this.collisionEvent;
    const type = FIRST_COLLISION_EVENT + phase;
    const owed = phase === Phase.Stay ? NOBODY : audience;
    const present = phase === Phase.Enter || !self.isAlive ? NOBODY : self.body.colliders;
    for (let i = 0; i < owed.length; i++) this.send(event, type, owed[i], self, other);
    if (present === owed) return;
    for (let i = 0; i < present.length && (phase === Phase.Exit || pair.isAlive); i++) {
      if (!owed.includes(present[i])) this.send(event, type, present[i], self, other);
    }
  }

  private send(event: PairEvent, type: number, to: Collider, self: Shape, other: Shape): void {
    if (!(to._listening & (1 << type))) return;
    event.type = EVENT_TYPES[type];
    event.selfCollider = self.collider;
    event.otherCollider = other.collider;
    to._notify(event.type, event);
  }
}
