import { frameStats } from '../../frame-stats';

/** How many textures one draw call can use. Every WebGL2 device has this many units. */
export const TEXTURE_UNITS = 16;

/** WebGL's constants, by `BlendFactor`. */
const BLEND_FACTORS = [0, 1, 0x302, 0x304, 0x303, 0x305, 0x300, 0x306, 0x301, 0x307, 0x308];

/** WebGL's constants, by `BlendOp`. */
const BLEND_EQUATIONS = [0x8006, 0x800a, 0x800b, 0x8007, 0x8008];

/** What a draw call does to the pixels whose stencil value is its level. */
export const enum StencilMode {
  Paint,
  /** Paints and raises, so that the same call cannot paint the pixel again. */
  PaintOnce,
  Raise,
  Lower,
}

export const enum DepthMode {
  Test = 1,
  Write = 2,
}

/** Sets WebGL's state for Copra's own draw calls, and skips what is set already. */
export class GlState {
  /** False while other code, such as three.js, may have changed the state. */
  isCurrent = false;
  /** Counts the changes of the program and the textures, and the times that all state was forgotten. */
  changes = 0;
  private program: WebGLProgram | null = null;
  private vertexArray: WebGLVertexArrayObject | null = null;
  private blend = -1;
  private stencil = -1;
  private depth = -1;
  private equation = 0;
  private culling = 0;
  private readonly textures = new Array<WebGLTexture | null>(TEXTURE_UNITS).fill(null);

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** Call it before any other method. */
  begin(): void {
    if (this.isCurrent) return;
    const { gl } = this;
    this.isCurrent = true;
    this.program = this.vertexArray = null;
    this.blend = this.stencil = this.depth = -1;
    this.equation = this.culling = 0;
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    gl.blendEquation(gl.FUNC_ADD);
    gl.depthFunc(gl.LEQUAL);
    gl.stencilMask(255);
    // A shadow map that is left on a unit would make a draw call invalid, even if it is not sampled.
    for (let unit = 0; unit < TEXTURE_UNITS; unit++) this.editTexture(null, unit);
  }

  useProgram(program: WebGLProgram): void {
    if (program === this.program) return;
    this.changes++;
    this.gl.useProgram((this.program = program));
  }

  useVertexArray(array: WebGLVertexArrayObject): void {
    if (array !== this.vertexArray) this.gl.bindVertexArray((this.vertexArray = array));
  }

  useTexture(unit: number, texture: WebGLTexture | null): void {
    if (texture !== this.textures[unit]) this.editTexture(texture, unit);
  }

  /** Binds a texture so that the calls that follow change it. */
  editTexture(texture: WebGLTexture | null, unit = 0): void {
    const { gl } = this;
    this.changes++;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, (this.textures[unit] = texture));
  }

  /** @param blend From `packBlend`. */
  setBlend(blend: number): void {
    if (blend === this.blend) return;
    this.blend = blend;
    const { gl } = this;
    const source = BLEND_FACTORS[blend & 15] ?? gl.ONE;
    const destination = BLEND_FACTORS[blend >> 4] ?? gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param equation A `BlendOp`, for the colour. */
  setEquation(equation: number): void {
    if (equation === this.equation) return;
    this.gl.blendEquationSeparate(BLEND_EQUATIONS[(this.equation = equation)], this.gl.FUNC_ADD);
  }

  /** @param culling A `CullMode`. */
  setCulling(culling: number): void {
    if (culling === this.culling) return;
    this.culling = culling;
    const { gl } = this;
    if (culling === 0) return gl.disable(gl.CULL_FACE);
    gl.enable(gl.CULL_FACE);
    gl.frontFace(gl.CCW);
    gl.cullFace(culling === 1 ? gl.FRONT : gl.BACK);
  }

  /** Limits drawing to the pixels that are inside `level` masks. */
  setStencil(mode: StencilMode, level: number): void {
    const key = mode | (level << 2);
    if (key === this.stencil) return;
    this.stencil = key;
    const { gl } = this;
    const paints = mode < StencilMode.Raise;
    gl.colorMask(paints, paints, paints, paints);
    if (key === 0) return gl.disable(gl.STENCIL_TEST);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, level, 255);
    const change = mode === StencilMode.Lower ? gl.DECR : gl.INCR;
    gl.stencilOp(gl.KEEP, gl.KEEP, mode === StencilMode.Paint ? gl.KEEP : change);
  }

  /** @param depth The bits of `DepthMode`. With none, the depth buffer can be cleared. */
  setDepth(depth: number): void {
    if (depth === this.depth) return;
    this.depth = depth;
    const { gl } = this;
    const tests = (depth & DepthMode.Test) !== 0;
    if (tests) gl.enable(gl.DEPTH_TEST);
    else gl.disable(gl.DEPTH_TEST);
    gl.depthMask(!tests || (depth & DepthMode.Write) !== 0);
  }

  drawTriangles(firstIndex: number, count: number, times = 1): void {
    const { gl } = this;
    if (times === 1) gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * firstIndex);
    else gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * firstIndex, times);
    frameStats.drawCalls++;
    frameStats.triangles += (times * count) / 3;
  }
}
