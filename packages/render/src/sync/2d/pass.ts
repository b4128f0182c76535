import type { Node } from '@copra/core';
import { Change, isShown, viewpointOf2D, warnOnce } from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import { Mesh } from 'three';
import type { Camera, WebGLRenderer } from 'three';
import { assetEdits } from '../../assets/revision';
import { checkAwaitedTextures } from '../../assets/texture-2d';
import { drawChanges, Redraw } from '../../components/2d/draw-item';
import type { DrawItem } from '../../components/2d/draw-item';
import { maskOf, opacityOf } from '../../components/2d/inherited';
import { labels } from '../../components/2d/label/label-queue';
import { Batcher } from './batcher';
import { DrawOrder } from './draw-order';
import { TextureUsers } from './texture-users';
import { VertexStore } from './vertex-store';
import { View2D } from './view-2d';

const INHERITED = Change.Tree | Change.Appearance | Change.Layer;

/** Draws the 2D components. It keeps their vertices and draw calls, and redoes only what changed. */
export class Pass2D {
  private readonly changes = drawChanges();
  private readonly order = new DrawOrder();
  private readonly batcher = new Batcher();
  private readonly mesh = new Mesh(undefined, this.batcher.materials);
  private store = new VertexStore();
  private readonly views: View2D[] = [];
  /** The items that are built for the size at which they are seen. */
  private readonly scalable = new Set<DrawItem>();
  private readonly textures = new TextureUsers();
  private readonly hasStencil: boolean;
  private batchesStale = false;
  private seenEdits = assetEdits.count;

  constructor(private readonly renderer: WebGLRenderer) {
    this.mesh.frustumCulled = this.mesh.matrixAutoUpdate = false;
    this.mesh.layers.enableAll();
    this.hasStencil = renderer.getContextAttributes()?.stencil !== false;
  }

  /** Takes in the frame's changes. */
  prepare(): void {
    const { changes } = this;
    const { removed } = changes;
    labels().flush();
    for (let i = 0; i < removed.length; i++) this.remove(removed.at(i));
    removed.truncate(0);
    this.readViews();
    this.findEditedAssets();
    changes.queue.drain(this.update);
    this.textures.sweep();

    const reordered = this.order.settle();
    if (reordered && this.order.items.length === 0) {
      this.store.dispose();
      this.store = new VertexStore();
    }
    if (reordered || this.batchesStale || changes.masksChanged) {
      this.batchesStale = changes.masksChanged = false;
      this.batcher.rebuild(this.store, this.views, this.order.items);
      this.dropUnusedViews();
    }
  }

  /** Draws over what is there, in the renderer's current viewport. */
  draw(viewpoint: Viewpoint, camera: Camera): void {
    const view = this.findView(viewpoint);
    if (!view?.groups.length) return;
    const { renderer, mesh } = this;
    mesh.geometry = this.store.flush();
    mesh.geometry.groups = view.groups;
    this.batcher.halfViewport.set(view.lens.width / 2, view.lens.height / 2);
    if (view.usesStencil) renderer.clearStencil();
    const { sortObjects } = renderer;
    renderer.sortObjects = false;
    renderer.render(mesh, camera);
    renderer.sortObjects = sortObjects;
  }

  /** Frees its GPU memory. The vertices and images are kept, and uploaded when it next draws. */
  free(): void {
    this.store.dispose();
    this.batcher.dispose();
    this.textures.free();
  }

  /** Kept small, so that the commonest change, a sprite's move, is compiled into the queue's loop. */
  private readonly update = (id: number, changes: number): void => {
    const { items, nodes } = this.changes;
    if (changes === (Change.Transform as number) && this.store.move(id, nodes[id] as Node)) return;
    this.refresh(items[id] as DrawItem, changes);
  };

  private refresh(item: DrawItem, changes: number): void {
    if (changes & INHERITED) changes |= this.inherit(item, changes);
    if (item.followsDensity && this.viewOf(item).measure(item)) changes |= Redraw.Shape;
    if (changes & (Redraw.Shape | Redraw.Paint | Change.Size)) {
      this.rebuild(item, (changes & (Redraw.Shape | Change.Size)) !== 0);
    }
    if (changes & (Change.Transform | Redraw.Shape | Change.Size)) this.store.place(item);
  }

  /** @returns What else has changed as a result. */
  private inherit(item: DrawItem, changes: number): number {
    const { node, opacity, viewpoint, mask, layer, visible } = item;
    if (changes & Change.Tree) this.order.insert(item);
    if (item.followsDensity) this.scalable.add(item);
    item.viewpoint = viewpointOf2D(node);
    item.layer = node.layer;
    item.mask = maskOf(node);
    if (item.mask && !this.hasStencil) {
      warnOnce('A Mask needs a stencil buffer. Create the WebGLRenderer with stencil: true.');
    }
    item.opacity = opacityOf(node);
    item.visible = item.opacity > 0 && isShown(node) && item.mask?._shape !== item;
    if (item.viewpoint !== viewpoint) this.viewOf(item);
    this.batchesStale ||=
      item.viewpoint !== viewpoint ||
      item.mask !== mask ||
      item.layer !== layer ||
      item.visible !== visible;
    return item.opacity === opacity ? 0 : Redraw.Paint;
  }

  private rebuild(item: DrawItem, reshape: boolean): void {
    const shape = item.drawable._build(item.density);
    if (reshape && this.store.reshape(item, shape)) this.batchesStale = true;
    this.store.paint(item, shape);
    if (reshape && (item.overlaps || shape.overlaps.length > 0)) {
      item.overlaps = shape.overlaps.length > 0 ? shape.overlaps : null;
      this.batchesStale = true;
    }
    if (shape.texture === item.texture) return;
    this.textures.assign(item, shape.texture);
    this.batchesStale = true;
  }

  private remove(item: DrawItem): void {
    this.order.remove(item);
    this.store.release(item);
    this.textures.assign(item, null);
    this.scalable.delete(item);
  }

  private readViews(): void {
    let rescaled = false;
    for (let i = 0; i < this.views.length; i++) {
      const view = this.views[i];
      if (view.readLens()) rescaled = true;
      if (view.visibility !== view.viewpoint.visibility) this.batchesStale = true;
      view.visibility = view.viewpoint.visibility;
    }
    if (rescaled) this.scalable.forEach(this.remeasure);
  }

  private readonly remeasure = (item: DrawItem): void => {
    if (this.viewOf(item).measure(item)) item.watch.mark(Redraw.Shape);
  };

  private findEditedAssets(): void {
    checkAwaitedTextures();
    if (this.seenEdits === assetEdits.count) return;
    const { items } = this.order;
    for (let i = 0; i < items.length; i++) {
      const item = items.at(i);
      if (item.drawable._editedSince?.(this.seenEdits)) item.watch.mark(Redraw.Shape);
    }
    this.seenEdits = assetEdits.count;
  }

  private findView(viewpoint: Viewpoint | null): View2D | undefined {
    const { views } = this;
    for (let i = 0; i < views.length; i++) if (views[i].viewpoint === viewpoint) return views[i];
    return undefined;
  }

  private viewOf({ viewpoint }: DrawItem): View2D {
    let view = this.findView(viewpoint);
    if (!view) this.views.push((view = new View2D(viewpoint as Viewpoint)));
    return view;
  }

  private dropUnusedViews(): void {
    const { views } = this;
    const { items } = this.order;
    for (let i = views.length - 1; i >= 0; i--) {
      let user = 0;
      while (user < items.length && items.at(user).viewpoint !== views[i].viewpoint) user++;
      if (user === items.length) views.splice(i, 1);
    }
  }
}
