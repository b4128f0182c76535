import { _decorator, Mesh } from '@copra/core';
import { field, finite, oneOf, optional } from '@copra/core/internal';
import type { Material } from '../../assets/material';
import type { Renderer } from '../../components/renderer';
import { Texture2D } from '../../assets/texture-2d';

export enum ParticleRenderMode {
  /** Faces the camera. */
  Billboard = 0,
  /** Lies along its velocity. Cocos spells the name so. */
  StrecthedBillboard = 1,
  /** Faces up. */
  HorizontalBillboard = 2,
  /** Stands upright, and turns to the camera. */
  VerticalBillboard = 3,
  Mesh = 4,
}

/** What the rotation of a mesh particle starts from. */
export enum AlignmentSpace {
  World = 0,
  Local = 1,
  View = 2,
}

/** The system of each renderer, which holds the materials. */
export const owners = /* @__PURE__ */ new WeakMap<ParticleSystemRenderer, Renderer>();

/** How a system's particles are drawn. */
@_decorator.ccclass('cc.ParticleSystemRenderer')
export class ParticleSystemRenderer {
  static readonly RenderMode = ParticleRenderMode;
  static readonly AlignmentSpace = AlignmentSpace;

  @field(oneOf(ParticleRenderMode)) renderMode = ParticleRenderMode.Billboard;
  /** A stretched particle's length is its speed times this, plus its size times `lengthScale`. */
  @field(finite) velocityScale = 1;
  @field(finite) lengthScale = 1;
  @field(optional(Mesh, 'Mesh')) mesh: Mesh | null = null;
  @field(oneOf(AlignmentSpace)) alignSpace = AlignmentSpace.View;
  /** The picture for a system that has no material. */
  @field(optional(Texture2D, 'Texture2D')) mainTexture: Texture2D | null = null;

  /** The system's first material. */
  get particleMaterial(): Material | null {
    return owners.get(this)?.getRenderMaterial(0) ?? null;
  }
  set particleMaterial(value: Material | null) {
    owners.get(this)?.setSharedMaterial(value, 0);
  }

  /** The same as `particleMaterial`. */
  get cpuMaterial(): Material | null {
    return this.particleMaterial;
  }
  set cpuMaterial(value: Material | null) {
    this.particleMaterial = value;
  }

  /** The system's second material. */
  get trailMaterial(): Material | null {
    return owners.get(this)?.getRenderMaterial(1) ?? null;
  }
  set trailMaterial(value: Material | null) {
    owners.get(this)?.setSharedMaterial(value, 1);
  }
}
