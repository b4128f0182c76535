import { isDestroyed } from '../object/cc-object';
import { Action, Wait } from './action';
import type { Clock } from './action';
import { attempt } from './target';

type Effect = (target: never) => unknown;
type TimedEffect = (target: never, value: number) => unknown;

/** Does something at once. */
export class Instant extends Action {
  constructor(
    private readonly effect: Effect,
    private readonly opposite = effect,
    private readonly target?: object,
  ) {
    super(0);
  }

  bind(target: object): Action {
    return new Instant(this.effect, this.opposite, target);
  }

  reverse(): Action {
    return new Instant(this.opposite, this.effect);
  }

  advance(): boolean {
    if (!isDestroyed(this.target!)) attempt(this.effect, this.target!);
    return true;
  }
}

/** Passes the elapsed fraction to a callback in each frame. */
export class Update extends Wait {
  constructor(
    duration: number,
    private readonly callback: TimedEffect,
    private readonly target?: object,
  ) {
    super(duration);
  }

  bind(target: object): Action {
    return new Update(this.duration, this.callback, target);
  }

  reverse(): Action {
    return new Update(this.duration, this.callback);
  }

  protected play(): void {
    if (!isDestroyed(this.target!)) attempt(this.callback, this.target!, this.ratio);
  }
}

/** Passes each frame's seconds to a callback until the callback returns true. */
export class UpdateUntil extends Action {
  constructor(
    private readonly callback: TimedEffect,
    private readonly target?: object,
  ) {
    super(Infinity);
  }

  bind(target: object): Action {
    return new UpdateUntil(this.callback, target);
  }

  reverse(): Action {
    return new UpdateUntil(this.callback);
  }

  advance(clock: Clock): boolean {
    const { budget } = clock;
    clock.budget = 0;
    return isDestroyed(this.target!) || !!attempt(this.callback, this.target!, budget);
  }
}
