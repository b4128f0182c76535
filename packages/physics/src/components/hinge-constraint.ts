import { _decorator, toRadian, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { assignVector, checkAlive, checkDirection, checkNotNegative, checkNumber } from '../checks';
import { EConstraintType } from '../enums';
import type { JointPlan } from '../world/joint';
import { PivotConstraint } from './constraint';

const { ccclass, property } = _decorator;

/** Radians a second for each unit of `motorVelocity`, as Cocos has it. */
const MOTOR_SCALE = -1 / 60;

/** Lets a body turn about one axis only, as a door or a wheel does. */
@ccclass('cc.HingeConstraint')
export class HingeConstraint extends PivotConstraint {
  @property private _axis = new Vec3(0, 1, 0);
  @property private _limitEnabled = false;
  @property private _lowerLimit = -Number.MAX_VALUE;
  @property private _upperLimit = Number.MAX_VALUE;
  @property private _motorEnabled = false;
  @property private _motorVelocity = 0;
  @property private _motorForceLimit = 0;

  constructor() {
    super(EConstraintType.HINGE);
  }

  /** What it turns about, in the node's space. */
  get axis(): Vec3 {
    return this._axis;
  }
  set axis(value: Readonly<IVec3Like>) {
    checkDirection(checkAlive(this, 'HingeConstraint.axis'), 'HingeConstraint.axis', value);
    if (assignVector(this._axis, value)) this._rejoin();
  }

  /** Whether the limits hold. They do not while they are crossed, or a full turn or more apart. */
  get limitEnabled(): boolean {
    return this._limitEnabled;
  }
  set limitEnabled(value: boolean) {
    checkAlive(this, 'HingeConstraint.limitEnabled');
    this._limitEnabled = this.__changed(this._limitEnabled, !!value);
  }

  /** In degrees from the rest position, counterclockwise about `axis`. */
  get lowerLimit(): number {
    return this._lowerLimit;
  }
  set lowerLimit(value: number) {
    this.__checkLimit('HingeConstraint.lowerLimit', value);
    this._lowerLimit = this.__changed(this._lowerLimit, value);
  }

  /** In degrees from the rest position, counterclockwise about `axis`. */
  get upperLimit(): number {
    return this._upperLimit;
  }
  set upperLimit(value: number) {
    this.__checkLimit('HingeConstraint.upperLimit', value);
    this._upperLimit = this.__changed(this._upperLimit, value);
  }

  get motorEnabled(): boolean {
    return this._motorEnabled;
  }
  set motorEnabled(value: boolean) {
    checkAlive(this, 'HingeConstraint.motorEnabled');
    this._motorEnabled = this.__changed(this._motorEnabled, !!value);
  }

  /** The speed that the motor aims for. As in Cocos, 60 is one radian a second, clockwise. */
  get motorVelocity(): number {
    return this._motorVelocity;
  }
  set motorVelocity(value: number) {
    const name = 'HingeConstraint.motorVelocity';
    checkNumber(checkAlive(this, name), name, value);
    this._motorVelocity = this.__changed(this._motorVelocity, value);
  }

  /** The largest torque that the motor gives. It starts at 0, so a motor needs it set. */
  get motorForceLimit(): number {
    return this._motorForceLimit;
  }
  set motorForceLimit(value: number) {
    const name = 'HingeConstraint.motorForceLimit';
    checkNotNegative(checkAlive(this, name), name, value);
    this._motorForceLimit = this.__changed(this._motorForceLimit, value);
  }

  /** @internal */
  override _plan(): JointPlan {
    // A limit that was never set leaves its side free for half a turn.
    const isLowerSet = this._lowerLimit !== -Number.MAX_VALUE;
    const isUpperSet = this._upperLimit !== Number.MAX_VALUE;
    const lower = isLowerSet ? this._lowerLimit : -180;
    const upper = isUpperSet ? this._upperLimit : 180;
    const isLimited = this._limitEnabled && lower <= upper && upper - lower < 360;
    const motor = { velocity: this._motorVelocity * MOTOR_SCALE, maxTorque: this._motorForceLimit };
    return {
      ...super._plan(),
      axis: this._axis,
      drive: {
        limits: isLimited ? [toRadian(lower), toRadian(upper)] : null,
        motor: this._motorEnabled ? motor : null,
      },
    };
  }

  private __checkLimit(name: string, value: number): void {
    const node = checkAlive(this, name);
    if (Math.abs(value) !== Number.MAX_VALUE) checkNumber(node, name, value);
  }

  private __changed<T>(old: T, value: T): T {
    if (value !== old) this._joint?.invalidate();
    return value;
  }
}
