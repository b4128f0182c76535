import type { Vec4 } from '@copra/core';
import { DoubleSide, ShaderMaterial, Vector4 } from 'three';
import type { Material as ThreeMaterial, Texture } from 'three';
import type { Material } from '../../assets/material';
import type { Pass } from '../../assets/pass';
import type { Texture2D } from '../../assets/texture-2d';
import type { DrawContext } from '../draw-context';
import { SHADOW_FRAGMENT, SHADOW_VERTEX } from '../shaders/shadows';
import { Shared } from '../shared';
import type { SurfaceTexture } from '../textures';

/** What a surface is made for. */
export interface SurfaceUse {
  readonly material: Material;
  readonly pass: Pass;
  readonly instanced: boolean;
  /** A skinned surface is instanced too. */
  readonly skinned: boolean;
  readonly hasColors: boolean;
  readonly hasTangents: boolean;
}

/** A texture property of a surface. */
export interface TextureSlot {
  readonly name: string;
  /** Whether the GPU turns it from sRGB into linear light. */
  readonly decodes: boolean;
  texture: SurfaceTexture | null;
}

let nextId = 0;

/** The channel that an alpha test reads, if the pass has one. */
export function testedChannel({ defines }: Pass): string | undefined {
  if (!defines.USE_ALPHA_TEST) return undefined;
  return /^[rgb]$/.exec(String(defines.ALPHA_TEST_CHANNEL))?.[0] ?? 'a';
}

/** A pass of a material on the GPU. An instanced one is white, and each instance brings its colour. */
export abstract class Surface extends Shared {
  readonly id = nextId++;
  abstract readonly three: ThreeMaterial;
  /** Whether it needs the scene's lights. */
  isLit = false;
  /** Draws it into shadow maps, where three's own material would not do. */
  readonly depth: ShaderMaterial | undefined;
  /** Runs last in `dispose`, to keep or to dispose of the three.js materials. */
  retire: (materials: ThreeMaterial[]) => void = (all) => all.forEach((each) => each.dispose());

  protected readonly slots: TextureSlot[] = [];
  protected readonly tilingOffset = { value: new Vector4(1, 1, 0, 0) };
  /** The one material that it follows, or null if it stands for all that look as it does. */
  private readonly source: SurfaceUse | null;
  private version = -1;

  constructor(
    protected readonly context: DrawContext,
    use: SurfaceUse,
  ) {
    super();
    this.source = use.instanced && !use.material._animated ? null : use;
    const channel = testedChannel(use.pass);
    if (!channel && !use.skinned) return;
    this.depth = new ShaderMaterial({
      vertexShader: SHADOW_VERTEX,
      fragmentShader: SHADOW_FRAGMENT,
      defines: { SKINNED: use.skinned, CUT_OUT: channel ?? false },
      side: DoubleSide,
      uniforms: {
        tilingOffset: this.tilingOffset,
        jointTexture: context.joints.uniform,
        mainTexture: { value: null },
        cutoff: { value: 0 },
      },
    });
  }

  /** Writes the red, green and blue of an instance that has this pass. */
  writeTint(_pass: Pass, _out: Float32Array, _at: number): void {}

  /** Catches up with its material and its textures. */
  refresh(): void {
    const { source, slots } = this;
    if (source && source.material._version !== this.version) this.read(source);
    let swapped = false;
    for (let i = 0; i < slots.length; i++) {
      const { texture } = slots[i];
      if (texture && !texture.asset.isValid) swapped = this.setTexture(slots[i], null);
      else texture?.refresh();
    }
    if (swapped) this.bindAll();
  }

  dispose(): void {
    for (const slot of this.slots) this.setTexture(slot, null);
    this.bindAll();
    this.retire(this.depth ? [this.three, this.depth] : [this.three]);
  }

  protected abstract readNumbers(pass: Pass): void;
  /** Gives the textures of `slots` to the three.js material. */
  protected abstract bindTextures(): void;

  /** A subclass calls it at the end of its constructor. */
  protected read({ material, pass }: SurfaceUse): void {
    const { _values: values } = pass;
    let swapped = this.version < 0;
    this.version = material._version;
    if (values.tilingOffset) this.tilingOffset.value.copy(values.tilingOffset as Vec4);
    if (this.depth) this.depth.uniforms.cutoff.value = Number(values.alphaThreshold) / pass._alpha;
    this.readNumbers(pass);
    for (let i = 0; i < this.slots.length; i++) {
      const slot = this.slots[i];
      const asset = values[slot.name] as Texture2D | null;
      const texture = asset?.isValid ? this.context.textures.find(asset, slot.decodes) : null;
      if (this.setTexture(slot, texture)) swapped = true;
    }
    if (swapped) this.bindAll();
  }

  protected textureOf(name: string): Texture | null {
    return this.slots.find((slot) => slot.name === name)?.texture?.three ?? null;
  }

  private bindAll(): void {
    this.bindTextures();
    if (!this.depth?.defines.CUT_OUT) return;
    this.depth.uniforms.mainTexture.value =
      this.textureOf('mainTexture') ?? this.context.scene.plainTexture('white');
  }

  /** @returns Whether that changed anything. */
  private setTexture(slot: TextureSlot, texture: SurfaceTexture | null): boolean {
    if (texture === slot.texture) return false;
    if (slot.texture) this.context.textures.release(slot.texture);
    slot.texture = texture && this.context.textures.retain(texture);
    return true;
  }
}
