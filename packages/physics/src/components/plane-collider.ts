import { _decorator, Quat, Vec3 } from '@copra/core';
import { field } from '@copra/core/internal';
import { direction, quantity } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

const normal = /* @__PURE__ */ new Vec3();
const lift = /* @__PURE__ */ new Vec3();

/** An endless plane. All that lies behind it is solid. */
@ccclass('cc.PlaneCollider')
export class PlaneCollider extends Collider {
  /** Where its open side faces, in the node's space. */
  @field(direction) normal = new Vec3(0, 1, 0);
  /** How far it lies from `center`, along the normal. */
  @field(quantity) constant = 0;

  constructor() {
    super(EColliderType.PLANE);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    const { position, rotation } = out.offset;
    Vec3.multiply(lift, Vec3.normalize(normal, this.normal), scale);
    Vec3.scaleAndAdd(position, position, lift, this.constant);
    Quat.rotationTo(rotation, Vec3.UNIT_Y, normal.divide(scale).normalize());
    return hasForm;
  }
}
