import type { Node } from '@copra/core';
import {
  Change,
  isMatchedByLayer,
  isShown,
  List,
  viewpointOf2D,
  warnOnce,
} from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import type { Picture } from '../../assets/picture';
import { assetEdits } from '../../assets/revision';
import { checkAwaitedTextures } from '../../assets/texture-2d';
import { drawChanges, Redraw, StoredRun } from '../../components/2d/draw-item';
import type { DrawItem } from '../../components/2d/draw-item';
import { NORMAL_BLEND, Overlap } from '../../components/2d/geometry-2d';
import type { Geometry2D, Run } from '../../components/2d/geometry-2d';
import { maskOf, opacityOf } from '../../components/2d/inherited';
import type { ThreeLayer } from '../../surface';
import type { GlState } from '../gl/gl-state';
import type { ViewMatrices } from '../gl/view-matrices';
import { BatchDrawer } from './batch-drawer';
import { BatchStyles } from './batch-styles';
import { Batcher } from './batcher';
import { DrawOrder } from './draw-order';
import { PictureStore } from './picture-store';
import { VertexStore } from './vertex-store';
import { Views } from './views';

/** The share of its size by which a view that moves is widened, before items are culled. */
const VIEW_MARGIN = 0.5;
const INHERITED = Change.Tree | Change.Appearance | Change.Layer;

/** Draws the 2D components. It keeps their vertices and draw calls, and redoes only what changed. */
export class Pass2D {
  private readonly changes = drawChanges();
  private readonly order = new DrawOrder();
  private readonly pictures: PictureStore;
  private readonly styles: BatchStyles;
  private readonly batcher: Batcher;
  private readonly drawer: BatchDrawer;
  private store: VertexStore;
  private readonly views = new Views();
  /** The items that are built for the size at which they are seen. */
  private readonly scalable = new Set<DrawItem>();
  /** The items of this frame that may have come into view, or whose hiding would save work. */
  private readonly displaced = new List<DrawItem>();
  private readonly hasStencil: boolean;
  private batchesStale = false;
  private seenEdits = assetEdits.count;

  constructor(
    private readonly gpu: GlState,
    three: ThreeLayer | undefined,
    drawMeshes: (node: Node) => void,
  ) {
    this.pictures = new PictureStore(gpu, three);
    this.styles = new BatchStyles(gpu, this.pictures);
    this.batcher = new Batcher(this.pictures, this.styles);
    this.drawer = new BatchDrawer(gpu, (node) => {
      drawMeshes(node);
      gpu.begin();
      this.store.use(this.gpu);
    });
    this.store = new VertexStore(gpu.gl);
    this.hasStencil = gpu.gl.getContextAttributes()?.stencil !== false;
  }

  get geometries(): number {
    return +this.store.isOnGpu;
  }

  get textures(): number {
    return this.pictures.textureCount;
  }

  /** Takes in the frame's changes. */
  prepare(): void {
    const { changes, pictures } = this;
    const { removed } = changes;
    for (let i = 0; i < removed.length; i++) this.remove(removed.at(i));
    if (removed.length > 0) removed.truncate(0);
    this.readViews();
    this.findEditedAssets();
    changes.queue.drain(this.update);
    pictures.users.sweep();

    const reordered = this.order.settle();
    if (reordered && this.order.items.length === 0) {
      this.store.dispose();
      this.store = new VertexStore(this.gpu.gl);
    }
    this.batchesStale ||= reordered || changes.masksChanged || pictures.hasMoved;
    if (this.styles.refresh()) this.batchesStale = true;
    if (this.batchesStale || this.displaced.length > 0) this.checkCulling();
    if (this.batchesStale) {
      this.batchesStale = changes.masksChanged = false;
      this.views.regroup(this.order.items);
      this.batcher.rebuild(this.store, this.views.all, this.order.items);
    }
    pictures.readForeign();
  }

  hasItemsFor(viewpoint: Viewpoint): boolean {
    return this.views.find(viewpoint) !== undefined;
  }

  /** Draws over what is there, in the current viewport. */
  draw(viewpoint: Viewpoint, matrices: ViewMatrices): void {
    const view = this.views.find(viewpoint);
    if (!view || view.firstBatch === view.endBatch) return;
    this.gpu.begin();
    this.pictures.upload();
    this.store.use(this.gpu);
    this.drawer.draw(view, this.batcher.batches, matrices);
  }

  /** Frees its GPU memory. The vertices and images are kept, and uploaded when it next draws. */
  free(): void {
    this.store.dispose();
    this.drawer.free();
    this.styles.free();
    this.pictures.freeAll();
    this.batchesStale = true;
  }

  /** Kept small, so that the commonest change, a sprite's move, is compiled into the queue's loop. */
  private readonly update = (id: number, changes: number): void => {
    const { items, nodes } = this.changes;
    if (changes === (Change.Transform as number) && this.store.move(id, nodes[id] as Node)) return;
    this.refresh(items[id] as DrawItem, changes);
  };

  private refresh(item: DrawItem, changes: number): void {
    if (changes & INHERITED) changes |= this.inherit(item, changes);
    if (item.followsDensity && this.views.of(item.viewpoint).measure(item)) changes |= Redraw.Shape;
    if (changes & (Redraw.Shape | Redraw.Paint | Change.Size)) {
      this.rebuild(item, (changes & (Redraw.Shape | Change.Size)) !== 0);
    }
    if ((changes & (Change.Transform | Redraw.Shape | Change.Size)) === 0 && !item.followsDensity)
      return;
    this.store.place(item);
    if (item.clips && this.batcher.culledCount > 0) this.batchesStale = true;
    if (item.culled || item.followsDensity) this.displaced.push(item);
  }

  private checkCulling(): void {
    const { displaced, store } = this;
    const { culler } = this.batcher;
    culler.reset();
    for (let i = 0; i < displaced.length && !this.batchesStale; i++) {
      const item = displaced.at(i);
      const view = this.views.of(item.viewpoint);
      if (!item.visible || item.indexCount === 0 || !view.groupSees(item)) continue;
      this.batchesStale = culler.hides(store, view, item) !== item.culled;
    }
    displaced.truncate(0);
  }

  /** @returns What else has changed as a result. */
  private inherit(item: DrawItem, changes: number): number {
    const { node, opacity, viewpoint, matchedByLayer, mask, layer, visible } = item;
    if (changes & Change.Tree) this.order.insert(item);
    if (item.followsDensity) this.scalable.add(item);
    item.viewpoint = viewpointOf2D(node);
    item.matchedByLayer = isMatchedByLayer(node);
    item.layer = node.layer;
    item.mask = maskOf(node);
    if (item.mask && !this.hasStencil) {
      warnOnce('A Mask needs a stencil buffer. Create the WebGLRenderer with stencil: true.');
    }
    item.opacity = opacityOf(node);
    if (item.drawable.__ignoresOpacity) item.opacity = Math.ceil(item.opacity);
    item.visible = item.opacity > 0 && isShown(node) && item.mask?.__shape !== item;
    if (item.viewpoint !== viewpoint) this.views.of(item.viewpoint);
    this.batchesStale ||=
      item.viewpoint !== viewpoint ||
      item.matchedByLayer !== matchedByLayer ||
      item.mask !== mask ||
      item.layer !== layer ||
      item.visible !== visible ||
      (item.opacity < 1 !== opacity < 1 && (item.next !== null || item.overlap !== Overlap.None));
    return item.opacity === opacity ? 0 : Redraw.Paint;
  }

  private rebuild(item: DrawItem, reshape: boolean): void {
    const shape = item.drawable.__build(item.density);
    if (reshape && this.store.reshape(item, shape)) this.batchesStale = true;
    this.store.paint(item, shape);
    if (reshape) this.copyRuns(item, shape);
  }

  private copyRuns(item: DrawItem, shape: Geometry2D): void {
    shape.endRun();
    item.inWorld = shape.inWorld;
    let stored: StoredRun | null = item;
    for (let i = 0; i < shape.runCount; i++) {
      const run = stored as StoredRun;
      this.copyRun(item, run, shape.runs[i]);
      run.vertexStart = i > 0 ? shape.runs[i - 1].vertexEnd : 0;
      this.store.bind(item, run, run.slot, run.region);
      stored = i + 1 < shape.runCount ? (run.next ??= new StoredRun()) : run.next;
    }
    this.emptyRuns(item, stored);
  }

  private copyRun(item: DrawItem, stored: StoredRun, run: Run): void {
    const { drawable } = item;
    const blend = run.blend >= 0 ? run.blend : (drawable.__blend ?? NORMAL_BLEND);
    const material = run.material ?? drawable._material ?? null;
    this.batchesStale ||=
      stored.indexEnd !== run.indexEnd ||
      stored.overlap !== run.overlap ||
      stored.blend !== blend ||
      stored.material !== material;
    stored.indexEnd = run.indexEnd;
    stored.vertexEnd = run.vertexEnd;
    stored.overlap = run.overlap;
    stored.blend = blend;
    stored.material = material;
    this.setPicture(item, stored, run.picture);
  }

  private emptyRuns(item: DrawItem, first: StoredRun | null): void {
    for (let run = first; run && run.indexEnd > 0; run = run.next) {
      run.indexEnd = 0;
      run.material = null;
      this.setPicture(item, run, null);
      this.batchesStale = true;
    }
  }

  private setPicture(item: DrawItem, run: StoredRun, picture: Picture | null): void {
    if (picture === run.picture) return;
    const { users } = this.pictures;
    if (picture) users.add(picture);
    if (run.picture) users.remove(run.picture, !item.drawable.isValid);
    run.picture = picture;
    this.batchesStale = true;
  }

  private remove(item: DrawItem): void {
    this.order.remove(item);
    this.store.release(item);
    this.emptyRuns(item, item);
    this.scalable.delete(item);
  }

  private readViews(): void {
    let rescaled = false;
    const { all } = this.views;
    if (this.views.readCameras()) this.batchesStale = true;
    for (let i = 0; i < all.length; i++) {
      const view = all[i];
      const { viewpoint, lens, visibility } = view;
      const { version } = lens;
      view.visibility = viewpoint.visibility;
      if (view.visibility !== visibility) this.batchesStale = true;
      if (viewpoint.__readLens(lens).version === version) continue;
      if (view.followLens()) rescaled = true;
      if (view.fitBounds(VIEW_MARGIN) && this.batcher.culledCount > 0) this.batchesStale = true;
    }
    if (rescaled) this.scalable.forEach(this.remeasure);
  }

  private readonly remeasure = (item: DrawItem): void => {
    if (this.views.of(item.viewpoint).measure(item)) item.watch.mark(Redraw.Shape);
  };

  private findEditedAssets(): void {
    checkAwaitedTextures();
    if (this.seenEdits === assetEdits.count) return;
    const { items } = this.order;
    for (let i = 0; i < items.length; i++) {
      const item = items.at(i);
      if (item.drawable.__editedSince?.(this.seenEdits)) item.watch.mark(Redraw.Shape);
    }
    this.seenEdits = assetEdits.count;
  }
}
