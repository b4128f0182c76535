import { AABB } from '@copra/core/internal';
import { EColliderType } from '../../enums';
import type { Pair } from '../../events/pair';
import type { PairTracker } from '../../events/pair-tracker';
import type { ShapeIndex } from '../../queries/shape-index';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { Backend } from '../backend';
import { Figure } from './overlap';

/** Trigger overlaps of boxes, spheres and capsules. A step looks only at the shapes that changed. */
export class BuiltinBackend implements Backend {
  readonly dynamics = null;
  private readonly changed = new SlotSet<'backendSlot', Shape>('backendSlot');
  private readonly bounds = new AABB();
  private readonly figure = new Figure();
  private readonly otherFigure = new Figure();
  private current!: Shape;

  constructor(
    private readonly index: ShapeIndex,
    private readonly pairs: PairTracker,
  ) {}

  supports(kind: EColliderType): boolean {
    return kind <= EColliderType.CAPSULE;
  }

  addBody(): void {}

  removeBody(): void {}

  moveBody({ shapes }: Body): void {
    for (let i = 0; i < shapes.length; i++) this.changed.add(shapes[i]);
  }

  addShape(shape: Shape): void {
    this.changed.add(shape);
  }

  removeShape(shape: Shape): void {
    this.changed.delete(shape);
  }

  step(): void {
    const { changed } = this;
    for (let i = 0; i < changed.size; i++) {
      const shape = (this.current = changed.at(i));
      this.figure.set(shape);
      shape.pairs?.forEach(this.reviewPair);
      this.index.query(shape.readBounds(this.bounds), this.considerNeighbour);
    }
    changed.clear();
  }

  dispose(): void {}

  /** Of two shapes that both changed, the first judges their pair. */
  private isJudged(other: Shape): boolean {
    return other.backendSlot >= 0 && other.backendSlot < this.current.backendSlot;
  }

  private touches(other: Shape): boolean {
    const { current } = this;
    return (
      (current.isTrigger || other.isTrigger) &&
      current.body.meets(other.body) &&
      this.figure.overlaps(this.otherFigure.set(other))
    );
  }

  private readonly reviewPair = (pair: Pair, other: Shape): void => {
    if (!pair.isTouching || this.isJudged(other) || this.touches(other)) return;
    this.pairs.end(this.current, other);
  };

  private readonly considerNeighbour = (other: Shape): void => {
    const { current } = this;
    if (other === current || this.isJudged(other) || current.pairs?.get(other)?.isTouching) return;
    if (this.touches(other)) this.pairs.begin(current, other);
  };
}
