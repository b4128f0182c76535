import { _decorator, Camera, Component, Vec3 } from '@copra/core';
import {
  AABB,
  activeCameras,
  badValue,
  field,
  fieldChanged,
  fraction,
  listOf,
  nonNegative,
  optional,
  refuse,
  stored,
  vec3,
} from '@copra/core/internal';
import { MeshRenderer } from './mesh-renderer';

const { ccclass } = _decorator;

const DEFAULT_SHARES = [0.25, 0.125, 0.01];

const center = /* @__PURE__ */ new Vec3();
const scale = /* @__PURE__ */ new Vec3();

function setCulled(renderer: MeshRenderer | null, isCulled: boolean): void {
  if (!renderer || renderer.__isCulled === isCulled) return;
  renderer.__isCulled = isCulled;
  renderer[fieldChanged]();
}

/** One level of a LODGroup. */
@ccclass('cc.LOD')
export class LOD {
  /** The level shows while the object fills at least this share of the screen's height. */
  @field(fraction) screenUsagePercentage = 1;
  @field(listOf(optional(MeshRenderer, 'MeshRenderer'))) renderers: readonly MeshRenderer[] = [];

  get rendererCount(): number {
    return this.renderers.length;
  }

  /** An index outside the list adds the renderer at the end. */
  insertRenderer(index: number, renderer: MeshRenderer): MeshRenderer {
    const renderers = [...this.renderers];
    renderers.splice(index < 0 ? renderers.length : index, 0, renderer);
    this.renderers = renderers;
    return renderer;
  }

  deleteRenderer(index: number): MeshRenderer | null {
    const renderer = this.getRenderer(index);
    this.renderers = this.renderers.filter((_, i) => i !== index);
    return renderer;
  }

  getRenderer(index: number): MeshRenderer | null {
    return this.renderers[index] ?? null;
  }

  setRenderer(index: number, renderer: MeshRenderer): void {
    this.renderers = this.renderers.map((each, i) => (i === index ? renderer : each));
  }
}

/**
 * Draws one of several versions of an object, by how large the object is on the screen. The camera
 * that sees it largest decides.
 */
@ccclass('cc.LODGroup')
export class LODGroup extends Component {
  /** The middle of the object, in the node's space. */
  @field(vec3) localBoundaryCenter: Readonly<Vec3> = new Vec3();
  /** The longest side of the object, in the node's space. */
  @field(nonNegative) objectSize = 1;

  @stored(listOf(optional(LOD, 'LOD'))) private _LODs: LOD[] = [];

  #forced: readonly number[] = [];
  /** The renderers that it hides. One that leaves its level must show again. */
  readonly #culled: MeshRenderer[] = [];

  get lodCount(): number {
    return this._LODs.length;
  }

  /** The levels, from the most detailed. */
  get LODs(): readonly LOD[] {
    return this._LODs;
  }
  set LODs(levels: readonly LOD[]) {
    if (Array.isArray(levels) && levels.every((each) => each instanceof LOD))
      this._LODs = [...levels];
    else refuse(badValue(this.node, 'LODGroup.LODs', 'a list of LODs', levels));
  }

  /** An index outside the list adds the level at the end. The default share is half the one before. */
  insertLOD(index: number, screenUsagePercentage?: number, lod = new LOD()): LOD {
    if (!(index >= 0 && index <= this.lodCount)) index = this.lodCount;
    const before = this._LODs[index - 1]?.screenUsagePercentage ?? DEFAULT_SHARES[0] * 2;
    const after = this._LODs[index]?.screenUsagePercentage ?? 0;
    lod.screenUsagePercentage = screenUsagePercentage ?? (before + after) / 2;
    this._LODs.splice(index, 0, lod);
    return lod;
  }

  eraseLOD(index: number): LOD | null {
    return this._LODs[index] ? this._LODs.splice(index, 1)[0] : null;
  }

  getLOD(index: number): LOD | null {
    return this._LODs[index] ?? null;
  }

  setLOD(index: number, lod: LOD): void {
    this.LODs = this._LODs.map((each, i) => (i === index ? lod : each));
  }

  /** Measures `localBoundaryCenter` and `objectSize` from the meshes of all levels. */
  recalculateBounds(): void {
    const boxes = this._LODs.flatMap(({ renderers }) =>
      renderers.flatMap((renderer) => renderer?.model?.worldBounds ?? []),
    );
    if (boxes.length === 0) return;
    const box = boxes.reduce((sum, each) => AABB.merge(sum, sum, each));
    AABB.transform(box, box, this.node.getWorldMatrix().invert());
    this.localBoundaryCenter = box.center;
    this.objectSize = 2 * Math.max(box.halfExtents.x, box.halfExtents.y, box.halfExtents.z);
  }

  /** Sets `objectSize` to 1, and scales the levels' shares so that each shows when it did before. */
  resetObjectSize(): void {
    for (const lod of this._LODs) {
      lod.screenUsagePercentage = Math.min(1, lod.screenUsagePercentage / (this.objectSize || 1));
    }
    this.objectSize = 1;
  }

  /** Shows one level at any distance. A negative level goes back to choosing by size. */
  forceLOD(level: number): void {
    this.forceLODs(level < 0 ? [] : [level]);
  }

  /** Shows several levels at once. An empty list goes back to choosing by size. */
  forceLODs(levels: number[]): void {
    this.#forced = [...levels];
  }

  override onLoad(): void {
    if (this.lodCount === 0) DEFAULT_SHARES.forEach((share, i) => this.insertLOD(i, share));
  }

  override onEnable(): void {
    this.lateUpdate();
  }

  override onDisable(): void {
    for (const renderer of this.#culled.splice(0)) setCulled(renderer, false);
  }

  override lateUpdate(): void {
    const levels = this._LODs;
    const culled = this.#culled;
    const share = this.#screenShare();
    let chosen = 0;
    while (chosen < levels.length && share < levels[chosen].screenUsagePercentage) chosen++;
    for (let i = culled.length - 1; i >= 0; i--) {
      if (!this.#hides(culled[i], chosen)) setCulled(culled.splice(i, 1)[0], false);
    }
    for (let level = 0; level < levels.length; level++) {
      const { renderers } = levels[level];
      for (let i = 0; i < renderers.length; i++) {
        if (renderers[i]?.__isCulled !== false || !this.#hides(renderers[i], chosen)) continue;
        setCulled(renderers[i], true);
        culled.push(renderers[i]);
      }
    }
  }

  /** Whether the renderer is in a level, but in none that shows. */
  #hides(renderer: MeshRenderer, chosen: number): boolean {
    let isMember = false;
    for (let level = 0; level < this._LODs.length; level++) {
      if (!this._LODs[level].renderers.includes(renderer)) continue;
      if (this.#forced.length > 0 ? this.#forced.includes(level) : level === chosen) return false;
      isMember = true;
    }
    return isMember;
  }

  #screenShare(): number {
    const { node } = this;
    const { x, y, z } = node.getWorldScale(scale);
    const size = this.objectSize * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    Vec3.transformMat4(center, this.localBoundaryCenter, node.worldMatrix);
    let share = 0;
    for (let i = 0; i < activeCameras.length; i++) {
      const camera = activeCameras[i];
      if (!(camera.visibility & node.layer)) continue;
      const distance = Vec3.distance(center, camera.node.worldPosition);
      const isOrtho = camera.projection === Camera.ProjectionType.ORTHO;
      const half = isOrtho ? camera.orthoHeight : distance * Math.tan((camera.fov * Math.PI) / 360);
      share = Math.max(share, size / (2 * half));
    }
    return share;
  }
}
