import { AABB } from '@copra/core/internal';
import { AabbTree, NO_NODE } from '../../queries/aabb-tree';
import { Pose } from '../../shapes/pose';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import { nativeBody, nativeShape } from './natives';

const bounds = /* @__PURE__ */ new AABB();
const pose = /* @__PURE__ */ new Pose();

/** Finds the shapes that a body may slide over, where Rapier has them. It catches up when asked. */
export class Tiles {
  count = 0;
  private readonly tree = new AabbTree<Shape>();
  private readonly outdated = new SlotSet<'tileSlot', Shape>('tileSlot');

  /** Adds a shape, or notes that it has moved. */
  touch(shape: Shape): void {
    if (shape.tileSlot >= 0) return;
    if (nativeShape(shape).tileLeaf === NO_NODE) this.count++;
    this.outdated.add(shape);
  }

  remove(shape: Shape): void {
    const native = nativeShape(shape);
    if (shape.tileSlot >= 0 || native.tileLeaf !== NO_NODE) this.count--;
    this.outdated.delete(shape);
    this.tree.remove(native.tileLeaf);
    native.tileLeaf = NO_NODE;
  }

  query(box: AABB, visit: (shape: Shape) => void): void {
    const { outdated, tree } = this;
    for (let i = 0; i < outdated.size; i++) {
      const shape = outdated.at(i);
      const native = nativeShape(shape);
      pose.compose(nativeBody(shape.body).startPose, shape.solid.offset);
      native.tileLeaf = tree.place(native.tileLeaf, shape, shape.solid.readBounds(pose, bounds));
    }
    outdated.clear();
    tree.query(box, visit);
  }
}
