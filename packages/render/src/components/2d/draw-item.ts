import type { Color, Node } from '@copra/core';
import { Change, ChangeQueue, List, perGame } from '@copra/core/internal';
import type { Viewpoint, Watch } from '@copra/core/internal';
import type { Material } from '../../assets/material';
import { Run } from './geometry-2d';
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
  __build(density: number): Geometry2D;
  /** What the geometry's colours are multiplied by. Alpha is left to `opacityOf`. */
  readonly __tint: Readonly<Color>;
  /** True keeps it solid at any opacity above 0. */
  readonly __ignoresOpacity?: boolean;
  /** From `packBlend`. With `_material`, it serves the runs that name none. */
  readonly __blend?: number;
  readonly _material?: Material | null;
  /** True, with an empty geometry, has three.js draw the node's meshes at its place in the order. */
  readonly _showsMeshes?: boolean;
  /** Whether `__build` depends on the density. */
  readonly __followsDensity: boolean;
  /** Whether an asset that it shows was edited after `assetEdits.count` was `count`. */
  __editedSince?(count: number): boolean;
}

/** A mask, as the 2D pass sees it. */
export interface Stencil {
  readonly node: Node;
  readonly inverted: boolean;
  /** The item that gives the shape, and is not drawn itself. */
  readonly __shape: DrawItem | null;
  /** The alpha below which the shape has a hole. */
  readonly __cutoff: number;
  readonly __hidesNothing: boolean;
}

/** What the components of a game report to its 2D pass. Headless, nothing reads it. */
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

/** Where a picture lies in a texture that it shares, as shares of that texture. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The pass's copy of a run. */
export class StoredRun extends Run {
  vertexStart = 0;
  /** Which of its batch's textures is its own. */
  slot = -1;
  /** What its stored texture coordinates were made for. */
  region: Region | null = null;
  /** Runs past the item's last one are kept for reuse, and have an `indexEnd` of 0. */
  next: StoredRun | null = null;
}

/**
 * An enabled drawable, with all that the 2D pass keeps about it. It is its own first run, because
 * most have no other.
 */
export class DrawItem extends StoredRun {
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
  inWorld = false;
  density = 0;
  /** The scale at which it was first seen, which it probably rests at. */
  firstScale = 1;
  /** Whether its texture has one texel to a pixel, and so is to be aligned with them. */
  snaps = false;

  /** Null until the pass has met it. */
  viewpoint: Viewpoint | null = null;
  /** Whether every camera that sees its layer draws it, and not `viewpoint` alone. */
  matchedByLayer = false;
  layer = 0;
  mask: Stencil | null = null;
  opacity = 1;
  visible = false;
  /** Whether its place in the drawing order is known. */
  ordered = false;
  /** Whether it was left out of the draw calls, because no part of it can be seen. */
  culled = false;
  /** Whether other items were culled by its bounds, as a mask's shape. */
  clips = false;

  constructor(readonly drawable: Drawable) {
    super();
    const { queue, items, nodes, freeIds } = drawChanges();
    const id = (this.id = freeIds.pop() ?? items.length);
    items[id] = this;
    nodes[id] = this.node = drawable.node;
    this.followsDensity = drawable.__followsDensity;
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
