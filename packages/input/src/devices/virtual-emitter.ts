import { badValue, List } from '@copra/core/internal';
import { checkEvent } from '../server/device-events';
import type { DeviceEvent, DeviceEventMap, TouchPoint } from '../server/device-events';
import type { EventServer, ServerEmitter } from '../server/event-server';
import { keyCodeOf } from './key-codes';

/** The parts of a gamepad that changed. */
export interface GamepadChange {
  connected?: boolean;
  /** Values from 0 to 1, by their index in the browser's standard layout. */
  buttons?: Readonly<Record<number, number>>;
  /** As the browser has them: x then y for each stick, y downwards. */
  axes?: readonly number[];
}

/**
 * Devices that code works. What they do waits here until the server's next pump, and then takes the
 * same path as real input. Positions are canvas pixels from the bottom left. Each method refuses a
 * bad value before anything is queued.
 */
export class VirtualEmitter implements ServerEmitter {
  private readonly queue = new List<DeviceEvent>();
  private readonly heldKeys = new Set<string>();
  /** The keys that `blur` released, whose own release is yet to come. */
  private readonly releasedKeys = new Set<string>();

  submitEvents(server: EventServer): void {
    for (let i = 0; i < this.queue.length; i++) server.postEvent(this.queue.at(i));
    this.queue.truncate(0);
  }

  /** Queues a device event as it is. */
  post(event: DeviceEvent): void {
    checkEvent(event);
    this.queue.push(event);
  }

  /** @param button 0 is the left, 1 the middle and 2 the right. */
  mouse(action: DeviceEventMap['mouse']['action'], x: number, y: number, button = 0): void {
    this.post({ type: 'mouse', action, x, y, button });
  }

  /** @param deltaY The browser's: pixels, positive when the wheel rolls towards the user. */
  wheel(x: number, y: number, deltaY: number, deltaX = 0): void {
    this.post({ type: 'wheel', x, y, deltaX, deltaY });
  }

  /** @param points The fingers that changed; the others stay where they are. */
  touch(action: DeviceEventMap['touch']['action'], ...points: TouchPoint[]): void {
    this.post({ type: 'touch', action, points });
    // The caller may move its objects on before the pump.
    for (let i = 0; i < points.length; i++) {
      points[i] = { id: points[i].id, x: points[i].x, y: points[i].y };
    }
  }

  /** @param code A `KeyboardEvent.code`, such as `'KeyA'`. */
  key(action: 'down' | 'repeat' | 'up', code: string): void {
    const keyCode = keyCodeOf(code);
    if (action === 'up') {
      if (!this.releasedKeys.delete(code)) this.post({ type: 'keyup', code, keyCode });
      this.heldKeys.delete(code);
    } else if (action === 'down' || action === 'repeat') {
      const repeat = action === 'repeat' && this.heldKeys.has(code);
      this.post({ type: 'keydown', code, keyCode, repeat });
      this.heldKeys.add(code);
      this.releasedKeys.delete(code);
    } else {
      throw badValue(null, "A key's action", 'one of down, repeat, up', action);
    }
  }

  /** Posts a `char` event. */
  text(text: string): void {
    this.post({ type: 'char', text });
  }

  /**
   * Acceleration with gravity, in m/s².
   *
   * @param time In milliseconds. With it, the accelerometer's interval applies.
   */
  motion(x: number, y: number, z: number, time?: number): void {
    this.post({ type: 'motion', x, y, z, time });
  }

  /** Changes the gamepad with this index. One that is first used is connected by that. */
  gamepad(id: number, { connected, buttons = {}, axes }: GamepadChange): void {
    const events = Object.entries(buttons).map(([button, value]): DeviceEvent => ({
      type: 'gamepad-button',
      id,
      button: +button,
      value,
    }));
    if (axes) events.push({ type: 'gamepad-axes', id, axes: [...axes] });
    if (connected !== undefined) {
      events[connected ? 'unshift' : 'push']({ type: 'gamepad-connection', id, connected });
    }
    events.forEach(checkEvent);
    for (const event of events) this.queue.push(event);
  }

  /** Loses the focus: held keys come up, once, and touches are cancelled. */
  blur(): void {
    this.releaseKeys();
    this.post({ type: 'focus', focused: false });
  }

  focus(): void {
    this.post({ type: 'focus', focused: true });
  }

  /** @internal */
  holdsKey(code: string): boolean {
    return this.heldKeys.has(code);
  }

  /** @internal */
  releaseKeys(): void {
    for (const code of this.heldKeys) {
      this.key('up', code);
      this.releasedKeys.add(code);
    }
  }
}
