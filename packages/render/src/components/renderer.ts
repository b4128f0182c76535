import { _decorator, Component } from '@copra/core';
import { badValue, listOf, optional, refuse, stored, wrongClass } from '@copra/core/internal';
import { Material } from '../assets/material';

const { ccclass } = _decorator;

const MAX_MATERIALS = 1024;

/** The method that runs when a renderer's materials have changed. */
export const materialsChanged = /* @__PURE__ */ Symbol();
/** The getter that says how many materials a renderer draws with. */
export const materialCount = /* @__PURE__ */ Symbol();

/** What all components that draw with materials have. Add one of its subclasses. */
@ccclass('cc.Renderer')
export class Renderer extends Component {
  @stored(listOf(optional(Material, 'Material')), 'sharedMaterials')
  protected _materials: (Material | null)[] = [];

  #instances: (Material | null)[] | null = null;

  /** The first shared material. Changing its properties changes every renderer that shares it. */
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
    if (!this.#acceptsList(materials)) return;
    this._materials = Array.from(materials, (material) => material ?? null);
    this.#instances = null;
    this[materialsChanged]();
  }

  /** Reads `getMaterialInstance(0)`, and writes `setMaterialInstance(material, 0)`. */
  get material(): Material | null {
    return this.getMaterialInstance(0);
  }
  set material(material: Material | null) {
    this.setMaterialInstance(material, 0);
  }

  /** As `material`, forevery sub-mesh. */
  get materials(): (Material | null)[] {
    return Array.from({ length: this[materialCount] }, (_, i) => this.getMaterialInstance(i));
  }
  set materials(materials: (Material | null)[]) {
    if (!this.#acceptsList(materials)) return;
    this.sharedMaterials = [];
    materials.forEach((material, index) => this.setMaterialInstance(material, index));
  }

  getSharedMaterial(index: number): Material | null {
    return this._materials[index] ?? null;
  }

  /** Gives a sub-mesh a material to share, and drops the instance that it had. */
  setSharedMaterial(material: Material | null, index = 0): void {
    if (!this.#accepts(material, index)) return;
    if (material === this._materials[index] && !this.#instances?.[index]) return;
    while (this._materials.length < index) this._materials.push(null);
    this._materials[index] = material ?? null;
    if (this.#instances) this.#instances[index] = null;
    this[materialsChanged]();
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
   * Changing it changes this renderer alone. Null if there is no such sub-mesh.
   */
  getMaterialInstance(index: number): Material | null {
    const existing = this.#instances?.[index];
    if (existing) return existing;
    if (!(Number.isInteger(index) && index >= 0 && index < this[materialCount])) return null;
    const shared = this.getSharedMaterial(index);
    const instance = new Material(shared?.name);
    if (shared) instance.copy(shared);
    instance._parent = shared;
    instance._owner = this;
    this.setMaterialInstance(instance, index);
    return instance;
  }

  /** Draws a sub-mesh with an instance. Any other material is set as the shared one. */
  setMaterialInstance(material: Material | null, index = 0): void {
    if (!material?.owner) return this.setSharedMaterial(material, index);
    if (!this.#accepts(material, index)) return;
    (this.#instances ??= [])[index] = material;
    this[materialsChanged]();
  }

  /** What a sub-mesh is drawn with: its instance, or else its shared material. */
  getRenderMaterial(index: number): Material | null {
    return this.#instances?.[index] ?? this.getSharedMaterial(index);
  }

  /** @internal */
  get [materialCount](): number {
    return Math.max(1, this._materials.length);
  }

  /** @internal */
  [materialsChanged](): void {}

  #accepts(material: Material | null, index: number): boolean {
    if (material && !(material instanceof Material)) {
      refuse(wrongClass(this.node, 'A renderer takes a Material or null', material));
      return false;
    }
    if (Number.isInteger(index) && index >= 0 && index < MAX_MATERIALS) return true;
    const rule = `a whole number from 0 to ${MAX_MATERIALS - 1}`;
    refuse(badValue(this.node, "A material's index", rule, index));
    return false;
  }

  #acceptsList(materials: (Material | null)[]): boolean {
    if (Array.isArray(materials)) return materials.every((each, i) => this.#accepts(each, i));
    refuse(badValue(this.node, "A renderer's materials", 'an array', materials));
    return false;
  }
}
