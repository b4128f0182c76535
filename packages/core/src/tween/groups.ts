import { Action, Wait } from './action';
import type { Clock } from './action';

/** A repeat drops the rest of a frame after this many laps, so that it cannot hang. */
const MAX_LAPS_A_FRAME = 10_000;

abstract class Group extends Action {
  constructor(
    duration: number,
    protected readonly children: Action[],
  ) {
    super(duration);
  }

  stop(): void {
    for (const child of this.children) child.stop();
  }

  find(id: number): Action | undefined {
    return this.children.reduce((found, child) => found ?? child.find(id), super.find(id));
  }
}

/** Plays actions one after another: a whole tween, with its own target and speed if it has them. */
export class Sequence extends Group {
  private index = 0;

  constructor(
    children: Action[],
    private readonly target: object | null = null,
    private readonly speed = 1,
  ) {
    super(
      speed ? children.reduce((sum, child) => sum + child.duration, 0) / speed : Infinity,
      children,
    );
  }

  bind(target: object): Action {
    const children = this.children.map((child) => child.bind(this.target ?? target));
    return children.length === 1 && this.speed === 1 ? children[0] : this.with(children);
  }

  reverse(): Action {
    return this.with(this.children.map((child) => child.reverse()).reverse());
  }

  rewind(): Action {
    return this.with(this.children.map((child) => child.rewind()).reverse());
  }

  advance(clock: Clock): boolean {
    const { children, speed } = this;
    if (!speed) return false;
    clock.budget *= speed;
    for (; this.index < children.length; this.index++) {
      if (clock.halted || !children[this.index].advance(clock)) return false;
    }
    clock.budget /= speed;
    this.index = 0;
    return true;
  }

  private with(children: Action[]): Sequence {
    return new Sequence(children, this.target, this.speed);
  }
}

/** Plays actions together, until the last one is over. */
export class Parallel extends Group {
  private readonly over: boolean[];

  constructor(children: Action[]) {
    super(
      children.reduce((longest, child) => Math.max(longest, child.duration), 0),
      children,
    );
    this.over = children.map(() => false);
  }

  bind(target: object): Action {
    return new Parallel(this.children.map((child) => child.bind(target)));
  }

  reverse(): Action {
    return this.endingTogether(this.children.map((child) => child.reverse()));
  }

  rewind(): Action {
    return this.endingTogether(this.children.map((child) => child.rewind()));
  }

  advance(clock: Clock): boolean {
    const { children, over } = this;
    const { budget } = clock;
    let left = budget;
    let allOver = true;
    for (let i = 0; i < children.length; i++) {
      if (over[i]) continue;
      if (clock.stopped) return false;
      clock.budget = budget;
      over[i] = children[i].advance(clock);
      allOver &&= over[i];
      left = Math.min(left, clock.budget);
    }
    clock.budget = left;
    if (allOver) over.fill(false);
    return allOver;
  }

  private endingTogether(children: Action[]): Parallel {
    const { duration } = this;
    const pad = (child: Action) => new Sequence([new Wait(duration - child.duration), child]);
    return new Parallel(duration < Infinity ? children.map(pad) : children);
  }
}

/** Plays an action several times. What is left of a frame after one lap goes to the next. */
export class Repeat extends Group {
  private laps = 0;
  private midLap = false;

  constructor(
    private readonly lap: Action,
    private readonly times: number,
    private readonly bindLap?: () => Action,
  ) {
    super(times === Infinity ? times : times && times * lap.duration, [lap]);
  }

  bind(target: object): Action {
    return new Repeat(this.lap.bind(target), this.times, () => this.lap.bind(target));
  }

  reverse(): Action {
    return new Repeat(this.lap.reverse(), this.times);
  }

  rewind(): Action {
    // Each lap must remember its own start values.
    return new Sequence(Array.from({ length: this.times }, this.bindLap!)).rewind();
  }

  advance(clock: Clock): boolean {
    for (let lapsNow = 1; this.laps < this.times; lapsNow++) {
      const { budget } = clock;
      const resumed = this.midLap;
      if (clock.halted) return false;
      this.midLap = !this.lap.advance(clock);
      if (this.midLap) return false;
      this.laps++;
      const tookNoTime = !resumed && clock.budget >= budget;
      const hasRunLong = lapsNow >= MAX_LAPS_A_FRAME && this.laps < this.times;
      if (hasRunLong || (this.times === Infinity && tookNoTime)) return false;
    }
    this.laps = 0;
    return true;
  }
}

/** Jumps to the end of an action and plays it backwards. */
export class Rewind extends Group {
  private playing: Action | undefined;

  constructor(
    private readonly forwards: Action,
    private readonly target?: object,
  ) {
    super(forwards.duration, [forwards]);
  }

  bind(target: object): Action {
    return new Rewind(this.forwards, target);
  }

  reverse(): Action {
    return new Sequence([this.forwards]);
  }

  rewind(): Action {
    return this.forwards.bind(this.target!);
  }

  stop(): void {
    this.playing?.stop();
  }

  advance(clock: Clock): boolean {
    this.playing ??= this.forwards.bind(this.target!).rewind();
    const over = this.playing.advance(clock);
    if (over) this.playing = undefined;
    return over;
  }
}
