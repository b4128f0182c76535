// The groups of settings of a ConfigurableConstraint.
import { _decorator, Vec3 } from '@copra/core';
import { field, flag, oneOf } from '@copra/core/internal';
import { amount, vector } from '../checks';
import { EConstraintMode, EDriverMode } from '../enums';
import type { Constraint } from './constraint';
import { JOINT } from './keys';

const { ccclass } = _decorator;

const motion = /* @__PURE__ */ oneOf(EConstraintMode);
const drive = /* @__PURE__ */ oneOf(EDriverMode);

/** The constraints that were made from each group. A script may give one group to several. */
const owners = /* @__PURE__ */ new WeakMap<object, Set<Constraint>>();

/** Has the constraint's joint made again when the settings change. */
export function follow(settings: object, constraint: Constraint): void {
  owners.set(settings, (owners.get(settings) ?? new Set<Constraint>()).add(constraint));
}

function changed(settings: object): void {
  for (const constraint of owners.get(settings) ?? []) constraint[JOINT]?.invalidate();
}

/** How far the body may move along the constraint's three axes. */
@ccclass('cc.LinearLimitSettings')
export class LinearLimitSettings {
  @field(motion, { changed }) xMotion = EConstraintMode.FREE;
  @field(motion, { changed }) yMotion = EConstraintMode.FREE;
  @field(motion, { changed }) zMotion = EConstraintMode.FREE;
  /** The largest move along each LIMITED axis. */
  @field(vector, { changed }) upper = new Vec3();
  /** The smallest move along each LIMITED axis. */
  @field(vector, { changed }) lower = new Vec3();
  /** The share of its speed that the body keeps when it bounces off a limit. */
  @field(amount, { savedAs: '_bounciness', changed }) restitution = 0;
  /** True replaces the hard limits with a spring of `stiffness` and `damping`. */
  @field(flag, { changed }) enableSoftConstraint = false;
  @field(amount, { changed }) stiffness = 0;
  @field(amount, { changed }) damping = 0;
}

/** How far the body may turn. Twist is about `axis`, and swing 1 is about `secondaryAxis`. */
@ccclass('cc.AngularLimitSettings')
export class AngularLimitSettings {
  @field(motion, { changed }) twistMotion = EConstraintMode.FREE;
  @field(motion, { savedAs: '_swing1Motion', changed }) swingMotion1 = EConstraintMode.FREE;
  @field(motion, { savedAs: '_swing2Motion', changed }) swingMotion2 = EConstraintMode.FREE;
  /** The whole range in degrees, half of it on each side of the rest position. */
  @field(amount, { changed }) twistExtent = 0;
  @field(amount, { changed }) swingExtent1 = 0;
  @field(amount, { changed }) swingExtent2 = 0;
  @field(amount, { savedAs: '_twistBounciness', changed }) twistRestitution = 0;
  @field(amount, { savedAs: '_swingBounciness', changed }) swingRestitution = 0;
  @field(flag, { changed }) enableSoftConstraintTwist = false;
  @field(amount, { changed }) twistStiffness = 0;
  @field(amount, { changed }) twistDamping = 0;
  @field(flag, { changed }) enableSoftConstraintSwing = false;
  @field(amount, { changed }) swingStiffness = 0;
  @field(amount, { changed }) swingDamping = 0;
}

/** The motors that move the body along the constraint's three axes. */
@ccclass('cc.LinearDriverSettings')
export class LinearDriverSettings {
  @field(drive, { changed }) xDrive = EDriverMode.DISABLED;
  @field(drive, { changed }) yDrive = EDriverMode.DISABLED;
  @field(drive, { changed }) zDrive = EDriverMode.DISABLED;
  /** Where a SERVO drive goes. */
  @field(vector, { savedAs: '_target', changed }) targetPosition = new Vec3();
  /** The velocity of an INDUCTION drive, and the speed of a SERVO drive. */
  @field(vector, { savedAs: '_velocity', changed }) targetVelocity = new Vec3();
  /** The largest force of each motor. */
  @field(amount, { changed }) strength = 0;
}

/** The motors that turn the body. In its vectors, x is the twist, y is swing 1 and z is swing 2. */
@ccclass('cc.AngularDriverSettings')
export class AngularDriverSettings {
  @field(drive, { changed }) twistDrive = EDriverMode.DISABLED;
  @field(drive, { changed }) swingDrive1 = EDriverMode.DISABLED;
  @field(drive, { changed }) swingDrive2 = EDriverMode.DISABLED;
  /** Where a SERVO drive turns to, in degrees. */
  @field(vector, { changed }) targetOrientation = new Vec3();
  /** The velocity of an INDUCTION drive, and the speed of a SERVO drive, in degrees per second. */
  @field(vector, { changed }) targetVelocity = new Vec3();
  /** The largest torque of each motor. */
  @field(amount, { changed }) strength = 0;
}
