import { pathOf, wrongClass } from '../base/errors';
import { warnOnce } from '../base/log';
import { refuse } from '../base/strictness';
import { ccclass, executionOrder } from '../classes/class-decorators';
import { check, stored } from '../classes/field';
import { flag, listOf, nonNegative, optional } from '../classes/rules';
import { Eventify } from '../events/event-target';
import type { EventTarget } from '../events/event-target';
import { Component } from '../scene/component/component';
import { AnimationClip } from './animation-clip';
import { AnimationState } from './animation-state';
import { CrossFader } from './playback/cross-fader';
import { AnimationEventType } from './playback/event-type';

const clipOrNull = /* @__PURE__ */ optional(AnimationClip, 'AnimationClip');
const clipList = /* @__PURE__ */ listOf(clipOrNull);

/**
 * Plays clips on its node and the node's descendants. It has one `AnimationState` per clip, under
 * the clip's name. Listen to it for the events of `Animation.EventType`.
 */
@ccclass('cc.Animation')
@executionOrder(99)
export class Animation extends Eventify(Component) {
  static EventType = AnimationEventType;

  /** Plays the default clip at `start`, unless a script has played a clip before. */
  @stored(flag) playOnLoad = false;
  @stored(clipList) protected _clips: (AnimationClip | null)[] = [];
  @stored(clipOrNull) protected _defaultClip: AnimationClip | null = null;

  /** Made on first use, because a saved scene and `instantiate` fill the clips without a setter. */
  #states: Map<string, AnimationState> | null = null;
  readonly #fader = new CrossFader();
  #isLoaded = false;
  #hasPlayed = false;

  /** Assigning a list stops the component, and replaces the states of the old clips. */
  get clips(): (AnimationClip | null)[] {
    return this._clips;
  }
  set clips(value: (AnimationClip | null)[]) {
    const clips = check(clipList, value, null, this, 'clips');
    if (!clips) return;
    this.#fader.stop();
    for (const clip of this._clips) this.#removeStatesOf(clip);
    this._clips = clips;
    if (!clips.includes(this._defaultClip)) this._defaultClip = null;
    if (this.#states) for (const clip of clips) if (clip) this.#addState(clip, clip.name);
  }

  /** The clip that `play` starts when it is given no name. Assigning a clip adds it to `clips`. */
  get defaultClip(): AnimationClip | null {
    return this._defaultClip;
  }
  set defaultClip(value: AnimationClip | null) {
    const clip = check(clipOrNull, value, this._defaultClip, this, 'defaultClip');
    this._defaultClip = clip;
    if (!clip) return;
    if (!this._clips.includes(clip)) this._clips.push(clip);
    if (this.#states && this.#states.get(clip.name)?.clip !== clip) this.#addState(clip, clip.name);
  }

  override onLoad(): void {
    this.#isLoaded = true;
    const states = this.#allStates();
    for (const clip of this._clips) {
      if (clip && !states.has(clip.name)) this.#addState(clip, clip.name);
    }
    for (const state of states.values()) state.initialize(this.node);
  }

  override start(): void {
    if (this.playOnLoad && !this.#hasPlayed) this.play();
  }

  override onEnable(): void {
    this.#fader.resume();
  }

  override onDisable(): void {
    this.#fader.pause();
  }

  override onDestroy(): void {
    this.#fader.stop();
    for (const state of this.#states?.values() ?? []) state.destroy();
    this.#states?.clear();
  }

  /** Stops what the component plays, and starts a state from its beginning. */
  play(name?: string): void {
    const chosen = name || this._defaultClip?.name;
    if (chosen !== undefined) this.crossFade(chosen, 0);
  }

  /**
   * Starts a state, and stops the others after `duration` seconds. Meanwhile the transforms of
   * models' clips blend. Any other property is set by the state that started last.
   */
  crossFade(name: string, duration = 0.3): void {
    if (!this.isValid) return;
    const seconds = check(nonNegative, duration, 0, this, 'crossFade duration');
    const state = this.#allStates().get(name);
    if (!state) {
      const names = [...this.#allStates().keys()].map((each) => `"${each}"`).join(', ');
      return this.#warn(`Animation has no clip named "${name}". It has ${names || 'no clips'}.`);
    }
    this.#hasPlayed = true;
    this.#fader.start(state, seconds);
  }

  /** Pauses the states that `play` and `crossFade` started. */
  pause(): void {
    this.#fader.pause();
  }

  resume(): void {
    this.#fader.resume();
  }

  /** Stops the states that `play` and `crossFade` started. Properties keep their values. */
  stop(): void {
    this.#fader.stop();
  }

  /** The state of that name. It is null if there is none, although typed as in Cocos. */
  getState(name: string): AnimationState {
    const state = this.#allStates().get(name);
    if (this.node) state?.initialize(this.node);
    return state ?? (null as never);
  }

  /** @internal The old name of `getState`, which Cocos's types leave out. */
  getAnimationState(name: string): AnimationState {
    return this.getState(name);
  }

  /** Makes a state for a clip, in place of any state of that name. `clips` does not change. */
  createState(clip: AnimationClip, name?: string): AnimationState {
    if (!(clip instanceof AnimationClip)) {
      refuse(wrongClass(this.node, 'Animation needs an AnimationClip', clip));
      return null as never;
    }
    return this.#addState(clip, name || clip.name);
  }

  removeState(name: string): void {
    const state = this.#allStates().get(name);
    if (!state) return;
    this.#allStates().delete(name);
    this.#fader.forget(state);
    state.destroy();
  }

  /** Adds a clip to `clips`, and makes a state for it. */
  addClip(clip: AnimationClip, name?: string): AnimationState {
    const state = this.createState(clip, name);
    if (state && !this._clips.includes(clip)) this._clips.push(clip);
    return state;
  }

  /** Removes a clip and its states. The default clip and a playing clip need `force`. */
  removeClip(clip: AnimationClip, force = false): void {
    if (!clip) return;
    const isDefault = clip === this._defaultClip;
    const states = [...this.#allStates().values()];
    if (!force && (isDefault || states.some((state) => state.clip === clip && state.isPlaying))) {
      const reason = isDefault ? 'the default clip' : 'playing';
      return this.#warn(`"${clip.name}" is ${reason}. To remove it, call removeClip(clip, true).`);
    }
    if (isDefault) this._defaultClip = null;
    this.#removeStatesOf(clip);
    this._clips = this._clips.filter((each) => each !== clip);
  }

  #allStates(): Map<string, AnimationState> {
    if (this.#states) return this.#states;
    const states = (this.#states = new Map<string, AnimationState>());
    for (const clip of this._clips) if (clip) this.#addState(clip, clip.name);
    return states;
  }

  #addState(clip: AnimationClip, name: string): AnimationState {
    this.removeState(name);
    const state = new AnimationState(clip, name);
    state._eventTarget = this as unknown as EventTarget;
    this.#allStates().set(name, state);
    // Before the node loads, its children and components may still be on their way.
    if (this.#isLoaded && this.node) state.initialize(this.node);
    return state;
  }

  #removeStatesOf(clip: AnimationClip | null): void {
    for (const [name, state] of this.#states ?? []) if (state.clip === clip) this.removeState(name);
  }

  #warn(message: string): void {
    warnOnce(() => (this.node ? `${pathOf(this.node)}: ${message}` : message), message);
  }
}

export declare namespace Animation {
  type EventType = AnimationEventType;
}
