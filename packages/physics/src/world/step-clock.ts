/** Sums of frame times round a little below a whole step, which must not cost one. */
const ROUNDING = 1e-9;

/** Turns frame times into whole steps of a fixed length. */
export class StepClock {
  /** The time that has passed and is not simulated yet. */
  backlog = 0;
  /** The time that passed for scripts between the last two frames that had steps. */
  span = 0;
  /** The same, with the time that was dropped. */
  realSpan = 0;
  private sinceStep = 0;
  private realSinceStep = 0;

  /** How many steps a frame of `dt` seconds gets. A backlog of more than one step is dropped. */
  advance(dt: number, fixedTimeStep: number, maxSteps: number): number {
    const due = this.backlog + dt;
    const steps = Math.min(Math.floor(due / fixedTimeStep + ROUNDING), maxSteps);
    const left = Math.max(due - steps * fixedTimeStep, 0);
    this.backlog = Math.min(left, fixedTimeStep);
    this.sinceStep += dt - (left - this.backlog);
    this.realSinceStep += dt;
    if (steps > 0) {
      this.realSpan = this.realSinceStep || fixedTimeStep;
      this.realSinceStep = 0;
      this.span = Math.max(this.sinceStep, fixedTimeStep / 2);
      this.sinceStep = 0;
    }
    return steps;
  }
}
