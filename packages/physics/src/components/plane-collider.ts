import { _decorator, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { assignVector, checkAlive, checkDirection, checkNumber } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';

const { ccclass, property } = _decorator;

const normal = /* @__PURE__ */ new Vec3();
const lift = /* @__PURE__ */ new Vec3();

/** An endless plane. All that lies behind it is solid. */
@ccclass('cc.PlaneCollider')
export class PlaneCollider extends Collider {
  @property private _normal = new Vec3(0, 1, 0);
  @property private _constant = 0;

  constructor() {
    super(EColliderType.PLANE);
  }

  /** Where its open side faces, in the node's space. */
  get normal(): Vec3 {
    return this._normal;
  }
  set normal(value: Readonly<IVec3Like>) {
    checkDirection(checkAlive(this, 'PlaneCollider.normal'), 'PlaneCollider.normal', value);
    if (assignVector(this._normal, value)) this._reshape();
  }

  /** How far it lies from `center`, along the normal. */
  get constant(): number {
    return this._constant;
  }
  set constant(value: number) {
    const name = 'PlaneCollider.constant';
    this._constant = checkNumber(checkAlive(this, name), name, value);
    this._reshape();
  }

  /** @internal */
  override _describe({ offset }: Solid, scale: Readonly<Vec3>): boolean {
    Vec3.multiply(lift, Vec3.normalize(normal, this._normal), scale);
    Vec3.scaleAndAdd(offset.position, offset.position, lift, this._constant);
    Quat.rotationTo(offset.rotation, Vec3.UNIT_Y, normal.divide(scale).normalize());
    return true;
  }
}
