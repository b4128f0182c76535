import { Vec3 } from '@copra/core';
import type { PairTracker } from '../../events/pair-tracker';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { nativeShape } from './natives';

const back = /* @__PURE__ */ new Vec3();
const otherBack = /* @__PURE__ */ new Vec3();

/**
 * Gives Enter and Exit for each shape of a dynamic body that has passed right through another shape,
 * if either is a trigger. Rapier has both at the end of their moves.
 */
export function reportCrossings(
  pairs: PairTracker,
  body: Body,
  shift: Readonly<Vec3>,
  other: Shape,
  otherShift: Readonly<Vec3>,
): void {
  const target = nativeShape(other).collider;
  Vec3.negate(back, shift);
  Vec3.negate(otherBack, otherShift);
  for (let i = 0; target && i < body.shapes.length; i++) {
    const shape = body.shapes[i];
    const { collider } = nativeShape(shape);
    const isSolid = !shape.isTrigger && !other.isTrigger;
    if (!collider || isSolid || shape.pairs?.get(other)?.isTouching) continue;
    // Backwards from where they are. If they still touch, Rapier reports that.
    const hit = target.castCollider(otherBack, collider, back, 0, 1, true);
    if (!hit || hit.time_of_impact === 0) continue;
    const pair = pairs.begin(shape, other);
    pairs.end(shape, other);
    if (pair) pair.crossedAt = 1 - hit.time_of_impact;
  }
}
