import { Quat, Vec3 } from '@copra/core';
import { AABB } from '@copra/core/internal';
import { Pose } from '../../shapes/pose';
import type { Solid } from '../../shapes/solid';

/** In radians. */
const LONGEST_ARC = 0.15;

const local = /* @__PURE__ */ new Pose();
const bounds = /* @__PURE__ */ new AABB();

/** A body's move from one pose to another, in pieces that turn so little that they are straight. */
export class Swing {
  from!: Pose;
  to!: Pose;
  /** In radians. */
  angle = 0;
  pieces = 1;
  private readonly between = new Pose();

  set(from: Pose, to: Pose): void {
    this.from = from;
    this.to = to;
    this.angle = 2 * Math.acos(Math.min(Math.abs(Quat.dot(from.rotation, to.rotation)), 1));
    this.pieces = Math.ceil(this.angle / LONGEST_ARC) || 1;
  }

  /** The object is reused. */
  poseAfter(piece: number): Pose {
    const { between, from, to } = this;
    const share = piece / this.pieces;
    Vec3.lerp(between.position, from.position, to.position, share);
    Quat.slerp(between.rotation, from.rotation, to.rotation, share);
    return between;
  }

  /** Writes the box around the whole way of one of the body's solids. */
  readBounds(solid: Solid, out: AABB): AABB {
    solid.readBounds(local.compose(this.from, solid.offset), out);
    for (let piece = 1; piece <= this.pieces; piece++) {
      local.compose(this.poseAfter(piece), solid.offset);
      AABB.merge(out, out, solid.readBounds(local, bounds));
    }
    return out;
  }
}
