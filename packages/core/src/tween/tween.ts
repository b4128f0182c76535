import { badValue } from '../base/errors';
import { warnOnce } from '../base/log';
import { refuse } from '../base/strictness';
import { toNumber } from '../classes/rules';
import { Node } from '../scene/node/node';
import { Wait } from './action';
import type { Action } from './action';
import { Instant, Update, UpdateUntil } from './callbacks';
import { PropertyAction } from './property-action';
import { Parallel, Repeat, Rewind, Sequence } from './groups';
import type {
  ITweenOption,
  TweenProps,
  TweenUpdateCallback,
  TweenUpdateUntilCallback,
} from './options';
import { Playback, playbacksOf, playbacksTagged, stopAllPlaybacks } from './playback';
import { nodeOf } from './target';
import { entriesOf } from './tracks';
import type { Direction, Fields } from './tracks';

/* eslint-disable @typescript-eslint/no-explicit-any -- Cocos's signatures leave the target open. */

const NO_OPTIONS: ITweenOption = {};

/**
 * A list of steps that change a target over time. Each method adds a step and returns the tween,
 * and nothing moves until `start`. Times are in seconds of game time.
 *
 * A tween ends when its target is destroyed, and waits while a node that it started on as active is not.
 */
export class Tween<T extends object = any> {
  /** The number of tweens that have started on a target and not ended, paused ones included. */
  static getRunningCount<U extends object = any>(target: U): number {
    return playbacksOf(target).length;
  }

  /** Stops every tween. */
  static stopAll(): void {
    stopAllPlaybacks();
  }

  /** Stops the tweens with a tag: those of one target, or all of them. */
  static stopAllByTag<U extends object = any>(tag: number, target?: U): void {
    for (const playback of target ? playbacksOf(target) : playbacksTagged(tag))
      if (playback.tag === tag) playback.stop();
  }

  /** Stops the tweens that were started on a target. */
  static stopAllByTarget<U extends object = any>(target?: U): void {
    for (const playback of playbacksOf(target)) playback.stop();
  }

  /** Pauses the tweens that were started on a target. */
  static pauseAllByTarget<U extends object = any>(target: U): void {
    for (const playback of playbacksOf(target)) playback.targetPaused = true;
  }

  /** Undoes `pauseAllByTarget`. A tween that was paused by itself stays paused. */
  static resumeAllByTarget<U extends object = any>(target: U): void {
    for (const playback of playbacksOf(target)) playback.targetPaused = false;
  }

  private _target: T | null;
  private _steps: Action[] = [];
  private _tag: number | undefined = undefined;
  private _timeScale = 1;
  private _playback: Playback | undefined = undefined;

  constructor(target?: T | null) {
    this._target = target ?? null;
  }

  /** Whether it has started, and has not ended or been paused. */
  get running(): boolean {
    return !!this._playback?.alive && !this._playback.paused;
  }

  /** The seconds that all steps take at a time scale of 1. Infinity if the end is not known. */
  get duration(): number {
    return this._steps.reduce((sum, step) => sum + step.duration, 0);
  }

  /** Sets the tag that `stopAllByTag` looks for, from the next `start` on. */
  tag(tag: number): Tween<T> {
    this._tag = tag;
    return this;
  }

  /** Marks the last step, for `union` and `reverse`. */
  id(id: number): Tween<T> {
    const step = this.lastStep('id');
    if (step) step.id = id;
    return this;
  }

  /** Sets the target, from the next `start` on. */
  target<U extends object = any>(target: U): Tween<U> {
    const retargeted = this as unknown as Tween<U>;
    retargeted._target = target;
    return retargeted;
  }

  /** The object that it changes. */
  getTarget(): T | null {
    return this._target;
  }

  /** Sets the speed, also while it plays: 2 is twice as fast, and 0 pauses. */
  timeScale(scale: number): Tween<T> {
    if (!(scale >= 0 && scale < Infinity))
      return this.refuse("A tween's timeScale", 'a finite number from 0 up', scale);
    this._timeScale = scale;
    if (this._playback) this._playback.speed = scale;
    return this;
  }

  /** The speed set by `timeScale`. */
  getTimeScale(): number {
    return this._timeScale;
  }

  /**
   * Plays the steps from the target's present values. If the tween is playing, it starts over.
   *
   * @param time The seconds to skip on its first frame, which otherwise shows time 0.
   */
  start(time = 0): Tween<T> {
    const skip = this.seconds('start', time);
    const target = this._target;
    if (!target) {
      warnOnce('tween: start() does nothing without a target. Pass one to tween() or to target().');
      return this;
    }
    this.stop();
    const root = new Sequence(this._steps).bind(target);
    // In Cocos, a lone step begins inside `start`.
    if (root instanceof PropertyAction) root.keepGoals();
    this._playback = new Playback(root, target, this._tag, this._timeScale, skip);
    return this;
  }

  /** Ends the tween and leaves the target as it is. */
  stop(): Tween<T> {
    this._playback?.stop();
    return this;
  }

  /** Holds the tween until `resume`. */
  pause(): Tween<T> {
    if (this._playback) this._playback.paused = true;
    return this;
  }

  /** Carries on after `pause`. */
  resume(): Tween<T> {
    if (this._playback) this._playback.paused = false;
    return this;
  }

  /** A new tween with these steps as its one step, for the same target or another. */
  clone(): Tween<T>;
  clone<U extends object = any>(target: U): Tween<U>;
  clone(target?: object): Tween {
    return new Tween(target ?? this._target).add(this.embed(this));
  }

  /** Moves properties to the given values. Start values and goals are read when the step begins. */
  to(duration: number, props: TweenProps<T>, options?: ITweenOption<T>): Tween<T> {
    return this.change('to', duration, props, options, 0);
  }

  /** Moves properties by the given amounts. */
  by(duration: number, props: TweenProps<T>, options?: ITweenOption<T>): Tween<T> {
    return this.change('by', duration, props, options, 1);
  }

  /** Assigns properties at once. */
  set(props: TweenProps<T>): Tween<T> {
    const values = this.goals('set', props);
    return this.add(
      new Instant((target: Fields) => {
        for (const name in values) {
          const value = values[name];
          target[name] =
            typeof value === 'function' && typeof target[name] !== 'function' ? value() : value;
        }
      }),
    );
  }

  /** Waits. */
  delay(duration = 0): Tween<T> {
    return this.add(new Wait(this.seconds('delay', duration)));
  }

  /** Calls a function with the target and `data`. Without a function, the step does nothing. */
  call<This, Data>(
    callback: ((this: This, target: T, data: Data) => void) | null | undefined,
    thisArg?: This,
    data?: Data,
  ): Tween<T> {
    if (callback == null) return this.delay();
    if (!this.isCallback('call', callback)) return this;
    return this.add(new Instant((target: T) => callback.call(thisArg!, target, data!)));
  }

  /** Calls a function on each frame of the step, with the elapsed fraction. */
  update<Args extends any[]>(
    duration: number,
    callback: TweenUpdateCallback<T, Args>,
    ...args: Args
  ): Tween<T> {
    if (!this.isCallback('update', callback)) return this;
    return this.add(
      new Update(this.seconds('update', duration), (target: T, ratio) =>
        callback(target, ratio, ...args),
      ),
    );
  }

  /** Calls a function on each frame, with the frame's seconds, until it returns true. */
  updateUntil<Args extends any[]>(
    callback: TweenUpdateUntilCallback<T, Args>,
    ...args: Args
  ): Tween<T> {
    if (!this.isCallback('updateUntil', callback)) return this;
    return this.add(new UpdateUntil((target: T, dt) => callback(target, dt, ...args)));
  }

  /** Plays the steps that another tween has now, on its own target if it has one. */
  then<U extends object = any>(other: Tween<U>): Tween<T> {
    return this.add(this.embed(other));
  }

  /** Plays tweens one after another, each on its own target if it has one. */
  sequence(...tweens: Tween[]): Tween<T> {
    return this.add(new Sequence(tweens.map((other) => this.embed(other))));
  }

  /** Plays tweens together, each on its own target if it has one, until all are over. */
  parallel(...tweens: Tween[]): Tween<T> {
    return this.add(new Parallel(tweens.map((other) => this.embed(other))));
  }

  /** Joins the steps so far into one: all of them, or those from the one marked `fromId`. */
  union(fromId?: number): Tween<T> {
    const first = fromId === undefined ? 0 : this._steps.findIndex((step) => step.id === fromId);
    if (first < 0) return this.refuse('The id for union()', 'that of one of the steps', fromId);
    return this.add(new Sequence(this._steps.splice(first)));
  }

  /** Plays the last step, or the given tween, so many times in all. */
  repeat(times: number, embedded?: Tween): Tween<T> {
    if (!(times >= 0)) return this.refuse('The count for repeat()', '0 or more', times);
    return this.wrap('repeat', embedded, (step) => new Repeat(step, Math.floor(times)));
  }

  /** Plays the last step, or the given tween, until stopped. An instant repetition runs once per frame. */
  repeatForever(embedded?: Tween): Tween<T> {
    return this.repeat(Infinity, embedded);
  }

  /** Plays the last step, or the given tween, backwards: it jumps to the end and returns to the start. */
  reverseTime(embedded?: Tween): Tween<T> {
    return this.wrap('reverseTime', embedded, (step) => {
      if (step.duration < Infinity) return new Rewind(step);
      this.refuse('The duration for reverseTime()', 'finite', Infinity);
      return step;
    });
  }

  /** A new tween that undoes this one: its steps in the opposite order, with each `by` negated. */
  reverse(): Tween<T>;
  /** Adds a step that undoes the step marked `id`. */
  reverse(id: number): Tween<T>;
  /** Adds a step that undoes another tween, or its step marked `id`. */
  reverse<U extends object = any>(other: Tween<U>, id?: number): Tween<T>;
  reverse(source?: Tween | number, id?: number): Tween<T> {
    if (source === undefined) return new Tween(this._target).add(this.embed(this).reverse());
    if (typeof source === 'number') return this.reverse(this, source);
    const step = id === undefined ? undefined : this.embed(source).find(id);
    if (id !== undefined && !step) return this.refuse('The id for reverse()', 'that of a step', id);
    return this.add(this.embed(source, step && [step]).reverse());
  }

  /** Hides the node and its descendants by clearing `visible`. */
  hide(): Tween<T> {
    return this.onNode('hide', hide, show);
  }

  /** Sets the node's `visible`. */
  show(): Tween<T> {
    return this.onNode('show', show, hide);
  }

  /** Removes the node from its parent. */
  removeSelf(): Tween<T> {
    return this.onNode('removeSelf', (node) => node.removeFromParent());
  }

  /** Destroys the node. */
  destroySelf(): Tween<T> {
    return this.onNode('destroySelf', (node) => node.destroy());
  }

  private add(step: Action): Tween<T> {
    this._steps.push(step);
    return this;
  }

  private change(
    method: string,
    duration: number,
    props: object,
    options: ITweenOption | undefined,
    direction: Direction,
  ): Tween<T> {
    const goals = this.goals(method, props);
    return this.add(
      new PropertyAction(this.seconds(method, duration), goals, options ?? NO_OPTIONS, direction),
    );
  }

  private goals(method: string, props: object): Fields {
    if (props && typeof props === 'object') return entriesOf(props);
    this.refuse(`The goals for ${method}()`, 'an object', props);
    return {};
  }

  /** A tween on the same target follows this one to another, through `clone` or `target`. */
  private embed(other: Tween, steps?: Action[]): Action {
    if (!(other instanceof Tween)) {
      refuse(
        new TypeError(
          `tween: expected a Tween, but got ${typeof other}. A tween cannot be awaited: resolve a promise from call().`,
        ),
      );
      return new Wait(0);
    }
    return new Sequence(
      steps ?? [...other._steps],
      other._target === this._target ? null : other._target,
      other._timeScale,
    );
  }

  private wrap(
    method: string,
    embedded: Tween | undefined,
    wrapper: (step: Action) => Action,
  ): Tween<T> {
    const inner = embedded ? this.embed(embedded) : this.lastStep(method);
    if (!inner) return this;
    const step = wrapper(inner);
    if (!embedded) this._steps.pop();
    return this.add(step);
  }

  private onNode(method: string, effect: (node: Node) => unknown, opposite = effect): Tween<T> {
    if (this._target && !(this._target instanceof Node))
      return this.refuse(`The target for ${method}()`, 'a Node', this._target);
    return this.add(new Instant(effect, opposite));
  }

  private lastStep(method: string): Action | undefined {
    if (this._steps.length === 0)
      this.refuse(`The number of steps before ${method}()`, 'at least 1', 0);
    return this._steps.at(-1);
  }

  /** A negative time, as a subtraction easily gives, is one that has passed already. */
  private seconds(method: string, time: number): number {
    if (typeof time !== 'number' || Number.isNaN(time))
      this.refuse(`The time for ${method}()`, 'a number of seconds', time);
    return Math.max(0, toNumber(time) || 0);
  }

  private isCallback(method: string, callback: unknown): boolean {
    if (typeof callback !== 'function')
      this.refuse(`The callback for ${method}()`, 'a function', callback);
    return typeof callback === 'function';
  }

  /** Throws in a strict game. Otherwise the caller leaves the step out. */
  private refuse(subject: string, rule: string, value: unknown): Tween<T> {
    refuse(badValue(nodeOf(this._target), subject, rule, value));
    return this;
  }
}

function hide(node: Node): void {
  node.visible = false;
}

function show(node: Node): void {
  node.visible = true;
}

/** Begins a tween of a node, a component or any other object. One without a target is a reusable part. */
export function tween<T extends object = any>(target?: T): Tween<T> {
  return new Tween(target);
}
