import { _decorator, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { assignVector, badVector, checkAlive, checkVector } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider, SWITCH_OFF } from './collider';

const { ccclass, property } = _decorator;

/** A collider in the shape of a box. */
@ccclass('cc.BoxCollider')
export class BoxCollider extends Collider {
  @property private _size = new Vec3(1, 1, 1);

  constructor() {
    super(EColliderType.BOX);
  }

  /** The lengths of its sides, before the node's scale. One of them may be 0. */
  get size(): Vec3 {
    return this._size;
  }
  set size(value: Readonly<IVec3Like>) {
    const name = 'BoxCollider.size';
    checkVector(checkAlive(this, name), name, value);
    const { x, y, z } = value;
    if (Math.min(x, y, z) < 0 || Math.sign(x) + Math.sign(y) + Math.sign(z) < 2) {
      throw badVector(this.node, name, 'above 0 on two sides and not negative', value, SWITCH_OFF);
    }
    if (assignVector(this._size, value)) this._reshape();
  }

  /** @internal */
  override _describe({ half }: Solid, { x, y, z }: Readonly<Vec3>): boolean {
    half.set(this._size).multiply3f(Math.abs(x) / 2, Math.abs(y) / 2, Math.abs(z) / 2);
    return true;
  }
}
