import { Color } from '@copra/core';
import type { Plugin } from '@copra/core';
import { wrongClass } from '@copra/core/internal';
import type { WebGLRenderer } from 'three';
import { drawingPlugin } from './plugin-2d';
import { renderSystem } from './render-system';
import { ThreeSurface } from './three-surface';
import { borrowRenderer, createRenderer } from './three-renderer';

export interface RenderOptions {
  /** Where to draw. With neither this nor `renderer`, the game is headless and draws nothing. */
  canvas?: HTMLCanvasElement;
  /**
   * A three.js renderer of your own to draw with. Create it with `stencil: true`, which masks need.
   * The game sizes and clears its canvas, and leaves it for you to dispose.
   */
  renderer?: WebGLRenderer;
  /** Smooths edges; true by default. */
  antialias?: boolean;
  /** The colour of the canvas where no camera clears it. */
  background?: Readonly<Color>;
  /** False gives each mesh a draw call of its own. */
  instancing?: boolean;
  /** @internal Lets the page show through where the clear colour is not opaque. */
  transparent?: boolean;
}

function checkOptions({ canvas, renderer, background }: RenderOptions): void {
  if (renderer !== undefined && !(renderer as { isWebGLRenderer?: true } | null)?.isWebGLRenderer) {
    throw wrongClass(null, "renderer must be three.js's WebGLRenderer", renderer);
  }
  if (renderer && canvas && canvas !== renderer.domElement) {
    throw new Error('canvas is not the canvas of renderer. Pass renderer.domElement.');
  }
  if (background !== undefined && !(background instanceof Color)) {
    throw wrongClass(null, 'background must be a Color', background);
  }
}

/** Draws the scene with three.js. Headless, everything but the pixels still works. */
export function renderPlugin(options: RenderOptions = {}): Plugin {
  checkOptions(options);
  const { renderer, instancing = true } = options;
  return drawingPlugin({ ...options, canvas: renderer?.domElement ?? options.canvas }, (canvas) => {
    renderSystem.instancing = instancing;
    if (!canvas) return null;
    return new ThreeSurface(renderer ? borrowRenderer(renderer) : createRenderer(canvas, options));
  });
}
