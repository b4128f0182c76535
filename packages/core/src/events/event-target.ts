import type { AnyFunction, Constructor, Untyped } from '../base/types';
import type { Node } from '../scene/node/node';
import type { Event } from './event';
import type { EventKey } from './listener-list';
import { ListenerTable } from './listener-table';

/** The listener methods of `EventTarget`, and of any class made by `Eventify`. */
export interface IEventified {
  /**
   * Adds a listener, unless this pair of callback and target has one. It is removed by itself when
   * `target` is a component or a node that gets destroyed.
   *
   * @param target The callback's `this`.
   * @returns The callback.
   */
  on<F extends AnyFunction>(type: EventKey, callback: F, target?: unknown, once?: boolean): F;
  /** Adds a listener that is removed just before its first call. */
  once<F extends AnyFunction>(type: EventKey, callback: F, target?: unknown): F;
  /** Removes the listener with this callback and target or, with no callback, all of the type. */
  off(type: EventKey, callback?: AnyFunction, target?: unknown): void;
  /** Removes every listener of a target, or of a type. */
  targetOff(typeOrTarget: unknown): void;
  /** The same as `targetOff`. */
  removeAll(typeOrTarget: unknown): void;
  hasEventListener(type: EventKey, callback?: AnyFunction, target?: unknown): boolean;
  /**
   * Calls the listeners in the order they were added. One that is added meanwhile waits for the
   * next emit, one that is removed is skipped, and an exception goes to the caller.
   */
  emit(type: EventKey, a?: Untyped, b?: Untyped, c?: Untyped, d?: Untyped, e?: Untyped): void;
}

/** An object that others can listen to. */
export class EventTarget implements IEventified {
  /** @internal */
  __listeners: ListenerTable | undefined = undefined;

  on<F extends AnyFunction>(type: EventKey, callback: F, target?: unknown, once = false): F {
    (this.__listeners ??= new ListenerTable(this)).add(type, callback, target, once);
    return callback;
  }

  once<F extends AnyFunction>(type: EventKey, callback: F, target?: unknown): F {
    return this.on(type, callback, target, true);
  }

  off(type: EventKey, callback?: AnyFunction, target?: unknown): void {
    this.__listeners?.remove(type, callback, target);
  }

  targetOff(typeOrTarget: unknown): void {
    this.removeAll(typeOrTarget);
  }

  removeAll(typeOrTarget: unknown): void {
    this.__listeners?.removeAll(typeOrTarget);
  }

  hasEventListener(type: EventKey, callback?: AnyFunction, target?: unknown): boolean {
    return this.__listeners?.has(type, callback, target) ?? false;
  }

  emit(type: EventKey, a?: Untyped, b?: Untyped, c?: Untyped, d?: Untyped, e?: Untyped): void {
    this.__listeners?.get(type)?.emit(a, b, c, d, e);
  }

  /** Passes `event` to the listeners of its type, with this object as its target. */
  dispatchEvent(event: Event): void {
    event.target = event.currentTarget = this;
    event.propagationStopped = event.propagationImmediateStopped = false;
    this.__listeners?.get(event.type)?.dispatch(event, null, false);
  }
}

/** Makes a subclass of `base` that has the methods of `EventTarget`. */
export function Eventify<T>(base: Constructor<T>): Constructor<T & IEventified> {
  class Eventified extends (base as Constructor<object>) {}
  const methods = Object.getOwnPropertyDescriptors(EventTarget.prototype);
  Reflect.deleteProperty(methods, 'constructor');
  Object.defineProperties(Eventified.prototype, methods);
  return Eventified as Constructor<T & IEventified>;
}

/** Emits on the engine's behalf: a listener's exception is reported, and the others still run. */
export function announce(
  source: EventTarget,
  type: EventKey,
  a?: unknown,
  b?: unknown,
  c?: unknown,
  node: Node | null = null,
): void {
  source.__listeners?.get(type)?.notify(node, a, b, c);
}

export function clearListeners(source: EventTarget): void {
  source.__listeners?.clear();
}
