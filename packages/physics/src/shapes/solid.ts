import { Quat, Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';
import type { AABB } from '@copra/core/internal';
import { isSaneVector } from '../checks';
import { EColliderType } from '../enums';
import { Pose } from './pose';

const axis = /* @__PURE__ */ new Vec3();

/** A collider's form with its node's scale applied. Round forms and planes stand along their own y. */
export class Solid {
  kind = EColliderType.BOX;
  /** Where it sits on its body. */
  readonly offset = new Pose();
  /** Half the size of the box around it. Round forms have their radius in x and z. */
  readonly half = new Vec3();
  mesh: Mesh | null = null;
  convex = false;
  /** What a mesh's vertices are multiplied by. */
  readonly meshScale = new Vec3(1, 1, 1);

  /** Half the length of a capsule's straight part. */
  get halfShaft(): number {
    return Math.max(this.half.y - this.half.x, 0);
  }

  get isRound(): boolean {
    return this.kind === EColliderType.SPHERE || this.kind === EColliderType.CAPSULE;
  }

  get isSane(): boolean {
    const { half, offset } = this;
    return offset.isSane && isSaneVector(half) && Math.min(half.x, half.y, half.z) >= 0;
  }

  equals(other: Solid): boolean {
    return (
      this.kind === other.kind &&
      this.mesh === other.mesh &&
      this.convex === other.convex &&
      Vec3.strictEquals(this.half, other.half) &&
      Vec3.strictEquals(this.meshScale, other.meshScale) &&
      Vec3.strictEquals(this.offset.position, other.offset.position) &&
      Quat.strictEquals(this.offset.rotation, other.offset.rotation)
    );
  }

  copy(other: Solid): void {
    this.kind = other.kind;
    this.mesh = other.mesh;
    this.convex = other.convex;
    this.offset.copy(other.offset);
    this.half.set(other.half);
    this.meshScale.set(other.meshScale);
  }

  /** Takes the size of the box around it, before scale. */
  setBox(size: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>): void {
    this.half.set(size).multiply3f(Math.abs(x) / 2, Math.abs(y) / 2, Math.abs(z) / 2);
  }

  setMesh(mesh: Mesh, isConvex: boolean, scale: Readonly<Vec3>): void {
    this.mesh = mesh;
    this.convex = isConvex;
    this.meshScale.set(scale);
    this.setBox(Vec3.subtract(axis, mesh.maxPosition, mesh.minPosition), scale);
  }

  /** The middle of the box around it, in its own space. Only a mesh's is off the origin. */
  readMiddle(out: Vec3): Vec3 {
    if (!this.mesh) return out.set(0, 0, 0);
    Vec3.lerp(out, this.mesh.minPosition, this.mesh.maxPosition, 0.5);
    return out.multiply(this.meshScale);
  }

  /** Writes the world box around it when it stands at `pose`. A plane's is infinite. */
  readBounds(pose: Pose, out: AABB): AABB {
    const { half, kind } = this;
    const reach = out.halfExtents;
    if (this.mesh) pose.pointToWorld(out.center, this.readMiddle(axis));
    else Vec3.copy(out.center, pose.position);
    if (kind === EColliderType.PLANE) reach.set(Infinity, Infinity, Infinity);
    else if (kind === EColliderType.SPHERE) reach.set(half);
    else if (kind === EColliderType.CAPSULE) {
      addReach(reach.set(half.x, half.x, half.x), pose, axis.set(0, this.halfShaft, 0));
    } else {
      addReach(reach.set(Vec3.ZERO), pose, Vec3.multiply(axis, half, Vec3.UNIT_X));
      addReach(reach, pose, Vec3.multiply(axis, half, Vec3.UNIT_Y));
      addReach(reach, pose, Vec3.multiply(axis, half, Vec3.UNIT_Z));
    }
    return out;
  }
}

function addReach(reach: Vec3, pose: Pose, arm: Vec3): void {
  Vec3.transformQuat(arm, arm, pose.rotation);
  reach.x += Math.abs(arm.x);
  reach.y += Math.abs(arm.y);
  reach.z += Math.abs(arm.z);
}
