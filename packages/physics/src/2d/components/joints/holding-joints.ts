import { _decorator, toDegree, Vec2 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import { check, field, flag, fraction, stored } from '@copra/core/internal';
import { handle } from '../../backends/backend';
import { EJoint2DType } from '../../enums';
import { headingOf } from '../../geometry/heading';
import { amount, quantity, vector } from '../../rules';
import { Joint2D, spanOf } from './joint-2d';

const { ccclass } = _decorator;

/** A weld. It holds the two anchors together, and gives the two bodies the same angle. */
@ccclass('cc.FixedJoint2D')
export class FixedJoint2D extends Joint2D {
  override TYPE = EJoint2DType.FIXED;
  /** How often the angle swings per second. 0 makes the weld rigid. */
  @field(amount) frequency = 0.7;
  @field(amount) dampingRatio = 0.5;
}

/** Moves `connectedBody` to an offset from the joint's own body, with a limited force. */
@ccclass('cc.RelativeJoint2D')
export class RelativeJoint2D extends Joint2D {
  override TYPE = EJoint2DType.RELATIVE;
  /** In newtons. */
  @field(amount) maxForce = 5;
  /** In newton metres. */
  @field(amount) maxTorque = 0.7;
  /** The share of the error that it corrects in a step, from 0 to 1. */
  @field(fraction) correctionFactor = 0.3;
  /** True takes both offsets from the nodes when the joint is made. */
  @field(flag) autoCalcOffset = true;
  /** @internal */
  @stored(vector) _linearOffset = new Vec2();
  /** @internal */
  @stored(quantity) _angularOffset = 0;

  /** In pixels, along the axes of the joint's own body. */
  get linearOffset(): Vec2 {
    if (!this.autoCalcOffset) return this._linearOffset;
    return spanOf(this).rotate(-headingOf(this.node));
  }
  set linearOffset(value: Readonly<IVec2Like>) {
    Vec2.copy(this._linearOffset, check(vector, value, this._linearOffset, this, 'linearOffset'));
    this[handle]?.update('linearOffset');
  }

  /** In degrees. */
  get angularOffset(): number {
    if (!this.autoCalcOffset) return this._angularOffset;
    const other = this.connectedBody?.node;
    return toDegree((other ? headingOf(other) : 0) - headingOf(this.node));
  }
  set angularOffset(value: number) {
    this._angularOffset = check(quantity, value, this._angularOffset, this, 'angularOffset');
    this[handle]?.update('angularOffset');
  }
}
