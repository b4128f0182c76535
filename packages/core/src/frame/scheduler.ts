import { CCObject } from '../object/cc-object';
import { HAS_TIMERS } from '../object/flags';
import type { Node } from '../scene/node/node';
import { List } from '../base/list';
import type { Callback } from '../base/types';
import { badValue, reportError } from '../base/errors';
import { perGame } from '../base/per-game';
import { refuse } from '../base/strictness';
import { toNumber } from '../classes/rules';

/** A `repeat` that never runs out. */
export const REPEAT_FOREVER = Number.MAX_VALUE - 1;

/** Any object can own timers. It is its callbacks' `this`. */
export type ISchedulable = object;

type Updated = ISchedulable & { update?(dt: number): void };

function callUpdate(this: Updated, dt: number): void {
  this.update?.(dt);
}

interface Owner {
  readonly target: ISchedulable;
  readonly timers: Map<Callback, Timer>;
  paused: boolean;
}

class Timer {
  /** Negative until the timer has seen one frame, part of which lay before it was set. */
  elapsed = -1;
  cancelled = false;
  listed = false;

  constructor(
    readonly owner: Owner,
    readonly callback: Callback,
    public interval: number,
    public repeatsLeft: number,
    public delay: number,
  ) {}
}

function nodeOf(target: ISchedulable): Node | null {
  return (target as { node?: Node }).node ?? null;
}

/** The amount to use. A game that is not strict converts text, and otherwise takes `fallback`. */
function checkAmount(target: ISchedulable, name: string, value: number, fallback: number): number {
  if (typeof value === 'number' && value >= 0) return value;
  refuse(badValue(nodeOf(target), `a timer's ${name}`, 'a number that is 0 or more', value));
  return toNumber(value) >= 0 ? toNumber(value) : fallback;
}

/** Runs timers on game time. Components reach it through their own `schedule` methods. */
export class Scheduler {
  /** Weak, so that a paused timer does not keep a forgotten node. */
  private owners = new WeakMap<ISchedulable, Owner>();
  /** Paused and cancelled timers drop out when the next frame meets them. */
  private readonly running = new List<Timer>();
  private timeScale = 1;

  /** Cocos asks for this before a plain object gets timers. Here every object is ready for them. */
  static enableForTarget(_target: ISchedulable): void {}

  /** Speeds all timers up or slows them down. It does not reach `update`, tweens or physics. */
  setTimeScale(scale: number): void {
    this.timeScale = checkAmount(this, 'time scale', scale, this.timeScale);
  }

  getTimeScale(): number {
    return this.timeScale;
  }

  /** See {@link Component.schedule}. The callback and the target may come in either order. */
  schedule(
    callback: Callback,
    target: ISchedulable,
    interval: number,
    repeat?: number,
    delay?: number,
    paused?: boolean,
  ): void;
  schedule(
    target: ISchedulable,
    callback: Callback,
    interval: number,
    repeat?: number,
    delay?: number,
    paused?: boolean,
  ): void;
  schedule(
    first: object,
    second: object,
    interval: number,
    repeat = REPEAT_FOREVER,
    delay = 0,
    paused = false,
  ): void {
    const swapped = typeof first !== 'function' && typeof second === 'function';
    const callback = (swapped ? second : first) as Callback;
    const target = swapped ? first : second;
    if (typeof callback !== 'function') {
      throw badValue(nodeOf(target), "a timer's callback", 'a function', callback);
    }
    interval = checkAmount(target, 'interval', interval, 0);
    // Scripts pass -1 for "no delay", and delays that are overdue.
    delay = checkAmount(target, 'delay', Math.max(delay, 0), 0);
    repeat = checkAmount(target, 'repeat', Math.max(repeat, 0), REPEAT_FOREVER);

    if (target instanceof CCObject) {
      if (!target.isValid) return;
      target._objFlags |= HAS_TIMERS;
    }
    let owner = this.owners.get(target);
    if (!owner) this.owners.set(target, (owner = { target, timers: new Map(), paused }));
    const known = owner.timers.get(callback);
    if (known) {
      known.interval = interval;
      return;
    }
    const timer = new Timer(owner, callback, interval, repeat, delay);
    owner.timers.set(callback, timer);
    if (!owner.paused) this.enlist(timer);
  }

  /** Calls `target.update` per frame, with the timers. Targets run in the order of this call. */
  scheduleUpdate(target: Updated, _priority = 0, paused = false): void {
    this.schedule(callUpdate, target, 0, REPEAT_FOREVER, 0, paused);
  }

  unscheduleUpdate(target: Updated): void {
    this.unschedule(callUpdate, target);
  }

  isScheduled(callback: Callback, target: ISchedulable): boolean {
    return this.owners.get(target)?.timers.has(callback) ?? false;
  }

  unschedule(callback: Callback, target: ISchedulable): void {
    const timer = this.owners.get(target)?.timers.get(callback);
    if (timer) this.cancel(timer);
  }

  unscheduleAllForTarget(target: ISchedulable): void {
    for (const timer of this.owners.get(target)?.timers.values() ?? []) this.cancel(timer);
  }

  unscheduleAll(): void {
    for (const target of this.runningTargets()) this.unscheduleAllForTarget(target);
    this.owners = new WeakMap();
  }

  pauseTarget(target: ISchedulable): void {
    const owner = this.owners.get(target);
    if (owner) owner.paused = true;
  }

  resumeTarget(target: ISchedulable): void {
    const owner = this.owners.get(target);
    if (!owner) return;
    owner.paused = false;
    for (const timer of owner.timers.values()) this.enlist(timer);
  }

  isTargetPaused(target: ISchedulable): boolean {
    return this.owners.get(target)?.paused ?? false;
  }

  /** @returns The targets that were running, for `resumeTargets`. */
  pauseAllTargets(): ISchedulable[] {
    const targets = this.runningTargets();
    for (const target of targets) this.pauseTarget(target);
    return targets;
  }

  resumeTargets(targets: readonly ISchedulable[]): void {
    for (const target of targets) this.resumeTarget(target);
  }

  /** Advances the timers by `dt` seconds. The director calls it every frame. */
  update(dt: number): void {
    const { running } = this;
    let kept = 0;
    for (let i = 0; i < running.length; i++) {
      const timer = running.at(i);
      if (timer.cancelled || timer.owner.paused) {
        timer.listed = false;
        continue;
      }
      running.set(kept++, timer);
      if (timer.elapsed < 0) {
        timer.elapsed = 0;
        continue;
      }
      timer.elapsed += dt * this.timeScale;
      if (timer.elapsed >= (timer.delay > 0 ? timer.delay : timer.interval)) this.fire(timer);
    }
    running.truncate(kept);
  }

  /** @internal Drops the timers that the next `update` would drop. */
  dropIdleTimers(): void {
    const { running } = this;
    let kept = 0;
    for (let i = 0; i < running.length; i++) {
      const timer = running.at(i);
      timer.listed = !timer.cancelled && !timer.owner.paused;
      if (timer.listed) running.set(kept++, timer);
    }
    running.truncate(kept);
  }

  private runningTargets(): ISchedulable[] {
    const targets = new Set<ISchedulable>();
    for (let i = 0; i < this.running.length; i++) {
      const { owner, cancelled } = this.running.at(i);
      if (!cancelled && !owner.paused) targets.add(owner.target);
    }
    return [...targets];
  }

  private fire(timer: Timer): void {
    const waited = timer.delay > 0 ? timer.delay : timer.elapsed;
    timer.elapsed -= waited;
    timer.delay = 0;
    // Removed before its last call, so that the callback can schedule itself again.
    if (--timer.repeatsLeft < 0) this.cancel(timer);
    try {
      timer.callback.call(timer.owner.target, waited);
    } catch (error) {
      reportError(error, nodeOf(timer.owner.target), 'a timer');
    }
  }

  private enlist(timer: Timer): void {
    if (!timer.listed) this.running.push(timer);
    timer.listed = true;
  }

  private cancel(timer: Timer): void {
    const { timers, target } = timer.owner;
    timer.cancelled = true;
    timers.delete(timer.callback);
    if (timers.size === 0) this.owners.delete(target);
  }
}

export const currentScheduler = /* @__PURE__ */ perGame(() => new Scheduler());
