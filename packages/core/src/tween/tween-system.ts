import { playbacksOf, runningPlaybacks, stopAllPlaybacks } from './playback';

/** A started tween, as the ActionManager shows it. */
export interface RunningAction {
  getTag(): number;
  isDone(): boolean;
  stop(): void;
}

/** Controls started tweens by their targets. The static methods of `Tween` do most of this too. */
export class ActionManager {
  removeAllActions(): void {
    stopAllPlaybacks();
  }

  removeAllActionsFromTarget(target: object): void {
    for (const playback of playbacksOf(target)) playback.stop();
  }

  removeAllActionsByTag(tag: number, target?: object): void {
    for (const playback of target ? playbacksOf(target) : runningPlaybacks()) {
      if (playback.tag === tag) playback.stop();
    }
  }

  getActionByTag(tag: number, target: object): RunningAction | null {
    const playback = playbacksOf(target).find((each) => each.tag === tag);
    if (!playback) return null;
    return { getTag: () => tag, isDone: () => !playback.alive, stop: () => playback.stop() };
  }

  getNumberOfRunningActionsInTarget(target: object): number {
    return playbacksOf(target).length;
  }

  pauseTarget(target: object): void {
    for (const playback of playbacksOf(target)) playback.targetPaused = true;
  }

  resumeTarget(target: object): void {
    for (const playback of playbacksOf(target)) playback.targetPaused = false;
  }

  /** @returns The targets that it paused, for `resumeTargets`. */
  pauseAllRunningActions(): object[] {
    const playing = runningPlaybacks().filter(({ targetPaused }) => !targetPaused);
    const targets = [...new Set(playing.map(({ target }) => target))];
    this.pauseTargets(targets);
    return targets;
  }

  pauseTargets(targets: readonly object[]): void {
    for (const target of targets ?? []) this.pauseTarget(target);
  }

  resumeTargets(targets: readonly object[]): void {
    for (const target of targets ?? []) this.resumeTarget(target);
  }
}

/** The way to the tweens of the whole game: `TweenSystem.instance.ActionManager`. */
export class TweenSystem {
  static readonly ID = 'TWEEN';
  static readonly instance = /* @__PURE__ */ new TweenSystem();
  readonly ActionManager = new ActionManager();
}
