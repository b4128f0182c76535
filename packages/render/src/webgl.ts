import { Color, NeutralToneMapping, Vector2, WebGLRenderer } from 'three';

/** A renderer, and the way to be done with it. */
export interface RendererLease {
  readonly renderer: WebGLRenderer;
  release(): void;
}

function createContext(canvas: HTMLCanvasElement, antialias: boolean): WebGL2RenderingContext {
  let cause = '';
  const note = (event: Event): void => void (cause = (event as WebGLContextEvent).statusMessage);
  canvas.addEventListener('webglcontextcreationerror', note);
  const context = canvas.getContext('webgl2', { alpha: false, stencil: true, antialias });
  canvas.removeEventListener('webglcontextcreationerror', note);
  if (context && !context.isContextLost()) return context;
  if (context) cause = 'its context has been lost';
  throw new Error(
    `Copra draws with WebGL2, which this canvas cannot give${cause && ` (${cause})`}.\n` +
      'Use a browser with WebGL2 and a canvas that has no other context, or leave the canvas out ' +
      'to run headless.',
  );
}

function takeOver(renderer: WebGLRenderer): void {
  renderer.autoClear = renderer.info.autoReset = false;
  renderer.shadowMap.enabled = true;
}

export function createRenderer(canvas: HTMLCanvasElement, antialias: boolean): RendererLease {
  const context = createContext(canvas, antialias);
  // The canvas is opaque, so the alpha of a clear colour must not darken it.
  const renderer = new WebGLRenderer({ canvas, context, stencil: true, premultipliedAlpha: false });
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
