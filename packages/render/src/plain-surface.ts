import type { Color } from '@copra/core';
import type { Surface } from './surface';
import { createContext } from './webgl';
import type { ContextOptions } from './webgl';

/** A canvas that only the 2D pass draws on. */
export class PlainSurface implements Surface {
  readonly gl: WebGL2RenderingContext;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly options: ContextOptions,
  ) {
    this.gl = createContext(canvas, options);
  }

  resize(width: number, height: number): void {
    const { canvas } = this;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    const { gl } = this;
    gl.enable(gl.SCISSOR_TEST);
    gl.viewport(x, y, width, height);
    gl.scissor(x, y, width, height);
  }

  clear(color: Readonly<Color> | null, depth: boolean): void {
    const { gl } = this;
    if (color) {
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
  }
}
