export interface ContextOptions {
  antialias?: boolean;
  transparent?: boolean;
}

export function createContext(
  canvas: HTMLCanvasElement,
  { antialias = true, transparent = false }: ContextOptions,
): WebGL2RenderingContext {
  let cause = '';
  const note = (event: Event): void => void (cause = (event as WebGLContextEvent).statusMessage);
  canvas.addEventListener('webglcontextcreationerror', note);
  const context = canvas.getContext('webgl2', { alpha: transparent, stencil: true, antialias });
  canvas.removeEventListener('webglcontextcreationerror', note);
  if (context && !context.isContextLost()) return context;
  if (context) cause = 'its context has been lost';
  throw new Error(
    `Copra draws with WebGL2, which this canvas cannot give${cause && ` (${cause})`}.\n` +
      'Use a browser with WebGL2 and a canvas that has no other context, or leave the canvas out ' +
      'to run headless.',
  );
}
