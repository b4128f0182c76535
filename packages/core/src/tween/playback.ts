import { isDestroyed } from '../object/cc-object';
import { reportError } from '../base/errors';
import { perGame } from '../base/per-game';
import { addSystem } from '../frame/systems';
import { Node } from '../scene/node/node';
import type { Action, Clock } from './action';
import { nodeOf } from './target';

/** Finds playbacks by a key, so that stopping some costs nothing for the others. */
class Index<Key> {
  private readonly sets = new Map<Key, Set<Playback>>();

  add(key: Key, playback: Playback): void {
    const set = this.sets.get(key) ?? new Set();
    this.sets.set(key, set.add(playback));
  }

  delete(key: Key, playback: Playback): void {
    const set = this.sets.get(key);
    if (set?.delete(playback) && !set.size) this.sets.delete(key);
  }

  /** A snapshot, which stays as it is while its playbacks are stopped. */
  list(key: Key): Playback[] {
    return [...(this.sets.get(key) ?? [])].filter((playback) => playback.alive);
  }
}

/** The tweens of one game, which play in the order they were started. */
class TweenPlayer {
  readonly playbacks: Playback[] = [];
  readonly byTarget = new Index<object | undefined>();
  readonly byTag = new Index<number>();

  animate(dt: number): void {
    const { playbacks } = this;
    let kept = 0;
    // A tween that a callback starts has its first frame now. Those that it starts in turn wait for
    // the next frame, so that a tween which restarts itself at once cannot hang the game.
    for (let i = 0, round = 0; round < 3; round++) {
      for (const end = playbacks.length; i < end; i++) {
        const playback = playbacks[i];
        if (round < 2) playback.advance(dt);
        if (!playback.stopped) playbacks[kept++] = playback;
      }
    }
    if (kept < playbacks.length) playbacks.length = kept;
  }

  dispose(): void {
    for (const playback of [...this.playbacks]) playback.stop();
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
  private begun = false;
  private readonly player = player();
  private readonly node: Node | null;
  /** A node that was never active does not hold its tween up, so the tween may activate it. */
  private nodeWasActive: boolean;

  constructor(
    private readonly root: Action,
    private readonly target: object,
    readonly tag: number | undefined,
    public speed: number,
    private readonly startTime: number,
  ) {
    this.node = target instanceof Node ? target : null;
    this.nodeWasActive = !!this.node?.activeInHierarchy;
    this.player.playbacks.push(this);
    this.player.byTarget.add(target, this);
    if (tag !== undefined) this.player.byTag.add(tag, this);
  }

  get alive(): boolean {
    return !this.stopped && !isDestroyed(this.target);
  }

  get halted(): boolean {
    return this.stopped || this.paused || this.targetPaused;
  }

  advance(dt: number): void {
    if (!this.alive) return this.stop();
    if (this.node?.activeInHierarchy) this.nodeWasActive = true;
    else if (this.nodeWasActive) return;
    if (this.halted) return;
    this.budget = this.begun ? dt * this.speed : this.startTime;
    this.begun = true;
    try {
      if (this.root.advance(this)) this.stop();
    } catch (error) {
      // A refused write or a broken curve would fail again on every frame.
      this.stop();
      reportError(error, nodeOf(this.target), 'A tween');
    }
  }

  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.player.byTarget.delete(this.target, this);
    if (this.tag !== undefined) this.player.byTag.delete(this.tag, this);
    this.root.stop();
  }
}

export function playbacksOf(target: object | undefined): Playback[] {
  return player().byTarget.list(target);
}

export function playbacksTagged(tag: number): Playback[] {
  return player().byTag.list(tag);
}

export function stopAllPlaybacks(): void {
  player().dispose();
}
