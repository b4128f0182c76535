import { badValue } from '../base/errors';
import { refuse } from '../base/strictness';
import type { AnyFunction, Callback } from '../base/types';
import { ccclass } from '../classes/class-decorators';
import { check } from '../classes/field';
import { finite, nonNegative, oneOf } from '../classes/rules';
import { EventTarget } from '../events/event-target';
import { DESTROYED } from '../object/flags';
import type { Node } from '../scene/node/node';
import type { AnimationClip } from './animation-clip';
import { bindClip } from './binding/bind-clip';
import type { Binding } from './binding/pose';
import { mixerOf } from './binding/pose-mixer';
import type { PoseMixer } from './binding/pose-mixer';
import { cursor, TIME } from './curves/keyframe-curve';
import { animationSystem } from './playback/animation-system';
import { AnimationEventType } from './playback/event-type';
import { FrameEventSender } from './playback/frame-events';
import { Playhead } from './playback/playhead';
import { LOOPS, WrapMode } from './playback/wrap-mode';
import type { TimeRange } from './tracks/tracks';

const wrapModes = /* @__PURE__ */ oneOf(WrapMode);

/** One clip on one node, with its own time, speed and weight. `Animation.getState` gives it. */
@ccclass('cc.AnimationState')
export class AnimationState {
  /** The clip's length in seconds. */
  duration: number;
  /** The clip's `sample`. */
  frameRate: number;

  /** @internal */
  _runIndex = -1;
  /** @internal */
  _weight = 1;
  /** @internal What receives its events: its Animation, if it has one. */
  _eventTarget: EventTarget | null = null;

  // Not `#private`: esbuild turns those into WeakMaps in a decorated class, which doubles the time.
  private readonly playhead = new Playhead();
  private readonly frameEvents: FrameEventSender;
  private root: Node | null = null;
  private mixer: PoseMixer | null = null;
  private bindings: Binding[] = [];
  private warn: (() => void) | null = null;
  private canBlend = false;
  private ownSpeed: number;
  private ownDelay = 0;
  private waitLeft = 0;
  private playing = false;
  private paused = false;
  /** The next frame shows the time as it is, without adding to it. */
  private holdsTime = true;
  /** The time or the way through the clip was changed since the last frame. */
  private hasJumped = true;

  constructor(
    readonly clip: AnimationClip,
    readonly name = clip.name,
  ) {
    this.duration = this.playhead.length = clip.duration;
    this.frameRate = clip.sample;
    this.ownSpeed = clip.speed;
    this.frameEvents = new FrameEventSender(clip, this.playhead);
    this.wrapMode = clip.wrapMode;
  }

  /** The same as `duration`. */
  get length(): number {
    return this.duration;
  }

  /** True from `play` until it stops or finishes, also while it is paused. */
  get isPlaying(): boolean {
    return this.playing;
  }

  get isPaused(): boolean {
    return this.paused;
  }

  /** Whether it is stopped or paused. */
  get isMotionless(): boolean {
    return !this.playing || this.paused;
  }

  /** Whether `initialize` has given it a node. */
  get curveLoaded(): boolean {
    return this.root !== null;
  }

  /** Setting it also sets `time` to 0, and `repeatCount` to Infinity for a loop or else to 1. */
  get wrapMode(): WrapMode {
    return this.playhead.mode;
  }
  set wrapMode(value: WrapMode) {
    const mode = (this.playhead.mode = check(wrapModes, value, this.wrapMode, this, 'wrapMode'));
    this.repeatCount = mode & LOOPS ? Infinity : 1;
    this.time = 0;
  }

  /** How many repetitions it plays. It may be a fraction or Infinity. */
  get repeatCount(): number {
    return this.playhead.repeatCount;
  }
  set repeatCount(value: number) {
    this.playhead.repeatCount =
      value === Infinity ? value : check(nonNegative, value, this.repeatCount, this, 'repeatCount');
  }

  /** The seconds that it waits after each `play`. */
  get delay(): number {
    return this.ownDelay;
  }
  set delay(value: number) {
    this.ownDelay = check(finite, value, this.ownDelay, this, 'delay');
  }

  /** The part of the clip that it plays, in seconds. Setting it sets the time to 0. */
  get playbackRange(): Readonly<TimeRange> {
    const { start, length } = this.playhead;
    return { min: start, max: start + length };
  }
  set playbackRange(range: Readonly<TimeRange>) {
    const min = Math.max(range?.min, 0);
    const max = Math.min(range?.max, this.duration);
    if (!(min <= max)) {
      const rule = `a { min, max } within 0 to ${this.duration}`;
      refuse(badValue(this.root, 'AnimationState.playbackRange', rule, [range?.min, range?.max]));
      return;
    }
    this.playhead.start = min;
    this.playhead.length = max - min;
    this.setTime(0);
  }

  /** 1 is the normal speed. A negative speed plays backward. */
  get speed(): number {
    return this.ownSpeed;
  }
  set speed(value: number) {
    this.ownSpeed = check(finite, value, this.ownSpeed, this, 'speed');
  }

  /** The seconds played, over all repetitions. The next frame adds its own time to a value that you set. */
  get time(): number {
    return this.playhead.time;
  }
  set time(value: number) {
    this.playhead.time = check(finite, value, this.time, this, 'time');
    this.hasJumped = true;
    this.frameEvents.interruptions++;
  }

  /** The time in the clip that `time` stands for. */
  get current(): number {
    this.playhead.resolve();
    return this.playhead.clipTime;
  }

  /** `current` as a fraction of the clip. */
  get ratio(): number {
    return this.duration === 0 ? 0 : this.current / this.duration;
  }

  /** Its share in a blend of transforms. A cross-fade sets it. */
  get weight(): number {
    return this._weight;
  }
  set weight(value: number) {
    this._weight = check(nonNegative, value, this._weight, this, 'weight');
  }

  /** Finds the targets of the clip's tracks, starting at `root`. Only the first call counts. */
  initialize(root: Node): void {
    if (this.root) return;
    this.root = root;
    this.mixer = mixerOf(root);
    this.canBlend = this.clip.enableTrsBlending;
    ({ bindings: this.bindings, warn: this.warn } = bindClip(this.clip, root, this.mixer));
    this.schedule();
  }

  /** Stops it, and releases its targets. */
  destroy(): void {
    this.stop();
    this.root = this.mixer = null;
    this.bindings = [];
  }

  /** Starts it beside any other states, or resumes it. A state that is running goes on. */
  play(): void {
    if (this.playing) return this.resume();
    this.playing = true;
    this.waitLeft = this.ownDelay;
    this.setTime(0);
    this.changed(AnimationEventType.PLAY);
  }

  /** Stops it. The animated properties keep their values. */
  stop(): void {
    if (!this.playing) return;
    this.playing = this.paused = false;
    this.frameEvents.interruptions++;
    this.changed(AnimationEventType.STOP);
  }

  pause(): void {
    if (this.isMotionless) return;
    this.paused = true;
    this.changed(AnimationEventType.PAUSE);
  }

  resume(): void {
    if (!this.paused) return;
    this.paused = false;
    this.changed(AnimationEventType.RESUME);
  }

  /** Sets `time`. The next frame shows exactly this time. */
  setTime(time: number): void {
    this.time = time || 0;
    this.holdsTime = true;
  }

  /** Sets the animated properties for `time` at once. It sends no events. */
  sample(): void {
    this.playhead.resolve();
    this.apply();
    this.mixer?.flush();
  }

  /** Advances it by `dt` seconds. The game calls this in each frame while the state runs. */
  update(dt: number): void {
    const root = this.root;
    if (root === null) return;
    if (root._objFlags & DESTROYED) return this.destroy();
    if (this.waitLeft > 0 && (this.waitLeft -= dt) > 0) return;
    const playhead = this.playhead;
    const frameEvents = this.clip._events.length > 0 ? this.frameEvents : null;
    if (this.hasJumped) playhead.resolve();
    frameEvents?.begin(this.hasJumped);
    const lapsBefore = Math.floor(playhead.laps);
    if (!this.holdsTime) playhead.time += dt * this.ownSpeed;
    this.holdsTime = this.hasJumped = false;
    playhead.resolve();
    const { isOver } = playhead;
    if (playhead.repeatCount > 1 && Math.floor(playhead.laps) > lapsBefore) {
      this.queue(AnimationEventType.LASTFRAME);
    }
    this.apply();
    if (!this.hasJumped) frameEvents?.send(root);
    if (!isOver) return;
    // A frame event at the end may have started it again.
    if (!this.hasJumped) this.stop();
    this.queue(AnimationEventType.FINISHED);
  }

  /** Listens on the state's Animation, so the listener receives the events of all its states. */
  on(type: string, callback: Callback, target?: unknown): void {
    (this._eventTarget ??= new EventTarget()).on(type, callback as AnyFunction, target);
  }

  once(type: string, callback: Callback, target?: unknown): void {
    (this._eventTarget ??= new EventTarget()).once(type, callback as AnyFunction, target);
  }

  off(type: string, callback?: Callback, target?: unknown): void {
    this._eventTarget?.off(type, callback as AnyFunction, target);
  }

  private apply(): void {
    const mixer = this.mixer;
    if (mixer === null) return;
    if (this.warn !== null) {
      this.warn();
      this.warn = null;
    }
    const blends =
      this.canBlend && (this._weight < 1 || mixer.blendingStates > 1 || mixer.isPending);
    if (blends && !mixer.isPending) {
      mixer.isPending = true;
      animationSystem().pendingMixers.push(mixer);
    }
    const bindings = this.bindings;
    for (let i = 0; i < bindings.length; i++) {
      // Both are set each time, since a setter or a listener may sample another curve or state.
      cursor[TIME] = this.playhead.clipTime;
      if (blends) mixer.weight = this._weight;
      bindings[i].apply(blends);
    }
    if (!blends) mixer.onPosed?.();
  }

  private changed(type: AnimationEventType): void {
    this.schedule();
    this.queue(type);
  }

  private queue(type: AnimationEventType): void {
    if (this._eventTarget) animationSystem().queueEvent(this._eventTarget, type, this);
  }

  private schedule(): void {
    const runs = !this.isMotionless;
    if (!this.mixer || (!runs && this._runIndex < 0)) return;
    if (animationSystem().states.set(this, runs) && this.canBlend) {
      this.mixer.blendingStates += runs ? 1 : -1;
    }
  }
}
