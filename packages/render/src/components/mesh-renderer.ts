import { _decorator, Mat4, Mesh, Vec3 } from '@copra/core';
import type { Node } from '@copra/core';
import {
  AABB,
  Change,
  field,
  fieldChanged,
  finite,
  flag,
  hitShapes,
  isCocosProject,
  markChanged,
  oneOf,
  optional,
  Ray,
  raycastMesh,
} from '@copra/core/internal';
import type { Rule, Watch } from '@copra/core/internal';
import type { Pass } from '../assets/pass';
import { CullMode } from '../effects/gfx';
import type { Skin } from '../skinning/skin';
import { meshRenderers } from '../sync/drawables';
import { MeshChange } from '../sync/mesh-change';
import { ModelRenderer } from './model-renderer';
import { materialCount, materialsChanged } from './renderer';

const { ccclass } = _decorator;

export enum ShadowMode {
  OFF = 0,
  ON = 1,
}

/** The method that gives the joints which move a renderer's mesh. */
export const skinOf = /* @__PURE__ */ Symbol();

const shadowMode: Rule = /* @__PURE__ */ Object.assign(/* @__PURE__ */ oneOf(ShadowMode), {
  accepts: () => true,
  convert: (value: unknown) => (value ? ShadowMode.ON : ShadowMode.OFF),
});

const matrix = /* @__PURE__ */ new Mat4();
const localRay = /* @__PURE__ */ new Ray();

/** Outside a Cocos project, `USE_TWOSIDE` shows both faces, and the technique that adds only one. */
export function cullModeOf(pass: Pass): CullMode {
  const { _state, _overrides, _info, defines } = pass;
  if (isCocosProject() || _overrides.cullMode !== undefined) return _state.cullMode;
  if (defines.USE_TWOSIDE) return CullMode.NONE;
  return _info.shading === 'unlit' && _state.blendDst === 1 ? CullMode.BACK : _state.cullMode;
}

export function showsBacks(renderer: MeshRenderer): boolean {
  for (let i = 0; i < renderer[materialCount]; i++) {
    const pass = renderer.getRenderMaterial(i)?.passes.at(-1);
    if (pass && cullModeOf(pass) !== CullMode.BACK) return true;
  }
  return false;
}

/**
 * Draws a mesh at its node, with one material for each sub-mesh, and lets pointers hit it. A
 * sub-mesh without a material is white and lit.
 */
@ccclass('cc.MeshRenderer')
export class MeshRenderer extends ModelRenderer {
  static readonly ShadowCastingMode = ShadowMode;
  static readonly ShadowReceivingMode = ShadowMode;

  @field<MeshRenderer>(optional(Mesh, 'Mesh from utils.createMesh'), {
    changed: (renderer) => renderer.onGeometryChanged(),
  })
  mesh: Mesh | null = null;
  /** `ShadowCastingMode.ON` or `OFF`. The default is on, but off in a Cocos project. */
  @field(shadowMode) shadowCastingMode: number = isCocosProject() ? ShadowMode.OFF : ShadowMode.ON;
  /** `ShadowReceivingMode.ON`, the default, or `OFF`. */
  @field(shadowMode, { savedAs: '_shadowReceivingMode' }) receiveShadow: number = ShadowMode.ON;
  /** Kept for scripts. Shadows have an automatic bias. */
  @field(finite) shadowBias = 0;
  /** Kept for scripts. Shadows have an automatic bias. */
  @field(finite) shadowNormalBias = 0;
  /** Kept for scripts. Morph targets are not drawn. */
  @field(flag) enableMorph = true;

  /** @internal Set while it is being drawn. */
  __watch: Watch | null = null;
  /** @internal True while a LODGroup shows another level. */
  __isCulled = false;

  /** A new description of where the mesh is now, or null if there is no mesh. */
  get model(): { worldBounds: AABB; modelBounds: AABB; mesh: Mesh; node: Node } | null {
    const { mesh, node } = this;
    if (!mesh?.subMeshCount) return null;
    const modelBounds = AABB.fromPoints(new AABB(), mesh.minPosition, mesh.maxPosition);
    const worldBounds = new AABB();
    const skin = this[skinOf]();
    if (skin) skin.measure(mesh, worldBounds);
    else this.__getWorldBounds(worldBounds);
    return { worldBounds, modelBounds, mesh, node };
  }

  /** Call it after filling a mesh that was assigned while empty. */
  onGeometryChanged(): void {
    this[fieldChanged]();
    if (this.node) markChanged(this.node, Change.Shape);
  }

  override onEnable(): void {
    hitShapes.add(this);
    meshRenderers.add(this);
  }

  override onDisable(): void {
    hitShapes.delete(this);
    meshRenderers.delete(this);
  }

  /** @internal */
  __getWorldBounds(out: AABB): boolean {
    const { mesh } = this;
    if (!mesh?.subMeshCount) return false;
    AABB.fromPoints(out, mesh.minPosition, mesh.maxPosition);
    AABB.transform(out, out, this.node.getWorldMatrix(matrix));
    return true;
  }

  /** @internal */
  __intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number {
    const { mesh } = this;
    if (!mesh?.isValid || Mat4.determinant(this.node.getWorldMatrix(matrix)) === 0) return -1;
    const m = Mat4.invert(matrix, matrix);
    Vec3.transformMat4(localRay.o, ray.o, m);
    // The direction keeps its scale, so that a local ray parameter is a world distance.
    Vec3.transformMat4(localRay.d, Vec3.add(localRay.d, ray.o, ray.d), m).subtract(localRay.o);
    const distance = raycastMesh(mesh, localRay, maxDistance, outNormal, showsBacks(this));
    if (distance < 0) return -1;
    const { x, y, z } = outNormal;
    outNormal.x = m.m00 * x + m.m01 * y + m.m02 * z;
    outNormal.y = m.m04 * x + m.m05 * y + m.m06 * z;
    outNormal.z = m.m08 * x + m.m09 * y + m.m10 * z;
    outNormal.normalize();
    return distance;
  }

  /** @internal */
  [skinOf](): Skin | null {
    return null;
  }

  /** @internal */
  override get [materialCount](): number {
    return Math.max(1, this._materials.length, this.mesh?.subMeshCount ?? 0);
  }

  /** @internal */
  override [materialsChanged](): void {
    this[fieldChanged]();
  }

  /** @internal */
  [fieldChanged](): void {
    this.__watch?.mark(MeshChange.Look);
  }
}

// Scripts use these as types too.
export declare namespace MeshRenderer {
  type ShadowCastingMode = ShadowMode;
  type ShadowReceivingMode = ShadowMode;
}
