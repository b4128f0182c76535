import { Quat, Vec3 } from '@copra/core';
import { ERigidBodyType } from '../../enums';
import type { Body } from '../../world/body';
import type { Joint } from '../../world/joint';
import { FIRST_ANGULAR } from '../../world/joint-plan';
import type { NativeBody } from './natives';
import { countLocks } from './turn-lock';

const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z];

export interface JointLocks {
  /** A bit for each axis that Rapier must lock. */
  readonly mask: number;
  /** Whether a lock may still repeat what the bodies' factors lock. */
  readonly mayRepeat: boolean;
}

/** Whether factors are 0 on each world axis that a direction has a part along. */
function stopsAlong({ x, y, z }: Readonly<Vec3>, direction: Vec3): boolean {
  return direction.clone().multiply3f(+!!x, +!!y, +!!z).length() < 1e-3;
}

/**
 * The axes that a joint locks, without those that its bodies' factors lock already. Rapier's
 * solver fails on such a repeated lock, as with a hinge in a side-scrolling game.
 */
export function locksOf({ a, b, plan, frameA }: Joint): JointLocks {
  let mask = plan.axes.reduce((bits, axis, i) => bits | (+axis.isLocked << i), 0);
  const isDynamic = (body: Body | null): boolean => body?.type === ERigidBodyType.DYNAMIC;
  const movers = [a, b].filter(isDynamic).flatMap((body) => body?.rigidBody ?? []);
  const isAnchored = [a, b].some((body) => !body || body.type === ERigidBodyType.STATIC);
  const rotation = Quat.multiply(new Quat(), a.pose.rotation, frameA.rotation);
  const directions = AXES.map((axis) => Vec3.transformQuat(new Vec3(), axis, rotation));
  let repeats = Math.min(...movers.map(({ linearFactor }) => countLocks(linearFactor)));
  for (let i = 0; i < FIRST_ANGULAR; i++) {
    const across = [(i + 1) % 3, (i + 2) % 3];
    const isUpright = ({ angularFactor }: (typeof movers)[number]): boolean =>
      across.every((j) => stopsAlong(angularFactor, directions[j]));
    const keepsDirection =
      movers.every(isUpright) ||
      (across.every((j) => plan.axes[FIRST_ANGULAR + j].isLocked) &&
        (isAnchored || movers.some(isUpright)));
    if (keepsDirection && movers.every((each) => stopsAlong(each.linearFactor, directions[i]))) {
      mask &= ~(1 << i);
      repeats--;
    }
    if (movers.every(isUpright)) for (const j of across) mask &= ~(1 << (FIRST_ANGULAR + j));
  }
  const freeTurns = movers.reduce((sum, each) => sum.add(each.angularFactor), new Vec3());
  const stoppedTurns = new Vec3(+!freeTurns.x, +!freeTurns.y, +!freeTurns.z);
  const mayRepeat = directions.some(
    (direction, i) =>
      (mask >> (FIRST_ANGULAR + i)) & 1 && (repeats > 0 || !stopsAlong(stoppedTurns, direction)),
  );
  return { mask, mayRepeat };
}

/** A bit for each axis that a factor locks. */
export function lockBitsOf({ x, y, z }: Readonly<Vec3>): number {
  return +!x | (+!y << 1) | (+!z << 2);
}

/** Has a body's guide hold it where it is now. */
export function placeGuide({ guide, body: { pose } }: NativeBody): void {
  guide?.setLocalFrame1(pose.position, Quat.IDENTITY);
  guide?.setLocalFrame2(Vec3.ZERO, Quat.conjugate(new Quat(), pose.rotation));
}
