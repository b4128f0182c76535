import type { Color, IVec3Like } from '@copra/core';
import type { LineSink } from '@copra/core/internal';
import { NORMAL_BLEND } from '../components/2d/geometry-2d';
import { frameStats } from '../frame-stats';
import { GlArray } from '../sync/gl/gl-array';
import { StencilMode } from '../sync/gl/gl-state';
import type { GlState } from '../sync/gl/gl-state';
import { createProgram } from '../sync/gl/program';
import type { ViewMatrices } from '../sync/gl/view-matrices';

const VERTEX_SHADER = `uniform mat4 viewProjection;
layout(location=0) in vec3 position;
layout(location=1) in vec4 color;
out vec4 vColor;
void main() { vColor = color; gl_Position = viewProjection * vec4(position, 1); }`;

const FRAGMENT_SHADER = `precision mediump float;
in vec4 vColor;
out vec4 result;
void main() { result = vColor; }`;

/** One frame's lines for one space, drawn in one call. */
export class LineBuffer implements LineSink {
  vertexCount = 0;
  private readonly positions = new GlArray(Float32Array, 3, 64);
  private readonly colors = new GlArray(Uint8Array, 4, 64);
  private vertexArray: WebGLVertexArrayObject | null = null;

  addLine(from: Readonly<IVec3Like>, to: Readonly<IVec3Like>, color: Readonly<Color>): void {
    if (!Number.isFinite(from.x + from.y + from.z + to.x + to.y + to.z)) return;
    this.addPoint(from, color);
    this.addPoint(to, color);
  }

  /** Uploads the lines, and binds them for drawing. */
  use(gpu: GlState): void {
    const { gl } = gpu;
    const isNew = !this.vertexArray;
    gpu.useVertexArray((this.vertexArray ??= gl.createVertexArray()));
    this.positions.upload(gl, gl.ARRAY_BUFFER);
    this.colors.upload(gl, gl.ARRAY_BUFFER);
    if (!isNew) return;
    this.positions.attach(gl, 0);
    this.colors.attach(gl, 1);
  }

  /** Forgets the lines. If there were none, it also frees its GPU memory. */
  clear(gl: WebGL2RenderingContext): void {
    if (this.vertexCount === 0 && this.vertexArray) this.free(gl);
    this.vertexCount = 0;
  }

  /** Frees its GPU memory, until it is next drawn. */
  free(gl: WebGL2RenderingContext): void {
    gl.deleteVertexArray(this.vertexArray);
    this.vertexArray = null;
    this.positions.free(gl);
    this.colors.free(gl);
  }

  private addPoint({ x, y, z }: Readonly<IVec3Like>, { r, g, b, a }: Readonly<Color>): void {
    const { positions, colors } = this;
    const at = this.vertexCount++;
    positions.reserve(at + 1);
    colors.reserve(at + 1);
    positions.array[3 * at] = x;
    positions.array[3 * at + 1] = y;
    positions.array[3 * at + 2] = z;
    colors.array[4 * at] = r;
    colors.array[4 * at + 1] = g;
    colors.array[4 * at + 2] = b;
    colors.array[4 * at + 3] = a;
    positions.touch(at, 1);
    colors.touch(at, 1);
  }
}

/** Draws lines over all else. */
export class LineProgram {
  private handle: WebGLProgram | null = null;
  private matrix: WebGLUniformLocation | null = null;

  constructor(private readonly gpu: GlState) {}

  draw(lines: LineBuffer | undefined, matrices: ViewMatrices): void {
    if (!lines?.vertexCount) return;
    const { gpu } = this;
    const { gl } = gpu;
    gpu.begin();
    if (!this.handle) {
      this.handle = createProgram(gl, VERTEX_SHADER, FRAGMENT_SHADER);
      this.matrix = gl.getUniformLocation(this.handle, 'viewProjection');
    }
    gpu.useProgram(this.handle);
    gl.uniformMatrix4fv(this.matrix, false, matrices.viewProjection);
    gpu.setBlend(NORMAL_BLEND);
    gpu.setStencil(StencilMode.Paint, 0);
    gpu.setDepth(0);
    lines.use(gpu);
    gl.drawArrays(gl.LINES, 0, lines.vertexCount);
    frameStats.drawCalls++;
  }

  free(): void {
    this.gpu.gl.deleteProgram(this.handle);
    this.handle = null;
  }
}
