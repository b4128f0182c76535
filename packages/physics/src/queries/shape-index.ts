import { AABB } from '@copra/core/internal';
import { EColliderType } from '../enums';
import type { Shape } from '../world/shape';
import { SlotSet } from '../world/slot-set';
import { AabbTree, NO_NODE } from './aabb-tree';
import type { Sweeper } from './aabb-tree';

const bounds = /* @__PURE__ */ new AABB();

/**
 * Finds shapes by place, for both back ends. Rapier's own index is right only just after a step.
 * This one catches up when it is asked, so a game that never asks pays one flag for each body.
 */
export class ShapeIndex {
  /** Planes have no bounds, so they stay outside the tree. */
  readonly planes = new SlotSet<'planeSlot', Shape>('planeSlot');
  private readonly tree = new AabbTree<Shape>();
  private readonly outdated = new SlotSet<'indexSlot', Shape>('indexSlot');

  /** Notes that a shape is new, has moved or has another size. */
  touch(shape: Shape): void {
    if (shape.indexSlot >= 0) return;
    if (shape.solid.kind === EColliderType.PLANE) this.planes.add(shape);
    else this.outdated.add(shape);
  }

  remove(shape: Shape): void {
    this.planes.delete(shape);
    this.outdated.delete(shape);
    this.tree.remove(shape.leaf);
    shape.leaf = NO_NODE;
  }

  /** Visits the shapes that may reach into `box`, and all planes. */
  query(box: AABB, visit: (shape: Shape) => void): void {
    this.catchUp();
    for (let i = 0; i < this.planes.size; i++) visit(this.planes.at(i));
    this.tree.query(box, visit);
  }

  sweep(sweeper: Sweeper<Shape>): void {
    this.catchUp();
    for (let i = 0; i < this.planes.size; i++) sweeper.visit(this.planes.at(i));
    this.tree.sweep(sweeper);
  }

  private catchUp(): void {
    const { outdated } = this;
    for (let i = 0; i < outdated.size; i++) {
      const shape = outdated.at(i);
      shape.body.isIndexed = true;
      shape.leaf = this.tree.place(shape.leaf, shape, shape.readBounds(bounds));
    }
    outdated.clear();
  }
}
