import type { Color as CocosColor, Vec3 } from '@copra/core';
import {
  AdditiveBlending,
  Color,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NormalBlending,
} from 'three';
import type { Pass } from '../../assets/pass';
import { toLinear } from '../colors';
import type { DrawContext } from '../draw-context';
import { findLookupTable } from '../free-object';
import { extendShader } from '../shaders/physical';
import { basicStates } from './states';
import { Surface } from './surface';
import type { SurfaceUse } from './surface';

const MAPS = ['mainTexture', 'emissiveMap', 'normalMap', 'pbrMap', 'occlusionMap'];
const BLEND_ONE = 1;

const color = /* @__PURE__ */ new Color();

function tintOf({ _values: { mainColor, albedoScale } }: Pass, out: Color): Color {
  return toLinear(mainColor as CocosColor, out, albedoScale as Vec3);
}

/** The standard and the unlit effect outside a Cocos project, with three's own shading. */
export class PhysicalSurface extends Surface {
  readonly three: MeshStandardMaterial | MeshBasicMaterial;
  private readonly instanced: boolean;

  constructor(context: DrawContext, use: SurfaceUse) {
    super(context, use);
    const { pass } = use;
    this.instanced = use.instanced;
    this.isLit = pass._info.shading === 'standard';
    this.three = new (this.isLit ? MeshStandardMaterial : MeshBasicMaterial)({
      ...basicStates(pass),
      blending: pass._state.blendDst === BLEND_ONE ? AdditiveBlending : NormalBlending,
      toneMapped: this.isLit,
      vertexColors: use.hasColors && !!pass.defines.USE_VERTEX_COLOR,
    });
    const { tilingOffset } = this;
    const jointTexture = context.joints.uniform;
    extendShader(this.three, use.skinned ? { tilingOffset, jointTexture } : { tilingOffset });
    MAPS.forEach((name, index) => this.slots.push({ name, decodes: index < 2, texture: null }));
    this.read(use);
  }

  override writeTint(pass: Pass, out: Float32Array, at: number): void {
    tintOf(pass, color).toArray(out, at);
  }

  override dispose(): void {
    findLookupTable(this.three);
    super.dispose();
  }

  protected readNumbers(pass: Pass): void {
    const { three } = this;
    const numbers = pass._values as Record<string, number>;
    three.alphaTest = pass.defines.USE_ALPHA_TEST ? numbers.alphaThreshold : 0;
    three.opacity = pass._alpha;
    if (!this.instanced) tintOf(pass, three.color);
    if (!(three instanceof MeshStandardMaterial)) return;
    three.roughness = numbers.roughness;
    three.metalness = numbers.metallic;
    three.aoMapIntensity = numbers.occlusion;
    // With v running down the image and no tangents, three's y comes out reversed.
    three.normalScale.set(numbers.normalStrength, -numbers.normalStrength);
    const { emissive, emissiveScale } = pass._values;
    toLinear(emissive as CocosColor, three.emissive, emissiveScale as Vec3);
  }

  protected bindTextures(): void {
    const { three } = this;
    three.map = this.textureOf('mainTexture');
    three.needsUpdate = true;
    if (!(three instanceof MeshStandardMaterial)) return;
    three.normalMap = this.textureOf('normalMap');
    three.roughnessMap = three.metalnessMap = this.textureOf('pbrMap');
    three.aoMap = this.textureOf('occlusionMap');
    three.emissiveMap = this.textureOf('emissiveMap');
  }
}
