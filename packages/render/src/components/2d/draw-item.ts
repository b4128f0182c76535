import type { Color, Node } from '@copra/core';
import { Change, ChangeQueue, List, perGame } from '@copra/core/internal';
import type { Viewpoint, Watch } from '@copra/core/internal';
import type { Texture } from 'three';
import type { Geometry2D } from './geometry-2d';

/** What a component may change, beyond what core tracks. */
export const enum Redraw {
  Shape = 256,
  Paint = 512,
}

/** A component, as the 2D pass sees it. */
export interface Drawable {
  readonly node: Node;
  readonly isValid: boolean;
  /** Its geometry, which may be reused by the next call. `density` is in pixels to a unit. */
  _build(density: number): Geometry2D;
  /** What the geometry's colours are multiplied by. Alpha is left to `opacityOf`. */
  readonly _tint: Readonly<Color>;
  /** Whether `_build` depends on the density. */
  readonly _followsDensity: boolean;
  /** Whether an asset that it shows was edited after `assetEdits.count` was `count`. */
  _editedSince?(count: number): boolean;
}

/** A mask, as the 2D pass sees it. */
export interface Stencil {
  readonly node: Node;
  readonly inverted: boolean;
  /** The item that gives the shape, and is not drawn itself. */
  readonly _shape: DrawItem | null;
  /** The alpha below which the shape has a hole. */
  readonly _cutoff: number;
}

/** What the components of a game have to tell its 2D pass. Headless, nothing reads it. */
export const drawChanges = /* @__PURE__ */ perGame(() => ({
  /** Holds ids, so that a sprite can be moved without fetching its item from memory. */
  queue: new ChangeQueue<number>(
    Change.Transform |
      Change.Tree |
      Change.Size |
      Change.Layer |
      Change.Appearance |
      Redraw.Shape |
      Redraw.Paint,
  ),
  /** Both by id. */
  items: [] as (DrawItem | null)[],
  nodes: [] as (Node | null)[],
  freeIds: [] as number[],
  removed: new List<DrawItem>(),
  masksChanged: false,
}));

/** An enabled drawable, with all that the 2D pass keeps about it. */
export class DrawItem {
  readonly node: Node;
  /** Another item may have it once this one is removed. */
  readonly id: number;
  readonly watch: Watch<number>;
  readonly followsDensity: boolean;

  firstVertex = 0;
  vertexCount = 0;
  /** Whether its stored vertices are known to lie at z = 0. */
  flat = false;
  /** How many vertices are reserved for it. */
  capacity = 0;
  indexCount = 0;
  /** Null for a single quad. */
  indices: Uint32Array | null = null;
  /** Those of its geometry, if it has any. */
  overlaps: List<number> | null = null;
  texture: Texture | null = null;
  /** Which of its batch's textures is its own. */
  slot = 0;
  density = 0;
  /** Whether its texture has one texel to a pixel, and so is to be aligned with them. */
  snaps = false;

  /** Null until the pass has met it. */
  viewpoint: Viewpoint | null = null;
  layer = 0;
  mask: Stencil | null = null;
  opacity = 1;
  visible = false;
  /** Whether its place in the drawing order is known. */
  ordered = false;

  constructor(readonly drawable: Drawable) {
    const { queue, items, nodes, freeIds } = drawChanges();
    const id = (this.id = freeIds.pop() ?? items.length);
    items[id] = this;
    nodes[id] = this.node = drawable.node;
    this.followsDensity = drawable._followsDensity;
    this.watch = queue.watch(this.node, id);
  }

  remove(): void {
    const { items, nodes, freeIds, removed } = drawChanges();
    this.watch.stop();
    items[this.id] = nodes[this.id] = null;
    freeIds.push(this.id);
    if (this.viewpoint) removed.push(this);
  }
}
