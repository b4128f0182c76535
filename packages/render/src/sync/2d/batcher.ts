import type { List } from '@copra/core/internal';
import { Vector2 } from 'three';
import type { Material } from 'three';
import type { DrawItem, Stencil } from '../../components/2d/draw-item';
import { maskOf } from '../../components/2d/inherited';
import { Batch2D, StencilMode } from './material';
import type { VertexStore } from './vertex-store';
import type { View2D } from './view-2d';

/** Past this many draw calls, speed counts for more than blending a stroke's overlaps once. */
const MANY_BATCHES = 256;
const QUAD_INDICES = 6;

/**
 * Turns ordered items into draw calls. A batch ends when its texture slots run out, or at the edge
 * of a mask. The stencil buffer holds, for each pixel, how many of the open masks let it through.
 */
export class Batcher {
  readonly materials: Material[] = [];
  /** The shaders' uniform. */
  readonly halfViewport = new Vector2();
  private readonly batches: Batch2D[] = [];
  private batchCount = 0;
  private indexCount = 0;
  private store!: VertexStore;
  private view!: View2D;
  /** The batch that the next item may join. */
  private current: Batch2D | null = null;
  /** The open masks, outermost first. */
  private readonly masks: Stencil[] = [];

  rebuild(store: VertexStore, views: readonly View2D[], items: List<DrawItem>): void {
    const before = this.batchCount;
    this.store = store;
    this.batchCount = this.indexCount = 0;
    for (let i = 0; i < views.length; i++) this.addView(views[i], items);
    // Spare batches must not keep textures alive.
    for (let i = this.batchCount; i < before; i++)
      this.batches[i].reset(0, StencilMode.Paint, 0, 0);
  }

  dispose(): void {
    for (const material of this.materials) material.dispose();
  }

  private addView(view: View2D, items: List<DrawItem>): void {
    const { viewpoint, visibility, groups } = (this.view = view);
    while (groups.length > 0) groups.pop();
    view.usesStencil = false;
    this.current = null;
    let mask: Stencil | null = null;
    for (let i = 0; i < items.length; i++) {
      const item = items.at(i);
      if (item.viewpoint !== viewpoint || !item.visible || item.indexCount === 0) continue;
      if ((item.layer & visibility) === 0) continue;
      if (item.mask !== mask) this.closeMasks(this.openMasks((mask = item.mask)));
      const painted = item.overlaps ? this.paintOverlaps(item, item.overlaps) : 0;
      this.paint(item, painted, item.indexCount);
    }
    // The next viewpoint clears the stencil buffer, so the last masks need no undoing.
    while (this.masks.length > 0) this.masks.pop();
  }

  private paint(item: DrawItem, from: number, to: number): void {
    if (from === to || (this.current && this.add(this.current, item, from, to))) return;
    this.add(
      (this.current = this.startBatch(StencilMode.Paint, this.masks.length, -1)),
      item,
      from,
      to,
    );
  }

  /** @returns How many of the item's indices it has dealt with. */
  private paintOverlaps(item: DrawItem, overlaps: List<number>): number {
    const level = this.masks.length;
    let to = 0;
    for (let i = 0; i < overlaps.length && this.batchCount < MANY_BATCHES; i += 2) {
      const from = overlaps.at(i);
      this.paint(item, to, from);
      to = overlaps.at(i + 1);
      this.add(this.startBatch(StencilMode.PaintOnce, level, 0), item, from, to);
      this.add(this.startBatch(StencilMode.Lower, level + 1, 0), item, from, to);
    }
    return to;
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
  private addStencil(effect: StencilMode, level: number, mask: Stencil | null): void {
    this.current = null;
    const shape = mask && mask._shape;
    if (mask && !shape?.indexCount) return;
    this.add(
      this.startBatch(effect, level, mask ? mask._cutoff : -1),
      shape,
      0,
      shape?.indexCount ?? QUAD_INDICES,
    );
  }

  private startBatch(effect: StencilMode, level: number, cutoff: number): Batch2D {
    const index = this.batchCount++;
    const batch = (this.batches[index] ??= new Batch2D(index, this.halfViewport));
    this.materials[index] = batch.material;
    batch.reset(this.indexCount, effect, level, cutoff);
    this.view.groups.push(batch.group);
    this.view.usesStencil ||= effect !== StencilMode.Paint;
    this.current = null;
    return batch;
  }

  /** @returns False if the batch has no slot for the item's texture. */
  private add(batch: Batch2D, item: DrawItem | null, from: number, to: number): boolean {
    if (item) {
      const slot = batch.slotFor(item.texture);
      if (slot < 0) return false;
      this.store.setSlot(item, slot);
    }
    const count = to - from;
    this.store.writeIndices(this.indexCount, item, from, count);
    this.indexCount += count;
    batch.group.count += count;
    return true;
  }
}
