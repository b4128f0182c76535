import { _decorator } from '@copra/core';
import type { Vec3 } from '@copra/core';
import { field } from '@copra/core/internal';
import { extent } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

/** A collider in the shape of a sphere. */
@ccclass('cc.SphereCollider')
export class SphereCollider extends Collider {
  /** Before scale. The largest axis of the node's world scale multiplies it. */
  @field(extent) radius = 0.5;

  constructor() {
    super(EColliderType.SPHERE);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    const radius = this.radius * Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
    out.half.set(radius, radius, radius);
    return hasForm;
  }
}
