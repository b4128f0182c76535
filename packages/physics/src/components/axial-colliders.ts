import { _decorator, Quat, Vec3 } from '@copra/core';
import { checkAlive, checkMember, checkNotNegative, checkPositive } from '../checks';
import { EAxisDirection, EColliderType } from '../enums';
import { Solid } from '../shapes/solid';
import { Collider, SWITCH_OFF } from './collider';

const { ccclass, property } = _decorator;

const AXES = ['x', 'y', 'z'] as const;
const CLASS_NAMES: Partial<Record<EColliderType, string>> = {
  [EColliderType.CAPSULE]: 'CapsuleCollider',
  [EColliderType.CYLINDER]: 'CylinderCollider',
  [EColliderType.CONE]: 'ConeCollider',
};

const tip = /* @__PURE__ */ new Vec3();
const measured = /* @__PURE__ */ new Solid();

/** A collider that is round about one of its node's axes. */
export abstract class AxialCollider extends Collider {
  @property private _radius = 0.5;
  @property private _direction = EAxisDirection.Y_AXIS;

  /** Before scale. The larger of the node's two scales across the axis multiplies it. */
  get radius(): number {
    return this._radius;
  }
  set radius(value: number) {
    this._radius = this._checkSize('radius', value);
    this._reshape();
  }

  /** The local axis that it lies along. */
  get direction(): EAxisDirection {
    return this._direction;
  }
  set direction(value: EAxisDirection) {
    const name = `${CLASS_NAMES[this.type]}.direction`;
    checkMember(checkAlive(this, name), name, value, EAxisDirection);
    this._direction = value;
    this._reshape();
  }

  /** @internal */
  _checkSize(member: string, value: number): number {
    const name = `${CLASS_NAMES[this.type]}.${member}`;
    return checkPositive(checkAlive(this, name), name, value, SWITCH_OFF);
  }

  /** @internal Lays a solid of this length along the axis. */
  _lay(out: Solid, scale: Readonly<Vec3>, length: number): boolean {
    const axis = this._direction;
    const along = scale[AXES[axis]];
    const across = Math.max(
      Math.abs(scale[AXES[(axis + 1) % 3]]),
      Math.abs(scale[AXES[(axis + 2) % 3]]),
    );
    out.half.set(this._radius * across, (length * Math.abs(along)) / 2, this._radius * across);
    tip.set(0, 0, 0)[AXES[axis]] = along < 0 ? -1 : 1;
    Quat.rotationTo(out.offset.rotation, Vec3.UNIT_Y, tip);
    return true;
  }
}

/** A cylinder with a half sphere on each end. */
@ccclass('cc.CapsuleCollider')
export class CapsuleCollider extends AxialCollider {
  @property private _cylinderHeight = 1;

  constructor() {
    super(EColliderType.CAPSULE);
  }

  /** The length of its straight part, before scale. It may be 0. */
  get cylinderHeight(): number {
    return this._cylinderHeight;
  }
  set cylinderHeight(value: number) {
    const name = 'CapsuleCollider.cylinderHeight';
    this._cylinderHeight = checkNotNegative(checkAlive(this, name), name, value);
    this._reshape();
  }

  /** From tip to tip, before scale. It is never less than twice the radius. */
  get height(): number {
    return this._cylinderHeight + 2 * this.radius;
  }
  set height(value: number) {
    const name = 'CapsuleCollider.height';
    checkNotNegative(checkAlive(this, name), name, value);
    this.cylinderHeight = Math.max(value - 2 * this.radius, 0);
  }

  /** From tip to tip, with the node's world scale. */
  get worldHeight(): number {
    this._measure(measured, checkAlive(this, 'CapsuleCollider.worldHeight').worldScale);
    return 2 * measured.half.y;
  }

  /** @internal */
  override _describe(out: Solid, scale: Readonly<Vec3>): boolean {
    this._lay(out, scale, this._cylinderHeight);
    out.half.y += out.half.x;
    return true;
  }
}

/** A collider in the shape of a cylinder. */
@ccclass('cc.CylinderCollider')
export class CylinderCollider extends AxialCollider {
  @property private _height = 2;

  constructor() {
    super(EColliderType.CYLINDER);
  }

  /** Its length along `direction`, before scale. */
  get height(): number {
    return this._height;
  }
  set height(value: number) {
    this._height = this._checkSize('height', value);
    this._reshape();
  }

  /** @internal */
  override _describe(out: Solid, scale: Readonly<Vec3>): boolean {
    return this._lay(out, scale, this._height);
  }
}

/** A cone whose tip points along `direction`. Its `center` is halfway between base and tip. */
@ccclass('cc.ConeCollider')
export class ConeCollider extends AxialCollider {
  @property private _height = 1;

  constructor() {
    super(EColliderType.CONE);
  }

  /** From base to tip, before scale. */
  get height(): number {
    return this._height;
  }
  set height(value: number) {
    this._height = this._checkSize('height', value);
    this._reshape();
  }

  /** @internal */
  override _describe(out: Solid, scale: Readonly<Vec3>): boolean {
    return this._lay(out, scale, this._height);
  }
}
