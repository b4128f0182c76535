import type { Collider, World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import { AABB, List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { Pose } from '../../shapes/pose';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import type { KeptContacts } from './kept-contacts';
import { CONTACT_DISTANCE, nativeShape } from './natives';
import type { NativeBody } from './natives';
import { Swing } from './swing';

const path = /* @__PURE__ */ new AABB();
const pose = /* @__PURE__ */ new Pose();
const shift = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const point = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/** Where a kinematic body with CCD was in the last step. */
export class Trail {
  readonly start = new Pose();
  slot = -1;

  constructor(readonly native: NativeBody) {
    this.start.copy(native.body.pose);
  }
}

/** Gives Enter and Exit for what a kinematic body with CCD has passed right through, also in a turn. */
export class KinematicCcd {
  private readonly trails = new SlotSet<'slot', Trail>('slot');
  private readonly near = new List<Shape>();
  private readonly swing = new Swing();

  constructor(
    private readonly rapierWorld: RapierWorld,
    private readonly world: World,
    private readonly kept: KeptContacts,
  ) {}

  set(native: NativeBody, isOn: boolean): void {
    if (isOn) return this.trails.add((native.trail ??= new Trail(native)));
    if (native.trail) this.trails.delete(native.trail);
    native.trail = null;
  }

  /** Rapier has the bodies at their places for this step already. */
  beforeStep(): void {
    const { trails, near, swing } = this;
    if (trails.size > 0) this.rapierWorld.propagateModifiedBodyPositionsToColliders();
    for (let i = 0; i < trails.size; i++) {
      const { start, native } = trails.at(i);
      const { startPose: end, body } = native;
      if (start.position.strictEquals(end.position) && start.rotation.strictEquals(end.rotation)) {
        continue;
      }
      swing.set(start, end);
      for (let j = 0; j < body.shapes.length; j++) {
        const shape = body.shapes[j];
        if (shape.planeSlot >= 0) continue;
        this.world.index.query(swing.readBounds(shape.solid, path), this.noteShape);
        for (let k = 0; k < near.length; k++) this.report(shape, near.at(k));
        near.truncate(0);
      }
      start.copy(end);
    }
  }

  private readonly noteShape = (shape: Shape): void => this.near.push(shape);

  private report(shape: Shape, other: Shape): void {
    const { collider } = nativeShape(shape);
    const target = nativeShape(other).collider;
    const isSolid = !shape.isTrigger && !other.isTrigger;
    if (!collider || !target || !shape.body.meets(other.body)) return;
    if (isSolid && other.body.type === ERigidBodyType.DYNAMIC) return;
    const gap = isSolid ? CONTACT_DISTANCE : 0;
    // Rapier reports what touches at either end of the way.
    if (shape.pairs?.get(other)?.isTouching || collider.contactCollider(target, gap)) return;
    const time = this.findEntry(shape, collider, target, gap);
    if (time < 0) return;
    const pair = this.world.pairs.begin(shape, other);
    this.world.pairs.end(shape, other);
    if (!pair) return;
    pair.crossedAt = time;
    if (isSolid) this.kept.keepPoint(pair, point, pair.b === other ? normal : normal.negative());
  }

  /** @returns The share of the way at which it went in, with the place in `point` and `normal`; or -1. */
  private findEntry({ solid }: Shape, collider: Collider, target: Collider, gap: number): number {
    const { swing } = this;
    for (let piece = 0; piece < swing.pieces; piece++) {
      const { position, rotation } = pose.compose(swing.poseAfter(piece), solid.offset);
      // In a turn, each part of the shape moves at its own speed. The part by the target counts.
      Vec3.copy(point, target.projectPoint(position, true)?.point ?? position);
      swing.poseAfter(piece).pointToLocal(shift, point);
      swing
        .poseAfter(piece + 1)
        .pointToWorld(shift, shift)
        .subtract(point);
      const hit = target.castShape(
        Vec3.ZERO,
        collider.shape,
        position,
        rotation,
        shift,
        gap,
        1,
        true,
      );
      // At 0 the target has come to that place only since the move began.
      if (!hit || (hit.time_of_impact === 0 && piece === 0)) continue;
      target.rotation(turn);
      Vec3.transformQuat(normal, hit.normal1, turn);
      Vec3.transformQuat(point, hit.witness1, turn).add(target.translation(shift) as Vec3);
      return (piece + hit.time_of_impact) / swing.pieces;
    }
    return -1;
  }
}
