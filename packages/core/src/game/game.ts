import { AsyncDelegate } from '../events/async-delegate';
import { announce, clearListeners, EventTarget } from '../events/event-target';
import type { EventKey } from '../events/listener-list';
import { noteListener } from '../events/listener-table';
import type { Node } from '../scene/node/node';
import type { AnyFunction, Untyped } from '../base/types';
import {
  destroyRunningScene,
  director,
  listScenes,
  outsideFrame,
  resetDirector,
  restartScenes,
} from './director';
import { isCocosProject } from '../base/cocos-project';
import { badValue, reportError, setErrorHandler, TWO_COPIES } from '../base/errors';
import type { ErrorHandler } from '../base/errors';
import { FrameLoop } from './frame-loop';
import { resetMacro } from '../frame/macro';
import { resetPerGameState } from '../base/per-game';
import { refuse, setStrict } from '../base/strictness';
import { HeadlessPlatform } from '../screen/platform';
import type { Platform } from '../screen/platform';
import { isOwnPlugin } from './plugin';
import type { Plugin } from './plugin';
import { addSystem, disposeSystems } from '../frame/systems';
import { attachView, checkDesignResolution, platformResized, resetView } from '../screen/view';
import type { DesignResolution } from '../screen/view-metrics';

export interface IGameConfig {
  plugins?: readonly Plugin[];
  /** The size for which 2D nodes are laid out. Without it, a unit is a CSS pixel. */
  designResolution?: DesignResolution;
  /** The most frames per second; 60 by default. */
  frameRate?: number;
  /** Caps the display's pixel ratio; 2 by default. */
  maxPixelRatio?: number;
  /** Replaces the platform that the plugins offer, or the headless one. */
  platform?: Platform;
  /** Takes the exceptions of callbacks that the engine made. By default they go to the console. */
  onError?: ErrorHandler;
  /**
   * True, the default, makes bad input throw at once. False tolerates what Cocos tolerates, with
   * one warning.
   */
  strict?: boolean;
}

/** One life of the game, from `init` to `end`. */
interface Session {
  readonly platform: Platform;
  readonly loop: FrameLoop;
  readonly disconnect: () => void;
  ready: boolean;
  /** Whether `EVENT_GAME_INITED` is over. In a project, it waits for the scripts. */
  announced: boolean;
  started: boolean;
  ending: boolean;
  /** How many callers of `holdFrames` run the frames themselves. */
  holds: number;
}

function checkFrameRate(value: number | string): number | undefined {
  const rate = Number(value);
  if (rate > 0 && rate < Infinity) return rate;
  refuse(badValue(null, 'frameRate', 'finite and above 0', value));
  return undefined;
}

function checkConfig({
  plugins = [],
  designResolution,
  frameRate,
  maxPixelRatio = 2,
}: IGameConfig): void {
  if (designResolution) checkDesignResolution(designResolution);
  if (frameRate !== undefined) checkFrameRate(frameRate);
  if (!(maxPixelRatio > 0)) throw badValue(null, 'maxPixelRatio', 'above 0', maxPixelRatio);
  plugins.forEach((plugin, index) => {
    if (typeof plugin?.setUp !== 'function') {
      throw badValue(null, 'A plugin', 'what a function such as inputPlugin() returns', plugin);
    }
    if (!isOwnPlugin(plugin)) {
      throw new Error(
        `The ${plugin.name} plugin was not made by this core's definePlugin. ${TWO_COPIES}`,
      );
    }
    if (plugins.findIndex(({ name }) => name === plugin.name) < index) {
      throw new Error(`The ${plugin.name} plugin is listed twice.`);
    }
  });
}

function choosePlatform({ platform, plugins = [], designResolution }: IGameConfig): Platform {
  for (const plugin of plugins) platform ??= plugin.createPlatform?.();
  return platform ?? new HeadlessPlatform(designResolution?.width, designResolution?.height);
}

/** Starts, paces and ends the game. One runs at a time in a JavaScript realm. */
export class Game extends EventTarget {
  static readonly EVENT_GAME_INITED = 'game_inited';
  static readonly EVENT_ENGINE_INITED = 'engine_inited';
  /** The page went into the background. Frames stop until it is back. */
  static readonly EVENT_HIDE = 'game_on_hide';
  static readonly EVENT_SHOW = 'game_on_show';
  static readonly EVENT_PAUSE = 'game_on_pause';
  static readonly EVENT_RESUME = 'game_on_resume';
  /** `restart` has destroyed the scene, and is about to load the first one again. */
  static readonly EVENT_RESTART = 'game_on_restart';
  /** `end` was called, and the scene is about to be destroyed. */
  static readonly EVENT_CLOSE = 'game_on_close';
  /** Browsers never send it. */
  static readonly EVENT_LOW_MEMORY = 'game_on_low_memory';
  /** The same moment as `EVENT_GAME_INITED`. */
  static readonly EVENT_POST_PROJECT_INIT = 'game_inited';
  /** Scripts compare `renderType` with these. */
  static readonly RENDER_TYPE_CANVAS = 0;
  static readonly RENDER_TYPE_WEBGL = 1;

  readonly renderType: number = Game.RENDER_TYPE_WEBGL;
  /** A project waits for these callbacks after its scripts have loaded, and before its first scene. */
  readonly onPostProjectInitDelegate = new AsyncDelegate();

  /** @internal */
  _blankCanvas: object | null = null;
  private session: Session | null = null;
  private rate = 60;
  private paused = false;

  /** Whether `init` has finished and `end` has not been called. */
  get inited(): boolean {
    return this.session?.ready ?? false;
  }

  /** The `HTMLCanvasElement` that the game shows in. Headless, it is null, but a project's scripts get a blank stand-in. */
  get canvas(): Untyped {
    return this._realCanvas ?? (this.session && this._blankCanvas);
  }

  /** @internal Null when headless. */
  get _realCanvas(): unknown {
    return this.session?.platform.canvas ?? null;
  }

  /** The element around the canvas, to which scripts add their own. */
  get container(): Untyped {
    return this.canvas?.parentElement ?? null;
  }

  /** The same as `container`. */
  get frame(): Untyped {
    return this.container;
  }

  /** The most frames per second. A browser gives no more than its display shows. */
  get frameRate(): number {
    return this.rate;
  }
  set frameRate(value: number | string) {
    this.rate = checkFrameRate(value) ?? this.rate;
    if (this.session) this.session.loop.interval = this.frameTime;
  }

  /** The milliseconds that a frame takes at the frame rate. */
  get frameTime(): number {
    return 1000 / this.rate;
  }

  /** The length of the current frame in seconds; the loop caps it at 0.25. */
  get deltaTime(): number {
    return director.getDeltaTime();
  }

  /** The length of all frames so far, in milliseconds. */
  get totalTime(): number {
    return director.getTotalTime();
  }

  /** The project's scenes. Scripts of Creator 3.0 to 3.5 read the list under this name. */
  get _sceneInfos(): { url: string; uuid: string }[] {
    return listScenes();
  }

  setFrameRate(value: number | string): void {
    this.frameRate = value;
  }

  getFrameRate(): number {
    return this.rate;
  }

  /** A listener of `EVENT_GAME_INITED` or `EVENT_ENGINE_INITED` that comes late is called at once. */
  override on<F extends AnyFunction>(
    type: EventKey,
    callback: F,
    target?: unknown,
    once = false,
  ): F {
    const isOver =
      type === Game.EVENT_GAME_INITED
        ? this.session?.announced
        : type === Game.EVENT_ENGINE_INITED && this.inited;
    if (!isOver) return super.on(type, callback, target, once);
    noteListener(this, type, callback, target, once);
    callback.call(target);
    return callback;
  }

  /** Sets up the plugins. If one fails, the others are released and `init` may be tried again. */
  async init(config: IGameConfig = {}): Promise<void> {
    // A game that was ended from inside a frame goes when that frame is over.
    if (this.session?.ending) await Promise.resolve();
    if (this.session) throw new Error('A game is running already. End it before starting another.');
    checkConfig(config);
    const session = (this.session = this.open(choosePlatform(config)));
    try {
      setErrorHandler(config.onError);
      setStrict(config.strict ?? true);
      this.frameRate = config.frameRate ?? this.rate;
      attachView(session.platform, config.maxPixelRatio ?? 2, config.designResolution);
      for (const plugin of config.plugins ?? []) {
        const system = await plugin.setUp(session.platform);
        if (this.session !== session) {
          system.dispose?.();
          throw new Error('The game was ended while it was starting.');
        }
        addSystem(system);
      }
    } catch (error) {
      if (this.session === session) this.end();
      throw error;
    }
    session.ready = true;
    announce(this, Game.EVENT_ENGINE_INITED);
    if (!isCocosProject()) await this._finishInit();
  }

  /** @internal */
  async _finishInit(): Promise<void> {
    await this.onPostProjectInitDelegate
      .dispatch()
      .catch((error: unknown) => reportError(error, null, 'game.onPostProjectInitDelegate'));
    if (!this.session) return;
    this.session.announced = true;
    announce(this, Game.EVENT_GAME_INITED);
  }

  /** Starts running frames on the platform's clock. */
  run(onStart?: () => void): void {
    if (!this.session?.ready) throw new Error('Await game.init() before game.run().');
    this.session.started = true;
    this.syncLoop();
    onStart?.();
  }

  /** Runs one frame of `frameTime`, also while the game is paused. */
  step(): void {
    director.tick(1 / this.rate);
  }

  /** Stops frames altogether. `director.pause` stops only the game's logic. */
  pause(): void {
    this.setPaused(true);
  }

  resume(): void {
    this.setPaused(false);
  }

  isPaused(): boolean {
    return this.paused;
  }

  /**
   * Destroys the scene, releases the plugins, and resets all global state but the registered
   * classes. Called from inside a frame, it lets that frame finish first.
   */
  end(): void {
    const { session } = this;
    if (!session || session.ending) return;
    session.ending = true;
    session.loop.setRunning(false);
    outsideFrame(() => this.close(session));
  }

  /**
   * Destroys the scene and the persistent nodes, and runs the first scene that was loaded by name
   * again. As in Cocos, scripts' modules keep their state.
   */
  async restart(): Promise<void> {
    // The caller may be a listener of the scene that is about to go.
    await Promise.resolve();
    if (!this.inited) return;
    this.resume();
    await restartScenes(() => announce(this, Game.EVENT_RESTART));
  }

  /** See {@link Director.addPersistRootNode}. */
  addPersistRootNode(node: Node): void {
    director.addPersistRootNode(node);
  }

  removePersistRootNode(node: Node): void {
    director.removePersistRootNode(node);
  }

  isPersistRootNode(node: Node): boolean {
    return director.isPersistRootNode(node);
  }

  private open(platform: Platform): Session {
    const visibilityChanged = (): void => {
      this.syncLoop();
      announce(this, platform.hidden ? Game.EVENT_HIDE : Game.EVENT_SHOW);
    };
    return {
      platform,
      loop: new FrameLoop(platform, (dt) => director.tick(dt)),
      disconnect: platform.connect({ resized: platformResized, visibilityChanged }),
      ready: false,
      announced: false,
      started: false,
      ending: false,
      holds: 0,
    };
  }

  private close(session: Session): void {
    announce(this, Game.EVENT_CLOSE);
    destroyRunningScene();
    disposeSystems();
    session.disconnect();
    resetPerGameState();
    resetDirector();
    resetView();
    resetMacro();
    setErrorHandler(undefined);
    setStrict(true);
    clearListeners(this);
    this.onPostProjectInitDelegate._callbacks.clear();
    this.session = null;
    this.rate = 60;
    this.paused = false;
  }

  private setPaused(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    this.syncLoop();
    announce(this, paused ? Game.EVENT_PAUSE : Game.EVENT_RESUME);
  }

  private syncLoop(): void {
    if (!this.session) return;
    const { loop, started, ending, holds, platform } = this.session;
    loop.setRunning(started && !ending && holds === 0 && !this.paused && !platform.hidden);
  }

  /** @internal */
  _holdFrames(): () => void {
    let { session } = this;
    if (session) session.holds++;
    this.syncLoop();
    return () => {
      if (session) session.holds--;
      session = null;
      this.syncLoop();
    };
  }
}

export const game = /* @__PURE__ */ new Game();

/** Stops the loop, unseen by scripts, until the returned function is called or the game ends. */
export function holdFrames(): () => void {
  return game._holdFrames();
}
