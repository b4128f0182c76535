import { ListenerRun } from '@copra/core/internal';
import { LISTENERS, LISTENING } from '../components/keys';
import type { ShapePart } from '../components/shape-part';
import type { Body } from '../world/body';
import type { Shape } from '../world/shape';
import type { ContactList } from './contacts';
import { EVENT_TYPES, Family, NOBODY, Phase } from './pair';
import type { Pair } from './pair';
import type { IContactEquation } from './types';

class PairEvent {
  type = EVENT_TYPES[0];
  selfCollider: ShapePart | null = null;
  otherCollider: ShapePart | null = null;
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

class ControllerEvent {
  type = EVENT_TYPES[0];
  collider: ShapePart | null = null;
  characterController: ShapePart | null = null;
}

/** Takes one phase of a pair to the colliders of one side. */
class Delivery {
  self!: Shape;
  private pair!: Pair;
  private phase = Phase.Enter;
  private audience = NOBODY;
  private next = 0;
  private readonly run = new ListenerRun();
  private readonly triggerEvent = new PairEvent();
  private readonly controllerEvent = new ControllerEvent();

  constructor(readonly collisionEvent: CollisionEvent) {}

  start(pair: Pair, phase: Phase, self: Shape, audience: readonly ShapePart[]): void {
    this.pair = pair;
    this.phase = phase;
    this.self = self;
    this.audience = audience;
    this.next = 0;
    this.sendToRest();
  }

  /** Calls the listeners that still wait, from inside an earlier one. */
  finish(): void {
    this.run.finish();
    this.sendToRest();
  }

  private sendToRest(): void {
    const { pair, phase, audience } = this;
    const type = pair.family + phase;
    while (this.next < audience.length && (phase !== Phase.Stay || pair.isAlive)) {
      const part = audience[this.next++];
      const list = part[LISTENING] & (1 << type) && part[LISTENERS]?.get(EVENT_TYPES[type]);
      if (list) this.run.start(list, part.node, this.fillEvent(type));
    }
  }

  private fillEvent(type: number): object {
    const { pair, self } = this;
    const other = self === pair.a ? pair.b : pair.a;
    if (pair.family === Family.Controller) {
      const event = this.controllerEvent;
      event.type = EVENT_TYPES[type];
      event.collider = (self.body.isController ? other : self).collider;
      event.characterController = (self.body.isController ? self : other).collider;
      return event;
    }
    const event = pair.isTrigger ? this.triggerEvent : this.collisionEvent;
    event.type = EVENT_TYPES[type];
    event.selfCollider = self.collider;
    event.otherCollider = other.collider;
    return event;
  }
}

/** A trigger event goes to the shape's collider. A collision also goes to the others on its node. */
function audienceOf(pair: Pair, self: Shape): readonly ShapePart[] {
  return pair.isTrigger || !self.isAlive ? self.ownAudience : self.body.colliders;
}

/** Takes one phase of a pair to the listeners of its sides. */
export class PairDispatcher {
  /** One for each depth, since a listener that deactivates a node causes that node's Exits. */
  private readonly deliveries: Delivery[] = [];
  private depth = 0;

  constructor(private readonly contacts: ContactList) {}

  /** Enter and Exit reach both sides whatever the first does. Stay stops once a side is gone. */
  dispatch(pair: Pair, phase: Phase): void {
    const { a, b } = pair;
    if (phase === Phase.Exit) {
      this.dispatchExit(pair, a);
      return this.dispatchExit(pair, b);
    }
    if (phase === Phase.Stay && pair.isTrigger) {
      // This runs for each overlap in each step, and one side seldom listens.
      const bit = 1 << (pair.family + phase);
      if (a.collider[LISTENING] & bit) this.send(pair, phase, a, a.ownAudience);
      if (b.collider[LISTENING] & bit) this.send(pair, phase, b, b.ownAudience);
      return;
    }
    const first = audienceOf(pair, a);
    const second = audienceOf(pair, b);
    if (phase === Phase.Enter) pair.audienceA = first;
    if (!pair.isTrigger) CollisionEvent.point(this.nextDelivery.collisionEvent, pair);
    this.contacts.isBodyA = true;
    this.send(pair, phase, a, first);
    if (phase === Phase.Enter) pair.audienceB = second;
    this.contacts.isBodyA = false;
    this.send(pair, phase, b, phase === Phase.Enter ? second : audienceOf(pair, b));
  }

  /** Gives one side its Exit, unless it has had it. Colliders that joined its node since get it too. */
  dispatchExit(pair: Pair, self: Shape): void {
    const owed = self === pair.a ? pair.audienceA : pair.audienceB;
    if (owed === NOBODY) return;
    if (self === pair.a) pair.audienceA = NOBODY;
    else pair.audienceB = NOBODY;
    const present = self.isAlive ? audienceOf(pair, self) : owed;
    CollisionEvent.point(this.nextDelivery.collisionEvent, null);
    this.send(
      pair,
      Phase.Exit,
      self,
      present === owed ? owed : [...new Set([...owed, ...present])],
    );
  }

  /** Completes the event that a body's listeners are receiving, so that its Exit comes after it. */
  finishFor(body: Body): void {
    for (let i = 0; i < this.depth; i++) {
      if (this.deliveries[i].self.body === body) this.deliveries[i].finish();
    }
  }

  private get nextDelivery(): Delivery {
    return (this.deliveries[this.depth] ??= new Delivery(new CollisionEvent(this.contacts)));
  }

  private send(pair: Pair, phase: Phase, self: Shape, audience: readonly ShapePart[]): void {
    const delivery = this.nextDelivery;
    this.depth++;
    try {
      delivery.start(pair, phase, self, audience);
    } finally {
      this.depth--;
    }
  }
}
