import { _decorator, Node } from '@copra/core';
import type { Vec3 } from '@copra/core';
import { AABB, field, optional, pathOf, rayAABB, warnOnce } from '@copra/core/internal';
import type { Ray } from '@copra/core/internal';
import { MeshRenderer, showsBacks, skinOf } from '../components/mesh-renderer';
import { Skeleton } from './skeleton';
import { Skin } from './skin';

const { ccclass } = _decorator;

const bounds = /* @__PURE__ */ new AABB();
const rebind = { changed: (renderer: MeshRenderer) => renderer.onGeometryChanged() };

/**
 * Draws a mesh whose vertices follow the nodes that a Skeleton names. The transform of its own node
 * does not count. Without a skeleton or a root, it draws as a MeshRenderer does.
 */
@ccclass('cc.SkinnedMeshRenderer')
export class SkinnedMeshRenderer extends MeshRenderer {
  @field(optional(Skeleton, 'Skeleton'), rebind) skeleton: Skeleton | null = null;
  /** The node from which the skeleton's paths start. */
  @field(optional(Node, 'Node'), rebind) skinningRoot: Node | null = null;

  /** Undefined until the joints have been looked up. */
  #skin: Skin | null | undefined = undefined;

  override onGeometryChanged(): void {
    this.#skin = undefined;
    super.onGeometryChanged();
  }

  override onEnable(): void {
    this.#skin = undefined;
    super.onEnable();
  }

  /** @internal Following the joints would cost time in every frame, so `__intersectRay` measures the box. */
  override __getWorldBounds(out: AABB): boolean {
    if (!this[skinOf]()) return super.__getWorldBounds(out);
    AABB.set(out, 0, 0, 0, Infinity, Infinity, Infinity);
    return true;
  }

  /** @internal */
  override __intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number {
    const skin = this[skinOf]();
    const { mesh } = this;
    if (!skin || !mesh) return super.__intersectRay(ray, maxDistance, outNormal);
    skin.measure(mesh, bounds);
    // The box is a little larger, so that a flat mesh has one.
    bounds.halfExtents.add3f(1e-6, 1e-6, 1e-6);
    if (!rayAABB(ray, bounds)) return -1;
    return skin.raycast(mesh, ray, maxDistance, outNormal, showsBacks(this));
  }

  /** @internal */
  override [skinOf](): Skin | null {
    if (this.#skin === undefined) this.#skin = this.#bind();
    return this.#skin;
  }

  #bind(): Skin | null {
    const { skeleton, skinningRoot, mesh } = this;
    if (!skeleton || !skinningRoot?.isValid || !mesh?.subMeshCount) return null;
    const skin = Skin.of(skinningRoot, skeleton);
    if (skin.fits(mesh)) return skin;
    warnOnce(
      `${pathOf(this.node)}: the joints of its mesh are not those of its skeleton, so the mesh does not bend.`,
    );
    return null;
  }
}
