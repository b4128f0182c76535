import { List } from '../../base/list';
import { childrenOf } from './child-list';
import type { Node } from './node';
import { refreshWorld } from '../transform/world-matrix';

/** What may have changed about a node. */
export const enum Change {
  /** Its world transform. */
  Transform = 1,
  /** Its place in the tree, or an ancestor's: what it inherits, and its drawing order. */
  Tree = 2,
  /** Its UITransform came or went, or has a new size or anchor. */
  Size = 4,
  Layer = 8,
  /** Something that it inherits for drawing: `visible`, opacity, a clip, or its Canvas's camera. */
  Appearance = 16,
  /** Its pointer listeners, touch flags or pausing. */
  Pointer = 32,
  /** The bounds of one of its hit shapes. */
  Shape = 64,
}

/** One queue's interest in one node. */
export class Watch<T = unknown> {
  /** The node's next watch. */
  next: Watch | null = null;
  changes = 0;
  /** Its place in the queue, or -1. */
  slot = -1;

  constructor(
    private readonly queue: ChangeQueue<T>,
    private mask: number,
    readonly node: Node,
    readonly item: T,
  ) {}

  /** Queues the item for those of `changes` that the queue follows. */
  mark(changes: number): void {
    if ((changes & this.mask) === 0) return;
    this.changes |= changes & this.mask;
    if (this.slot < 0) this.queue.enqueue(this);
  }

  /** Drops the pending transform change, for a system that has just moved the node itself. */
  acknowledgeTransform(): void {
    refreshWorld(this.node);
    this.changes &= ~Change.Transform;
  }

  stop(): void {
    if (this.mask === 0) return;
    this.mask = this.changes = 0;
    if (this.slot >= 0) this.queue.dequeue(this);
    let previous = this.node._watch as Watch;
    if (previous === this) {
      this.node._watch = this.next;
      return;
    }
    while (previous.next !== this) previous = previous.next as Watch;
    previous.next = this.next;
  }
}

/**
 * How a system learns what changed. A watched node is queued once, however often it is written, so
 * a frame costs what moved.
 */
export class ChangeQueue<T> {
  private readonly pending = new List<Watch<T> | null>();
  private gaps = 0;
  private draining = false;

  /** @param mask The `Change` bits to follow. Bits from 256 up are free for `Watch.mark`. */
  constructor(private readonly mask: number) {}

  /** Starts following `node`. The item begins queued, with every bit of the mask. */
  watch(node: Node, item: T): Watch<T> {
    const watch = new Watch(this, this.mask, node, item);
    watch.next = node._watch;
    node._watch = watch;
    watch.mark(this.mask);
    return watch;
  }

  /** Visits each queued item, its world matrix being current, and those that are queued meanwhile. */
  drain(visit: (item: T, changes: number) => void): void {
    if (this.draining) return;
    const { pending } = this;
    this.draining = true;
    let i = 0;
    try {
      for (; i < pending.length; i++) {
        const watch = pending.at(i);
        if (watch === null) continue;
        const { changes } = watch;
        pending.set(i, null);
        watch.slot = -1;
        watch.changes = 0;
        // A stale node is not marked again, so it has to be fresh before it leaves the queue.
        if (changes & Change.Transform) refreshWorld(watch.node);
        if (changes !== 0) visit(watch.item, changes);
      }
    } finally {
      this.draining = false;
      if (i < pending.length) this.closeGaps();
      else pending.length = this.gaps = 0;
    }
  }

  enqueue(watch: Watch<T>): void {
    watch.slot = this.pending.length;
    this.pending.push(watch);
  }

  dequeue(watch: Watch<T>): void {
    this.pending.set(watch.slot, null);
    watch.slot = -1;
    // A queue that nobody drains must not grow with every node that comes and goes.
    if (++this.gaps > 32 && this.gaps * 2 > this.pending.length && !this.draining) this.closeGaps();
  }

  private closeGaps(): void {
    const { pending } = this;
    let kept = 0;
    for (let i = 0; i < pending.length; i++) {
      const watch = pending.at(i);
      if (watch !== null) pending.set((watch.slot = kept++), watch);
    }
    pending.truncate(kept);
    this.gaps = 0;
  }
}

export function markChanged(node: Node, changes: number): void {
  for (let watch = node._watch; watch !== null; watch = watch.next) watch.mark(changes);
}

export function markSubtreeChanged(node: Node, changes: number): void {
  markChanged(node, changes);
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) markSubtreeChanged(children[i], changes);
}
