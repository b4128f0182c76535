import { director } from '@copra/core';
import { pendingLoads } from '@copra/core/internal';
import { runNextTimer } from './browser/timers';

/** Runs one frame each time that it is advanced, and pauses between frames. */
export type Frames = Iterable<void>;

const MAX_LOAD_ROUNDS = 100;
const MAX_EARLY_TIMERS = 10_000;

/** Waits until the promise callbacks that are due have run. Fake timers do not hold a message up. */
function settlePromises(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Waits for scripts that load. No frame runs meanwhile, so a timer that a script awaits outside a
 * function would never come. Such timers run early instead.
 */
export async function runTimersUntil(loading: Promise<void>): Promise<void> {
  let isLoading = true;
  const done = loading.finally(() => (isLoading = false));
  done.catch(() => {});
  await settlePromises();
  for (let round = 0; isLoading && round < MAX_EARLY_TIMERS && runNextTimer(); round++)
    await settlePromises();
  return done;
}

/** Runs a test game's frames by hand, and hands the test what its scripts threw. */
export class TestClock {
  ended = false;
  /** Whether a device's call also waits for loads and promises after its frame. */
  settlesAfterInput = false;
  private readonly errors: unknown[] = [];

  readonly collectError = (error: unknown): void => {
    this.errors.push(error);
  };

  checkRunning(): void {
    if (this.ended) throw new Error('This test game has ended. Make another with createTestGame.');
  }

  *ticks(frames = 1, dt = 1 / 60): Frames {
    if (!Number.isInteger(frames) || frames < 0) {
      throw new RangeError(`step needs a whole number of frames, but got ${frames}.`);
    }
    for (let i = 0; i < frames && !this.ended; i++) yield director.tick(dt);
  }

  run(frames: Frames): void {
    this.checkRunning();
    for (const _ of frames) this.rethrow();
  }

  /** As in a browser, a script that awaits something goes on before the next frame. */
  async runAsync(frames: Frames): Promise<void> {
    this.checkRunning();
    await this.settle();
    for (const _ of frames) await this.settle();
  }

  /** Waits for the project's loads, for what their callbacks load in turn, and for promises. */
  async settle(): Promise<void> {
    await settlePromises();
    // A script that loads again from each callback must not stop the frames.
    for (let round = 0; round < MAX_LOAD_ROUNDS && !this.ended && pendingLoads(); round++) {
      await pendingLoads();
      await settlePromises();
    }
    this.rethrow();
  }

  /** Throws the first exception since the last call, which is usually the cause of any others. */
  rethrow(): void {
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }
}
