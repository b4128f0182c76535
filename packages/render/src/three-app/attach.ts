import { Color, definePlugin, director, game, Game, Node, Scene } from '@copra/core';
import type { IGameConfig } from '@copra/core';
import { addSystem, wrongClass } from '@copra/core/internal';
import type { Object3D, OrthographicCamera, PerspectiveCamera, WebGLRenderer } from 'three';
import { FrameRenderer } from '../frame-renderer';
import { AppCamera } from './app-camera';
import { AppPlatform } from './app-platform';
import { Bindings } from './bindings';
import { HudSurface } from './hud-surface';

/** The longest step in seconds, as in Copra's own loop. */
const MAX_DELTA_TIME = 0.25;

export interface ThreeAppOptions extends Omit<
  IGameConfig,
  'platform' | 'frameRate' | 'maxPixelRatio'
> {
  /** Copra changes none of its settings. For masks in the HUD, create it with `stencil: true`. */
  renderer: WebGLRenderer;
  /** The camera through which pointers hit objects. */
  camera: PerspectiveCamera | OrthographicCamera;
}

/** Copra inside a three.js app, which keeps its own scene, camera and loop. */
export interface ThreeApp {
  /** The running scene: the parent for nodes of your own. Its 2D nodes are the HUD. */
  readonly scene: Scene;
  camera: PerspectiveCamera | OrthographicCamera;
  /**
   * The node of an object, made on the first call. The two keep the same transform, parent and
   * visibility, whichever of them you change. Destroying the node removes the object from its parent.
   */
  bind(object: Object3D): Node;
  /** Destroys the nodes of an object and of its descendants, and leaves the objects as they are. */
  unbind(object: Object3D): void;
  /**
   * Runs one frame: scripts, tweens and physics, then `draw`, then the HUD.
   *
   * @param draw Renders the app's picture.
   * @param dt Seconds. By default it is the time since the last call, and at most 0.25.
   */
  update(draw?: () => void, dt?: number): void;
  /** Ends the game, and leaves the objects as they are. */
  end(): void;
}

function checkCamera(camera: ThreeApp['camera']): ThreeApp['camera'] {
  if (camera && ('isPerspectiveCamera' in camera || 'isOrthographicCamera' in camera))
    return camera;
  throw wrongClass(
    null,
    "camera must be three.js's PerspectiveCamera or OrthographicCamera",
    camera,
  );
}

function checkObject(object: Object3D): Object3D {
  if (object?.isObject3D) return object;
  throw wrongClass(null, "Only three.js's Object3D can be bound", object);
}

/** Starts a game inside a three.js app. Pass the plugins that it needs, but not `renderPlugin`. */
export async function attachToThree(options: ThreeAppOptions): Promise<ThreeApp> {
  const { renderer, camera, plugins = [], ...config } = options;
  if (!(renderer as { isWebGLRenderer?: true } | undefined)?.isWebGLRenderer) {
    throw wrongClass(null, "renderer must be three.js's WebGLRenderer", renderer);
  }
  checkCamera(camera);
  const platform = new AppPlatform(renderer.domElement);
  let hudRenderer: FrameRenderer;
  const hud = definePlugin({
    name: 'render',
    setUp: () => (hudRenderer = new FrameRenderer(new HudSurface(renderer), Color.BLACK)),
  });
  await game.init({ ...config, platform, maxPixelRatio: Infinity, plugins: [...plugins, hud] });

  const view = Object.assign(new Node('Camera').addComponent(AppCamera), { source: camera });
  const bindings = new Bindings(view);
  let drawApp: (() => void) | undefined;
  let last = NaN;
  let hasEnded = false;
  director.runSceneImmediate(new Scene('app'));
  director.addPersistRootNode(view.node);
  game.on(Game.EVENT_CLOSE, () => {
    hasEnded = true;
    bindings.forgetAll();
  });
  addSystem(
    {
      pump: () => bindings.exchange(),
      draw() {
        bindings.exchange();
        drawApp?.();
      },
    },
    -Infinity,
  );
  return {
    get scene() {
      return director.getScene() as Scene;
    },
    get camera() {
      return view.source;
    },
    set camera(value) {
      view.source = checkCamera(value);
    },
    bind: (object) => bindings.nodeOf(checkObject(object)),
    unbind: (object) => bindings.unbind(checkObject(object)),
    update(draw, dt) {
      if (draw !== undefined && typeof draw !== 'function') {
        throw wrongClass(null, 'update takes the function that draws, and then the time', draw);
      }
      const now = performance.now();
      const elapsed = Math.min((now - last) / 1000, MAX_DELTA_TIME);
      last = now;
      if (hasEnded) return draw?.();
      platform.followCanvas();
      if (game.isPaused()) {
        // The app's new picture has covered the HUD.
        draw?.();
        return hudRenderer.draw();
      }
      drawApp = draw;
      director.tick(dt ?? (Number.isNaN(elapsed) ? 1 / 60 : elapsed));
    },
    end: () => void (hasEnded || game.end()),
  };
}
