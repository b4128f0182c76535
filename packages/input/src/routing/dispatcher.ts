import { Event } from '@copra/core';
import type { Node } from '@copra/core';
import {
  deliverEvent,
  receivesPointerEvent,
  isInteractive,
  ListenerTable,
  reportError,
} from '@copra/core/internal';
import type { Audience } from '@copra/core/internal';

/** Repeats the events of `input` to listeners of its own. */
export interface Echo {
  repeat(event: Event): void;
  hasEventListener(type: string): boolean;
}

const TOUCH_PROBE = /* @__PURE__ */ new Event('touchmove');
const MOUSE_PROBE = /* @__PURE__ */ new Event('mousemove');

/** Whether a node may have a touch. It need not listen any more, since its ancestors may. */
export function canHoldTouch(node: Node): boolean {
  return node.activeInHierarchy && receivesPointerEvent(node, TOUCH_PROBE) && isInteractive(node);
}

export function canHoldMouse(node: Node): boolean {
  return node.activeInHierarchy && receivesPointerEvent(node, MOUSE_PROBE) && isInteractive(node);
}

/** The audience of a last event, which its target receives even if it has been paused or disabled. */
export function withTarget(node: Node, event: Event): boolean {
  return node === event.target || receivesPointerEvent(node, event);
}

/** Whether `node` is `ancestor` or lies below it. */
export function isWithin(node: Node, ancestor: Node): boolean {
  return node === ancestor || node.isChildOf(ancestor);
}

/** The one door through which events leave input: to a node, or to the global listeners. */
export class Dispatcher {
  /** The listeners of `input`. */
  readonly listeners: ListenerTable;
  /** Those of `input.observe`. It is replaced, never changed. */
  observers: readonly ((event: Event) => void)[] = [];
  /** `systemEvent`, once it has a listener. */
  echo: Echo | null = null;

  /** @param source What the listeners count as listening to. */
  constructor(source: object) {
    this.listeners = new ListenerTable(source);
  }

  /** Whether `input` or `systemEvent` has a listener of this type. */
  hasListeners(type: string): boolean {
    return this.listeners.has(type) || !!this.echo?.hasEventListener(type);
  }

  /** Sends an event through a node's path or, with null, to `input`. It never throws. */
  send(target: Node | null, event: Event, audience: Audience = receivesPointerEvent): void {
    if (target) {
      deliverEvent(target, event, audience);
    } else {
      this.listeners.get(event.type)?.dispatch(event, null, true);
      if (!event.propagationImmediateStopped) this.echo?.repeat(event);
    }
    const { observers } = this;
    for (let i = 0; i < observers.length; i++) {
      try {
        observers[i](event);
      } catch (error) {
        reportError(error, null, 'An observer of input');
      }
    }
  }
}
