import { director } from '@copra/core';
import type { HeadlessPlatform } from '@copra/core';

/** Runs a test game's frames by hand, and hands the test what its scripts threw. */
export class TestClock {
  ended = false;
  private readonly errors: unknown[] = [];

  constructor(readonly platform: HeadlessPlatform) {}

  readonly collectError = (error: unknown): void => {
    this.errors.push(error);
  };

  checkRunning(): void {
    if (this.ended) throw new Error('This test game has ended. Make another with createTestGame.');
  }

  step(frames = 1, dt = 1 / 60): void {
    this.checkRunning();
    if (!Number.isInteger(frames) || frames < 0) {
      throw new RangeError(`step needs a whole number of frames, but got ${frames}.`);
    }
    for (let i = 0; i < frames && !this.ended; i++) {
      director.tick(dt);
      this.rethrow();
    }
  }

  /** Throws the first exception since the last call, which is usually the cause of any others. */
  rethrow(): void {
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }
}
