import { Director, director } from '@copra/core';
import type { Node } from '@copra/core';
import { addSystem, isCocosProject, List, pathOf, perGame, warnOnce } from '@copra/core/internal';

/** Rounds in one frame, after which sizes are taken to depend on each other in a circle. */
const MAX_ROUNDS = 32;

/** The work of one Widget or Layout. */
export interface Job {
  readonly node: Node;
  queued: boolean;
  run(): void;
}

/** Jobs by the depth of their node. */
type Levels = (List<Job> | undefined)[];

/**
 * Runs the jobs that were asked for, before each frame is drawn. A round goes down the tree for the
 * jobs that hand sizes to children, then up for those that gather sizes from them. Rounds repeat
 * until nothing changes.
 */
class LayoutSystem {
  /** Counts the frames that have settled. */
  frame = 0;
  private waiting = 0;
  private latest: Job | null = null;
  private readonly downward: Levels = [];
  private readonly upward: Levels = [];

  constructor() {
    addSystem(this);
    // Scripts written for Cocos read aligned sizes in `start`, and may move the nodes from there.
    if (isCocosProject()) director.on(Director.EVENT_AFTER_SCENE_LAUNCH, this.handDown, this);
  }

  dispose(): void {
    director.targetOff(this);
  }

  request(job: Job, direction: 'downward' | 'upward'): void {
    if (job.queued) return;
    let depth = 0;
    for (let node = job.node.parent; node !== null; node = node.parent) depth++;
    (this[direction][depth] ??= new List()).push(job);
    job.queued = true;
    this.latest = job;
    this.waiting++;
  }

  arrange(): void {
    const { downward, upward } = this;
    for (let round = 0; round < MAX_ROUNDS && this.waiting > 0; round++) {
      for (let depth = 0; depth < downward.length; depth++) this.runLevel(downward[depth]);
      for (let depth = upward.length - 1; depth >= 0; depth--) this.runLevel(upward[depth]);
    }
    if (this.waiting > 0 && this.latest) {
      warnOnce(
        `${pathOf(this.latest.node)}: the layout does not settle, since sizes here depend on ` +
          'each other. Check its Widget, its Layout and its size-changed listeners.',
      );
    }
    this.latest = null;
    this.frame++;
  }

  private handDown(): void {
    const { downward } = this;
    for (let depth = 0; depth < downward.length; depth++) this.runLevel(downward[depth]);
    this.frame++;
  }

  /** What a job asks for on its own level waits for the next round, so that each round ends. */
  private runLevel(jobs: List<Job> | undefined): void {
    if (jobs === undefined) return;
    const count = jobs.length;
    let done = 0;
    try {
      while (done < count) {
        const job = jobs.at(done++);
        job.queued = false;
        this.waiting--;
        job.run();
      }
    } finally {
      for (let i = done; i < jobs.length; i++) jobs.set(i - done, jobs.at(i));
      jobs.truncate(jobs.length - done);
    }
  }
}

export const layoutSystem = /* @__PURE__ */ perGame(() => new LayoutSystem());
