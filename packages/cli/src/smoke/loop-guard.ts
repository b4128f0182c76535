import { withLoopChecks } from '@copra/project/internal';

const CHECK = 'copraCheckLoop';
const ROUNDS_PER_READING = 256;

/** Processor time, which a busy machine does not stretch. */
const secondsUsed = (): number => process.cpuUsage().user / 1e6;

/** Throws inside a script's loop when one frame has taken too long, so the stack names that loop. */
export class LoopGuard {
  /** What it threw first. */
  error: Error | undefined;
  private rounds = 0;
  private busySince: number | undefined;

  constructor(private readonly mostSeconds: number) {
    Reflect.set(globalThis, CHECK, this.check);
  }

  readonly addChecks = (code: string): string => withLoopChecks(code, CHECK);

  dispose(): void {
    Reflect.deleteProperty(globalThis, CHECK);
  }

  private readonly check = (): void => {
    if (++this.rounds % ROUNDS_PER_READING !== 0) return;
    if (this.busySince === undefined) {
      this.busySince = secondsUsed();
      // Node's event loop runs between any two frames.
      setImmediate(() => (this.busySince = undefined));
    }
    if (secondsUsed() - this.busySince < this.mostSeconds) return;
    // The next round throws too, in case an outer loop catches this error.
    this.rounds = -1;
    const error = new Error(
      `A loop seems to be endless: one frame has run for ${this.mostSeconds} s. ` +
        'If the game needs that long, raise --frame-limit.',
    );
    Error.captureStackTrace(error, this.check);
    this.error ??= error;
    throw error;
  };
}
