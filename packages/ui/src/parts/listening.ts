import type { Event, EventHandler, Node } from '@copra/core';
import { reportError } from '@copra/core/internal';
import type { AnyFunction } from '@copra/core/internal';

/** The listeners that a component has added, so that it can remove exactly those. */
export class Listening {
  private readonly added: [Node, string, AnyFunction, boolean][] = [];

  constructor(private readonly owner: object) {}

  /** Does nothing for a missing or destroyed node. */
  on(node: Node | null, types: readonly string[], callback: AnyFunction, capture = false): void {
    if (!node?.isValid) return;
    for (const type of types) {
      node.on(type, callback, this.owner, capture);
      this.added.push([node, type, callback, capture]);
    }
  }

  clear(): void {
    for (const [node, type, callback, capture] of this.added.splice(0)) {
      node.off(type, callback, this.owner, capture);
    }
  }
}

/** Keeps an event from bubbling. There is none when a script emits a touch's name by hand. */
export function swallow(event: Event | undefined): void {
  if (event) event.propagationStopped = true;
}

/** The events by which a node's own rectangle changes. */
export const RECTANGLE_EVENTS = ['size-changed', 'anchor-changed'] as const;

/** Calls a list such as `clickEvents`. A handler that throws is reported, and the rest still run. */
export function callHandlers(
  node: Node,
  handlers: readonly EventHandler[],
  first: unknown,
  second?: unknown,
): void {
  if (handlers.length === 0) return;
  for (const handler of handlers.slice()) {
    try {
      handler?.emit(second === undefined ? [first] : [first, second]);
    } catch (error) {
      reportError(error, node, `the EventHandler ${handler.component}.${handler.handler}`);
    }
  }
}
