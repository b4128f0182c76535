import { refuse } from '../../base/strictness';
import { canonicalType, POINTER_KINDS } from '../../events/event-types';
import type { EventKey } from '../../events/listener-list';
import { ListenerTable } from '../../events/listener-table';
import type { NodeEventMap } from '../../events/node-event-map';
import type { ITouchEvent } from '../../events/pointer-events';
import { DESTROYED, LISTENS_TO_TRANSFORM } from '../../object/flags';
import { pathOf } from '../../base/errors';
import type { Callback } from '../../base/types';
import type { Node } from '../node/node';
import { setPointerListening } from './pointer-state';

export type TouchHandler = { handle(event: ITouchEvent): unknown }['handle'];

/** A node's ordinary listeners, with its rarer capturing ones and `ontouch*` slots beside them. */
export class NodeListeners extends ListenerTable {
  capturing: ListenerTable | undefined = undefined;
  slots: Map<string, TouchSlot> | undefined = undefined;
}

/** How many lists of capturing listeners there are. With none, a dispatch skips the way down. */
export const capture = { lists: 0 };

/** The target of an `ontouch*` handler's listener, which keeps it apart from those of `on`. */
class TouchSlot {
  constructor(
    readonly node: Node,
    public handler: TouchHandler,
  ) {}

  call(event: ITouchEvent): void {
    this.handler.call(this.node, event);
  }
}

const TRANSFORM_EVENTS = [
  'transform-changed',
  'position-changed',
  'rotation-changed',
  'scale-changed',
];

/** Keeps the flags by which hot paths know what a node listens to, without a look-up. */
function flagKeeper(node: Node): (type: EventKey) => void {
  return (changed) => {
    if (TRANSFORM_EVENTS.includes(changed as string)) {
      node._objFlags &= ~LISTENS_TO_TRANSFORM;
      if (TRANSFORM_EVENTS.some((type) => hasListener(node, type)))
        node._objFlags |= LISTENS_TO_TRANSFORM;
    }
    const kind = POINTER_KINDS.get(changed);
    if (kind === undefined) return;
    let listening = false;
    for (const [type, itsKind] of POINTER_KINDS) {
      listening ||= itsKind === kind && hasListener(node, type as string);
    }
    setPointerListening(node, kind, listening);
  };
}

function createCapturingTable(node: Node): ListenerTable {
  const keepFlags = flagKeeper(node);
  const table: ListenerTable = new ListenerTable(node, (type) => {
    capture.lists += table.has(type) ? 1 : -1;
    keepFlags(type);
  });
  return table;
}

function listenersOf(node: Node): NodeListeners {
  if (node._objFlags & DESTROYED) {
    refuse(new Error(`${pathOf(node)}: cannot listen to a destroyed node. Check isValid first.`));
    return new NodeListeners(node, () => {});
  }
  return (node._listeners ??= new NodeListeners(node, flagKeeper(node)));
}

export function addListener(
  node: Node,
  given: string,
  callback: Callback,
  target: unknown,
  useCapture: boolean,
  once: boolean,
): void {
  const type = canonicalType(given);
  const listeners = listenersOf(node);
  const table =
    useCapture && POINTER_KINDS.has(type)
      ? (listeners.capturing ??= createCapturingTable(node))
      : listeners;
  table.add(type, callback, target, once);
}

export function removeListener(
  node: Node,
  given: string,
  callback: Callback | undefined,
  target: unknown,
  useCapture: boolean,
): void {
  const type = canonicalType(given);
  const capturing = useCapture && POINTER_KINDS.has(type);
  if (!callback) node._listeners?.slots?.delete(type);
  if (capturing || !callback) node._listeners?.capturing?.remove(type, callback, target);
  if (!capturing || !callback) node._listeners?.remove(type, callback, target);
}

export function removeTarget(node: Node, target: unknown): void {
  if (typeof target === 'string') return removeListener(node, target, undefined, undefined, false);
  node._listeners?.removeAll(target);
  node._listeners?.capturing?.removeAll(target);
}

export function removeAllListeners(node: Node): void {
  node._listeners?.capturing?.clear();
  node._listeners?.clear();
  node._listeners = null;
}

export function hasListener(
  node: Node,
  given: string,
  callback?: Callback,
  target?: unknown,
): boolean {
  const listeners = node._listeners;
  if (!listeners) return false;
  const type = canonicalType(given);
  return (
    listeners.has(type, callback, target) || !!listeners.capturing?.has(type, callback, target)
  );
}

export function touchHandlerOf(node: Node, type: string): TouchHandler | null {
  return node._listeners?.slots?.get(type)?.handler ?? null;
}

/** As in the DOM, a replaced handler keeps its place among the listeners. */
export function setTouchHandler(node: Node, type: string, handler: TouchHandler | null): void {
  const slot = node._listeners?.slots?.get(type);
  if (handler === null || handler === undefined) {
    node._listeners?.slots?.delete(type);
    if (slot) node._listeners?.remove(type, slot.call, slot);
  } else if (typeof handler !== 'function') {
    throw new TypeError(`${pathOf(node)}: on${type} must be a function or null.`);
  } else if (slot) {
    slot.handler = handler;
  } else {
    const listeners = listenersOf(node);
    const created = new TouchSlot(node, handler);
    (listeners.slots ??= new Map()).set(type, created);
    listeners.add(type, created.call, created, false);
  }
}

/**
 * Emits one of the engine's own events. A listener's exception is reported rather than thrown, so
 * that it cannot leave a change half made.
 */
export function notify(
  node: Node,
  type: keyof NodeEventMap | (string & {}),
  a?: unknown,
  b?: unknown,
): void {
  node._listeners?.get(type)?.notify(node, a, b);
}
