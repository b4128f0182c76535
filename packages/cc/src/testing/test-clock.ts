import { director } from '@copra/core';

/** Runs one frame each time that it is advanced, and pauses between frames. */
export type Frames = Iterable<void>;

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

/** Runs a test game's frames by hand, and hands the test what its scripts threw. */
export class TestClock {
  ended = false;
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
    await settlePromises();
    for (const _ of frames) {
      await settlePromises();
      this.rethrow();
    }
  }

  /** Throws the first exception since the last call, which is usually the cause of any others. */
  rethrow(): void {
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }
}
