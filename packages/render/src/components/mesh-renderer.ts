import { _decorator, Mat4, Mesh, Vec3 } from '@copra/core';
import type { Node } from '@copra/core';
import {
  AABB,
  badValue,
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
  refuse,
  warnOnce,
} from '@copra/core/internal';
import type { Rule, Watch } from '@copra/core/internal';
import type { Pass } from '../assets/pass';
import { CullMode } from '../effects/gfx';
import type { Skin } from '../skinning/skin';
import { meshRenderers } from '../sync/drawables';
import { MeshChange } from '../sync/mesh-change';
import { ModelRenderer } from './model-renderer';
import { Morphing } from './morphing';
import { materialCount, materialsChanged } from './renderer';

const { ccclass } = _decorator;

export enum ShadowMode {
  OFF = 0,
  ON = 1,
}

/** The method that gives the joints which move a renderer's mesh. */
export const skinOf = /* @__PURE__ */ Symbol();

/** The method that gives a renderer's weights, if its mesh has morph targets. */
export const morphingOf = /* @__PURE__ */ Symbol();

/** A larger weight could take a vertex beyond the numbers that a GPU has. */
const MAX_WEIGHT = 1e6;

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
  /** False draws the mesh without its morph targets. */
  @field<MeshRenderer>(flag, { changed: (renderer) => renderer.onGeometryChanged() })
  enableMorph = true;

  /** @internal Set while it is being drawn. */
  __watch: Watch | null = null;
  /** @internal True while a LODGroup shows another level. */
  __isCulled = false;
  /** @internal */
  __morphing: Morphing | null = null;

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

  /** @internal For each morph target, what a model's clip sets: its weight in all parts. */
  get __shapes(): { weight: number }[] {
    const counts = this[morphingOf]()?.parts.map(({ weights }) => weights.length) ?? [];
    return Array.from({ length: Math.max(0, ...counts) }, (_, shape) => {
      const set = (weight: number): void => {
        const count = this.mesh?.subMeshCount ?? 0;
        for (let part = 0; part < count; part++) this.setWeight(weight, part, shape);
      };
      return Object.defineProperty({}, 'weight', { set }) as { weight: number };
    });
  }

  /** The weight of a morph target in one part of the mesh, or 0 if there is no such target. */
  getWeight(subMeshIndex: number, shapeIndex: number): number {
    return this[morphingOf]()?.parts[subMeshIndex]?.weights[shapeIndex] ?? 0;
  }

  /** Sets the weight of a morph target in one part of the mesh. It does nothing if there is no such target. */
  setWeight(weight: number, subMeshIndex: number, shapeIndex: number): void {
    if (!(Math.abs(weight) <= MAX_WEIGHT)) {
      const rule = `a number from -${MAX_WEIGHT} to ${MAX_WEIGHT}`;
      return refuse(badValue(this.node, "A morph target's weight", rule, weight));
    }
    const morphing = this[morphingOf]();
    const part = morphing?.parts[subMeshIndex];
    if (!part || (part.weights[shapeIndex] ?? weight) === weight) return;
    part.weights[shapeIndex] = weight;
    morphing.touch(part);
    this.__watch?.mark(MeshChange.Morph);
    markChanged(this.node, Change.Shape);
  }

  /** Sets the weights of the morph targets in one part of the mesh. */
  setWeights(weights: number[], subMeshIndex: number): void {
    if (typeof weights?.length !== 'number')
      return refuse(badValue(this.node, 'The weights of morph targets', 'an array', weights));
    for (let i = 0; i < weights.length; i++) this.setWeight(weights[i], subMeshIndex, i);
  }

  /** Only warns, since Copra's instances have no attributes of a project's own. */
  setInstancedAttribute(name: string, _value: ArrayLike<number>): void {
    warnOnce(
      `Copra ignores the instanced attribute ${name}. Set a property of the material instead.`,
    );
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
    const reach = this[morphingOf]()?.update();
    if (reach) out.halfExtents.add3f(reach, reach, reach);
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
    const shape = this[morphingOf]()?.toMesh() ?? mesh;
    const distance = raycastMesh(shape, localRay, maxDistance, outNormal, showsBacks(this));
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

  /** @internal Another mesh starts with its own weights. */
  [morphingOf](): Morphing | null {
    const { mesh } = this;
    if (!mesh?._shapes || !this.enableMorph) return null;
    if (this.__morphing?.subMeshes !== mesh.subMeshes) this.__morphing = new Morphing(mesh);
    return this.__morphing;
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
