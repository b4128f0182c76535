import { EventTarget, NodeEventType } from '@copra/core';
import type { Event } from '@copra/core';
import { announce, canonicalType, clearListeners, onGameEnd } from '@copra/core/internal';
import type { AnyFunction } from '@copra/core/internal';
import { EventTouch } from './events/event-touch';
import { InputEventType } from './events/input-event-type';
import { input } from './input';
import { inputState } from './state';

type EventKey = string | number;

/** The events of `systemEvent`, and those of nodes, under their Cocos 2.x name. */
export const SystemEventType = {
  ...NodeEventType,
  KEY_DOWN: InputEventType.KEY_DOWN,
  KEY_UP: InputEventType.KEY_UP,
  DEVICEMOTION: InputEventType.DEVICEMOTION,
} as const;
export type SystemEventType = (typeof SystemEventType)[keyof typeof SystemEventType];

/**
 * The older face of `input`. A held key repeats `KEY_DOWN`, and a touch listener gets the touch and
 * then the event.
 */
export class SystemEvent extends EventTarget {
  static readonly EventType = SystemEventType;

  override on<F extends AnyFunction>(
    type: EventKey,
    callback: F,
    target?: unknown,
    once?: boolean,
  ): F {
    const { dispatcher } = inputState();
    if (!dispatcher.echo && this === systemEvent) {
      dispatcher.echo = this;
      onGameEnd(() => clearListeners(this));
    }
    return super.on(canonicalType(type), callback, target, once);
  }

  override off(type: EventKey, callback?: AnyFunction, target?: unknown): void {
    super.off(canonicalType(type), callback, target);
  }

  override removeAll(typeOrTarget: unknown): void {
    super.removeAll(canonicalType(typeOrTarget));
  }

  override hasEventListener(type: EventKey, callback?: AnyFunction, target?: unknown): boolean {
    return super.hasEventListener(canonicalType(type), callback, target);
  }

  override emit(
    type: EventKey,
    a?: unknown,
    b?: unknown,
    c?: unknown,
    d?: unknown,
    e?: unknown,
  ): void {
    super.emit(canonicalType(type), a, b, c, d, e);
  }

  /** See {@link Input.setAccelerometerEnabled}. */
  setAccelerometerEnabled(enabled: boolean): void {
    input.setAccelerometerEnabled(enabled);
  }

  /** See {@link Input.setAccelerometerInterval}. */
  setAccelerometerInterval(milliseconds: number): void {
    input.setAccelerometerInterval(milliseconds);
  }

  /** @internal */
  repeat(event: Event): void {
    const { KEY_PRESSING, KEY_DOWN } = InputEventType;
    if (event instanceof EventTouch) announce(this, event.type, event.touch, event);
    else announce(this, event.type === KEY_PRESSING ? KEY_DOWN : event.type, event);
  }
}

export declare namespace SystemEvent {
  type EventType = SystemEventType;
}

export const systemEvent: SystemEvent = /* @__PURE__ */ new SystemEvent();
