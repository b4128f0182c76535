import type { Camera } from '@copra/core';
import { activeCameras } from '@copra/core/internal';
import type { List, Viewpoint } from '@copra/core/internal';
import type { DrawItem } from '../../components/2d/draw-item';
import { View2D } from './view-2d';

const COLOR_OR_SKY = 9;

/** The index of the first active camera whose picture no later camera clears away. */
function firstShownCamera(): number {
  let index = activeCameras.length - 1;
  while (index > 0 && !coversAll(activeCameras[index])) index--;
  return Math.max(0, index);
}

function coversAll({ rect, clearFlags }: Camera): boolean {
  const fills = rect.x <= 0 && rect.y <= 0 && rect.xMax >= 1 && rect.yMax >= 1;
  return fills && (clearFlags & COLOR_OR_SKY) !== 0;
}

/**
 * The views that have 2D items. Those that show one item together, as a minimap and the main camera
 * do, form a group with one list of batches. That is because a vertex has a single texture slot.
 */
export class Views {
  readonly all: View2D[] = [];
  private readonly shared: View2D[] = [];
  /** The cameras that are shown, and their visibility, when they were last read. */
  private readonly cameras: Camera[] = [];
  private readonly visibilities: number[] = [];

  find(viewpoint: Viewpoint | null): View2D | undefined {
    const { all } = this;
    for (let i = 0; i < all.length; i++) if (all[i].viewpoint === viewpoint) return all[i];
    return undefined;
  }

  of(viewpoint: Viewpoint | null): View2D {
    let view = this.find(viewpoint);
    if (!view) this.all.push((view = new View2D(viewpoint as Viewpoint)));
    return view;
  }

  /** @returns Whether other cameras may now see an item. */
  readCameras(): boolean {
    const { cameras, visibilities } = this;
    const first = firstShownCamera();
    const count = activeCameras.length - first;
    let changed = count !== cameras.length;
    if (changed) cameras.length = visibilities.length = count;
    for (let i = 0; i < count; i++) {
      const camera = activeCameras[first + i];
      changed ||= camera !== cameras[i] || (camera.visibility | 0) !== visibilities[i];
      cameras[i] = camera;
      visibilities[i] = camera.visibility | 0;
    }
    return changed;
  }

  /** Finds the views that share items, and drops the views that have no items. */
  regroup(items: List<DrawItem>): void {
    const { all, shared } = this;
    while (shared.length > 0) shared.pop()?.leaveGroup();
    let layer = 0;
    for (let i = 0; i < items.length && this.cameras.length > 1; i++) {
      const item = items.at(i);
      if (item.matchedByLayer && item.layer !== layer) this.share((layer = item.layer));
    }
    for (let i = all.length - 1; i >= 0; i--) {
      if (all[i].group === shared) continue;
      let user = 0;
      while (user < items.length && items.at(user).viewpoint !== all[i].viewpoint) user++;
      if (user === items.length) all.splice(i, 1);
    }
  }

  private share(layer: number): void {
    const { cameras, shared } = this;
    let count = 0;
    for (let i = 0; i < cameras.length; i++) if (cameras[i].visibility & layer) count++;
    for (let i = 0; i < cameras.length && count > 1; i++) {
      const view = cameras[i].visibility & layer ? this.of(cameras[i]) : null;
      if (!view || view.group === shared) continue;
      view.group = shared;
      shared.push(view);
    }
  }
}
