import { recordSounds } from '@copra/audio/internal';
import type { PlayedSound } from '@copra/audio/internal';
import {
  Camera,
  Canvas,
  definePlugin,
  director,
  Game,
  game,
  HeadlessPlatform,
  Layers,
  Node,
  Scene,
} from '@copra/core';
import type { IGameConfig } from '@copra/core';
import { gameConfigFor } from '../game-config';
import type { GameOptions } from '../game-config';
import { createDevices } from './devices';
import type { TestDevices } from './devices';
import { checkSeed, seedMathRandom } from './seed';
import { TestClock } from './test-clock';
import { prepareProject } from './test-project';

export interface TestGameOptions extends Omit<GameOptions, 'canvas' | 'platform'> {
  /** The pretend canvas, in CSS pixels. By default it is the design resolution, or 800 × 600. */
  screen?: { width: number; height: number; pixelRatio?: number };
  /** Makes `Math.random` repeat until the game ends. In a project it also fixes the date. */
  seed?: number;
  /** The folder of a Cocos project, which brings its settings, scripts and assets. */
  project?: string;
  /** The project's scene to start, by name or path. By default the likeliest; false starts none. */
  scene?: string | false;
  /** Lets a project use the network. By default each request fails, as in an offline browser. */
  network?: boolean;
  /** @internal Changes the compiled code of each of the project's modules. */
  editCode?: (code: string) => string;
}

/**
 * A game with no DOM, no GPU and no real clock. What a script throws while the engine calls it is
 * rethrown by the next call that runs a frame, or by `end`, unless you pass an `onError`.
 */
export interface TestGame extends TestDevices {
  /** The scene that the game started with: the parent for 3D nodes. In a project, the running one. */
  readonly scene: Scene;
  /** That scene's 2D root, with its origin in the middle of the screen. */
  readonly canvas: Node;
  /** Every sound that has started, the oldest first. The list grows as the game runs. */
  readonly sounds: readonly PlayedSound[];
  /** Runs frames of `dt` seconds, by default one of 1/60 s, also while paused or hidden. */
  step(frames?: number, dt?: number): void;
  /** Like `step`, but scripts that `await` go on between frames, and a project's loads finish. */
  stepAsync(frames?: number, dt?: number): Promise<void>;
  /** Resizes the pretend canvas, in CSS pixels. */
  resize(width: number, height: number, pixelRatio?: number): void;
  /** Sends the pretend page to the background, or brings it back. */
  setHidden(hidden: boolean): void;
  /** Ends the game, so that the next starts clean. A second call does nothing. */
  end(): void;
}

function addCanvas(scene: Scene): Node {
  const node = new Node('Canvas');
  const camera = new Node('Camera').addComponent(Camera);
  node.layer = camera.node.layer = Layers.Enum.UI_2D;
  camera.visibility = Layers.Enum.ALL;
  camera.clearFlags = Camera.ClearFlag.DEPTH_ONLY;
  camera.priority = 1 << 30;
  node.addChild(camera.node);
  node.addComponent(Canvas).cameraComponent = camera;
  scene.addChild(node);
  return node;
}

/**
 * Starts a headless game, and runs its first frame. It has a project's scene, or else an empty scene
 * with a Canvas.
 */
export async function createTestGame(options: TestGameOptions = {}): Promise<TestGame> {
  const { screen, seed, project: folder, scene: wanted, network, editCode, ...given } = options;
  checkSeed(seed);
  if (folder === undefined && (wanted !== undefined || network !== undefined)) {
    throw new TypeError("scene and network are options of a project. Add project: 'FOLDER'.");
  }
  const project = folder === undefined ? null : await prepareProject(folder, options, given);
  const gameOptions = project?.gameOptions ?? given;
  const size = screen ?? gameOptions.designResolution;
  const platform = new HeadlessPlatform(size?.width, size?.height, screen?.pixelRatio);
  const clock = new TestClock();
  let sounds: readonly PlayedSound[] = [];
  const testing = definePlugin({
    name: 'testing',
    setUp() {
      if (seed !== undefined) seedMathRandom(seed);
      sounds = recordSounds();
      game.on(Game.EVENT_CLOSE, () => (clock.ended = true));
      return {};
    },
  });
  const config: IGameConfig = {
    ...gameConfigFor({ ...gameOptions, plugins: [testing, ...(gameOptions.plugins ?? [])] }),
    onError: options.onError ?? clock.collectError,
    platform,
  };

  let own: { scene: Scene; canvas: Node } | undefined;
  if (project) {
    clock.settlesAfterInput = true;
    await project.start(config);
  } else {
    await game.init(config);
    const scene = new Scene('main');
    own = { scene, canvas: addCanvas(scene) };
    director.runSceneImmediate(scene);
  }
  if (!clock.ended) director.tick(1 / 60);
  return {
    ...createDevices(clock),
    sounds,
    get scene() {
      return own?.scene ?? (director.getScene() as Scene);
    },
    get canvas() {
      return own?.canvas ?? (director.getScene()?.getComponentInChildren(Canvas)?.node as Node);
    },
    step: (frames, dt) => clock.run(clock.ticks(frames, dt)),
    stepAsync: (frames, dt) => clock.runAsync(clock.ticks(frames, dt)),
    resize(width, height, pixelRatio) {
      clock.checkRunning();
      platform.resize(width, height, pixelRatio);
    },
    setHidden(hidden) {
      clock.checkRunning();
      platform.setHidden(hidden);
    },
    end() {
      if (!clock.ended) game.end();
      clock.rethrow();
    },
  };
}
