import type { Object3D } from 'three';
import type { DrawContext } from './draw-context';
import { InstancedDraw, SingleDraw } from './draws';
import type { Draw } from './draws';
import type { Geometry } from './geometries';
import { SharedCache } from './shared';
import { SortedDraw, SortedDraws } from './sorted-draws';
import type { Surface } from './surfaces/surface';

/** What the parts of one draw call have in common, besides their geometry and their surface. */
export interface DrawSettings {
  /** A mask. */
  layer: number;
  order: number;
  casts: boolean;
  receives: boolean;
  mirrored: boolean;
  instanced: boolean;
  /** False keeps an instanced draw for one part alone. */
  shared: boolean;
  /** Whether the parts of a shared draw must be drawn from back to front. */
  sorted: boolean;
  culled: boolean;
}

/** The draw calls of the meshes. Their objects are the children of one root. */
export class DrawList extends SharedCache<Draw> {
  readonly draws: Draw[] = [];
  readonly sorted = new SortedDraws();

  constructor(
    private readonly root: Object3D,
    private readonly context: DrawContext,
  ) {
    super();
  }

  find(geometry: Geometry, surface: Surface, settings: DrawSettings): Draw {
    const { layer, order, casts, receives, mirrored, sorted } = settings;
    const key = settings.shared
      ? `${geometry.three.id} ${surface.id} ${layer} ${order} ${+casts}${+receives}${+mirrored}${+sorted}`
      : Symbol();
    const existing = this.get(key);
    if (existing) return existing;

    this.context.geometries.retain(geometry);
    this.context.surfaces.retain(surface);
    let draw: Draw;
    if (sorted) draw = new SortedDraw(geometry, surface, this.remove, this.sorted);
    else if (settings.instanced) draw = new InstancedDraw(geometry, surface, this.remove, mirrored);
    else draw = new SingleDraw(geometry, surface, this.remove);
    const { object } = draw;
    object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    object.castShadow = casts;
    object.receiveShadow = receives;
    object.customDepthMaterial = surface.depth;
    object.frustumCulled = settings.culled;
    object.renderOrder = order;
    draw.layer = layer;
    draw.index = this.draws.push(draw) - 1;
    this.root.add(object);
    return this.add(key, draw);
  }

  private readonly remove = (draw: Draw): void => {
    // The root's children are the draws' objects in the same order, so neither list is searched.
    const { children } = this.root;
    const last = this.draws.pop() as Draw;
    children.pop();
    draw.object.parent = null;
    if (last !== draw) {
      this.draws[(last.index = draw.index)] = last;
      children[draw.index] = last.object;
    }
    this.context.geometries.release(draw.geometry);
    this.context.surfaces.release(draw.surface);
  };
}
