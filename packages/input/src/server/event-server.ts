import { describeValue, List, reportError } from '@copra/core/internal';
import mitt from 'mitt';
import { checkEvent } from './device-events';
import type { DeviceEventMap } from './device-events';

/** Any object with a `type`, which is its class id. */
export interface ServerEvent {
  readonly type: string;
}

/** A source of events, which a server asks at each pump. */
export interface ServerEmitter {
  /** Calls `server.postEvent` for all that has happened since the last call. */
  submitEvents(server: EventServer): void;
}

type Listener = (event: never) => void;
type Guard = (first: unknown, second?: unknown) => void;

function checkFunction(name: string, value: unknown): void {
  if (typeof value === 'function') return;
  throw new TypeError(`${name} must be a function, but got ${describeValue(value)}.`);
}

/**
 * Collects events from emitters, and hands each to the listeners of its type, first in, first out.
 * The running game's is `input.server`; one of your own needs no game.
 */
export class EventServer {
  /** The most events that listeners may post in one pump. More are taken for an endless loop. */
  static readonly MAX_EVENTS_PER_PUMP = 100_000;

  /** @internal While it is set, only the events that it accepts are queued. */
  gate: ((event: ServerEvent) => boolean) | null = null;
  private readonly table = mitt<Record<string, unknown>>();
  /** What stands in the table for each listener, by type. */
  private readonly guards = new Map<string, Map<Listener, Guard>>();
  private emitters: readonly ServerEmitter[] = [];
  private readonly queue = new List<ServerEvent>();
  private pumping = false;

  /** Adds an emitter, unless it is there. One that is added during a pump waits for the next. */
  addEmitter(emitter: ServerEmitter): void {
    checkFunction("An emitter's submitEvents", emitter?.submitEvents);
    if (!this.emitters.includes(emitter)) this.emitters = [...this.emitters, emitter];
  }

  removeEmitter(emitter: ServerEmitter): void {
    this.emitters = this.emitters.filter((each) => each !== emitter);
  }

  /**
   * Adds a listener, unless the type has it. A `'*'` listener receives every event, last.
   * What a listener throws is reported, and the others still run.
   */
  addListener<K extends keyof DeviceEventMap>(
    type: K,
    listener: (event: DeviceEventMap[K]) => void,
  ): void;
  addListener<E extends ServerEvent = ServerEvent>(
    type: E['type'] | '*',
    listener: (event: E) => void,
  ): void;
  addListener(type: string, listener: Listener): void {
    if (typeof type !== 'string') {
      throw new TypeError(`An event type must be a string, but got ${describeValue(type)}.`);
    }
    checkFunction(`A listener of '${type}'`, listener);
    const guards = this.guards.get(type) ?? new Map<Listener, Guard>();
    if (guards.has(listener)) return;
    // mitt calls a copy of its list, stops at an exception, and gives '*' the type first.
    const guard: Guard = (first, second) => {
      if (guards.get(listener) !== guard) return;
      try {
        listener((second ?? first) as never);
      } catch (error) {
        reportError(error, null, `An event server's listener of '${type}'`);
      }
    };
    this.guards.set(type, guards.set(listener, guard));
    this.table.on(type, guard);
  }

  /** The listener is not called again, not even for the event that is being delivered. */
  removeListener(type: string, listener: Listener): void {
    const guard = this.guards.get(type)?.get(listener);
    if (!guard) return;
    this.guards.get(type)?.delete(listener);
    this.table.off(type, guard);
  }

  /** How many listeners were added for a type, the engine's own among them. */
  listenerCount(type: string): number {
    return this.guards.get(type)?.size ?? 0;
  }

  /**
   * Queues an event for the pump in progress, or else the next. Do not change it afterwards.
   *
   * @throws If it has no `type`, or is a device event with a bad field.
   */
  postEvent<E extends ServerEvent>(event: E): void {
    checkEvent(event);
    if (!this.gate || this.gate(event)) this.queue.push(event);
  }

  /**
   * Asks each emitter in order, then delivers the queue. Inside a pump it does nothing.
   *
   * @throws If listeners post more than `MAX_EVENTS_PER_PUMP` events. The rest are dropped.
   */
  pump(): void {
    if (this.pumping) return;
    const { queue } = this;
    this.pumping = true;
    try {
      this.askEmitters();
      const limit = queue.length + EventServer.MAX_EVENTS_PER_PUMP;
      for (let i = 0; i < queue.length; i++) {
        const event = queue.at(i);
        if (queue.length > limit) {
          throw new Error(
            `Listeners posted more than ${EventServer.MAX_EVENTS_PER_PUMP} events in one pump, ` +
              `the last a '${queue.at(queue.length - 1).type}'. Look for one that posts the events that it receives.`,
          );
        }
        this.deliver(event);
      }
    } finally {
      queue.truncate(0);
      this.pumping = false;
    }
  }

  private deliver(event: ServerEvent): void {
    const { table } = this;
    const guards = table.all.get(event.type);
    // A pointer's events usually have one listener, and `emit` would copy its list for each.
    if (guards?.length === 1 && !table.all.get('*')?.length) (guards[0] as Guard)(event);
    else table.emit(event.type, event);
  }

  private askEmitters(): void {
    const { emitters } = this;
    for (let i = 0; i < emitters.length; i++) {
      try {
        if (this.emitters.includes(emitters[i])) emitters[i].submitEvents(this);
      } catch (error) {
        reportError(error, null, "An emitter's submitEvents");
      }
    }
  }
}
