/** A step counts as over this many seconds early, so that rounding never costs it a frame. */
const TIME_SLACK = 1e-9;

/** What the steps of a playing tween share. */
export interface Clock {
  /** The seconds of this frame that no step has used yet. */
  budget: number;
  /** Whether a callback has stopped or paused the tween. */
  readonly halted: boolean;
  /** Whether a callback has stopped the tween. */
  readonly stopped: boolean;
}

/**
 * One step of a tween. A Tween keeps templates, which never play. Each `start` binds copies of them
 * to the target, so a template can be shared, and nothing is allocated while the copies play.
 */
export abstract class Action {
  /** The mark given by `Tween.id`. */
  id: number | undefined = undefined;

  /** @param duration In seconds. Infinity if the end is not known. */
  constructor(readonly duration: number) {}

  /** A copy that is ready to play on the target. */
  abstract bind(target: object): Action;

  /** Plays from the clock's budget and leaves the rest in it. True once over, and ready to play again. */
  abstract advance(clock: Clock): boolean;

  /** The template that undoes this one. */
  abstract reverse(): Action;

  /** Jumps silently to the end of a bound action, and gives the action that plays it backwards. */
  rewind(): Action {
    return this;
  }

  /** Notifies a bound action that its tween was stopped. */
  stop(): void {}

  /** The template with this id, here or further down. */
  find(id: number): Action | undefined {
    return this.id === id ? this : undefined;
  }
}

/** Lets time pass. Subclasses do something meanwhile. */
export class Wait extends Action {
  protected backwards = false;
  /** The elapsed fraction, which falls from 1 when playing backwards. */
  protected ratio = 0;
  private elapsed = 0;

  bind(_target: object): Action {
    return new Wait(this.duration);
  }

  reverse(): Action {
    return new Wait(this.duration);
  }

  rewind(): Action {
    this.backwards = true;
    return this;
  }

  advance(clock: Clock): boolean {
    const { duration } = this;
    const elapsed = this.elapsed + clock.budget;
    const over = elapsed >= duration - TIME_SLACK;
    const ratio = over ? 1 : elapsed / duration;
    this.ratio = this.backwards ? 1 - ratio : ratio;
    this.elapsed = over ? 0 : elapsed;
    clock.budget = over ? Math.max(0, elapsed - duration) : 0;
    this.play(over, clock);
    return over;
  }

  protected play(_over: boolean, _clock: Clock): void {}
}
