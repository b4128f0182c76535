import { warnOnce } from '@copra/core/internal';
import type { Material } from '../../assets/material';
import type { Pass } from '../../assets/pass';
import { Picture } from '../../assets/picture';
import { Texture2D } from '../../assets/texture-2d';
import { packBlend } from '../../components/2d/geometry-2d';
import type { Run } from '../../components/2d/geometry-2d';
import { defineLines, writeUniforms } from '../../effects/effect-inputs';
import { BlendFactor, ComparisonFunc } from '../../effects/gfx';
import { DepthMode } from '../gl/gl-state';
import type { GlState } from '../gl/gl-state';
import type { Batch2D } from './batch';
import { EffectProgram } from './effect-program';
import type { GlTexture } from './gl-texture';
import type { PictureStore } from './picture-store';
import { BatchFlag } from './sprite-shader';

/** The pictures that an effect may name as a texture's default. Any other name is white. */
const PLAIN_PIXELS: Record<string, number[] | undefined> = {
  black: [0, 0, 0, 255],
  grey: [119, 119, 119, 255],
  normal: [128, 128, 255, 255],
};

/** What one pass of a material means for a 2D draw call. */
export class MaterialStyle {
  version = -1;
  pass: Pass | null = null;
  defines: object | null = null;
  /** Null draws with the sprite shader. */
  program: EffectProgram | null = null;
  /** From `packBlend`, or -1 to leave it to the component. */
  blend = -1;
  equation = 0;
  culling = 0;
  depth = 0;
  cutoff = -1;
  flags = 0;
  values: Record<string, Float32Array> = {};
  /** For a batch that has no picture, and then for each of the program's samplers. */
  readonly pictures: Picture[] = [];
  readonly textures: GlTexture[] = [];

  /** The next pass of a project's effect. */
  next: MaterialStyle | null = null;

  constructor(
    readonly material: Material,
    readonly passIndex = 0,
  ) {}

  /** The value that the material gives to a property, if it gives one. */
  readonly setValueOf = (name: string): unknown => {
    const values = (this.pass as Pass)._values;
    return Object.hasOwn(values, name) ? values[name] : undefined;
  };
}

/** Gives batches their blend modes and materials, and follows changes to those materials. */
export class BatchStyles {
  private styles = new WeakMap<Material, MaterialStyle>();
  private readonly used = new Set<MaterialStyle>();
  /** By their source. Null for one that does not compile. */
  private readonly programs = new Map<string, EffectProgram | null>();
  private readonly plainPictures = new Map<string, Picture>();
  private altersBatches = false;

  constructor(
    private readonly gpu: GlState,
    private readonly pictures: PictureStore,
  ) {}

  beginBatches(): void {
    if (this.used.size > 0) this.used.clear();
  }

  /** @returns Whether a material has changed so that the batches must be made again. */
  refresh(): boolean {
    this.altersBatches = false;
    if (this.used.size > 0) this.used.forEach(this.read);
    return this.altersBatches;
  }

  apply(batch: Batch2D, { blend, material }: Run): Batch2D {
    const style = material && this.styleOf(material);
    batch.blend = blend;
    batch.material = material;
    batch.style = style;
    batch.hasEffect = !!style?.program;
    const factors = style && style.blend >= 0 ? style.blend : blend;
    batch.straight = batch.hasEffect || (factors & 15) !== +BlendFactor.SRC_ALPHA;
    return batch;
  }

  free(): void {
    for (const program of this.programs.values())
      this.gpu.gl.deleteProgram(program?.handle ?? null);
    this.programs.clear();
    this.used.clear();
    this.styles = new WeakMap();
  }

  private styleOf(material: Material): MaterialStyle {
    let style = this.styles.get(material);
    if (!style) this.styles.set(material, (style = new MaterialStyle(material)));
    if (this.used.has(style)) return style;
    this.used.add(style);
    this.read(style);
    for (let each: MaterialStyle | null = style; each; each = each.next) {
      const { pictures, textures } = each;
      for (let i = 0; i < pictures.length; i++) textures[i] = this.pictures.use(pictures[i], true);
    }
    return style;
  }

  private readonly read = (style: MaterialStyle): void => {
    const { material, program, blend } = style;
    if (style.version === material._version) return;
    style.version = material._version;
    const pass = material.passes[style.passIndex];
    if (pass !== style.pass || pass.defines !== style.defines) this.compile(style, pass);
    if (style.next) this.read(style.next);
    if (!style.next?.program) style.next = null;
    this.readStates(style, pass);
    if (style.program) this.readProperties(style, pass, style.program);
    this.altersBatches ||= style.program !== program || style.blend !== blend;
  };

  private readStates(style: MaterialStyle, pass: Pass): void {
    const { _info: info, _state: state, _overrides: overrides, defines } = pass;
    const isSprite = info.shading === 'sprite' && !info.reason;
    // Any other material draws like none.
    const counts = style.program !== null || isSprite;
    const setsBlend =
      !isSprite || (overrides.blend ?? overrides.blendSrc ?? overrides.blendDst) !== undefined;
    const factors = state.blend ? packBlend(state.blendSrc, state.blendDst) : BlendFactor.ONE;
    const tests = counts && state.depthTest && state.depthFunc !== +ComparisonFunc.ALWAYS;
    style.blend = counts && setsBlend ? factors : -1;
    style.equation = counts && state.blend ? state.blendEq : 0;
    style.culling = style.program ? state.cullMode : isSprite ? (overrides.cullMode ?? 0) : 0;
    style.depth = tests ? DepthMode.Test | (state.depthWrite ? DepthMode.Write : 0) : 0;
    style.cutoff =
      isSprite && defines.USE_ALPHA_TEST ? (pass._values.alphaThreshold as number) : -1;
    style.flags = isSprite && defines.IS_GRAY ? BatchFlag.Grayscale : 0;
  }

  private readProperties(
    style: MaterialStyle,
    { _info: info }: Pass,
    { samplers }: EffectProgram,
  ): void {
    writeUniforms(info, style.setValueOf, style.values);
    for (let i = 0; i < samplers.length; i++) {
      let picture = this.plainPicture(info.properties[samplers[i]].value as string);
      for (const name in info.properties) {
        const value = info.properties[name].uniform === samplers[i] && style.setValueOf(name);
        if (value instanceof Texture2D) picture = value._picture;
      }
      this.altersBatches ||= picture !== style.pictures[i + 1];
      style.pictures[i + 1] = picture;
    }
  }

  private compile(style: MaterialStyle, pass: Pass): void {
    const { program: source } = pass._info;
    style.pass = pass;
    style.defines = pass.defines;
    style.program = style.next = null;
    style.pictures.length = style.textures.length = 0;
    this.altersBatches = true;
    if (!source) return;
    const defines = defineLines(pass._info, pass.defines);
    const key = defines + source.vertex + source.fragment;
    try {
      if (!this.programs.has(key))
        this.programs.set(key, new EffectProgram(this.gpu, source, defines));
    } catch (error) {
      this.programs.set(key, null);
      const { _source: file, name } = style.material.effectAsset;
      const cause = (error as Error).message;
      warnOnce(
        `${file || name}: the effect does not compile, so the default material is drawn.\n${cause}`,
      );
    }
    style.program = this.programs.get(key) ?? null;
    if (!style.program) return;
    const next = style.material.passes.findIndex(
      ({ _info, defines }, i) => i > style.passIndex && (!_info.switch || defines[_info.switch]),
    );
    if (next >= 0) style.next = new MaterialStyle(style.material, next);
    style.pictures.push(this.plainPicture('white'));
    style.values = {};
    for (const [name, length] of style.program.lengths)
      style.values[name] = new Float32Array(length);
  }

  private plainPicture(name: string): Picture {
    let picture = this.plainPictures.get(name);
    if (picture) return picture;
    const pixel = Uint8Array.from(PLAIN_PIXELS[name] ?? [255, 255, 255, 255]);
    this.plainPictures.set(name, (picture = new Picture(() => pixel)));
    picture.change(1, 1);
    return picture;
  }
}
