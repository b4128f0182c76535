import type { Node } from '@copra/core';
import {
  AABB,
  Change,
  ChangeQueue,
  isCocosProject,
  isShown,
  meshEdits,
} from '@copra/core/internal';
import type { Object3D } from 'three';
import { Material } from '../assets/material';
import type { Pass } from '../assets/pass';
import { cullModeOf, morphingOf, skinOf } from '../components/mesh-renderer';
import type { MeshRenderer } from '../components/mesh-renderer';
import { CullMode } from '../effects/gfx';
import type { DrawContext } from './draw-context';
import { DrawList } from './draw-list';
import type { DrawSettings } from './draw-list';
import { meshRenderers, nodesDrawnIn2D } from './drawables';
import type { Draw, InstancedDraw } from './draws';
import type { Geometry } from './geometries';
import { MeshChange } from './mesh-change';
import { isMirrored, Model } from './model';
import { renderOrderOf } from './render-order';
import { SortedDraw } from './sorted-draws';
import type { SortedDraws } from './sorted-draws';
import { canBeInstanced } from './surfaces/effect-surface';

const VISIBILITY = Change.Tree | Change.Appearance;
const REGROUP = Change.Layer | MeshChange.Look;
const MOVES = Change.Transform | MeshChange.Pose;
/** Planar shadows come before all else that is transparent. */
const SHADOW_ORDER = -1e9;

const bounds = /* @__PURE__ */ new AABB();

function isDrawn({ _info: info, defines }: Pass): boolean {
  return !info.isSkipped && (!info.switch || !!defines[info.switch]);
}

/** Keeps three.js objects in step with the enabled MeshRenderers, as instances where it can. */
export class MeshSync {
  /** Whether the parts that cast shadows have a planar one. */
  hasPlanarShadows = false;

  readonly sorted: SortedDraws;

  private readonly queue = new ChangeQueue<Model>(
    MOVES | VISIBILITY | REGROUP | MeshChange.Tint | MeshChange.Morph,
  );
  private readonly models = new Map<MeshRenderer, Model>();
  private readonly list: DrawList;
  private readonly defaultMaterial = new Material();
  private readonly stopObserving: () => void;
  private instancing = true;
  private reflectsSky = false;
  private meshEdits = meshEdits.count;

  constructor(
    root: Object3D,
    private readonly context: DrawContext,
  ) {
    this.list = new DrawList(root, context);
    this.sorted = this.list.sorted;
    this.stopObserving = meshRenderers.observe({
      added: (renderer) => void this.models.set(renderer, new Model(renderer, this.queue)),
      removed: (renderer) => this.forget(renderer),
    });
  }

  /** Applies what changed since the last frame. @returns Whether any mesh needs light. */
  prepare(instancing: boolean, planarShadows: boolean): boolean {
    const { joints, scene } = this.context;
    const isSame = instancing === this.instancing && scene.reflectsSky === this.reflectsSky;
    if (!isSame || planarShadows !== this.hasPlanarShadows) {
      this.instancing = instancing;
      this.reflectsSky = scene.reflectsSky;
      this.hasPlanarShadows = planarShadows;
      for (const model of this.models.values()) model.watch.mark(MeshChange.Look);
    }
    if (this.meshEdits !== meshEdits.count) this.findEditedMeshes();
    joints.update();
    this.queue.drain(this.update);
    joints.flush();
    let lit = false;
    const { draws } = this.list;
    for (let i = 0; i < draws.length; i++) {
      const draw = draws[i];
      draw.surface.refresh();
      draw.flush?.();
      lit ||= draw.users > 0 && draw.surface.isLit;
    }
    return lit;
  }

  /** Shows the meshes of some layers, and hides the others. @returns Whether there are any. */
  showLayers(mask: number): boolean {
    let any = false;
    const { draws, sorted } = this.list;
    sorted.root.visible = false;
    for (let i = 0; i < draws.length; i++) {
      const draw = draws[i];
      const isShown = draw.users > 0 && (draw.layer & mask) !== 0;
      if (draw instanceof SortedDraw) sorted.root.visible ||= isShown;
      else draw.object.visible = isShown;
      any ||= isShown;
    }
    return any;
  }

  /** Shows the meshes of one node that is drawn in 2D, and hides all others. */
  showNode({ components }: Node): void {
    this.showLayers(0);
    for (let i = 0; i < components.length; i++) {
      let part = this.models.get(components[i] as MeshRenderer)?.parts;
      for (; part; part = part.next) part.draw.object.visible = true;
    }
  }

  /** Frees the draw calls that have no parts any more. */
  sweep(): void {
    this.sorted.sweep();
    this.list.sweep();
  }

  dispose(): void {
    this.stopObserving();
    for (const renderer of this.models.keys()) this.forget(renderer);
    this.context.joints.flush();
    this.sweep();
  }

  private readonly update = (model: Model, changes: number): void => {
    const { node } = model;
    const shown = changes & VISIBILITY ? isShown(node) : model.shown;
    const mirrored = isMirrored(node);
    if (changes & MeshChange.Morph && !(changes & REGROUP)) changes |= this.morph(model);
    if (changes & REGROUP || shown !== model.shown || mirrored !== model.mirrored) {
      model.shown = shown;
      model.mirrored = mirrored;
      this.regroup(model);
      changes = MOVES;
    }
    const { joints } = model;
    const isPosed = joints !== null && (changes & MeshChange.Pose) !== 0;
    if (isPosed) this.context.joints.measure(joints, model.renderer.mesh!, bounds);
    for (let part = model.parts; part !== null; part = part.next) {
      if (!part.isSkinned && changes & Change.Transform) part.draw.place(part, node);
      if (part.isSkinned && isPosed) (part.draw as InstancedDraw).pose(part, bounds, joints.start);
      if (changes & MeshChange.Tint) part.draw.tint?.(part);
    }
  };

  /** Moves the vertices whose weights have changed. @returns What else has changed as a result. */
  private morph({ renderer, subMeshes }: Model): number {
    const morphing = subMeshes && renderer[morphingOf]();
    if (!morphing) return 0;
    if (morphing.subMeshes !== subMeshes) return MeshChange.Look;
    morphing.update();
    for (let i = 0; i < morphing.parts.length; i++) {
      const part = morphing.parts[i];
      if (!part.isMorphed) continue;
      const geometry = this.context.geometries.get(part.data);
      if (!geometry?.users) return MeshChange.Look;
      geometry.morph(part.reach);
    }
    return MOVES;
  }

  private findEditedMeshes(): void {
    this.meshEdits = meshEdits.count;
    for (const { renderer, subMeshes, watch } of this.models.values()) {
      const { mesh } = renderer;
      if (subMeshes && (!mesh?.isValid || mesh.subMeshes !== subMeshes))
        watch.mark(MeshChange.Look);
    }
  }

  private forget(renderer: MeshRenderer): void {
    const model = this.models.get(renderer);
    if (!model) return;
    this.models.delete(renderer);
    this.removeParts(model);
    if (model.joints) this.context.joints.release(model.joints, model.watch);
    model.watch.stop();
    renderer.__watch = null;
  }

  private removeParts(model: Model): void {
    for (let part = model.parts; part !== null; part = part.next) {
      part.material._watches?.delete(model.watch);
      part.draw.remove?.(part);
      this.list.release(part.draw);
    }
    model.parts = null;
  }

  private regroup(model: Model): void {
    this.removeParts(model);
    const { renderer, watch, joints: oldJoints } = model;
    const { mesh } = renderer;
    const subMeshes = model.shown && !renderer.__isCulled && mesh?.isValid ? mesh.subMeshes : null;
    const skin = subMeshes && renderer[skinOf]();
    model.subMeshes = subMeshes;
    model.joints = skin && this.context.joints.retain(skin, watch);
    if (oldJoints) this.context.joints.release(oldJoints, watch);
    const { geometries } = this.context;
    const morphing = subMeshes && renderer[morphingOf]();
    morphing?.update();
    subMeshes?.forEach((data, index) => {
      const part = morphing?.parts[index];
      const geometry = part?.isMorphed
        ? geometries.findMorphed(part.data, data)
        : geometries.find(data);
      if (part?.isMorphed) geometry.morph(part.reach);
      const assigned = renderer.getRenderMaterial(index);
      const material = assigned?.isValid ? assigned : this.defaultMaterial;
      const passes = material.passes.filter(isDrawn);
      for (const pass of passes)
        this.addPass(model, geometry, material, pass, pass === passes.at(-1));
      if (material === assigned) (material._watches ??= new Set()).add(watch);
    });
  }

  private addPass(
    model: Model,
    geometry: Geometry,
    material: Material,
    pass: Pass,
    isMain: boolean,
  ): void {
    const { renderer, node } = model;
    const { data } = geometry;
    const { surfaces } = this.context;
    const isCocos = isCocosProject();
    const { blend } = pass._state;
    const fits = canBeInstanced(pass);
    const skinned = fits && !!model.joints && !!data.joints;
    // Blending needs the meshes in order of distance, unless a project's material asks otherwise.
    const isUnordered = !blend || (isCocos && !!pass.defines.USE_INSTANCING);
    const in2D = nodesDrawnIn2D.has(node);
    // Outside a project, three draws the back faces of each two-sided mesh before its front faces.
    const canBeSorted =
      !skinned && (isCocos || (!model.mirrored && cullModeOf(pass) !== CullMode.NONE));
    const shared = fits && this.instancing && (isUnordered || canBeSorted) && !in2D;
    // Cocos does not turn the faces of a mirrored mesh. three does, but not for an instance.
    const instanced = shared || skinned || (fits && isCocos && model.mirrored);
    const casts = isMain && !in2D && !!renderer.shadowCastingMode && (isCocos || !blend);
    const use = {
      material,
      pass,
      instanced,
      skinned,
      hasColors: !!data.colors,
      hasTangents: !!data.tangents,
    };
    const settings: DrawSettings = {
      layer: in2D ? 0 : node.layer | renderer.visibility,
      order: renderOrderOf(renderer.priority, pass),
      casts,
      receives: !!renderer.receiveShadow,
      mirrored: model.mirrored && !isCocos,
      instanced,
      shared,
      sorted: shared && !isUnordered,
      culled: true,
    };
    const addPart = (draw: Draw): void => {
      model.parts = { material, pass, draw, isSkinned: skinned, slot: 0, next: model.parts };
      this.list.retain(draw).add?.(model.parts);
    };
    addPart(this.list.find(geometry, surfaces.find(use), settings));
    if (!casts || !this.hasPlanarShadows) return;
    const shadow = surfaces.findPlanarShadow({ ...use, instanced: true });
    const flat = {
      order: SHADOW_ORDER,
      casts: false,
      instanced: true,
      shared: this.instancing,
      sorted: false,
      culled: false,
    };
    addPart(this.list.find(geometry, shadow, { ...settings, ...flat }));
  }
}
