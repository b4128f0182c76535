import { announce, clearListeners, EventTarget } from '../events/event-target';
import { flushDestruction } from '../object/cc-object';
import { ChildList } from '../scene/node/child-list';
import { emptyDestroyedComponents } from '../scene/component/emptying';
import { dropEmptyEntries, runStarts, runUpdates } from '../scene/component/lifecycle';
import type { Node } from '../scene/node/node';
import type { Scene } from '../scene/node/scene';
import { resetChangedFlags } from '../scene/transform/invalidation';
import { badValue, reportError } from '../base/errors';
import { error, warnOnce } from '../base/log';
import { macro } from '../frame/macro';
import { currentScheduler } from '../frame/scheduler';
import type { Scheduler } from '../frame/scheduler';
import { checkScene, RunningScene } from './running-scene';
import { SceneBuilders } from './scene-source';
import type { SceneBuilder, SceneSource } from './scene-source';
import { phases, runPhase } from '../frame/systems';

export enum DirectorEvent {
  BEFORE_SCENE_LOADING = 'director_before_scene_loading',
  BEFORE_SCENE_LAUNCH = 'director_before_scene_launch',
  AFTER_SCENE_LAUNCH = 'director_after_scene_launch',
  BEGIN_FRAME = 'director_begin_frame',
  BEFORE_UPDATE = 'director_before_update',
  AFTER_UPDATE = 'director_after_update',
  BEFORE_PHYSICS = 'director_before_physics',
  AFTER_PHYSICS = 'director_after_physics',
  BEFORE_DRAW = 'director_before_draw',
  AFTER_DRAW = 'director_after_draw',
  END_FRAME = 'director_end_frame',
}

class DirectorState {
  readonly running = new RunningScene();
  readonly afterFrame: (() => void)[] = [];
  readonly builders = new SceneBuilders((task) => this.afterFrame.push(task));
  readonly sources: SceneSource[] = [this.builders];
  /** The first scene that was loaded by name, with which a restart begins. */
  firstScene: string | undefined;
  paused = false;
  inFrame = false;
  /** Stops the game's logic as `paused` does, unseen by scripts. */
  held = false;
  stopped = false;
  loading = false;
  sceneChanged = false;
  frames = 0;
  deltaTime = 0;
  seconds = 0;
}

let state = /* @__PURE__ */ new DirectorState();

const UNKNOWN =
  'no loaded bundle has it. For a scene made in code, call director.registerScene first';

function sourceOf(name: string): SceneSource | undefined {
  return state.sources.find((source) => source.has(name));
}

/** Runs scenes and frames. */
export class Director extends EventTarget {
  static readonly EVENT_BEFORE_SCENE_LOADING = DirectorEvent.BEFORE_SCENE_LOADING;
  static readonly EVENT_BEFORE_SCENE_LAUNCH = DirectorEvent.BEFORE_SCENE_LAUNCH;
  static readonly EVENT_AFTER_SCENE_LAUNCH = DirectorEvent.AFTER_SCENE_LAUNCH;
  static readonly EVENT_BEGIN_FRAME = DirectorEvent.BEGIN_FRAME;
  static readonly EVENT_BEFORE_UPDATE = DirectorEvent.BEFORE_UPDATE;
  static readonly EVENT_AFTER_UPDATE = DirectorEvent.AFTER_UPDATE;
  static readonly EVENT_BEFORE_PHYSICS = DirectorEvent.BEFORE_PHYSICS;
  static readonly EVENT_AFTER_PHYSICS = DirectorEvent.AFTER_PHYSICS;
  static readonly EVENT_BEFORE_DRAW = DirectorEvent.BEFORE_DRAW;
  static readonly EVENT_AFTER_DRAW = DirectorEvent.AFTER_DRAW;
  static readonly EVENT_END_FRAME = DirectorEvent.END_FRAME;
  // Copra draws in one step, so these are the same moments as the two events of drawing.
  static readonly EVENT_BEFORE_COMMIT = DirectorEvent.BEFORE_DRAW;
  static readonly EVENT_BEFORE_RENDER = DirectorEvent.BEFORE_DRAW;
  static readonly EVENT_AFTER_RENDER = DirectorEvent.AFTER_DRAW;

  static get instance(): Director {
    return director;
  }

  /** False ignores every finger but the first. The same flag as `macro.ENABLE_MULTI_TOUCH`. */
  get multipleTouchEnabled(): boolean {
    return macro.ENABLE_MULTI_TOUCH;
  }
  set multipleTouchEnabled(value: boolean) {
    macro.ENABLE_MULTI_TOUCH = value;
  }

  getScene(): Scene | null {
    return state.running.scene;
  }

  /** Destroys the running scene, all but its persistent nodes, and runs `scene` at once. */
  runSceneImmediate(
    given: Scene | { scene: Scene | null },
    onBeforeLoad?: Director.OnBeforeLoadScene,
    onLaunched?: Director.OnSceneLaunched,
  ): void {
    const scene = checkScene(given);
    const { running } = state;
    if (scene === running.scene) return;
    running.unload(scene);
    onBeforeLoad?.();
    announce(this, DirectorEvent.BEFORE_SCENE_LAUNCH, scene);
    // One of those callbacks may have ended the game.
    if (running !== state.running) return;
    state.sceneChanged = true;
    state.stopped = false;
    running.launch(scene);
    onLaunched?.(null, scene);
    announce(this, DirectorEvent.AFTER_SCENE_LAUNCH, scene);
  }

  /** As `runSceneImmediate`, at the end of the frame. */
  runScene(
    given: Scene | { scene: Scene | null },
    onBeforeLoad?: Director.OnBeforeLoadScene,
    onLaunched?: Director.OnSceneLaunched,
  ): void {
    const scene = checkScene(given);
    state.afterFrame.push(() => this.runSceneImmediate(scene, onBeforeLoad, onLaunched));
  }

  /** Gives `loadScene` a way to build the scene of this name, until the game ends. */
  registerScene(name: string, build: SceneBuilder): void {
    if (typeof build !== 'function') throw badValue(null, 'A scene builder', 'a function', build);
    state.builders.add(name, build);
  }

  /**
   * Loads a project's scene or builds a registered one, and runs it. If that fails, the running
   * scene stays, and `onLaunched` gets the error.
   *
   * @returns False, with a message, if the name is unknown or another scene is loading.
   */
  loadScene(
    name: string,
    onLaunched?: Director.OnSceneLaunched,
    onUnloaded?: Director.OnUnload,
  ): boolean {
    const owner = state;
    const source = sourceOf(name);
    if (!source) error(`Cannot load the scene '${name}': ${UNKNOWN}.`);
    // Games ask again in each frame, or at each contact, until the scene has changed.
    else if (owner.loading)
      warnOnce(`Cannot load the scene '${name}': another scene is still loading.`);
    if (!source || owner.loading) return false;
    owner.loading = true;
    owner.firstScene ??= name;
    announce(this, DirectorEvent.BEFORE_SCENE_LOADING, name);
    source.load(name, (cause, scene) => {
      owner.loading = false;
      if (owner !== state) return;
      if (scene) this.runSceneImmediate(scene, onUnloaded, onLaunched);
      else if (onLaunched) onLaunched(cause instanceof Error ? cause : new Error(String(cause)));
      else reportError(cause, null, `Loading the scene '${name}'`);
    });
    return true;
  }

  /** Reads the files of a project's scene ahead. For a registered scene there is nothing to read. */
  preloadScene(name: string, onLoaded?: Director.OnSceneLoaded): void;
  preloadScene(
    name: string,
    onProgress: Director.OnLoadSceneProgress,
    onLoaded: Director.OnSceneLoaded,
  ): void;
  preloadScene(
    name: string,
    second?: Director.OnSceneLoaded | Director.OnLoadSceneProgress,
    third?: Director.OnSceneLoaded,
  ): void {
    const onLoaded = third ?? (second as Director.OnSceneLoaded | undefined);
    const onProgress = third && (second as Director.OnLoadSceneProgress | undefined);
    const done = (cause: Error | null): void => {
      if (onLoaded) onLoaded(cause);
      else if (cause) error(cause.message);
    };
    const source = sourceOf(name);
    if (source) return source.preload(name, onProgress, done);
    state.afterFrame.push(() => done(new Error(`Cannot preload the scene '${name}': ${UNKNOWN}.`)));
  }

  /** Carries a child of the scene over into every later scene. One without a parent is added. */
  addPersistRootNode(node: Node): void {
    state.running.persist(node);
  }

  removePersistRootNode(node: Node): void {
    state.running.persistent.delete(node);
  }

  isPersistRootNode(node: Node): boolean {
    return state.running.persistent.has(node) && node.isValid;
  }

  /** Stops updates, timers, tweens and physics. Input and drawing go on. */
  pause(): void {
    state.paused = true;
  }

  resume(): void {
    state.paused = false;
  }

  isPaused(): boolean {
    return state.paused;
  }

  /** As `pause`, until `startAnimation` or the next scene. */
  stopAnimation(): void {
    state.stopped = true;
  }

  startAnimation(): void {
    state.stopped = false;
  }

  /** Destroys the scene and the persistent nodes after this frame. The game can load another. */
  end(): void {
    state.afterFrame.push(destroyRunningScene);
  }

  /** The length of the current frame, in seconds. */
  getDeltaTime(): number {
    return state.deltaTime;
  }

  /** The length of all frames so far, in milliseconds. */
  getTotalTime(): number {
    return state.seconds * 1000;
  }

  /** The same as `getTotalTime`. */
  getCurrentTime(): number {
    return this.getTotalTime();
  }

  /** The frames that have been completed. */
  getTotalFrames(): number {
    return state.frames;
  }

  getScheduler(): Scheduler {
    return currentScheduler();
  }

  /** Runs one frame of `dt` seconds. The game's loop calls it; so can a loop of your own. */
  tick(dt: number): void {
    if (!(dt >= 0 && dt < Infinity)) throw badValue(null, 'dt', 'finite and 0 or more', dt);
    if (state.inFrame) throw new Error('A frame cannot be run from inside another frame.');
    const current = state;
    current.inFrame = true;
    current.deltaTime = dt;
    current.seconds += dt;
    try {
      this.runFrame(dt);
    } finally {
      current.inFrame = false;
      current.frames++;
    }
    if (current.afterFrame.length > 0) runDeferred(current);
  }

  private runFrame(dt: number): void {
    announce(this, DirectorEvent.BEGIN_FRAME);
    runPhase(phases.pump, dt);
    if (!state.paused && !state.held && !state.stopped) {
      announce(this, DirectorEvent.BEFORE_UPDATE);
      runStarts();
      runUpdates('update', dt);
      currentScheduler().update(dt);
      runPhase(phases.animate, dt);
      runUpdates('lateUpdate', dt);
      runStarts();
      announce(this, DirectorEvent.AFTER_UPDATE);
      flushDestruction();
      ChildList.tidyAll();
      runPhase(phases.simulate, dt);
    }
    runPhase(phases.arrange, dt);
    announce(this, DirectorEvent.BEFORE_DRAW);
    runPhase(phases.draw, dt);
    announce(this, DirectorEvent.AFTER_DRAW);
    runPhase(phases.finish, dt);
    if (state.sceneChanged) {
      state.sceneChanged = false;
      dropEmptyEntries();
      currentScheduler().dropIdleTimers();
      runPhase(phases.sceneChanged, dt);
    }
    emptyDestroyedComponents();
    ChildList.tidyAll();
    resetChangedFlags();
    announce(this, DirectorEvent.END_FRAME);
  }
}

// Cocos names these types so.
export declare namespace Director {
  type OnBeforeLoadScene = () => void;
  type OnUnload = () => void;
  type OnSceneLoaded = (error: Error | null) => void;
  type OnSceneLaunched = (error: Error | null, scene?: Scene) => void;
  type OnLoadSceneProgress = (completed: number, total: number, item: unknown) => void;
}

export const director = /* @__PURE__ */ new Director();

function runDeferred(owner: DirectorState): void {
  for (const task of owner.afterFrame.splice(0)) {
    try {
      if (owner === state) task();
    } catch (cause) {
      reportError(cause, null, 'A change of scene');
    }
  }
}

/** Runs `task` now or, from inside a frame, when that is over. */
export function outsideFrame(task: () => void): void {
  if (state.inFrame) state.afterFrame.push(task);
  else task();
}

/** Lets `loadScene` find more scenes, until the game ends. */
export function addSceneSource(source: SceneSource): void {
  state.sources.push(source);
}

export function listScenes(): { url: string; uuid: string }[] {
  return state.sources.flatMap((source) => source.list?.() ?? []);
}

/** For frames that a test runs while `game.pause` would have stopped them. */
export function holdLogic(held: boolean): void {
  state.held = held;
}

/** Names the scene with which a restart begins. */
export function setFirstScene(name: string | undefined): void {
  state.firstScene = name;
}

/** Destroys the scene with its persistent nodes after this frame, and loads the first scene again. */
export function restartScenes(onUnloaded: () => void): Promise<void> {
  const { firstScene, running } = state;
  return new Promise((resolve, reject) => {
    outsideFrame(() => {
      running.unload(null);
      director.resume();
      onUnloaded();
      const launched = (cause: Error | null): void => (cause ? reject(cause) : resolve());
      if (firstScene === undefined || !director.loadScene(firstScene, launched)) resolve();
    });
  });
}

export function destroyRunningScene(): void {
  state.running.unload(null);
}

export function resetDirector(): void {
  state = new DirectorState();
  ChildList.tidyAll();
  clearListeners(director);
}

/** Finds a node by a path such as `Level/Door`, from the running scene or from `start`. */
export function find(path: string, start?: Node | null): Node | null {
  return (start ?? director.getScene())?.getChildByPath(path) ?? null;
}
