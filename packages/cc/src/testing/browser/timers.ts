// The timers and clocks of a project's scripts in a test. They follow the game's frames.
import { director } from '@copra/core';
import { addSystem, noteRegistration, reportError } from '@copra/core/internal';

interface Timer {
  due: number;
  /** Undefined for a timer that runs once. */
  readonly interval: number | undefined;
  readonly call: () => void;
}

/** Within one frame, this many reads of the clock take a millisecond, so a busy wait ends. */
const READS_PER_MS = 1000;
/** Frames of 1/60 s do not add up exactly. */
const ROUNDING = 1e-6;
/** The date of a seeded game: 1 January 2025, at noon UTC. */
const FIXED_DATE = 1_735_732_800_000;

const timers = new Map<number, Timer>();
let lastId = 0;
let startDate: number | undefined;
let waited = 0;
let reads = 0;

function elapsed(): number {
  if (++reads % READS_PER_MS === 0) waited++;
  return director.getTotalTime() + waited;
}

function add(call: () => void, delay: unknown, repeats: boolean): number {
  const wait = Math.max(0, Number(delay) || 0);
  const id = ++lastId;
  const interval = repeats ? Math.max(4, wait) : undefined;
  const set = () => void timers.set(id, { due: director.getTotalTime() + wait, interval, call });
  set();
  // Under jest, what a script's module started also runs in the later games.
  noteRegistration(set);
  return id;
}

export function afterFrame(call: () => void): void {
  add(call, 0, false);
}

/** Runs the earliest timer that is due by `now`, and says whether there was one. */
export function runNextTimer(now = Infinity, newest = lastId): boolean {
  let nextId = 0;
  let next: Timer | undefined;
  for (const [id, timer] of timers) {
    if (id > newest || timer.due > now || (next && next.due <= timer.due)) continue;
    nextId = id;
    next = timer;
  }
  if (!next) return false;
  if (next.interval === undefined) timers.delete(nextId);
  else next.due += next.interval;
  try {
    next.call();
  } catch (error) {
    reportError(error, null, "A script's timer");
  }
  return true;
}

function runDueTimers(): void {
  reads = 0;
  // A timer that one of these sets waits for the next frame.
  const newest = lastId;
  const now = director.getTotalTime() + ROUNDING;
  while (timers.size > 0 && runNextTimer(now, newest));
}

/** Ties the timers to the running game, until it ends. */
export function followGameClock(isSeeded: boolean): void {
  startDate = isSeeded ? FIXED_DATE : Date.now();
  waited = reads = 0;
  const dispose = (): void => {
    timers.clear();
    startDate = undefined;
  };
  addSystem({ finish: runDueTimers, dispose }, Infinity);
}

const now = (): number =>
  startDate === undefined ? Date.now() : Math.round(startDate + elapsed());

function clear(id: unknown): void {
  timers.delete(id as number);
  noteRegistration(() => clear(id));
}

/** @param window The `this` of each callback, as in a browser. */
export function createTimers(window: object): Record<string, unknown> {
  const start =
    (repeats: boolean) =>
    (callback: unknown, delay?: number, ...args: unknown[]) =>
      add(() => typeof callback === 'function' && callback.apply(window, args), delay, repeats);
  return {
    setTimeout: start(false),
    setInterval: start(true),
    requestAnimationFrame: (callback: (time: number) => void) =>
      add(() => callback.call(window, elapsed()), 0, false),
    requestIdleCallback: (callback: (deadline: object) => void) =>
      add(() => callback({ didTimeout: false, timeRemaining: () => 1 }), 0, false),
    cancelIdleCallback: clear,
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
    performance: { now: elapsed, mark() {}, measure() {} },
    // A proxy, so that the dates of scripts and of tests are of one class.
    Date: new Proxy(Date, {
      construct: (target, args, subclass) =>
        Reflect.construct(target, args.length > 0 ? args : [now()], subclass) as object,
      apply: (Target) => new Target(now()).toString(),
      get: (target, key) => (key === 'now' ? now : (Reflect.get(target, key) as unknown)),
    }),
  };
}
