import { _decorator, Quat, Vec3 } from '@copra/core';
import { check, field, oneOf } from '@copra/core/internal';
import { amount, extent, isUsable } from '../checks';
import { EAxisDirection, EColliderType } from '../enums';
import { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

const AXES = ['x', 'y', 'z'] as const;

const tip = /* @__PURE__ */ new Vec3();
const measured = /* @__PURE__ */ new Solid();

/** A collider that is round about one of its node's axes. */
export abstract class AxialCollider extends Collider {
  /** Before scale. The larger of the node's two scales across the axis multiplies it. */
  @field(extent) radius = 0.5;
  /** The local axis that it lies along. */
  @field(oneOf(EAxisDirection)) direction = EAxisDirection.Y_AXIS;
}

function layAlongAxis(
  { radius, direction: axis }: AxialCollider,
  out: Solid,
  scale: Readonly<Vec3>,
  length: number,
): void {
  const along = scale[AXES[axis]];
  const across = Math.max(
    Math.abs(scale[AXES[(axis + 1) % 3]]),
    Math.abs(scale[AXES[(axis + 2) % 3]]),
  );
  out.half.set(radius * across, (length * Math.abs(along)) / 2, radius * across);
  tip.set(0, 0, 0)[AXES[axis]] = along < 0 ? -1 : 1;
  Quat.rotationTo(out.offset.rotation, Vec3.UNIT_Y, tip);
}

/** A cylinder with a half sphere on each end. */
@ccclass('cc.CapsuleCollider')
export class CapsuleCollider extends AxialCollider {
  /** The length of its straight part, before scale. It may be 0. */
  @field(amount) cylinderHeight = 1;

  constructor() {
    super(EColliderType.CAPSULE);
  }

  /** From tip to tip, before scale. It is never less than twice the radius. */
  get height(): number {
    return this.cylinderHeight + 2 * this.radius;
  }
  set height(value: number) {
    const height = check(amount, value, this.height, this, 'height');
    this.cylinderHeight = Math.max(height - 2 * this.radius, 0);
  }

  /** From tip to tip, with the node's world scale. */
  get worldHeight(): number {
    this[DESCRIBE](measured, isUsable(this, 'worldHeight') ? this.node.worldScale : Vec3.ONE);
    return 2 * measured.half.y;
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    layAlongAxis(this, out, scale, this.cylinderHeight);
    out.half.y += out.half.x;
    return hasForm;
  }
}

/** A collider in the shape of a cylinder. */
@ccclass('cc.CylinderCollider')
export class CylinderCollider extends AxialCollider {
  /** Its length along `direction`, before scale. */
  @field(extent) height = 2;

  constructor() {
    super(EColliderType.CYLINDER);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    layAlongAxis(this, out, scale, this.height);
    return hasForm;
  }
}

/** A cone whose tip points along `direction`. Its `center` is halfway between base and tip. */
@ccclass('cc.ConeCollider')
export class ConeCollider extends AxialCollider {
  /** From base to tip, before scale. */
  @field(extent) height = 1;

  constructor() {
    super(EColliderType.CONE);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    layAlongAxis(this, out, scale, this.height);
    return hasForm;
  }
}
