import { clamp, Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';
import { EColliderType } from '../enums';
import { Pose } from './pose';
import type { Solid } from './solid';

const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z];

function reachOfMesh({ subMeshes }: Mesh, x: number, y: number, z: number): number {
  let reach = -Infinity;
  for (let part = 0; part < subMeshes.length; part++) {
    const { positions: p } = subMeshes[part];
    for (let i = 0; i < p.length; i += 3) {
      reach = Math.max(reach, p[i] * x + p[i + 1] * y + p[i + 2] * z);
    }
  }
  return reach;
}

/** A solid at a pose in the world. Directions have length 1, and a plane counts only along its normal. */
export class PlacedSolid {
  solid!: Solid;
  readonly pose = new Pose();
  readonly axes = [new Vec3(), new Vec3(), new Vec3()];
  /** The middle of the box around it. */
  readonly middle = new Vec3();

  set(solid: Solid, bodyPose: Pose): this {
    const { rotation } = this.pose.compose(bodyPose, solid.offset);
    this.solid = solid;
    for (let i = 0; i < 3; i++) Vec3.transformQuat(this.axes[i], AXES[i], rotation);
    this.pose.pointToWorld(this.middle, solid.readMiddle(this.middle));
    return this;
  }

  /** The largest dot product of a direction, or of its opposite for a `sign` of -1, with its points. */
  reach(direction: Readonly<Vec3>, sign = 1): number {
    const { axes, solid } = this;
    const { half, mesh, meshScale } = solid;
    const x = sign * axes[0].dot(direction);
    const y = sign * axes[1].dot(direction);
    const z = sign * axes[2].dot(direction);
    const base = sign * this.pose.position.dot(direction);
    if (mesh) return base + reachOfMesh(mesh, x * meshScale.x, y * meshScale.y, z * meshScale.z);
    switch (solid.kind) {
      case EColliderType.SPHERE:
      case EColliderType.CAPSULE:
        return base + half.x + solid.halfShaft * Math.abs(y);
      case EColliderType.CYLINDER:
        return base + half.x * Math.sqrt(x * x + z * z) + half.y * Math.abs(y);
      case EColliderType.CONE:
        return base + Math.max(half.y * y, half.x * Math.sqrt(x * x + z * z) - half.y * y);
      default:
        return base + half.x * Math.abs(x) + half.y * Math.abs(y) + half.z * Math.abs(z);
    }
  }

  /** Writes the shortest way from the box around it to a point. */
  readWayTo(point: Readonly<Vec3>, out: Vec3): Vec3 {
    const { half } = this.solid;
    const { x, y, z } = this.pose.directionToLocal(out, Vec3.subtract(out, point, this.middle));
    out.subtract3f(clamp(x, -half.x, half.x), clamp(y, -half.y, half.y), clamp(z, -half.z, half.z));
    return Vec3.transformQuat(out, out, this.pose.rotation);
  }
}
