import { _decorator, toRadian, Vec3 } from '@copra/core';
import { field, finite, flag } from '@copra/core/internal';
import { amount, direction, quantity } from '../checks';
import { EConstraintType } from '../enums';
import { FIRST_ANGULAR } from '../world/joint-plan';
import type { JointPlan } from '../world/joint-plan';
import { PivotConstraint, rejoin } from './constraint';
import { PLAN } from './keys';

const { ccclass } = _decorator;

/** Radians per second for each unit of `motorVelocity`, as Cocos has it. */
const MOTOR_SCALE = -1 / 60;

/** Lets a body turn about one axis only, as a door or a wheel does. */
@ccclass('cc.HingeConstraint')
export class HingeConstraint extends PivotConstraint {
  /** What it turns about, in the node's space. */
  @field(direction, { changed: rejoin }) axis = new Vec3(0, 1, 0);
  /** Whether the limits hold. They do not while they are crossed, or a full turn or more apart. */
  @field(flag) limitEnabled = false;
  /** In degrees from the rest position, counterclockwise about `axis`. */
  @field(finite) lowerLimit = -Number.MAX_VALUE;
  /** In degrees from the rest position, counterclockwise about `axis`. */
  @field(finite) upperLimit = Number.MAX_VALUE;
  @field(flag) motorEnabled = false;
  /** The speed that the motor aims for. As in Cocos, 60 is one radian per second, clockwise. */
  @field(quantity) motorVelocity = 0;
  /** The largest torque that the motor gives. It starts at 0, so a motor needs it set. */
  @field(amount) motorForceLimit = 0;

  constructor() {
    super(EConstraintType.HINGE);
  }

  /** @internal */
  override [PLAN](): JointPlan {
    const plan = super[PLAN]();
    const turn = plan.axes[FIRST_ANGULAR].free();
    plan.axis = this.axis;
    // A limit that was never set leaves its side free for half a turn.
    const lower = this.lowerLimit === -Number.MAX_VALUE ? -180 : this.lowerLimit;
    const upper = this.upperLimit === Number.MAX_VALUE ? 180 : this.upperLimit;
    if (this.limitEnabled && upper - lower < 360) turn.limit(toRadian(lower), toRadian(upper));
    if (this.motorEnabled) {
      const velocity = this.motorVelocity * MOTOR_SCALE;
      turn.motor = { velocity, target: null, strength: this.motorForceLimit };
    }
    return plan;
  }
}
