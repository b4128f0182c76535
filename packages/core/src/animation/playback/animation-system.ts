import { reportError } from '../../base/errors';
import { List } from '../../base/list';
import { perGame } from '../../base/per-game';
import { announce } from '../../events/event-target';
import type { EventTarget } from '../../events/event-target';
import { addSystem } from '../../frame/systems';
import { isDestroyed } from '../../object/cc-object';
import type { PoseMixer } from '../binding/pose-mixer';

/** Something that is advanced in each frame while it is in a `RunList`. */
export interface Runner {
  /** @internal Its place in the list, or -1. */
  _runIndex: number;
  update(dt: number): void;
}

/** Runners in the order in which they were added. They may come and go while the list is run. */
class RunList {
  private readonly runners = new List<Runner | null>();
  private gaps = 0;

  /** Adds or removes a runner, and returns whether that was a change. */
  set(runner: Runner, runs: boolean): boolean {
    const index = runner._runIndex;
    // An index may be left from a game that has ended.
    if (runs === (index >= 0 && this.runners.at(index) === runner)) return false;
    runner._runIndex = runs ? this.runners.length : -1;
    if (runs) this.runners.push(runner);
    else {
      this.runners.set(index, null);
      this.gaps++;
    }
    return true;
  }

  run(dt: number): void {
    const { runners } = this;
    // What a frame event starts has its first frame now. What that starts in turn waits, so that a
    // clip which restarts itself at once cannot hang the game.
    for (let i = 0, round = 0; round < 2; round++) {
      for (const end = runners.length; i < end; i++) {
        try {
          runners.at(i)?.update(dt);
        } catch (error) {
          reportError(error, null, 'An animation');
        }
      }
    }
    this.closeGaps();
  }

  closeGaps(): void {
    const { runners } = this;
    if (this.gaps === 0) return;
    let kept = 0;
    for (let i = 0; i < runners.length; i++) {
      const runner = runners.at(i);
      if (runner) runners.set((runner._runIndex = kept++), runner);
    }
    runners.truncate(kept);
    this.gaps = 0;
  }
}

/** Advances the fades and the states of one game, and then sends the states' events. */
class AnimationSystem {
  readonly fades = new RunList();
  readonly states = new RunList();
  readonly pendingMixers = new List<PoseMixer>();
  /** Three entries per event: its target, its type and its state. */
  private events = new List<unknown>();
  private sending = new List<unknown>();

  queueEvent(target: EventTarget, type: string, state: object): void {
    this.events.push(target);
    this.events.push(type);
    this.events.push(state);
  }

  /** While the director is paused, nothing else would release the nodes of a scene that has ended. */
  sceneChanged(): void {
    const { events } = this;
    this.events = new List();
    for (let i = 0; i < events.length; i += 3) {
      if (!isDestroyed(events.at(i)))
        for (let j = i; j < i + 3; j++) this.events.push(events.at(j));
    }
    this.fades.closeGaps();
    this.states.closeGaps();
    this.flushMixers();
  }

  private flushMixers(): void {
    const { pendingMixers } = this;
    for (let i = 0; i < pendingMixers.length; i++) pendingMixers.at(i).flush();
    pendingMixers.truncate(0);
  }

  animate(dt: number): void {
    this.fades.run(dt);
    this.states.run(dt);
    this.flushMixers();

    // Events that these listeners cause are sent in the next frame.
    const { events } = this;
    this.events = this.sending;
    this.sending = events;
    for (let i = 0; i < events.length; i += 3) {
      const target = events.at(i) as EventTarget;
      const type = events.at(i + 1) as string;
      if (!isDestroyed(target)) announce(target, type, type, events.at(i + 2));
    }
    events.truncate(0);
  }
}

export const animationSystem = /* @__PURE__ */ perGame(() => {
  const system = new AnimationSystem();
  addSystem(system, -1);
  return system;
});
