import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import { AABB, List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { Core } from './cores';
import { nativeShape } from './natives';
import type { Rapier } from './natives';
import { displace } from './riders';
import type { Seams } from './seams';
import { Swing } from './swing';

const local = /* @__PURE__ */ new Pose();
const seen = /* @__PURE__ */ new Pose();
const path = /* @__PURE__ */ new AABB();
const shift = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();

/**
 * Makes a fast kinematic body hit the dynamic bodies on its way. Each is taken along to the end of
 * the move, and left where it first touched. The next step then gives it its velocity.
 */
export class Strikes {
  private readonly near = new List<Shape>();
  private readonly swing = new Swing();

  constructor(
    private readonly rapier: Rapier,
    private readonly rapierWorld: RapierWorld,
    private readonly world: World,
    private readonly seams: Seams,
  ) {}

  /**
   * Rapier has the body at `to` already.
   *
   * @param isLate Whether the way began with a move that was taken for a jump, and pushed nothing.
   * @returns Whether it hit anything.
   */
  search(body: Body, from: Pose, to: Pose, isLate: boolean): boolean {
    let hasHit = false;
    const { near, swing } = this;
    swing.set(from, to);
    for (let i = 0; i < body.shapes.length; i++) {
      const shape = body.shapes[i];
      if (shape.isTrigger || shape.planeSlot >= 0 || !this.isFast(shape)) continue;
      this.world.index.query(swing.readBounds(shape.solid, path), this.noteShape);
      if (near.length > 0) this.rapierWorld.propagateModifiedBodyPositionsToColliders();
      for (let j = 0; j < near.length; j++) {
        const isPushed = !isLate && shape.pairs?.get(near.at(j))?.isTouching;
        if (!isPushed && this.strike(shape, near.at(j))) hasHit = true;
      }
      near.truncate(0);
    }
    return hasHit;
  }

  /** Whether a shape moved so far that a contact alone may come too late, or push the wrong way. */
  private isFast({ solid }: Shape): boolean {
    const { from, to, angle } = this.swing;
    const { half, offset } = solid;
    const swing = angle * (half.length() + offset.position.length());
    const travel = Vec3.distance(to.position, from.position);
    return travel + swing > Math.min(half.x, half.y, half.z) / 2;
  }

  private readonly noteShape = (shape: Shape): void => {
    const isSolid = !shape.isTrigger && shape.planeSlot < 0;
    if (isSolid && shape.body.type === ERigidBodyType.DYNAMIC) this.near.push(shape);
  };

  /** Sweeps the other shape along the way that it takes as seen from the kinematic body. */
  private strike(shape: Shape, other: Shape): boolean {
    const { collider } = nativeShape(shape);
    const { body } = other;
    if (!collider || !shape.body.meets(body) || shape.body.ignores(body)) return false;
    const { swing } = this;
    const core = Core.of(this.rapier, other);
    for (let piece = 0; piece < swing.pieces; piece++) {
      seen.compose(swing.to, local.relate(swing.poseAfter(piece), body.pose));
      swing.poseAfter(piece + 1).pointToLocal(shift, body.pose.position);
      swing.to.pointToWorld(shift, shift).subtract(seen.position);
      const time = core.cast(collider, seen, shift, normal);
      // At 0 the body has come to that place only since the move began.
      if (time < 0 || (time === 0 && piece === 0)) continue;
      Vec3.scaleAndAdd(shift, seen.position, shift, time - core.slack / shift.length());
      displace(body, shift.subtract(body.pose.position), this.seams);
      return true;
    }
    return false;
  }
}
