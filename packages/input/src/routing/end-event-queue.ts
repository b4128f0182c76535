import { NodeEventType } from '@copra/core';
import type { Node } from '@copra/core';

/**
 * Keeps a pointer's last event from overtaking the one in flight. A node that hides itself in
 * `touchstart` would otherwise have its parent receive the cancel first.
 */
export class EndEventQueue {
  /** Whether an event is in flight. */
  busy = false;
  private waiting: (() => void)[] | null = null;

  /** An event sets out. */
  begin(): void {
    this.busy = true;
  }

  /** It has arrived. */
  finish(): void {
    const { waiting } = this;
    this.busy = false;
    this.waiting = null;
    if (waiting) for (const task of waiting) task();
  }

  /** Runs `task` when no event is in flight, or else just before `node` loses its listeners. */
  after(node: Node, task: () => void): void {
    if (!this.busy || !node.isValid) return task();
    node.once(NodeEventType.NODE_DESTROYED, this.finish, this);
    (this.waiting ??= []).push(() => {
      node.off(NodeEventType.NODE_DESTROYED, this.finish, this);
      task();
    });
  }
}
