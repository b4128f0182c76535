import { _decorator, Component, Mat4, Mesh, Vec3 } from '@copra/core';
import {
  AABB,
  badValue,
  Change,
  hitShapes,
  markChanged,
  Ray,
  raycastMesh,
  wrongClass,
} from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { Material } from '../assets/material';
import { CullMode } from '../assets/render-state';
import { MeshChange } from '../sync/mesh-change';
import { checkFinite } from './checks';

const { ccclass, property } = _decorator;

export enum ShadowMode {
  OFF = 0,
  ON = 1,
}

const MAX_MATERIALS = 1024;

const matrix = /* @__PURE__ */ new Mat4();
const localRay = /* @__PURE__ */ new Ray();

/**
 * Draws a mesh at its node, with one material for each sub-mesh, and lets pointers hit it. A
 * sub-mesh without a material is white and lit.
 */
@ccclass('cc.MeshRenderer')
export class MeshRenderer extends Component {
  static readonly ShadowCastingMode = ShadowMode;
  static readonly ShadowReceivingMode = ShadowMode;

  @property private _mesh: Mesh | null = null;
  @property private _materials: (Material | null)[] = [];
  @property private _shadowCastingMode = ShadowMode.ON;
  @property private _shadowReceivingMode = ShadowMode.ON;
  @property private _priority = 0;
  private _materialInstances: (Material | null)[] | null = null;

  /** @internal Set while it is being drawn. */
  __watch: Watch | null = null;

  get mesh(): Mesh | null {
    return this._mesh;
  }
  set mesh(mesh: Mesh | null) {
    if (mesh && !(mesh instanceof Mesh)) {
      throw wrongClass(this.node, 'MeshRenderer.mesh must be a Mesh from utils.createMesh', mesh);
    }
    if (mesh === this._mesh) return;
    this._mesh = mesh ?? null;
    this.onGeometryChanged();
  }

  /** `ShadowCastingMode.ON`, the default, or `OFF`. Transparent surfaces cast no shadow. */
  get shadowCastingMode(): number {
    return this._shadowCastingMode;
  }
  set shadowCastingMode(mode: number) {
    this._shadowCastingMode = mode ? ShadowMode.ON : ShadowMode.OFF;
    this.restyle();
  }

  /** `ShadowReceivingMode.ON`, the default, or `OFF`. */
  get receiveShadow(): number {
    return this._shadowReceivingMode;
  }
  set receiveShadow(mode: number) {
    this._shadowReceivingMode = mode ? ShadowMode.ON : ShadowMode.OFF;
    this.restyle();
  }

  /** Higher is drawn later. Among transparent meshes it counts before distance. */
  get priority(): number {
    return this._priority;
  }
  set priority(value: number) {
    this._priority = checkFinite(this, 'priority', value);
    this.restyle();
  }

  /** The first shared material. Changing its properties changes every mesh that shares it. */
  get sharedMaterial(): Material | null {
    return this.getSharedMaterial(0);
  }
  set sharedMaterial(material: Material | null) {
    this.setSharedMaterial(material, 0);
  }

  /** A copy of the list of shared materials. Assigning one drops the instances. */
  get sharedMaterials(): (Material | null)[] {
    return this._materials.slice();
  }
  set sharedMaterials(materials: (Material | null)[]) {
    this.checkList(materials);
    this._materials = Array.from(materials, (material) => material ?? null);
    this._materialInstances = null;
    this.restyle();
  }

  /** Reads `getMaterialInstance(0)`, and writes `setMaterialInstance(material, 0)`. */
  get material(): Material | null {
    return this.getMaterialInstance(0);
  }
  set material(material: Material | null) {
    this.setMaterialInstance(material, 0);
  }

  /** As `material`, for every sub-mesh. */
  get materials(): (Material | null)[] {
    return Array.from({ length: this.slotCount }, (_, index) => this.getMaterialInstance(index));
  }
  set materials(materials: (Material | null)[]) {
    this.checkList(materials);
    this.sharedMaterials = [];
    materials.forEach((material, index) => this.setMaterialInstance(material, index));
  }

  getSharedMaterial(index: number): Material | null {
    return this._materials[index] ?? null;
  }

  /** Gives a sub-mesh a material to share, and drops the instance that it had. */
  setSharedMaterial(material: Material | null, index: number): void {
    this.checkSlot(material, index);
    if (material === this._materials[index] && !this._materialInstances?.[index]) return;
    while (this._materials.length < index) this._materials.push(null);
    this._materials[index] = material ?? null;
    if (this._materialInstances) this._materialInstances[index] = null;
    this.restyle();
  }

  /** The older name of `getSharedMaterial`. */
  getMaterial(index: number): Material | null {
    return this.getSharedMaterial(index);
  }

  /** The older name of `setSharedMaterial`. */
  setMaterial(material: Material | null, index: number): void {
    this.setSharedMaterial(material, index);
  }

  /**
   * This renderer's own copy of a shared material, or of the default one, made by the first call.
   * Changing it changes this mesh alone. Null if there is no such sub-mesh.
   */
  getMaterialInstance(index: number): Material | null {
    const existing = this._materialInstances?.[index];
    if (existing) return existing;
    if (!(Number.isInteger(index) && index >= 0 && index < this.slotCount)) return null;
    const instance = new Material();
    const shared = this.getSharedMaterial(index);
    if (shared) instance.copy(shared);
    instance._parent = shared;
    instance._owner = this;
    this.setMaterialInstance(instance, index);
    return instance;
  }

  /** Draws a sub-mesh with an instance. Any other material is set as the shared one. */
  setMaterialInstance(material: Material | null, index: number): void {
    if (!material?.owner) return this.setSharedMaterial(material, index);
    this.checkSlot(material, index);
    (this._materialInstances ??= [])[index] = material;
    this.restyle();
  }

  /** What a sub-mesh is drawn with: its instance, or else its shared material. */
  getRenderMaterial(index: number): Material | null {
    return this._materialInstances?.[index] ?? this.getSharedMaterial(index);
  }

  /** Call it after filling a mesh that was assigned while empty. */
  onGeometryChanged(): void {
    this.restyle();
    if (this.node) markChanged(this.node, Change.Shape);
  }

  override onEnable(): void {
    hitShapes.add(this);
  }

  override onDisable(): void {
    hitShapes.delete(this);
  }

  /** @internal */
  getWorldBounds(out: AABB): boolean {
    const mesh = this._mesh;
    if (!mesh?.subMeshCount) return false;
    AABB.fromPoints(out, mesh.minPosition, mesh.maxPosition);
    AABB.transform(out, out, this.node.getWorldMatrix(matrix));
    return true;
  }

  /** @internal */
  intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number {
    if (!this._mesh || Mat4.determinant(this.node.getWorldMatrix(matrix)) === 0) return -1;
    const m = Mat4.invert(matrix, matrix);
    Vec3.transformMat4(localRay.o, ray.o, m);
    // The direction keeps its scale, so that a local ray parameter is a world distance.
    Vec3.transformMat4(localRay.d, Vec3.add(localRay.d, ray.o, ray.d), m).subtract(localRay.o);
    const distance = raycastMesh(this._mesh, localRay, maxDistance, outNormal, this.showsBacks());
    if (distance < 0) return -1;
    const { x, y, z } = outNormal;
    outNormal.x = m.m00 * x + m.m01 * y + m.m02 * z;
    outNormal.y = m.m04 * x + m.m05 * y + m.m06 * z;
    outNormal.z = m.m08 * x + m.m09 * y + m.m10 * z;
    outNormal.normalize();
    return distance;
  }

  private get slotCount(): number {
    return Math.max(1, this._materials.length, this._mesh?.subMeshCount ?? 0);
  }

  private showsBacks(): boolean {
    for (let i = 0; i < this.slotCount; i++) {
      const material = this.getRenderMaterial(i);
      if (material && material._renderState.cullMode !== CullMode.BACK) return true;
    }
    return false;
  }

  private restyle(): void {
    this.__watch?.mark(MeshChange.Look);
  }

  private checkSlot(material: Material | null, index: number): void {
    if (material && !(material instanceof Material)) {
      throw wrongClass(this.node, 'A MeshRenderer takes a Material or null', material);
    }
    if (!(Number.isInteger(index) && index >= 0 && index < MAX_MATERIALS)) {
      const rule = `a whole number from 0 to ${MAX_MATERIALS - 1}`;
      throw badValue(this.node, "A material's index", rule, index);
    }
  }

  private checkList(materials: (Material | null)[]): void {
    if (!Array.isArray(materials)) {
      throw badValue(this.node, "A MeshRenderer's materials", 'an array', materials);
    }
    materials.forEach((material, index) => this.checkSlot(material, index));
  }
}

// Scripts use these as types too.
export declare namespace MeshRenderer {
  type ShadowCastingMode = ShadowMode;
  type ShadowReceivingMode = ShadowMode;
}
