import { _decorator } from '@copra/core';
import { check, field, flag, stored } from '@copra/core/internal';
import { handle } from '../../backends/backend';
import { EJoint2DType } from '../../enums';
import { amount } from '../../rules';
import { Joint2D, spanOf } from './joint-2d';

const { ccclass } = _decorator;

/** A rope. It keeps its two anchors within `maxLength` of each other. */
@ccclass('cc.DistanceJoint2D')
export class DistanceJoint2D extends Joint2D {
  override TYPE = EJoint2DType.DISTANCE;
  /** True takes `maxLength` from the distance between the nodes when the joint is made. */
  @field(flag) autoCalcDistance = true;
  /** @internal */
  @stored(amount) _maxLength = 5;

  /** In pixels. */
  get maxLength(): number {
    return this.autoCalcDistance ? spanOf(this).length() : this._maxLength;
  }
  set maxLength(value: number) {
    this._maxLength = check(amount, value, this._maxLength, this, 'maxLength');
    this[handle]?.update('maxLength');
  }
}

/** A spring. It pulls or pushes its two anchors to `distance`. */
@ccclass('cc.SpringJoint2D')
export class SpringJoint2D extends Joint2D {
  override TYPE = EJoint2DType.SPRING;
  /** How often it swings per second. 0 makes it a rigid rod. */
  @field(amount) frequency = 5;
  /** 0 swings forever, and 1 comes to rest without swinging. */
  @field(amount) dampingRatio = 0.7;
  /** True takes `distance` from the distance between the nodes when the joint is made. */
  @field(flag) autoCalcDistance = true;
  /** @internal */
  @stored(amount) _distance = 10;

  /** Its length at rest, in pixels. */
  get distance(): number {
    return this.autoCalcDistance ? spanOf(this).length() : this._distance;
  }
  set distance(value: number) {
    this._distance = check(amount, value, this._distance, this, 'distance');
    this[handle]?.update('distance');
  }
}
