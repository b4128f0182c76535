import { Color, NeutralToneMapping, Vector2, WebGLRenderer } from 'three';
import { createContext } from './webgl';
import type { ContextOptions } from './webgl';

/** A renderer, and the way to be done with it. */
export interface RendererLease {
  readonly renderer: WebGLRenderer;
  release(): void;
}

/** Makes three.js forget the context's state, after other code has changed it. */
export function resetRendererState(renderer: WebGLRenderer): void {
  const { state } = renderer;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  renderer.resetState();
  // Before it updates a part of a texture, three would ask the GPU for these, and wait for the answer.
  state.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  state.pixelStorei(gl.UNPACK_SKIP_PIXELS, 0);
  state.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
}

function takeOver(renderer: WebGLRenderer): void {
  renderer.autoClear = renderer.info.autoReset = false;
  renderer.shadowMap.enabled = true;
}

export function createRenderer(canvas: HTMLCanvasElement, options: ContextOptions): RendererLease {
  const context = createContext(canvas, options);
  // On an opaque canvas, the alpha of a clear colour must not darken it.
  const premultipliedAlpha = !!options.transparent;
  const renderer = new WebGLRenderer({ canvas, context, stencil: true, premultipliedAlpha });
  renderer.toneMapping = NeutralToneMapping;
  takeOver(renderer);
  return {
    renderer,
    release() {
      // The context stays with the canvas, and the next game's renderer expects it untouched.
      renderer.resetState();
      renderer.dispose();
    },
  };
}

/** Uses a renderer that belongs to the user, and gives it back with its settings. */
export function borrowRenderer(renderer: WebGLRenderer): RendererLease {
  const { autoClear, info, shadowMap } = renderer;
  const { autoReset } = info;
  const { enabled } = shadowMap;
  const size = renderer.getSize(new Vector2());
  const pixelRatio = renderer.getPixelRatio();
  const clearColor = renderer.getClearColor(new Color());
  const clearAlpha = renderer.getClearAlpha();
  takeOver(renderer);
  return {
    renderer,
    release() {
      renderer.autoClear = autoClear;
      renderer.info.autoReset = autoReset;
      renderer.shadowMap.enabled = enabled;
      renderer.setClearColor(clearColor, clearAlpha);
      renderer.setDrawingBufferSize(size.x, size.y, pixelRatio);
    },
  };
}
