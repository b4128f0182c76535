import type { List } from '@copra/core/internal';
import type { Picture } from '../../assets/picture';
import type { DrawItem, Region, Stencil, StoredRun } from '../../components/2d/draw-item';
import { Overlap } from '../../components/2d/geometry-2d';
import { maskOf } from '../../components/2d/inherited';
import { StencilMode } from '../gl/gl-state';
import { Batch2D } from './batch';
import type { BatchStyles } from './batch-styles';
import { Culler } from './culler';
import type { PictureStore } from './picture-store';
import { NO_TEXTURE } from './sprite-shader';
import type { VertexStore } from './vertex-store';
import type { View2D } from './view-2d';

const QUAD_INDICES = 6;

function isPlainQuad(item: DrawItem): boolean {
  return (
    item.visible &&
    item.indices === null &&
    item.indexCount === QUAD_INDICES &&
    item.indexEnd === QUAD_INDICES &&
    item.overlap === Overlap.None &&
    !item.followsDensity &&
    !item.culled
  );
}

function isAlike(a: DrawItem, b: DrawItem): boolean {
  return (
    a.picture === b.picture &&
    a.slot === b.slot &&
    a.region === b.region &&
    a.blend === b.blend &&
    a.material === b.material &&
    a.mask === b.mask &&
    a.layer === b.layer &&
    a.viewpoint === b.viewpoint &&
    a.matchedByLayer === b.matchedByLayer
  );
}

/**
 * Turns ordered items into draw calls. A batch ends when its texture slots run out, at the edge of
 * a mask, or where the blend mode or the material changes. The stencil buffer holds, for each
 * pixel, how many of the open masks let it through.
 */
export class Batcher {
  readonly batches: Batch2D[] = [];
  readonly culler = new Culler();
  culledCount = 0;
  private batchCount = 0;
  private indexCount = 0;
  private store!: VertexStore;
  private view!: View2D;
  /** The batch that the next item may join, and the picture that it took last. */
  private current: Batch2D | null = null;
  private lastPicture: Picture | null = null;
  /** In a group of views, an item that is seen by the same views as the present one. */
  private sample: DrawItem | null = null;
  /** Where `lastPicture` lies. */
  private slot = NO_TEXTURE;
  private region: Region | null = null;
  private ranOutOfSlots = false;
  /** The open masks, outermost first. */
  private readonly masks: Stencil[] = [];

  constructor(
    private readonly pictures: PictureStore,
    private readonly styles: BatchStyles,
  ) {}

  rebuild(store: VertexStore, views: readonly View2D[], items: List<DrawItem>): void {
    const { pictures } = this;
    const before = this.batchCount;
    this.store = store;
    this.batchCount = this.indexCount = this.culledCount = 0;
    this.ranOutOfSlots = false;
    pictures.beginBatches();
    this.styles.beginBatches();
    for (let i = 0; i < views.length; i++) {
      if (views[i] === views[i].group[0]) this.addGroup(views[i], items);
    }
    // Spare batches must not keep textures alive.
    for (let i = this.batchCount; i < before; i++)
      this.batches[i].reset(0, StencilMode.Paint, 0, 0);
    this.lastPicture = null;
    if (!this.ranOutOfSlots || pictures.packs) return;
    pictures.packs = true;
    this.rebuild(store, views, items);
  }

  private addGroup(view: View2D, items: List<DrawItem>): void {
    const { group } = (this.view = view);
    const isShared = group.length > 1;
    view.firstBatch = this.batchCount;
    view.usesStencil = false;
    this.current = this.sample = null;
    let mask: Stencil | null = null;
    for (let i = 0; i < items.length; i++) {
      const item = items.at(i);
      if (!item.visible || !(isShared ? view.groupSees(item) : view.sees(item))) continue;
      if (isShared && !(this.sample && view.groupSeesAlike(this.sample, item))) {
        this.sample = item;
        this.current = null;
      }
      if (item.indexCount === 0) {
        if (item.drawable._showsMeshes)
          this.startBatch(StencilMode.Paint, 0, 0).meshNode = item.node;
        continue;
      }
      if (this.cull(item, mask)) continue;
      if (item.mask !== mask) this.closeMasks(this.openMasks((mask = item.mask)));
      let from = 0;
      for (let run: StoredRun | null = item; run && run.indexEnd > 0; run = run.next) {
        this.paint(item, run, from);
        from = run.indexEnd;
      }
      i = this.addAlike(items, i);
    }
    for (let i = 0; i < group.length; i++) {
      group[i].firstBatch = view.firstBatch;
      group[i].endBatch = this.batchCount;
      group[i].usesStencil = view.usesStencil;
    }
    this.sample = null;
    // The next viewpoint clears the stencil buffer, so the last masks need no undoing.
    while (this.masks.length > 0) this.masks.pop();
  }

  /**
   * Adds the quads that follow an item and differ from it only in their vertices, as sprites of one
   * atlas do. They need none of the checks.
   *
   * @returns The index of the last item that was added.
   */
  private addAlike(items: List<DrawItem>, index: number): number {
    const { current, store } = this;
    const first = items.at(index);
    if (!current || current.hasEffect || !isPlainQuad(first)) return index;
    let count = 0;
    while (index + 1 < items.length) {
      const item = items.at(index + 1);
      if (!isPlainQuad(item) || !isAlike(first, item)) break;
      store.writeQuad(this.indexCount + count, item.firstVertex);
      count += QUAD_INDICES;
      index++;
    }
    this.indexCount += count;
    current.count += count;
    return index;
  }

  /**
   * An item that adds only vertices to the present batch is drawn even if it is hidden. So many
   * sprites of one picture may cross the screen's edge without the batches being made again.
   */
  private cull(item: DrawItem, openMask: Stencil | null): boolean {
    const { current, store } = this;
    const isCheap =
      item.mask === openMask &&
      item.picture === this.lastPicture &&
      item.blend === current?.blend &&
      item.indexEnd === item.indexCount &&
      !item.followsDensity;
    const culled = !isCheap && this.culler.hides(store, this.view, item);
    if (culled) this.culledCount++;
    if (culled === item.culled) return culled;
    item.culled = culled;
    store.allowQuickMoves(item);
    return culled;
  }

  private paint(item: DrawItem, run: StoredRun, from: number): void {
    const { current } = this;
    const level = this.masks.length;
    if (run.overlap & Overlap.Translucent || (run.overlap !== Overlap.None && item.opacity < 1)) {
      const batch = this.styles.apply(this.startBatch(StencilMode.PaintOnce, level, 0), run);
      batch.inRounds = (run.overlap & Overlap.Thin) !== 0 && !batch.hasEffect;
      this.add(batch, item, run, from);
      this.add(this.startBatch(StencilMode.Lower, level + 1, 0), item, run, from);
      return;
    }
    if (current?.blend === run.blend && current.material === run.material) {
      if (this.add(current, item, run, from)) return;
      this.ranOutOfSlots ||= !current.straight;
    }
    this.current = this.styles.apply(this.startBatch(StencilMode.Paint, level, -1), run);
    this.add(this.current, item, run, from);
  }

  /** Makes `mask` and those around it the outermost open masks, and returns how many they are. */
  private openMasks(mask: Stencil | null): number {
    if (mask === null) return 0;
    const level = this.openMasks(maskOf(mask.node.parent));
    if (this.masks[level] !== mask) {
      this.closeMasks(level);
      this.masks.push(mask);
      this.addStencil(StencilMode.Raise, level, mask.inverted ? null : mask);
      if (mask.inverted) this.addStencil(StencilMode.Lower, level + 1, mask);
    }
    return level + 1;
  }

  private closeMasks(keep: number): void {
    for (let level = this.masks.length; level > keep; level--) {
      const mask = this.masks.pop() as Stencil;
      this.addStencil(StencilMode.Lower, level, mask.inverted ? null : mask);
    }
  }

  /** Draws the mask's shape into the stencil buffer; for null, the whole viewport. */
  private addStencil(mode: StencilMode, level: number, mask: Stencil | null): void {
    this.current = null;
    if (mask?.__hidesNothing) mask = null;
    const shape = mask && mask.__shape;
    if (mask && !shape?.indexCount) return;
    const batch = this.startBatch(mode, level, mask ? mask.__cutoff : -1);
    // A mask stays open for items that other views see.
    batch.sample = null;
    if (!shape) return this.addIndices(batch, null, 0, QUAD_INDICES);
    let from = 0;
    for (let run: StoredRun | null = shape; run && run.indexEnd > 0; run = run.next) {
      this.add(batch, shape, run, from);
      from = run.indexEnd;
    }
  }

  private startBatch(mode: StencilMode, level: number, cutoff: number): Batch2D {
    const batch = (this.batches[this.batchCount++] ??= new Batch2D());
    batch.reset(this.indexCount, mode, level, cutoff);
    batch.sample = this.sample;
    this.view.usesStencil ||= mode !== StencilMode.Paint;
    this.current = this.lastPicture = null;
    return batch;
  }

  /** @returns False if the batch has no slot for the run's texture. */
  private add(batch: Batch2D, item: DrawItem, run: StoredRun, from: number): boolean {
    if ((batch.count === 0 || run.picture !== this.lastPicture) && !this.take(batch, run.picture)) {
      return false;
    }
    const { slot, region } = this;
    if (slot !== run.slot || region !== run.region) this.store.bind(item, run, slot, region);
    this.addIndices(batch, item, from, run.indexEnd - from);
    return true;
  }

  private take(batch: Batch2D, picture: Picture | null): boolean {
    if (batch.hasEffect && batch.count > 0) return false;
    const copy = picture && this.pictures.use(picture, batch.straight);
    const slot = copy ? batch.slotFor(copy.page ?? copy) : NO_TEXTURE;
    if (slot < 0) return false;
    this.lastPicture = picture;
    this.slot = slot;
    this.region = copy && copy.region;
    return true;
  }

  private addIndices(batch: Batch2D, item: DrawItem | null, from: number, count: number): void {
    this.store.writeIndices(this.indexCount, item, from, count);
    this.indexCount += count;
    batch.count += count;
  }
}
