import { _decorator, toDegree } from '@copra/core';
import { check, field, flag, stored } from '@copra/core/internal';
import { handle } from '../../backends/backend';
import { EJoint2DType } from '../../enums';
import { amount, quantity } from '../../rules';
import { Joint2D, spanOf } from './joint-2d';

const { ccclass } = _decorator;

/** The base of the joints with a motor that turns. */
export abstract class TurningJoint2D extends Joint2D {
  @field(flag) enableMotor = false;
  /** In newton metres. */
  @field(amount) maxMotorTorque = 1000;
  @stored(quantity) private _motorSpeed = 0;

  /**
   * As in Cocos, it counts as degrees per second when the joint is made, and as radians per second
   * when it is assigned to an enabled joint.
   */
  get motorSpeed(): number {
    return this._motorSpeed;
  }
  set motorSpeed(value: number) {
    // An equal value is passed on too, since its unit may differ.
    this._motorSpeed = check(quantity, value, this._motorSpeed, this, 'motorSpeed');
    this[handle]?.update('motorSpeed');
  }
}

/** A pin, around which the two bodies turn. */
@ccclass('cc.HingeJoint2D')
export class HingeJoint2D extends TurningJoint2D {
  override TYPE = EJoint2DType.HINGE;
  @field(flag) enableLimit = false;
  /** The limits are the degrees by which `connectedBody` may turn against the joint's own body. */
  @field(quantity) lowerAngle = 0;
  @field(quantity) upperAngle = 0;
}

/** An axle on a spring. `connectedBody` is the wheel. */
@ccclass('cc.WheelJoint2D')
export class WheelJoint2D extends TurningJoint2D {
  override TYPE = EJoint2DType.WHEEL;
  /** The direction of the spring, in degrees. A change waits for `apply`. */
  @field(quantity) angle = 90;
  /** How often the spring swings per second. */
  @field(amount) frequency = 5;
  @field(amount) dampingRatio = 0.7;
}

/** A rail, along which `connectedBody` slides without turning. */
@ccclass('cc.SliderJoint2D')
export class SliderJoint2D extends Joint2D {
  override TYPE = EJoint2DType.SLIDER;
  /** True takes `angle` from the direction to the connected node when the joint is made. */
  @field(flag) autoCalcAngle = true;
  @field(flag) enableMotor = false;
  /** In newtons. */
  @field(amount) maxMotorForce = 1000;
  /** In metres per second. */
  @field(quantity) motorSpeed = 1000;
  @field(flag) enableLimit = false;
  /** The limits are in pixels along the rail. */
  @field(quantity) lowerLimit = 0;
  @field(quantity) upperLimit = 0;
  @stored(quantity) private _angle = 0;

  /** The direction of the rail, in degrees. A change waits for `apply`. */
  get angle(): number {
    if (!this.autoCalcAngle || !this.connectedBody) return this._angle;
    const { x, y } = spanOf(this);
    return toDegree(Math.atan2(y, x));
  }
  set angle(value: number) {
    this._angle = check(quantity, value, this._angle, this, 'angle');
    this[handle]?.update('angle');
  }
}
