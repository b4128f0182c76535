import type { Node, UITransform } from '@copra/core';
import { worldData, worldOffset } from '@copra/core/internal';
import type { Ray } from '@copra/core/internal';
import { BOX } from './beam';
import { MovingRectangles } from './moving-rectangles';
import type { Mover } from './moving-rectangles';
import { MARGIN, SpatialIndex, withRoom } from './spatial-index';

/** The numbers of a rectangle in its node's space: its centre, then half its width and height. */
const RECTANGLE = 4;

/**
 * An index of 2D nodes. It keeps a copy of each rectangle, so that following a node that moved reads
 * memory in order, and not the scattered numbers of a UITransform.
 */
export class RectangleIndex<T extends Mover> extends SpatialIndex<Node> {
  /** The nodes that have no slot, because they move all the time. */
  readonly moving: MovingRectangles<T>;
  private rectangles: Float64Array = new Float64Array(16 * RECTANGLE);

  constructor(visit: (node: Node) => void) {
    super(visit);
    this.moving = new MovingRectangles(visit);
  }

  override search(ray: Ray): void {
    super.search(ray);
    this.moving.search(ray);
  }

  /** Notes a new size or anchor. `follow` has to come next. */
  measure(slot: number, { width, height, anchorX, anchorY }: UITransform): void {
    const at = slot * RECTANGLE;
    const rectangles = (this.rectangles = withRoom(this.rectangles, at));
    rectangles[at] = (0.5 - anchorX) * width;
    rectangles[at + 1] = (0.5 - anchorY) * height;
    rectangles[at + 2] = width / 2;
    rectangles[at + 3] = height / 2;
  }

  /** Puts the slot's box around its rectangle, where the node now is. */
  follow(slot: number, node: Node): void {
    const { boxes, rectangles } = this;
    const world = worldData(node);
    const from = worldOffset(node);
    const at = slot * RECTANGLE;
    for (let axis = 0; axis < 3; axis++) {
      const right = world[from + axis];
      const up = world[from + axis + 3];
      const centre = right * rectangles[at] + up * rectangles[at + 1] + world[from + axis + 9];
      const reach = Math.abs(right * rectangles[at + 2]) + Math.abs(up * rectangles[at + 3]);
      boxes[slot * BOX + axis] = centre - reach - MARGIN;
      boxes[slot * BOX + axis + 3] = centre + reach + MARGIN;
    }
    this.loosen(slot);
  }
}
