import { perGame } from '@copra/core/internal';
import { Scene } from 'three';
import type { WebGLRenderer } from 'three';
import { frameStats } from './frame-stats';
import type { FrameStats } from './frame-stats';

export const renderState = /* @__PURE__ */ perGame(() => ({
  renderer: null as WebGLRenderer | null,
  scene: new Scene(),
  instancing: true,
}));

/** The running game's drawing. */
export interface RenderSystem {
  /** three's renderer; null when headless. */
  readonly renderer: WebGLRenderer | null;
  /**
   * The three.js scene that every 3D camera draws. Give it fog, a background, an environment or
   * objects of your own. It lasts until the game ends.
   */
  readonly scene: Scene;
  /** One object, updated by every frame. */
  readonly stats: FrameStats;
  /** False gives each mesh a draw call of its own. */
  instancing: boolean;
}

export const renderSystem: RenderSystem = {
  get renderer() {
    return renderState().renderer;
  },
  get scene() {
    return renderState().scene;
  },
  stats: frameStats,
  get instancing() {
    return renderState().instancing;
  },
  set instancing(value) {
    renderState().instancing = value;
  },
};
