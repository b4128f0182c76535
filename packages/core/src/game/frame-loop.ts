import type { Platform } from '../screen/platform';

/** The longest step in seconds, so that a stall does not throw the game far ahead. */
const MAX_DELTA_TIME = 0.25;
/** How many milliseconds early a display's frame may be and still count as on time. */
const TOLERANCE = 1.5;

/** Turns a platform's frames into steps, no more of them than the frame rate allows. */
export class FrameLoop {
  /** Milliseconds from one step to the next. */
  interval = 1000 / 60;
  private running = false;
  private last = NaN;
  private due = 0;
  private skipped = false;

  constructor(
    private readonly platform: Platform,
    private readonly step: (dt: number) => void,
  ) {}

  /** The time spent stopped is not counted. */
  setRunning(running: boolean): void {
    if (running === this.running) return;
    this.running = running;
    this.last = NaN;
    this.due = 0;
    if (running) this.platform.requestFrame(this.onFrame, 0);
    else this.platform.cancelFrame();
  }

  private readonly onFrame = (now: number): void => {
    const late = now - this.due;
    const isDue = late > -TOLERANCE;
    // A display at the frame rate is followed exactly. A faster one keeps the beat on average.
    const inStep = late < TOLERANCE && !this.skipped;
    if (isDue) this.due = (inStep || late > this.interval ? now : this.due) + this.interval;
    this.skipped = !isDue;
    // Asked for first, so that a step which stops the loop cancels it.
    this.platform.requestFrame(this.onFrame, this.due);
    if (!isDue) return;
    const elapsed = Number.isNaN(this.last) ? this.interval : Math.max(0, now - this.last);
    this.last = now;
    this.step(Math.min(elapsed / 1000, MAX_DELTA_TIME));
  };
}
