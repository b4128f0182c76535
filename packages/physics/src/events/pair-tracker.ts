import { List } from '@copra/core/internal';
import { Stale } from '../world/body';
import type { Body } from '../world/body';
import type { Shape } from '../world/shape';
import { SlotSet } from '../world/slot-set';
import type { PairDispatcher } from './pair-dispatcher';
import { Pair, Phase } from './pair';

const timeOfCrossing = (pair: Pair): number => pair.crossedAt;

/**
 * Turns what a back end reports into Enter, Stay and Exit.
 *
 * Reports and scripts only change facts about a pair, and queue it. `deliver` alone compares those
 * facts with what listeners received, and `isOpen` flips only together with an Enter or an Exit. So
 * however reports repeat, and whatever listeners do, a pair's events are Enter, Stays, Exit.
 *
 * A delivery gives all Exits, then all Enters, then the Stays. A collider that comes back, or
 * changes `isTrigger`, does so as a new shape, so its old Exit precedes its new Enter.
 */
export class PairTracker {
  private queue = new List<Pair>();
  private spareQueue = new List<Pair>();
  /** The open pairs that somebody wants Stay from. No other pair costs anything until it changes. */
  private readonly staying = new SlotSet<'staySlot', Pair>('staySlot');
  private deliveries = 0;
  /** How many pairs have had their Enter, and not yet their Exit. */
  openCount = 0;

  constructor(private readonly dispatcher: PairDispatcher) {}

  begin(a: Shape, b: Shape): Pair | null {
    if (!a.isAlive || !b.isAlive) return null;
    let pair = a.pairs?.get(b);
    if (!pair) {
      pair = new Pair(a, b);
      a.body.hasPaired = b.body.hasPaired = true;
      (a.pairs ??= new Map()).set(b, pair);
      (b.pairs ??= new Map()).set(a, pair);
    }
    pair.isTouching = pair.hasTouched = true;
    this.enqueue(pair);
    return pair;
  }

  end(a: Shape, b: Shape): void {
    const pair = a.pairs?.get(b);
    if (pair) this.part(pair);
  }

  /** Ends all of a shape's pairs. One that begins again before the next delivery just goes on. */
  endAll(shape: Shape): void {
    shape.pairs?.forEach(this.part);
  }

  /** Has the next delivery look at a shape's pairs again, since their listeners have changed. */
  review(shape: Shape): void {
    shape.pairs?.forEach(this.enqueue);
  }

  /**
   * Gives a body that is leaving the world its Exits now, while its scripts still listen. The other
   * sides get theirs with the next delivery.
   */
  closeSide(body: Body): void {
    this.dispatcher.finishFor(body);
    for (const shape of body.shapes) shape.retire();
    // If a listener activates the node again, its colliders need new shapes.
    body.invalidate(Stale.Shapes);
    for (const shape of body.retiredShapes) {
      shape.pairs?.forEach((pair) => this.dispatcher.dispatchExit(pair, shape));
    }
  }

  /** Calls the listeners. What they change is reported by the next delivery. Must not be re-entered. */
  deliver(): void {
    const { queue, staying } = this;
    this.queue = this.spareQueue;
    this.spareQueue = queue;
    this.deliveries++;
    queue.sortBy(timeOfCrossing);
    for (let i = 0; i < queue.length; i++) queue.at(i).isQueued = false;
    for (let i = 0; i < queue.length; i++) this.closeIfParted(queue.at(i));
    for (let i = 0; i < queue.length; i++) this.settle(queue.at(i));
    queue.truncate(0);
    for (let i = 0; i < staying.size; i++) {
      const pair = staying.at(i);
      if (pair.openedIn === this.deliveries || !pair.isTouching || pair.isAsleep) continue;
      this.dispatcher.dispatch(pair, Phase.Stay);
    }
  }

  private closeIfParted(pair: Pair): void {
    if (!pair.isOpen || pair.isTouching) return;
    pair.isOpen = pair.hasTouched = false;
    this.openCount--;
    this.dispatcher.dispatch(pair, Phase.Exit);
  }

  /** Opens a pair once somebody listens, and forgets it once there is no event left to send. */
  private settle(pair: Pair): void {
    const hasMet = pair.isTouching || pair.hasTouched;
    pair.hasTouched = false;
    pair.crossedAt = 0;
    if (hasMet && !pair.isOpen && pair.wantedPhases !== 0) {
      const hasPassedThrough = !pair.isTouching;
      pair.isOpen = true;
      this.openCount++;
      pair.openedIn = this.deliveries;
      this.dispatcher.dispatch(pair, Phase.Enter);
      if (hasPassedThrough) this.closeIfParted(pair);
    }
    if (pair.isOpen && pair.wantedPhases & (1 << Phase.Stay)) this.staying.add(pair);
    else if (pair.staySlot >= 0) this.staying.delete(pair);
    if (pair.isOpen || pair.isTouching || pair.isQueued) return;
    pair.a.pairs?.delete(pair.b);
    pair.b.pairs?.delete(pair.a);
  }

  private readonly part = (pair: Pair): void => {
    pair.isTouching = false;
    this.enqueue(pair);
  };

  private readonly enqueue = (pair: Pair): void => {
    if (pair.isQueued) return;
    pair.isQueued = true;
    this.queue.push(pair);
  };
}
