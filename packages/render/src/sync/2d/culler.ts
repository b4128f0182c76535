import type { DrawItem, Stencil } from '../../components/2d/draw-item';
import { maskOf } from '../../components/2d/inherited';
import type { VertexStore } from './vertex-store';
import type { View2D } from './view-2d';

/** Finds the items that lie outside the viewport, or outside the bounds of one of their masks. */
export class Culler {
  /** The box that the last item was tested against, and what it was made for. */
  private readonly box = new Float64Array(4);
  private view: View2D | null = null;
  private mask: Stencil | null = null;
  private isFlat = false;

  /** Call it when a view or a mask may have moved. */
  reset(): void {
    this.view = this.mask = null;
  }

  /** Whether no view of a view's group shows any part of an item. */
  hides(store: VertexStore, { group }: View2D, item: DrawItem): boolean {
    // An effect may move the vertices anywhere.
    if (item.material) return false;
    for (let i = 0; i < group.length; i++) {
      if (group[i].sees(item) && !this.hidesIn(store, group[i], item)) return false;
    }
    return true;
  }

  private hidesIn(store: VertexStore, view: View2D, item: DrawItem): boolean {
    if (view !== this.view || item.mask !== this.mask || item.flat !== this.isFlat) {
      this.measure(store, view, item);
    }
    return store.isOutside(item, this.box);
  }

  private measure(store: VertexStore, view: View2D, item: DrawItem): void {
    this.view = view;
    this.mask = item.mask;
    this.isFlat = item.flat;
    this.box.set(view.bounds);
    for (let { mask } = item; mask; mask = maskOf(mask.node.parent)) {
      const shape = mask.__shape;
      if (!shape || mask.inverted || !(view.isFrontal || (item.flat && shape.flat))) continue;
      if (!mask.__hidesNothing) store.clipBox(shape, this.box);
      shape.clips = true;
      store.allowQuickMoves(shape);
    }
  }
}
