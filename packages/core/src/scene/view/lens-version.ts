import { Rect } from '../../math';
import { viewMetrics } from '../../screen/view-metrics';
import { Change, ChangeQueue } from '../node/changes';
import type { Watch } from '../node/changes';
import type { Node } from '../node/node';

/** It is never drained: each watch is read when its camera is. */
const moves = /* @__PURE__ */ new ChangeQueue<null>(Change.Transform);
let lastVersion = 0;

/** Gives an enabled camera's lens a new version whenever something that it depends on has changed. */
export class LensVersion {
  private readonly watch: Watch<null>;
  private readonly rect = new Rect();
  private metrics = -1;
  private isAligned = false;
  private version = 0;

  constructor(node: Node) {
    this.watch = moves.watch(node, null);
  }

  /** Call it when a field of the camera has changed. */
  invalidate(): void {
    this.metrics = -1;
  }

  /** @param rect The camera's own, which a script may have changed in place. */
  read(rect: Rect, isAligned: boolean): number {
    const { watch, rect: old } = this;
    const isSame =
      watch.changes === 0 &&
      this.metrics === viewMetrics.version &&
      this.isAligned === isAligned &&
      old.x === rect.x &&
      old.y === rect.y &&
      old.width === rect.width &&
      old.height === rect.height;
    if (isSame) return this.version;
    watch.acknowledgeTransform();
    old.set(rect);
    this.metrics = viewMetrics.version;
    this.isAligned = isAligned;
    return (this.version = ++lastVersion);
  }

  stop(): void {
    this.watch.stop();
  }
}
