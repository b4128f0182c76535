import { _decorator, Vec3 } from '@copra/core';
import { field } from '@copra/core/internal';
import { boxSize } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

/** A collider in the shape of a box. */
@ccclass('cc.BoxCollider')
export class BoxCollider extends Collider {
  /** The lengths of its sides, before the node's scale. One of them may be 0. */
  @field(boxSize) size = new Vec3(1, 1, 1);

  constructor() {
    super(EColliderType.BOX);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    out.setBox(this.size, scale);
    return hasForm;
  }
}
