import { Event } from '../../events/event';
import { POINTER_KINDS } from '../../events/event-types';
import { ListenerRun } from '../../events/listener-list';
import type { ListenerList } from '../../events/listener-list';
import { EVENTS_PAUSED, LISTENS_TO_MOUSE, TOUCH_FORCED_OFF } from '../../object/flags';
import { wrongClass } from '../../base/errors';
import { List } from '../../base/list';
import type { Node } from '../node/node';
import { capture } from './node-events';

/** Decides whether a node on a pointer event's path receives the event. */
export type Audience = (node: Node, event: Event) => boolean;

/** A paused node gets no pointer events. `touchEnabled = false` leaves only mouse events. */
export function receivesPointerEvent(node: Node, event: Event): boolean {
  const blocked = node._objFlags & (EVENTS_PAUSED | TOUCH_FORCED_OFF);
  if (blocked === 0) return true;
  return blocked === TOUCH_FORCED_OFF && POINTER_KINDS.get(event.type) === LISTENS_TO_MOUSE;
}

// The listeners on the paths of the dispatches in progress, one path after the other.
const paths = /* @__PURE__ */ new List<ListenerList>();

// One for each list that is receiving a pointer event from the engine, the outermost first.
const runs = /* @__PURE__ */ new List<ListenerRun>();

function pushAncestors(target: Node, type: string, capturing: boolean): void {
  for (let node = target._parent; node !== null; node = node._parent) {
    const listeners = node._listeners;
    if (listeners === null) continue;
    const list = capturing ? listeners.capturing?.get(type) : listeners.get(type);
    if (list !== undefined) paths.push(list);
  }
}

function visit(
  list: ListenerList | undefined,
  event: Event,
  audience: Audience | null,
  reportErrors: boolean,
): void {
  if (list === undefined) return;
  const node = list.source as Node;
  if (audience !== null && !audience(node, event)) return;
  event.currentTarget = node;
  if (audience === null || !reportErrors) return list.dispatch(event, node, reportErrors);
  const depth = runs.length;
  runs.push(runs.at(depth) ?? new ListenerRun());
  runs.at(depth).start(list, node, event);
  runs.length = depth;
}

/** Gives a pointer event to the remaining listeners of its current node now, ahead of what follows it. */
export function finishListeners(event: Event): void {
  for (let i = 0; i < runs.length && !event.propagationImmediateStopped; i++) {
    if (runs.at(i).event === event) runs.at(i).finish();
  }
}

/**
 * The order of a dispatch:
 *
 * 1. For pointer events only, the capturing listeners from the root down to the target's parent.
 * 2. The target's capturing listeners, then its ordinary ones.
 * 3. If the event bubbles, the ordinary listeners up to the root.
 *
 * The way down is fixed at the start, and the way up once the target's listeners have run.
 */
function propagate(target: Node, event: Event, audience: Audience, reportErrors: boolean): void {
  const { type } = event;
  const filter = POINTER_KINDS.has(type) ? audience : null;
  const start = paths.length;
  event.target = target;
  event.propagationStopped = event.propagationImmediateStopped = false;
  try {
    if (filter !== null && capture.lists > 0) {
      pushAncestors(target, type, true);
      event.eventPhase = Event.CAPTURING_PHASE;
      for (let i = paths.length - 1; i >= start; i--) {
        visit(paths.at(i), event, filter, reportErrors);
        if (event.isStopped()) return;
      }
      paths.truncate(start);
    }

    event.eventPhase = Event.AT_TARGET;
    if (filter !== null)
      visit(target._listeners?.capturing?.get(type), event, filter, reportErrors);
    if (!event.propagationImmediateStopped)
      visit(target._listeners?.get(type), event, filter, reportErrors);
    if (!event.bubbles || event.isStopped()) return;

    pushAncestors(target, type, false);
    event.eventPhase = Event.BUBBLING_PHASE;
    for (let i = start, end = paths.length; i < end && !event.isStopped(); i++) {
      visit(paths.at(i), event, filter, reportErrors);
    }
  } finally {
    paths.truncate(start);
  }
}

/** Dispatches for a script: a listener's exception goes to the caller. */
export function dispatchEvent(target: Node, event: Event): void {
  if (!(event instanceof Event)) throw wrongClass(target, 'dispatchEvent needs an Event', event);
  propagate(target, event, receivesPointerEvent, false);
}

/** Dispatches for the engine: a listener's exception is reported, and the event goes on. */
export function deliverEvent(target: Node, event: Event, audience = receivesPointerEvent): void {
  propagate(target, event, audience, true);
}
