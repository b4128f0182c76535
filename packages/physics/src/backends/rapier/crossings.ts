import { Quat, Vec3 } from '@copra/core';
import { ERigidBodyType } from '../../enums';
import type { PairTracker } from '../../events/pair-tracker';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { KeptContacts } from './kept-contacts';
import { CONTACT_DISTANCE, nativeShape } from './natives';

const back = /* @__PURE__ */ new Vec3();
const otherBack = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const point = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/**
 * Gives Enter and Exit for each shape of a body that has passed right through another shape. That is
 * a trigger, or a solid that a kinematic body cannot push. Rapier has both at the end of their moves.
 */
export function reportCrossings(
  pairs: PairTracker,
  kept: KeptContacts,
  body: Body,
  shift: Readonly<Vec3>,
  other: Shape,
  otherShift: Readonly<Vec3>,
): void {
  const target = nativeShape(other).collider;
  const canStop =
    body.type === ERigidBodyType.DYNAMIC || other.body.type === ERigidBodyType.DYNAMIC;
  Vec3.negate(back, shift);
  Vec3.negate(otherBack, otherShift);
  for (let i = 0; target && i < body.shapes.length; i++) {
    const shape = body.shapes[i];
    const { collider } = nativeShape(shape);
    const isSolid = !shape.isTrigger && !other.isTrigger;
    if (!collider || (isSolid && canStop) || shape.pairs?.get(other)?.isTouching) continue;
    // Backwards from where they are. If they still touch, Rapier reports that.
    const gap = isSolid ? CONTACT_DISTANCE : 0;
    const hit = target.castCollider(otherBack, collider, back, gap, 1, true);
    if (!hit || hit.time_of_impact === 0) continue;
    const pair = pairs.begin(shape, other);
    pairs.end(shape, other);
    if (!pair) continue;
    pair.crossedAt = 1 - hit.time_of_impact;
    if (!isSolid) continue;
    // The contact is where it went in, which a sweep from before its start finds.
    const entry = target.castShape(
      Vec3.ZERO,
      collider.shape,
      Vec3.subtract(point, collider.translation(point), shift),
      collider.rotation(turn),
      shift,
      gap,
      1,
      true,
    );
    const { witness1, normal1 } = entry ?? hit;
    target.rotation(turn);
    Vec3.transformQuat(normal, normal1, turn);
    Vec3.transformQuat(point, witness1, turn).add(target.translation(otherBack) as Vec3);
    Vec3.negate(otherBack, otherShift);
    kept.keepPoint(pair, point, pair.b === other ? normal : normal.negative());
  }
}
