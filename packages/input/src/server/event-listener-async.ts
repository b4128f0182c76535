import type { KeyCode } from '@copra/core';
import type { DeviceEventMap } from './device-events';
import type { EventServer } from './event-server';

/** Remembers the keyboard, so that code can ask about a key instead of listening for it. */
export class EventListenerAsync {
  private readonly down = new Set<KeyCode>();
  /** The keys that are down and whose press `isKeyPushed` has not yet reported. */
  private readonly untold = new Set<KeyCode>();
  /** How often each key came up before its press was reported. */
  private readonly finished = new Map<KeyCode, number>();

  addToServer(server: EventServer): void {
    server.addListener('keydown', this.keyDown);
    server.addListener('keyup', this.keyUp);
  }

  removeFromServer(server: EventServer): void {
    server.removeListener('keydown', this.keyDown);
    server.removeListener('keyup', this.keyUp);
  }

  isKeyDown(key: KeyCode): boolean {
    return this.down.has(key);
  }

  /**
   * True once for each press, also for one that came and went since the last call.
   *
   * @param released True waits until the key has come up again. False does not wait.
   */
  isKeyPushed(key: KeyCode, released = true): boolean {
    const presses = this.finished.get(key);
    if (!presses) return !released && this.untold.delete(key);
    this.finished.set(key, presses - 1);
    return true;
  }

  /** Forgets all keys and presses. */
  reset(): void {
    this.down.clear();
    this.untold.clear();
    this.finished.clear();
  }

  private readonly keyDown = ({ keyCode, repeat }: DeviceEventMap['keydown']): void => {
    if (!repeat && !this.down.has(keyCode)) this.untold.add(keyCode);
    this.down.add(keyCode);
  };

  private readonly keyUp = ({ keyCode }: DeviceEventMap['keyup']): void => {
    this.down.delete(keyCode);
    if (this.untold.delete(keyCode))
      this.finished.set(keyCode, (this.finished.get(keyCode) ?? 0) + 1);
  };
}
