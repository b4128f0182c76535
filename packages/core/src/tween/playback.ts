import { isDestroyed } from '../object/cc-object';
import { reportError } from '../base/errors';
import { perGame } from '../base/per-game';
import { addSystem } from '../frame/systems';
import { whenActive } from '../scene/node/activation';
import { Node } from '../scene/node/node';
import type { Action, Clock } from './action';
import { nodeOf } from './target';

/** The tweens of one game, which play in the order they were started. */
class TweenPlayer {
  readonly playbacks: Playback[] = [];
  readonly byTarget = new WeakMap<object, Set<Playback>>();
  /** Those that wait for their node. Only the node holds them, so a forgotten node is freed. */
  readonly waiting = new Set<WeakRef<Playback>>();
  /** Those with a tag that do not wait, so that stopping some costs nothing for the others. */
  readonly byTag = new Map<number, Set<Playback>>();

  /** Whether a playback has come back from waiting, so that the order has to be corrected. */
  isUnordered = false;
  started = 0;

  add(playback: Playback): void {
    const { tag } = playback;
    this.playbacks.push(playback);
    if (tag !== undefined) this.byTag.set(tag, (this.byTag.get(tag) ?? new Set()).add(playback));
  }

  untag(playback: Playback): void {
    const tagged = this.byTag.get(playback.tag as number);
    if (tagged?.delete(playback) && tagged.size === 0) this.byTag.delete(playback.tag as number);
  }

  waitingPlaybacks(): Playback[] {
    for (const reference of this.waiting)
      if (!reference.deref()?.alive) this.waiting.delete(reference);
    return [...this.waiting].flatMap((reference) => reference.deref() ?? []);
  }

  all(): Playback[] {
    return [...new Set([...this.playbacks, ...this.waitingPlaybacks()])];
  }

  sceneChanged(): void {
    this.waitingPlaybacks();
    for (const playback of this.playbacks.splice(0)) {
      if (playback.alive) this.playbacks.push(playback);
      else playback.stop();
    }
  }

  animate(dt: number): void {
    const { playbacks } = this;
    if (this.isUnordered) playbacks.sort((a, b) => a.order - b.order);
    this.isUnordered = false;
    let kept = 0;
    // A tween that a callback starts has its first frame now. Those that it starts in turn wait for
    // the next frame, so that a tween which restarts itself at once cannot hang the game.
    for (let i = 0, round = 0; round < 3; round++) {
      for (const end = playbacks.length; i < end; i++) {
        const playback = playbacks[i];
        const isDue = round === 0 || (round === 1 && !playback.begun);
        const goesOn = !isDue || playback.advance(dt);
        if (goesOn && !playback.stopped) playbacks[kept++] = playback;
      }
    }
    if (kept < playbacks.length) playbacks.length = kept;
  }

  dispose(): void {
    for (const playback of this.all()) playback.stop();
  }
}

const player = /* @__PURE__ */ perGame(() => {
  const system = new TweenPlayer();
  addSystem(system);
  return system;
});

/** One run of a tween, from `start` until it ends or is stopped. */
export class Playback implements Clock {
  budget = 0;
  stopped = false;
  paused = false;
  /** Paused through its target, which `Tween.resume` does not undo. */
  targetPaused = false;
  begun = false;
  private readonly player = player();
  readonly order = this.player.started++;
  private readonly node: Node | null;
  /** A node that was never active does not hold its tween up, so the tween may activate it. */
  private nodeWasActive: boolean;

  constructor(
    private readonly root: Action,
    readonly target: object,
    readonly tag: number | undefined,
    public speed: number,
    private readonly startTime: number,
  ) {
    this.node = target instanceof Node ? target : null;
    this.nodeWasActive = !!this.node?.activeInHierarchy;
    this.player.add(this);
    const { byTarget } = this.player;
    if (isObject(target)) byTarget.set(target, (byTarget.get(target) ?? new Set()).add(this));
  }

  get alive(): boolean {
    return !this.stopped && !isDestroyed(this.target);
  }

  get halted(): boolean {
    return this.stopped || this.paused || this.targetPaused;
  }

  /** @returns False if it leaves the player's list. */
  advance(dt: number): boolean {
    if (!this.alive) this.stop();
    else if (this.node?.activeInHierarchy) this.nodeWasActive = true;
    else if (this.node && this.nodeWasActive) return this.waitFor(this.node);
    if (this.halted) return true;
    this.budget = this.begun ? dt * this.speed : this.startTime;
    this.begun = true;
    try {
      if (this.root.advance(this)) this.stop();
    } catch (error) {
      // A refused write or a broken curve would fail again on every frame.
      this.stop();
      reportError(error, nodeOf(this.target), 'A tween');
    }
    return true;
  }

  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.player.byTarget.get(this.target)?.delete(this);
    if (this.tag !== undefined) this.player.untag(this);
    this.root.stop();
  }

  private waitFor(node: Node): false {
    const reference = new WeakRef(this);
    this.player.untag(this);
    this.player.waiting.add(reference);
    whenActive(node, () => {
      this.player.waiting.delete(reference);
      this.player.isUnordered = true;
      if (this.alive) this.player.add(this);
    });
    return false;
  }
}

const isObject = (value: unknown): value is object => Object(value) === value;
const isAlive = (playback: Playback): boolean => playback.alive;

// Each list is a snapshot, which stays as it is while its playbacks are stopped.

export function playbacksOf(target: object | undefined): Playback[] {
  return [...((target && player().byTarget.get(target)) ?? [])].filter(isAlive);
}

export function playbacksTagged(tag: number): Playback[] {
  const waiting = player()
    .waitingPlaybacks()
    .filter((playback) => playback.tag === tag);
  return [...(player().byTag.get(tag) ?? []), ...waiting].filter(isAlive);
}

export function runningPlaybacks(): Playback[] {
  return player().all().filter(isAlive);
}

export function stopAllPlaybacks(): void {
  player().dispose();
}
