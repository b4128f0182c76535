import type { Event, GesturePhase, Node } from '@copra/core';
import { deliverEvent, receivesPointerEvent } from '@copra/core/internal';
import type { Dispatcher } from '../routing/dispatcher';

/**
 * Sends the events of one pan, pinch or rotation. Exactly the nodes that received its start receive
 * its last event, whatever happens to them or to the tree in between.
 */
export class PhaseSender {
  /** The nodes that have received the start, and not yet the last event. */
  private readonly open = new Set<Node>();
  private started = false;

  constructor(private readonly dispatcher: Dispatcher) {}

  send(target: Node, event: Event, phase: GesturePhase): void {
    if (phase === 'end' || phase === 'cancel') return this.finish(target, event);
    if (!target.activeInHierarchy) return;
    this.started ||= phase === 'start';
    this.dispatcher.send(target, event, phase === 'start' ? this.admit : this.isOpen);
  }

  private readonly admit = (node: Node, event: Event): boolean => {
    // A listener further down may have ended the gesture already.
    if (!this.started || !receivesPointerEvent(node, event)) return false;
    this.open.add(node);
    return true;
  };

  private readonly isOpen = (node: Node, event: Event): boolean =>
    this.open.has(node) && receivesPointerEvent(node, event);

  private finish(target: Node, event: Event): void {
    if (!this.started) return;
    this.started = false;
    const receivers = new Set(this.open);
    const missed = new Set(this.open);
    this.open.clear();
    this.dispatcher.send(target, event, (node) => {
      missed.delete(node);
      return receivers.has(node);
    });
    if (event.isStopped()) return;
    // These are no longer above the target.
    for (const node of missed) {
      deliverEvent(node, event, (each) => {
        event.target = target;
        return each === node;
      });
    }
  }
}
