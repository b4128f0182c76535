import { DoubleSide, NotEqualStencilFunc, ReplaceStencilOp, ShaderMaterial } from 'three';
import type { DrawContext } from '../draw-context';
import { SHADOW_FRAGMENT, SHADOW_VERTEX } from '../shaders/shadows';
import { Surface } from './surface';
import type { SurfaceUse } from './surface';

/** Marks the pixels that are in shadow already, so that two shadows are no darker than one. */
const SHADOW_BIT = 0x80;

/** The shadow of a mesh on the scene's shadow plane. */
export class PlanarShadowSurface extends Surface {
  readonly three: ShaderMaterial;

  constructor(context: DrawContext, use: SurfaceUse) {
    super(context, use);
    this.three = new ShaderMaterial({
      vertexShader: SHADOW_VERTEX,
      fragmentShader: SHADOW_FRAGMENT,
      defines: { PLANAR: true, SKINNED: use.skinned },
      uniforms: { ...context.scene.uniforms, jointTexture: context.joints.uniform },
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -8,
      stencilWrite: true,
      stencilRef: SHADOW_BIT,
      stencilFunc: NotEqualStencilFunc,
      stencilFuncMask: SHADOW_BIT,
      stencilWriteMask: SHADOW_BIT,
      stencilZPass: ReplaceStencilOp,
    });
  }

  protected readNumbers(): void {}
  protected bindTextures(): void {}
}
