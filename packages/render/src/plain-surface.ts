import { Rect } from '@copra/core';
import type { Color } from '@copra/core';
import type { Surface } from './surface';
import { createContext } from './webgl';
import type { ContextOptions } from './webgl';

/** A canvas that only the 2D pass draws on. */
export class PlainSurface implements Surface {
  readonly gl: WebGL2RenderingContext;
  /** What the context has, so that a frame need not set it again. */
  private readonly viewport = new Rect(0, 0, -1, -1);
  private clearColor: Color | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly options: ContextOptions,
  ) {
    this.gl = createContext(canvas, options);
    canvas.addEventListener('webglcontextrestored', this.forget);
  }

  resize(width: number, height: number): void {
    const { canvas } = this;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    const { gl, viewport } = this;
    if (
      viewport.x === x &&
      viewport.y === y &&
      viewport.width === width &&
      viewport.height === height
    )
      return;
    viewport.set(x, y, width, height);
    gl.enable(gl.SCISSOR_TEST);
    gl.viewport(x, y, width, height);
    gl.scissor(x, y, width, height);
  }

  clear(color: Readonly<Color> | null, depth: boolean): void {
    const { gl } = this;
    if (color && !this.clearColor?.equals(color)) {
      this.clearColor = this.clearColor?.set(color) ?? color.clone();
      const alpha = this.options.transparent ? color.w : 1;
      gl.clearColor(color.x * alpha, color.y * alpha, color.z * alpha, alpha);
    }
    gl.clear(
      (color ? gl.COLOR_BUFFER_BIT : 0) | (depth ? gl.DEPTH_BUFFER_BIT : 0) | gl.STENCIL_BUFFER_BIT,
    );
  }

  release(): void {
    const { gl } = this;
    gl.disable(gl.SCISSOR_TEST);
    gl.disable(gl.BLEND);
    gl.bindVertexArray(null);
    this.canvas.removeEventListener('webglcontextrestored', this.forget);
  }

  private readonly forget = (): void => {
    this.viewport.width = -1;
    this.clearColor = null;
  };
}
