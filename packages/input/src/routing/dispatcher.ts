import { Event, EventTarget } from '@copra/core';
import type { Node } from '@copra/core';
import {
  announce,
  deliverEvent,
  hearsPointerEvent,
  isInteractive,
  ListenerTable,
} from '@copra/core/internal';
import type { Audience } from '@copra/core/internal';

/** One event's journey, as `input.observe` tells it. */
export interface InputDispatch {
  /** Its `target` is null if it went to `input`. */
  readonly event: Event;
  /** The nodes whose listeners ran, in order, each with the `eventPhase` of that moment. */
  readonly visits: readonly { readonly node: Node; readonly phase: number }[];
}

/** Repeats the events of `input` to listeners of its own. */
export interface Echo {
  repeat(event: Event): void;
  hasEventListener(type: string): boolean;
}

export const DISPATCHED = 'dispatched';

const TOUCH_PROBE = /* @__PURE__ */ new Event('touchmove');
const MOUSE_PROBE = /* @__PURE__ */ new Event('mousemove');

/** Whether a node may have a touch. It need not listen any more, since its ancestors may. */
export function canHoldTouch(node: Node): boolean {
  return node.activeInHierarchy && hearsPointerEvent(node, TOUCH_PROBE) && isInteractive(node);
}

export function canHoldMouse(node: Node): boolean {
  return node.activeInHierarchy && hearsPointerEvent(node, MOUSE_PROBE) && isInteractive(node);
}

/** The audience of a last event, which its target hears even if it has been paused or disabled. */
export function withTarget(node: Node, event: Event): boolean {
  return node === event.target || hearsPointerEvent(node, event);
}

/** Whether `node` is `ancestor` or lies below it. */
export function isWithin(node: Node, ancestor: Node): boolean {
  return node === ancestor || node.isChildOf(ancestor);
}

/** The one door through which events leave input: to a node, or to the global listeners. */
export class Dispatcher {
  /** The listeners of `input`. */
  readonly listeners = new ListenerTable(this);
  readonly observers = new EventTarget();
  /** `systemEvent`, once it has a listener. */
  echo: Echo | null = null;

  /** Whether `input` or `systemEvent` has a listener of this type. */
  hears(type: string): boolean {
    return this.listeners.has(type) || !!this.echo?.hasEventListener(type);
  }

  /** Sends an event through a node's path or, with null, to `input`. It never throws. */
  send(target: Node | null, event: Event, audience: Audience = hearsPointerEvent): void {
    if (this.observers.hasEventListener(DISPATCHED)) this.sendObserved(target, event, audience);
    else this.deliver(target, event, audience);
  }

  private deliver(target: Node | null, event: Event, audience: Audience): void {
    if (target) return deliverEvent(target, event, audience);
    this.listeners.get(event.type)?.dispatch(event, null, true);
    if (!event.propagationImmediateStopped) this.echo?.repeat(event);
  }

  private sendObserved(target: Node | null, event: Event, audience: Audience): void {
    const visits: InputDispatch['visits'][number][] = [];
    this.deliver(target, event, (node) => {
      const hears = audience(node, event);
      if (hears) visits.push({ node, phase: event.eventPhase });
      return hears;
    });
    announce(this.observers, DISPATCHED, { event, visits });
  }
}
