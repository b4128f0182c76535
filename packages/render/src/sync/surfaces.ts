import {
  AdditiveBlending,
  BackSide,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NormalBlending,
  Vector4,
} from 'three';
import type { Material } from '../assets/material';
import type { RenderState } from '../assets/render-state';
import { TEXTURE_NAMES } from '../assets/material-properties';
import { toLinear } from './colors';
import { findLookupTable } from './free-object';
import { Shared, SharedCache } from './shared';
import { extendShader } from './surface-shader';
import { TextureCache } from './textures';
import type { SurfaceTexture } from './textures';

/** By cull mode. */
const SIDES = [DoubleSide, BackSide, FrontSide];

type ThreeMaterial = MeshStandardMaterial | MeshBasicMaterial;

let nextId = 0;
const pipelineKeys = /* @__PURE__ */ new WeakMap<RenderState, string>();

function keyOfRenderState(pipeline: RenderState): string {
  let key = pipelineKeys.get(pipeline);
  if (!key) pipelineKeys.set(pipeline, (key = Object.values(pipeline).map(Number).join('')));
  return key;
}

/** A material on the GPU. An instanced one is white, and each instance brings its colour. */
export class Surface extends Shared {
  readonly id = nextId++;
  readonly three: ThreeMaterial;
  private readonly tilingOffset = new Vector4();
  /** In the order of `TEXTURE_NAMES`. */
  private readonly textures: (SurfaceTexture | null)[] = TEXTURE_NAMES.map(() => null);
  readonly pipeline: RenderState;
  /** The one material that it follows, or null if it stands for all that look as it does. */
  private readonly source: Material | null;
  private version = 0;

  constructor(
    private readonly cache: SurfaceCache,
    material: Material,
    readonly instanced: boolean,
    vertexColors: boolean,
  ) {
    super();
    const pipeline = (this.pipeline = material._renderState);
    this.source = instanced && !material._animated ? null : material;
    this.three = new (pipeline.unlit ? MeshBasicMaterial : MeshStandardMaterial)({
      transparent: pipeline.transparent,
      blending: pipeline.additive ? AdditiveBlending : NormalBlending,
      side: SIDES[pipeline.cullMode],
      shadowSide: DoubleSide,
      depthTest: pipeline.depthTest,
      depthWrite: pipeline.depthWrite,
      toneMapped: !pipeline.unlit,
      vertexColors,
    });
    extendShader(this.three, this.tilingOffset);
    this.read(material);
  }

  /** Catches up with its material and its textures. */
  refresh(): void {
    const { source, textures } = this;
    if (source && source._version !== this.version) this.read(source);
    let swapped = false;
    for (let i = 0; i < textures.length; i++) {
      const texture = textures[i];
      if (texture && !texture.asset.isValid) swapped = this.setTexture(i, null);
      else texture?.refresh();
    }
    if (swapped) this.bindTextures();
  }

  dispose(): void {
    this.textures.forEach((_, index) => this.setTexture(index, null));
    this.bindTextures();
    const { pipeline, instanced, three } = this;
    findLookupTable(three);
    this.cache.retire(`${keyOfRenderState(pipeline)}${instanced}`, three);
  }

  private read({ _values: values, _version: version, _testedAlpha: testedAlpha }: Material): void {
    const { three } = this;
    this.version = version;
    this.tilingOffset.copy(values.tilingOffset);
    three.alphaTest = this.pipeline.alphaTest ? values.alphaThreshold : 0;
    three.opacity = this.instanced ? testedAlpha : values.mainColor.w;
    if (!this.instanced) toLinear(values.mainColor, three.color, values.albedoScale);
    if (three instanceof MeshStandardMaterial) {
      three.roughness = values.roughness;
      three.metalness = values.metallic;
      three.aoMapIntensity = values.occlusion;
      // With v running down the image and no tangents, three's y comes out reversed.
      three.normalScale.set(values.normalStrength, -values.normalStrength);
      toLinear(values.emissive, three.emissive, values.emissiveScale);
    }
    let swapped = false;
    for (let i = 0; i < TEXTURE_NAMES.length; i++) {
      const name = TEXTURE_NAMES[i];
      const asset = values[name];
      const isColor = name === 'mainTexture' || name === 'emissiveMap';
      const texture = asset?.isValid ? this.cache.textures.find(asset, isColor) : null;
      if (this.setTexture(i, texture)) swapped = true;
    }
    if (swapped) this.bindTextures();
  }

  /** @returns Whether that changed anything. */
  private setTexture(index: number, texture: SurfaceTexture | null): boolean {
    const previous = this.textures[index];
    if (texture === previous) return false;
    if (previous) this.cache.textures.release(previous);
    this.textures[index] = texture && this.cache.textures.retain(texture);
    return true;
  }

  private bindTextures(): void {
    const { three } = this;
    const [main, normal, pbr, occlusion, emissive] = this.textures.map(
      (each) => each?.three ?? null,
    );
    three.map = main;
    three.needsUpdate = true;
    if (!(three instanceof MeshStandardMaterial)) return;
    three.normalMap = normal;
    three.roughnessMap = three.metalnessMap = pbr;
    three.aoMap = occlusion;
    three.emissiveMap = emissive;
  }
}

export class SurfaceCache extends SharedCache<Surface> {
  readonly textures = new TextureCache();
  private readonly retired = new Map<string, ThreeMaterial>();

  find(material: Material, instanced: boolean, hasVertexColors: boolean): Surface {
    const vertexColors = hasVertexColors && material._renderState.vertexColors;
    const look = instanced && !material._animated ? material._lookKey : material.uuid;
    const key = `${keyOfRenderState(material._renderState)}${+instanced}${+vertexColors}${look}`;
    return this.get(key) ?? this.add(key, new Surface(this, material, instanced, vertexColors));
  }

  /**
   * three deletes a shader with its last material. Keeping one material of each kind saves a game
   * from compiling it again for every bullet.
   */
  retire(kind: string, material: ThreeMaterial): void {
    this.retired.get(kind)?.dispose();
    this.retired.set(kind, material);
  }

  override sweep(): void {
    super.sweep();
    this.textures.sweep();
  }

  dispose(): void {
    this.sweep();
    for (const material of this.retired.values()) material.dispose();
  }
}
