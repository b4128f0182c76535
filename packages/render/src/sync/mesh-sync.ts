import type { MeshData, Node } from '@copra/core';
import {
  Change,
  ChangeQueue,
  hitShapes,
  isShown,
  worldData,
  worldOffset,
} from '@copra/core/internal';
import type { HitShape, Watch } from '@copra/core/internal';
import type { Object3D } from 'three';
import { Material } from '../assets/material';
import { MeshRenderer } from '../components/mesh-renderer';
import { InstancedDraw, SingleDraw } from './draws';
import type { Draw, Part } from './draws';
import { GeometryCache } from './geometries';
import { MeshChange } from './mesh-change';
import { SharedCache } from './shared';
import { SurfaceCache } from './surfaces';

const VISIBILITY = Change.Tree | Change.Appearance;
const REGROUP = Change.Layer | MeshChange.Look;

/** What is drawn for one MeshRenderer. */
class Model {
  readonly node: Node;
  readonly watch: Watch<Model>;
  parts: Part | null = null;
  shown = false;
  mirrored = false;

  constructor(
    readonly renderer: MeshRenderer,
    queue: ChangeQueue<Model>,
  ) {
    this.node = renderer.node;
    this.watch = renderer.__watch = queue.watch(renderer.node, this);
  }
}

function isMirrored(node: Node): boolean {
  const m = worldData(node);
  const at = worldOffset(node);
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
      m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
      m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6]) <
    0
  );
}

/** Keeps three.js objects in step with the enabled MeshRenderers, as instances where it can. */
export class MeshSync {
  private readonly queue = new ChangeQueue<Model>(
    Change.Transform | VISIBILITY | REGROUP | MeshChange.Tint,
  );
  private readonly models = new Map<HitShape, Model>();
  private readonly geometries = new GeometryCache();
  private readonly surfaces = new SurfaceCache();
  private readonly drawCache = new SharedCache<Draw>();
  private readonly draws: Draw[] = [];
  private readonly defaultMaterial = new Material();
  private readonly stopObserving: () => void;
  private instancing = true;

  constructor(private readonly root: Object3D) {
    this.stopObserving = hitShapes.observe({
      added: (shape) => {
        if (shape instanceof MeshRenderer) this.models.set(shape, new Model(shape, this.queue));
      },
      removed: (shape) => this.forget(shape),
    });
  }

  /** Applies what changed since the last frame. @returns Whether any mesh needs light. */
  prepare(instancing: boolean): boolean {
    if (instancing !== this.instancing) this.setInstancing(instancing);
    this.queue.drain(this.update);
    let lit = false;
    for (let i = 0; i < this.draws.length; i++) {
      const draw = this.draws[i];
      draw.surface.refresh();
      draw.flush?.();
      lit ||= draw.users > 0 && !draw.surface.pipeline.unlit;
    }
    return lit;
  }

  /** Shows the meshes of some layers, and hides the others. @returns Whether there are any. */
  showLayers(mask: number): boolean {
    let any = false;
    for (let i = 0; i < this.draws.length; i++) {
      const { object, layer, users } = this.draws[i];
      object.visible = users > 0 && (layer & mask) !== 0;
      any ||= object.visible;
    }
    return any;
  }

  /** Frees what nothing draws with any more. */
  sweep(): void {
    this.drawCache.sweep();
    this.geometries.sweep();
    this.surfaces.sweep();
  }

  dispose(): void {
    this.stopObserving();
    for (const shape of this.models.keys()) this.forget(shape);
    this.sweep();
    this.surfaces.dispose();
  }

  private readonly update = (model: Model, changes: number): void => {
    const { node } = model;
    const shown = changes & VISIBILITY ? isShown(node) : model.shown;
    const mirrored = isMirrored(node);
    if (changes & REGROUP || shown !== model.shown || mirrored !== model.mirrored) {
      model.shown = shown;
      model.mirrored = mirrored;
      this.regroup(model);
      changes = Change.Transform;
    }
    for (let part = model.parts; part !== null; part = part.next) {
      if (changes & Change.Transform) part.draw.place(part, node);
      if (changes & MeshChange.Tint) part.draw.tint?.(part);
    }
  };

  private setInstancing(instancing: boolean): void {
    this.instancing = instancing;
    for (const model of this.models.values()) model.watch.mark(MeshChange.Look);
  }

  private forget(shape: HitShape): void {
    const model = this.models.get(shape);
    if (!model) return;
    this.models.delete(shape);
    this.removeParts(model);
    model.watch.stop();
    model.renderer.__watch = null;
  }

  private removeParts(model: Model): void {
    for (let part = model.parts; part !== null; part = part.next) {
      part.material._watches?.delete(model.watch);
      part.draw.remove?.(part);
      this.drawCache.release(part.draw);
    }
    model.parts = null;
  }

  private regroup(model: Model): void {
    this.removeParts(model);
    const { renderer } = model;
    const subMeshes = (model.shown && renderer.mesh?.subMeshes) || [];
    for (let i = 0; i < subMeshes.length; i++) {
      const assigned = renderer.getRenderMaterial(i);
      const material = assigned?.isValid ? assigned : this.defaultMaterial;
      const draw = this.drawCache.retain(this.findDraw(model, subMeshes[i], material));
      model.parts = { material, draw, slot: 0, next: model.parts };
      draw.add?.(model.parts);
      if (material === assigned) (material._watches ??= new Set()).add(model.watch);
    }
  }

  private findDraw({ renderer, node, mirrored }: Model, data: MeshData, material: Material): Draw {
    const { transparent } = material._renderState;
    // Blending needs the meshes in order of distance, whatever their geometry.
    const instanced = this.instancing && !transparent;
    const geometry = this.geometries.find(data);
    const surface = this.surfaces.find(material, instanced, !!data.colors);
    const casts = transparent ? 0 : renderer.shadowCastingMode;
    const { receiveShadow, priority } = renderer;
    const key = instanced
      ? `${geometry.three.id} ${surface.id} ${node.layer} ${priority} ${casts}${receiveShadow}${+mirrored}`
      : Symbol();
    const existing = this.drawCache.get(key);
    if (existing) return existing;

    this.geometries.retain(geometry);
    this.surfaces.retain(surface);
    const draw = instanced
      ? new InstancedDraw(geometry, surface, this.removeDraw, mirrored)
      : new SingleDraw(geometry, surface, this.removeDraw);
    const { object } = draw;
    object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    object.castShadow = !!casts;
    object.receiveShadow = !!receiveShadow;
    object.renderOrder = priority;
    draw.layer = node.layer;
    draw.index = this.draws.push(draw) - 1;
    this.root.add(object);
    return this.drawCache.add(key, draw);
  }

  private readonly removeDraw = (draw: Draw): void => {
    // The root's children are the draws' objects in the same order, so neither list is searched.
    const { children } = this.root;
    const last = this.draws.pop() as Draw;
    children.pop();
    draw.object.parent = null;
    if (last !== draw) {
      this.draws[(last.index = draw.index)] = last;
      children[draw.index] = last.object;
    }
    this.geometries.release(draw.geometry);
    this.surfaces.release(draw.surface);
  };
}
