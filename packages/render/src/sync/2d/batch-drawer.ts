import type { Node } from '@copra/core';
import { BlendFactor, BlendOp, CullMode } from '../../effects/gfx';
import { StencilMode } from '../gl/gl-state';
import type { GlState } from '../gl/gl-state';
import { createProgram } from '../gl/program';
import type { ViewMatrices } from '../gl/view-matrices';
import type { Batch2D } from './batch';
import type { MaterialStyle } from './batch-styles';
import { BatchFlag, fragmentShader, ROUNDS, VERTEX_SHADER } from './sprite-shader';
import type { View2D } from './view-2d';

/** The program that draws all but a project's own effects. It remembers the uniforms that it has. */
class SpriteProgram {
  readonly handle: WebGLProgram;
  private readonly at: Record<string, WebGLUniformLocation | null> = {};
  private readonly conversions: Int32Array;
  private cutoff = 0;
  private flags = 0;
  private viewVersion = -1;

  constructor(
    private readonly gpu: GlState,
    slots: number,
    isGeneral: boolean,
  ) {
    const { gl } = gpu;
    this.conversions = new Int32Array(slots);
    gpu.useProgram(
      (this.handle = createProgram(gl, VERTEX_SHADER, fragmentShader(slots, isGeneral))),
    );
    for (const name of [
      'viewProjection',
      'halfViewport',
      'maps',
      'conversions',
      'cutoff',
      'flags',
    ]) {
      this.at[name] = gl.getUniformLocation(this.handle, name);
    }
    gl.uniform1iv(
      this.at.maps,
      this.conversions.map((_, unit) => unit),
    );
  }

  look({ viewProjection, lens, version }: ViewMatrices): void {
    if (version === this.viewVersion) return;
    this.viewVersion = version;
    const { gl } = this.gpu;
    this.gpu.useProgram(this.handle);
    gl.uniformMatrix4fv(this.at.viewProjection, false, viewProjection);
    gl.uniform2f(this.at.halfViewport, lens.width / 2, lens.height / 2);
  }

  use({ textures }: Batch2D, cutoff: number, flags: number): void {
    const { gpu, conversions, at } = this;
    const { gl } = gpu;
    gpu.useProgram(this.handle);
    let converts = false;
    for (let slot = 0; slot < textures.length; slot++) {
      const { handle, conversion } = textures.at(slot);
      gpu.useTexture(slot, handle);
      converts ||= conversions[slot] !== conversion;
      conversions[slot] = conversion;
    }
    if (converts) gl.uniform1iv(at.conversions, conversions);
    if (cutoff !== this.cutoff) gl.uniform1f(at.cutoff, (this.cutoff = cutoff));
    if (flags !== this.flags) gl.uniform1i(at.flags, (this.flags = flags));
  }
}

/** Issues the draw calls of a view's batches. */
export class BatchDrawer {
  /** By their number of slots, plus 1 for a general one. */
  private readonly programs = new Map<number, SpriteProgram>();
  /** The plain batch that was drawn last, and what `gpu.changes` and the matrices' version then were. */
  private readonly last = { batch: -1, changes: -1, matrices: -1 };

  constructor(
    private readonly gpu: GlState,
    private readonly drawMeshes: (node: Node) => void,
  ) {}

  draw(view: View2D, batches: readonly Batch2D[], matrices: ViewMatrices): void {
    const { gpu, last } = this;
    const first = batches[view.firstBatch];
    const isPlain =
      view.endBatch === view.firstBatch + 1 &&
      !(view.usesStencil || first.style || first.meshNode || first.sample);
    const isSet =
      last.batch === first.id && last.changes === gpu.changes && last.matrices === matrices.version;
    // Most 2D games are one batch, for which the context still has all state from the frame before.
    if (isPlain && isSet) return gpu.drawTriangles(first.start, first.count);
    if (view.usesStencil) gpu.gl.clear(gpu.gl.STENCIL_BUFFER_BIT);
    for (let i = view.firstBatch; i < view.endBatch; i++) {
      const batch = batches[i];
      if (batch.sample && !view.sees(batch.sample)) continue;
      if (batch.meshNode) {
        this.drawMeshes(batch.meshNode);
        continue;
      }
      let { style } = batch;
      do this.drawPass(batch, style, matrices);
      while ((style &&= style.next));
    }
    gpu.setStencil(StencilMode.Paint, 0);
    gpu.setDepth(0);
    gpu.setEquation(BlendOp.ADD);
    gpu.setCulling(CullMode.NONE);
    last.batch = isPlain ? first.id : -1;
    last.changes = gpu.changes;
    last.matrices = matrices.version;
  }

  free(): void {
    for (const { handle } of this.programs.values()) this.gpu.gl.deleteProgram(handle);
    this.programs.clear();
  }

  private drawPass(batch: Batch2D, style: MaterialStyle | null, matrices: ViewMatrices): void {
    const { gpu } = this;
    const { straight, inRounds, textures } = batch;
    if (style?.program) {
      style.program.use(style.values, matrices);
      for (let unit = 0; unit < style.textures.length; unit++) {
        const texture = unit < textures.length ? textures.at(unit) : style.textures[unit];
        gpu.useTexture(unit, texture.handle);
      }
    } else {
      const cutoff = style && style.cutoff > batch.cutoff ? style.cutoff : batch.cutoff;
      const program = this.programFor(batch, cutoff >= 0);
      program.look(matrices);
      const flags = (straight ? BatchFlag.Straight : 0) | (inRounds ? BatchFlag.InRounds : 0);
      program.use(batch, cutoff, flags | (style?.flags ?? 0));
    }
    const factors = style && style.blend >= 0 ? style.blend : batch.blend;
    // A premultiplied colour has had its source factor applied.
    gpu.setBlend(straight ? factors : (factors & ~15) | BlendFactor.ONE);
    gpu.setEquation(style?.equation ?? BlendOp.ADD);
    // The triangles of a Graphics, which has no texture, face either way.
    gpu.setCulling(style && textures.length > 0 ? style.culling : CullMode.NONE);
    gpu.setDepth(style?.depth ?? 0);
    gpu.setStencil(batch.mode, batch.level);
    gpu.drawTriangles(batch.start, batch.count, inRounds ? ROUNDS : 1);
  }

  private programFor({ textures }: Batch2D, cuts: boolean): SpriteProgram {
    let isGeneral = cuts;
    for (let i = 0; i < textures.length; i++) isGeneral ||= textures.at(i).conversion !== 0;
    let slots = 4;
    while (slots < textures.length) slots *= 2;
    let program = this.programs.get(slots + +isGeneral);
    if (!program)
      this.programs.set(
        slots + +isGeneral,
        (program = new SpriteProgram(this.gpu, slots, isGeneral)),
      );
    return program;
  }
}
