import type { Event, Node } from '@copra/core';
import { finishListeners, receivesPointerEvent, List } from '@copra/core/internal';
import type { Touch } from '../events/touch';
import type { Hit } from '../picking/picker';
import { canHoldTouch, isWithin } from './dispatcher';
import { EndEventQueue } from './end-event-queue';

/** A touch, from its start to its end. */
export class Finger {
  /** From the top node down. They are closed, never removed, so a loop over them stays valid. */
  readonly claims: Claim[] = [];
  openClaims = 0;
  /** While it starts: who is still to be offered it, null being `input`. */
  offers: (Hit | null)[] = [];
  /** Saves a move of one finger from making a list. */
  readonly alone: readonly Finger[] = [this];

  /** @param source The device's id for it, or undefined for the mouse. */
  constructor(
    readonly source: number | undefined,
    public touch: Touch,
  ) {}
}

/**
 * The right of a node, or of `input`, to a touch. It is opened before its start is sent, and closed
 * before its one end is.
 */
export class Claim {
  open = true;
  /** Whether it has yet to be sent the move in progress. */
  due = false;
  starting = true;
  /** Set once the nodes below this one have had their end from `cancelTouch`. */
  keeper: Node | null = null;
  readonly endEvents = new EndEventQueue();
  readonly alone: readonly Claim[] = [this];
  /** The start or move that is being delivered, and the claims that share it. */
  inFlight: Event | null = null;
  group: readonly Claim[] = this.alone;
  /** The nodes that its start has reached. */
  private readonly reached: Node[] = [];
  /** The nodes that have had their cancel ahead of the others. */
  private readonly cancelled: Node[] = [];
  /** The holder's ancestors at its last event. */
  private readonly ancestors = new List<Node>();

  constructor(
    readonly finger: Finger,
    private readonly node: Node | null,
  ) {
    finger.openClaims++;
  }

  /** The lowest node that still has the touch. */
  get holder(): Node | null {
    return this.keeper ?? this.node;
  }

  /** The target of its events: the node that was touched, while the keeper is above that. */
  get target(): Node | null {
    const { node, keeper } = this;
    return keeper && !isWithin(node as Node, keeper) ? keeper : node;
  }

  get isLost(): boolean {
    return this.holder !== null && !canHoldTouch(this.holder);
  }

  readonly audience = (node: Node, event: Event): boolean => {
    if (this.keeper && !isWithin(this.keeper, node)) return false;
    if (this.cancelled.includes(node)) return false;
    const receives = (!this.open && node === this.holder) || receivesPointerEvent(node, event);
    if (receives && this.starting) this.reached.push(node);
    return receives;
  };

  /**
   * Takes a node out of the event in flight and of all later ones.
   *
   * @returns Whether the node has had the start, and is therefore due a cancel now.
   */
  dismiss(node: Node): boolean {
    const { inFlight: event, holder } = this;
    if (!event || !holder || !isWithin(holder, node)) return false;
    // The node's other listeners must receive the event before the cancel.
    if (event.currentTarget === node) finishListeners(event);
    if (!this.open || this.cancelled.includes(node)) return false;
    if (this.starting && !this.reached.includes(node)) return false;
    this.cancelled.push(node);
    return true;
  }

  /** Whether the W3C's rules would give the other claim's event and this one's as one. */
  isPeer(other: Claim): boolean {
    const alike = other.target === this.target && other.keeper === this.keeper;
    return other !== this && other.open && alike;
  }

  close(): void {
    const { finger } = this;
    if (!this.open) return;
    this.open = false;
    if (--finger.openClaims > 0) return;
    // A copy, which leaves the events that listeners kept alone.
    finger.touch = finger.touch.clone();
    finger.touch._ended = true;
  }

  rememberAncestors(): void {
    this.ancestors.truncate(0);
    for (let node = this.holder?.parent; node; node = node.parent) this.ancestors.push(node);
  }

  /** If the holder was taken out of the scene: the nearest ancestor that it left behind. */
  formerAncestor(): Node | null {
    const { holder, ancestors } = this;
    for (let i = 0; holder && !holder.activeInHierarchy && i < ancestors.length; i++) {
      const ancestor = ancestors.at(i);
      if (ancestor.isValid && !isWithin(holder, ancestor)) return ancestor;
    }
    return null;
  }
}
