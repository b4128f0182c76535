import { reportError } from '../base/errors';
import type { Node } from '../scene/node/node';
import type { Callback } from '../base/types';
import type { Event } from './event';
import { observation, tellObservers } from './observer';
import { trackSubscription, untrackSubscription } from './subscriptions';
import type { Subscription } from './subscriptions';

export type EventKey = string | number;

export interface ListOwner {
  readonly source: unknown;
  listEmptied(list: ListenerList): void;
}

/** Past this many listeners a list is indexed, so that `on` and `off` stay O(1). */
const SCAN_LIMIT = 16;

class Listener implements Subscription {
  removed = false;

  constructor(
    private readonly list: ListenerList,
    readonly callback: Callback,
    readonly target: unknown,
    readonly once: boolean,
  ) {}

  get source(): unknown {
    return this.list.source;
  }

  cancel(): void {
    this.list.remove(this);
  }
}

/**
 * The listeners of one event type, in the order of registration.
 *
 * A removal only marks its listener, and tidying makes a new array. A running emit thus keeps a
 * valid view without copying anything, and an exception leaves no state to repair. The loops
 * compare with `true`, which V8 does in one instruction where a truth test takes several.
 */
export class ListenerList {
  size = 0;
  /** The object that is listened to. */
  readonly source: unknown;
  listeners: Listener[] = [];
  private byTarget: Map<unknown, Map<Callback, Listener>> | null = null;

  constructor(
    private readonly owner: ListOwner,
    readonly type: EventKey,
  ) {
    this.source = owner.source;
  }

  find(callback: Callback, target: unknown): Listener | undefined {
    if (this.byTarget) return this.byTarget.get(target)?.get(callback);
    for (const listener of this.listeners) {
      if (listener.callback === callback && listener.target === target && !listener.removed) {
        return listener;
      }
    }
    return undefined;
  }

  add(callback: Callback, target: unknown, once: boolean): void {
    if (this.find(callback, target)) return;
    const listener = new Listener(this, callback, target, !!once);
    // Most lists hold one listener, for which `push` would reserve room for seventeen.
    if (this.size++ === 0) this.listeners = [listener];
    else this.listeners.push(listener);
    trackSubscription(target, listener);
    if (this.byTarget) this.index(listener);
    else if (this.size > SCAN_LIMIT) this.listeners.forEach(this.index, this);
  }

  remove(listener: Listener): void {
    if (listener.removed) return;
    listener.removed = true;
    untrackSubscription(listener.target, listener);
    const sameTarget = this.byTarget?.get(listener.target);
    sameTarget?.delete(listener.callback);
    if (sameTarget?.size === 0) this.byTarget?.delete(listener.target);
    if (--this.size === 0) this.owner.listEmptied(this);
    else if (this.listeners.length > 2 * this.size) {
      this.listeners = this.listeners.filter((each) => !each.removed);
    }
  }

  removeTarget(target: unknown): void {
    const candidates = this.byTarget ? this.byTarget.get(target)?.values() : this.listeners;
    for (const listener of candidates ?? []) if (listener.target === target) this.remove(listener);
  }

  clear(): void {
    for (const listener of this.listeners) this.remove(listener);
  }

  /** Calls the listeners. An exception goes to the caller. */
  emit(a: unknown, b: unknown, c: unknown, d: unknown, e: unknown): void {
    if (observation.observers !== null) tellObservers(this.source, this.type, a, b);
    const { listeners } = this;
    for (let i = 0, count = listeners.length; i < count; i++) {
      const listener = listeners[i];
      if (listener.removed === true) continue;
      if (listener.once === true) this.remove(listener);
      listener.callback.call(listener.target, a, b, c, d, e);
    }
  }

  /** Calls the listeners for the engine. An exception is reported with `node`'s path. */
  notify(node: Node | null, a: unknown, b: unknown, c?: unknown): void {
    if (observation.observers !== null) tellObservers(this.source, this.type, a, b);
    const { listeners } = this;
    for (let i = 0, count = listeners.length; i < count; i++) {
      const listener = listeners[i];
      if (listener.removed === true) continue;
      if (listener.once === true) this.remove(listener);
      try {
        listener.callback.call(listener.target, a, b, c);
      } catch (error) {
        reportError(error, node, `a listener of '${this.type}'`);
      }
    }
  }

  /** Calls the listeners until one stops the event immediately. */
  dispatch(event: Event, node: Node | null, reportErrors: boolean): void {
    if (observation.observers !== null) tellObservers(this.source, this.type, event);
    const { listeners } = this;
    for (let i = 0, count = listeners.length; i < count; i++) {
      const listener = listeners[i];
      if (listener.removed === true) continue;
      if (listener.once === true) this.remove(listener);
      try {
        listener.callback.call(listener.target, event);
      } catch (error) {
        if (!reportErrors) throw error;
        reportError(error, node, `a listener of '${this.type}'`);
      }
      if (event.propagationImmediateStopped) return;
    }
  }

  private index(listener: Listener): void {
    if (listener.removed) return;
    this.byTarget ??= new Map();
    let sameTarget = this.byTarget.get(listener.target);
    if (!sameTarget) this.byTarget.set(listener.target, (sameTarget = new Map()));
    sameTarget.set(listener.callback, listener);
  }
}

/** One `notify` or dispatch that a listener can complete early, so that what it causes comes after it for all. */
export class ListenerRun {
  private list!: ListenerList;
  private listeners: Listener[] = [];
  private next = 0;
  private count = 0;
  private node: Node | null = null;
  /** It is null once the run is over. */
  event: object | null = null;

  start(list: ListenerList, node: Node | null, event: object): void {
    if (observation.observers !== null) tellObservers(list.source, list.type, event);
    this.list = list;
    this.node = node;
    this.event = event;
    this.listeners = list.listeners;
    this.next = 0;
    this.count = this.listeners.length;
    this.finish();
    this.event = null;
  }

  /** Calls the listeners that have not been called yet. */
  finish(): void {
    while (this.next < this.count) {
      const listener = this.listeners[this.next++];
      if (listener.removed) continue;
      if (listener.once) this.list.remove(listener);
      try {
        listener.callback.call(listener.target, this.event);
      } catch (error) {
        reportError(error, this.node, `a listener of '${this.list.type}'`);
      }
      if ((this.event as Partial<Event> | null)?.propagationImmediateStopped) this.count = 0;
    }
  }
}
