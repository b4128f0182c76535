import { Mat3, Vec3 } from '@copra/core';
import {
  Capsule,
  capsuleWithCapsule,
  OBB,
  obbCapsule,
  obbWithOBB,
  Sphere,
  sphereCapsule,
  sphereOBB,
  sphereWithSphere,
} from '@copra/core/internal';
import { EColliderType } from '../../enums';
import { Pose } from '../../shapes/pose';
import type { Shape } from '../../world/shape';

const pose = /* @__PURE__ */ new Pose();
const shaft = /* @__PURE__ */ new Vec3();

/** A shape as one of the figures that `geometry.intersect` knows. */
export class Figure {
  private kind = EColliderType.BOX;
  private readonly box = new OBB();
  private readonly sphere = new Sphere();
  private readonly capsule = new Capsule();

  set(shape: Shape): this {
    const { solid } = shape;
    const { position, rotation } = shape.readPose(pose);
    this.kind = solid.kind;
    if (solid.kind === EColliderType.BOX) {
      this.box.center.set(position);
      this.box.halfExtents.set(solid.half);
      Mat3.fromQuat(this.box.orientation, rotation);
    } else if (solid.kind === EColliderType.SPHERE) {
      this.sphere.center.set(position);
      this.sphere.radius = solid.half.x;
    } else {
      Vec3.transformQuat(shaft, shaft.set(0, solid.halfShaft, 0), rotation);
      Vec3.add(this.capsule.ellipseCenter0, position, shaft);
      Vec3.subtract(this.capsule.ellipseCenter1, position, shaft);
      this.capsule.radius = solid.half.x;
    }
    return this;
  }

  overlaps(other: Figure): boolean {
    if (this.kind > other.kind) return other.overlaps(this);
    const { box, sphere, capsule } = this;
    if (this.kind === EColliderType.BOX) {
      if (other.kind === EColliderType.BOX) return !!obbWithOBB(box, other.box);
      if (other.kind === EColliderType.SPHERE) return sphereOBB(other.sphere, box);
      return !!obbCapsule(box, other.capsule);
    }
    if (this.kind === EColliderType.CAPSULE) {
      return capsuleWithCapsule(capsule, other.capsule);
    }
    return other.kind === EColliderType.SPHERE
      ? sphereWithSphere(sphere, other.sphere)
      : sphereCapsule(sphere, other.capsule);
  }
}
