import { _decorator } from '@copra/core';
import type { Vec3 } from '@copra/core';
import { checkAlive, checkPositive } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider, SWITCH_OFF } from './collider';

const { ccclass, property } = _decorator;

/** A collider in the shape of a sphere. */
@ccclass('cc.SphereCollider')
export class SphereCollider extends Collider {
  @property private _radius = 0.5;

  constructor() {
    super(EColliderType.SPHERE);
  }

  /** Before scale. The largest axis of the node's world scale multiplies it. */
  get radius(): number {
    return this._radius;
  }
  set radius(value: number) {
    const name = 'SphereCollider.radius';
    this._radius = checkPositive(checkAlive(this, name), name, value, SWITCH_OFF);
    this._reshape();
  }

  /** @internal */
  override _describe({ half }: Solid, { x, y, z }: Readonly<Vec3>): boolean {
    const radius = this._radius * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    half.set(radius, radius, radius);
    return true;
  }
}
