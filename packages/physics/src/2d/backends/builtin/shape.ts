import { Rect } from '@copra/core';
import { Change } from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { NO_NODE } from '../../../queries/aabb-tree';
import type { Collider2D } from '../../components/collider-2d';
import { rectRect } from '../../geometry/intersection-2d';
import { Outline } from '../../geometry/outline';
import { describe, keepSane } from '../backend';
import type { Shape2D } from '../backend';
import type { BuiltinBackend2D } from './backend';
import type { ShapeGroup } from './shape-group';

export class BuiltinShape implements Shape2D {
  readonly outline = new Outline();
  readonly bounds = new Rect();
  /** The shapes with which it has had BEGIN_CONTACT, and no END_CONTACT yet. */
  readonly touching = new Set<BuiltinShape>();
  watch!: Watch<BuiltinShape>;
  group!: ShapeGroup;
  isRemoved = false;
  // Its places in the sets and in the tree of its group.
  memberSlot = -1;
  movedSlot = -1;
  staleSlot = -1;
  leaf = NO_NODE;

  /** @param order Counts the shapes in the order in which they were added. */
  constructor(
    private readonly backend: BuiltinBackend2D,
    readonly collider: Collider2D,
    readonly order: number,
  ) {}

  measure(): void {
    const { collider } = this;
    const outline = collider[describe](this.outline).toWorld(collider.node);
    keepSane(outline, collider).readBounds(this.bounds);
  }

  overlaps(other: BuiltinShape): boolean {
    return rectRect(this.bounds, other.bounds) && this.outline.overlaps(other.outline);
  }

  invalidate(): void {
    this.watch.mark(Change.Transform);
  }

  apply(): void {
    this.invalidate();
  }

  regroup(): void {
    this.invalidate();
  }

  remove(): void {
    this.isRemoved = true;
    this.watch.stop();
    this.backend.removeShape(this);
  }

  readOutline(out: Outline): Outline {
    return out.copy(this.outline);
  }
}
