import type { AnimationState } from '../animation-state';
import { animationSystem } from './animation-system';
import type { Runner } from './animation-system';

interface Fade {
  readonly state: AnimationState;
  readonly duration: number;
  elapsed: number;
}

/** The states that an Animation plays, and their weights. Each fade covers the earlier fades. */
export class CrossFader implements Runner {
  _runIndex = -1;
  /** The newest is last. A state can be in several. */
  private fades: Fade[] = [];
  private isPaused = false;

  start(state: AnimationState, duration: number): void {
    if (duration === 0 || this.fades.length === 0) {
      this.stop();
      duration = 0;
    }
    this.resume();
    if (!this.has(state)) {
      // It may have been played by itself.
      state.stop();
      state.weight = duration === 0 ? 1 : 0;
    }
    this.fades.push({ state, duration, elapsed: 0 });
    state.play();
    this.schedule();
  }

  pause(): void {
    this.isPaused = true;
    for (const { state } of this.fades) state.pause();
    this.schedule();
  }

  resume(): void {
    if (!this.isPaused) return;
    this.isPaused = false;
    for (const { state } of this.fades) state.resume();
    this.schedule();
  }

  stop(): void {
    this.drop(this.fades.length);
  }

  forget(state: AnimationState): void {
    this.fades = this.fades.filter((fade) => fade.state !== state);
    if (this.fades.length === 1) this.fades[0].state.weight = 1;
    this.schedule();
  }

  update(dt: number): void {
    const { fades } = this;
    for (let i = 0; i < fades.length; i++) fades[i].state._weight = 0;
    let rest = 1;
    for (let i = fades.length - 1; i >= 0; i--) {
      const fade = fades[i];
      fade.elapsed += dt;
      const isComplete = i === 0 || fade.elapsed >= fade.duration;
      const share = isComplete ? rest : (rest * fade.elapsed) / fade.duration;
      fade.state._weight += share;
      rest -= share;
      if (!isComplete) continue;
      if (i > 0) this.drop(i);
      return;
    }
  }

  /** Ends the oldest `count` fades. */
  private drop(count: number): void {
    for (const { state } of this.fades.splice(0, count)) if (!this.has(state)) state.stop();
    this.schedule();
  }

  private has(state: AnimationState): boolean {
    return this.fades.some((fade) => fade.state === state);
  }

  private schedule(): void {
    const runs = this.fades.length > 1 && !this.isPaused;
    if (runs || this._runIndex >= 0) animationSystem().fades.set(this, runs);
  }
}
