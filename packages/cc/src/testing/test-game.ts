import {
  Camera,
  Canvas,
  director,
  Game,
  game,
  HeadlessPlatform,
  Layers,
  Node,
  Scene,
} from '@copra/core';
import { gameConfigFor } from '../game-config';
import type { GameOptions } from '../game-config';
import { createDevices } from './devices';
import type { TestDevices } from './devices';
import { TestClock } from './test-clock';

export interface TestGameOptions extends Omit<GameOptions, 'canvas' | 'platform'> {
  /** The pretend canvas, in CSS pixels. By default it is the design resolution, or 800 × 600. */
  screen?: { width: number; height: number; pixelRatio?: number };
}

/**
 * A game with no DOM, no GPU and no real clock. What a script throws while the engine calls it is
 * rethrown by the next call that runs a frame, or by `end`, unless you pass an `onError`.
 */
export interface TestGame extends TestDevices {
  /** The scene that the game started with: the parent for 3D nodes. */
  readonly scene: Scene;
  /** That scene's 2D root, with its origin in the middle of the screen. */
  readonly canvas: Node;
  /** Runs frames of `dt` seconds, by default one of 1/60 s, also while paused or hidden. */
  step(frames?: number, dt?: number): void;
  /** Like `step`, but scripts that `await` go on between frames, as they do in a browser. */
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

/** Starts a headless game with a running scene and a Canvas, and runs its first frame. */
export async function createTestGame(options: TestGameOptions = {}): Promise<TestGame> {
  const { screen, ...gameOptions } = options;
  const size = screen ?? options.designResolution;
  const platform = new HeadlessPlatform(size?.width, size?.height, screen?.pixelRatio);
  const clock = new TestClock();
  const onError = options.onError ?? clock.collectError;
  await game.init({ ...gameConfigFor(gameOptions), onError, platform });
  game.on(Game.EVENT_CLOSE, () => (clock.ended = true));

  const scene = new Scene('main');
  const canvas = addCanvas(scene);
  director.runSceneImmediate(scene);
  const devices = createDevices(clock);
  director.tick(1 / 60);
  return {
    ...devices,
    scene,
    canvas,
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
