import { _decorator, toRadian, Vec3 } from '@copra/core';
import { field, flag } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { amount, direction, isSane } from '../checks';
import { EConstraintMode, EConstraintType, EDriverMode } from '../enums';
import { FIRST_ANGULAR, UNBREAKABLE } from '../world/joint-plan';
import type { AxisPlan, JointPlan } from '../world/joint-plan';
import { PivotConstraint, rejoin } from './constraint';
import {
  AngularDriverSettings,
  AngularLimitSettings,
  follow,
  LinearDriverSettings,
  LinearLimitSettings,
} from './joint-settings';
import { PLAN } from './keys';

const { ccclass } = _decorator;

const AXES = ['x', 'y', 'z'] as const;

function settings(type: new () => object): Rule {
  return {
    type,
    expected: 'the settings of a ConfigurableConstraint',
    accepts: (value) => value instanceof type,
  };
}

function setMotion(axis: AxisPlan, mode: EConstraintMode, lower: number, upper: number): void {
  if (mode === EConstraintMode.FREE) axis.free();
  else if (mode === EConstraintMode.LIMITED) axis.limit(lower, upper);
}

function setDrive(
  axis: AxisPlan,
  mode: EDriverMode,
  target: number,
  velocity: number,
  strength: number,
): void {
  // The vectors can be edited in place, past the setters' checks.
  if (mode === EDriverMode.DISABLED || !isSane(target) || !isSane(velocity)) return;
  axis.motor = { velocity, target: mode === EDriverMode.SERVO ? target : null, strength };
}

/** Locks, limits or drives each of the three moves and three turns of a body against another. */
@ccclass('cc.ConfigurableConstraint')
export class ConfigurableConstraint extends PivotConstraint {
  /** The constraint's x axis, in the node's space. */
  @field(direction, { changed: rejoin }) axis = new Vec3(0, 1, 0);
  /** The constraint's y axis, in the node's space. */
  @field(direction, { changed: rejoin }) secondaryAxis = new Vec3(1, 0, 0);
  /** True ignores `pivotB`, and takes the point that lies at `pivotA` at the first step. */
  @field(flag, { changed: rejoin }) autoPivotB = false;
  /** A larger force breaks the constraint. It holds again once it is disabled and enabled. */
  @field(amount) breakForce = UNBREAKABLE;
  /** A larger torque breaks the constraint. */
  @field(amount) breakTorque = UNBREAKABLE;
  @field(settings(LinearLimitSettings)) linearLimitSettings = new LinearLimitSettings();
  @field(settings(AngularLimitSettings)) angularLimitSettings = new AngularLimitSettings();
  @field(settings(LinearDriverSettings)) linearDriverSettings = new LinearDriverSettings();
  @field(settings(AngularDriverSettings)) angularDriverSettings = new AngularDriverSettings();

  constructor() {
    super(EConstraintType.CONFIGURABLE);
  }

  /** @internal */
  override [PLAN](): JointPlan {
    const { axis, secondaryAxis, breakForce, breakTorque } = this;
    const plan = Object.assign(super[PLAN](), { axis, secondaryAxis, breakForce, breakTorque });
    if (this.autoPivotB) plan.pivotB = null;
    this.#planMoves(plan.axes);
    this.#planTurns(plan.axes.slice(FIRST_ANGULAR));
    return plan;
  }

  #planMoves(axes: readonly AxisPlan[]): void {
    const { linearLimitSettings: limits, linearDriverSettings: driver } = this;
    follow(limits, this);
    follow(driver, this);
    AXES.forEach((key, i) => {
      const mode = limits[`${key}Motion`];
      setMotion(axes[i], mode, limits.lower[key], limits.upper[key]);
      const { targetPosition, targetVelocity, strength } = driver;
      setDrive(axes[i], driver[`${key}Drive`], targetPosition[key], targetVelocity[key], strength);
      axes[i].restitution = limits.restitution;
      if (mode === EConstraintMode.LIMITED && limits.enableSoftConstraint) axes[i].spring = limits;
    });
  }

  #planTurns(axes: readonly AxisPlan[]): void {
    const { angularLimitSettings: limits, angularDriverSettings: driver } = this;
    follow(limits, this);
    follow(driver, this);
    const modes = [limits.twistMotion, limits.swingMotion1, limits.swingMotion2];
    const extents = [limits.twistExtent, limits.swingExtent1, limits.swingExtent2];
    const drives = [driver.twistDrive, driver.swingDrive1, driver.swingDrive2];
    AXES.forEach((key, i) => {
      const reach = extents[i] < 360 ? toRadian(extents[i]) / 2 : Infinity;
      setMotion(axes[i], modes[i], -reach, reach);
      const target = toRadian(driver.targetOrientation[key]);
      setDrive(axes[i], drives[i], target, toRadian(driver.targetVelocity[key]), driver.strength);
      const kind = i === 0 ? 'twist' : 'swing';
      const isSoft = i === 0 ? limits.enableSoftConstraintTwist : limits.enableSoftConstraintSwing;
      axes[i].restitution = limits[`${kind}Restitution`];
      if (modes[i] !== EConstraintMode.LIMITED || !isSoft) return;
      axes[i].spring = { stiffness: limits[`${kind}Stiffness`], damping: limits[`${kind}Damping`] };
    });
  }
}
