import { Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { AABB, Ray } from '@copra/core/internal';
import type { Casts } from '../backends/backend';
import type { ControllerHits } from '../events/controller-hits';
import { Pose } from '../shapes/pose';
import type { Shape } from '../world/shape';
import type { Sweeper } from './aabb-tree';
import type { ShapeIndex } from './shape-index';

/** Sweeps are not exact enough for a smaller gap. */
const THINNEST_SKIN = 0.002;
/** A sweep looks this many skin widths ahead, to keep the gap to a surface that it meets at a slant. */
const LOOK_AHEAD = 4;
const MOST_SLIDES = 4;
const TINY = 1e-5;

const enum Pass {
  Up,
  Sideways,
  Down,
}

const pose = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const left = /* @__PURE__ */ new Vec3();
const wanted = /* @__PURE__ */ new Vec3();
const lastWall = /* @__PURE__ */ new Vec3();
const start = /* @__PURE__ */ new Vec3();
const blockedAt = /* @__PURE__ */ new Vec3();
const plumb = /* @__PURE__ */ new Ray(0, 0, 0, 0, -1, 0);

/** Moves a character's shape by sweeps: up, then sideways over slopes and steps, then down. */
export class CharacterMover implements Sweeper<Shape> {
  stepOffset = 0;
  skinWidth = 0;
  /** In radians. */
  slopeLimit = 0;
  isGrounded = false;

  readonly ray = new Ray();
  maxDistance = 0;
  private readonly bounds = new AABB();
  readonly halfExtents = this.bounds.halfExtents;
  private readonly at = new Pose();
  private self!: Shape;
  /** What the last sweep met. */
  private hit: Shape | null = null;
  private readonly hitPoint = new Vec3();
  private readonly hitNormal = new Vec3();

  constructor(
    private readonly index: ShapeIndex,
    private readonly casts: Casts,
    private readonly hits: ControllerHits,
  ) {}

  /** @returns Where the middle of the shape ends. The vector is reused. */
  move(self: Shape, { x, y, z }: Readonly<IVec3Like>): Readonly<Vec3> {
    const { position } = this.at.copy(self.readPose(pose));
    this.self = self;
    this.index.query(self.solid.readBounds(this.at, this.bounds), this.stepOutOf);
    const mayStep = y <= 0 && this.stepOffset > 0 && (this.isGrounded || this.findsGround());
    this.isGrounded = false;
    if (y > 0) this.slide(Pass.Up, 0, y, 0, true);
    start.set(position);
    if (this.slide(Pass.Sideways, x, 0, z, true) && mayStep) this.stepUp(x, z);
    if (y < 0) this.isGrounded = this.slide(Pass.Down, 0, y, 0, true);
    if (y <= 0) this.isGrounded ||= this.findsGround();
    return position;
  }

  visit(shape: Shape): void {
    if (!this.isBlockedBy(shape)) return;
    const { self, at, ray, maxDistance } = this;
    const travel = this.casts.sweep(shape, self.solid, at, ray.d, maxDistance, point, normal);
    if (travel < 0 || !(normal.dot(ray.d) < -TINY)) return;
    this.maxDistance = travel;
    this.hit = shape;
    this.hitPoint.set(point);
    this.hitNormal.set(normal);
  }

  private get skin(): number {
    return Math.max(this.skinWidth, THINNEST_SKIN);
  }

  private isBlockedBy(shape: Shape): boolean {
    return !shape.isTrigger && this.self.body.meets(shape.body);
  }

  private readonly stepOutOf = (shape: Shape): void => {
    if (!this.isBlockedBy(shape)) return;
    const { self, at } = this;
    const depth = this.casts.depthIn(shape, self.solid, at, normal);
    if (depth >= 0) Vec3.scaleAndAdd(at.position, at.position, normal, depth + this.skin);
  };

  /** How far the shape can go along `ray.d`, up to `distance`. What stops it is put in `hit`. */
  private sweep(distance: number): number {
    const { ray, skin } = this;
    ray.o.set(this.at.position);
    this.hit = null;
    this.maxDistance = distance + LOOK_AHEAD * skin;
    this.index.sweep(this);
    const steepness = Math.max(-this.hitNormal.dot(ray.d), 1 / LOOK_AHEAD);
    const travel = this.maxDistance - skin / steepness;
    if (this.hit && travel < distance) return Math.max(travel, 0);
    this.hit = null;
    return distance;
  }

  private sweepVertically(height: number): number {
    this.ray.d.set(0, Math.sign(height), 0);
    return this.sweep(Math.abs(height));
  }

  private findsGround(): boolean {
    this.sweepVertically(-this.skin);
    return this.canStandOnHit();
  }

  private isGentle(surfaceNormal: Vec3): boolean {
    return surfaceNormal.y > Math.max(Math.cos(this.slopeLimit) - 1e-3, TINY);
  }

  /** A capsule meets an edge with a steep normal, so the surface just behind the edge decides. */
  private canStandOnHit(): boolean {
    const { hit, hitNormal, skin } = this;
    if (!hit || hitNormal.y <= 0) return false;
    if (this.isGentle(hitNormal)) return true;
    normal.set(hitNormal.x, 0, hitNormal.z).normalize();
    Vec3.scaleAndAdd(plumb.o, this.hitPoint, normal, -skin).y += 2 * skin;
    const depth = this.casts.raycast(hit, hit.readPose(pose), plumb, 4 * skin, normal);
    return depth >= 0 && this.isGentle(normal);
  }

  /** Moves, and slides along what is in the way. Returns whether a wall or the ground stopped it. */
  private slide(pass: Pass, x: number, y: number, z: number, isReported: boolean): boolean {
    const { ray, hitNormal, at } = this;
    let isStopped = false;
    left.set(wanted.set(x, y, z));
    for (let i = 0; i < MOST_SLIDES; i++) {
      const length = left.length();
      if (length < TINY || left.dot(wanted) <= 0) return isStopped || (pass === Pass.Down && i > 0);
      Vec3.multiplyScalar(ray.d, left, 1 / length);
      const travel = this.sweep(length);
      Vec3.scaleAndAdd(at.position, at.position, ray.d, travel);
      if (!this.hit) return isStopped;
      if (isReported) this.hits.add(this.hit, this.hitPoint, hitNormal, ray.d, length);
      if (pass === Pass.Down && this.canStandOnHit()) return true;
      if (pass === Pass.Sideways && !this.isGentle(hitNormal)) {
        // As an upright wall, a steep slope cannot be climbed by sliding.
        hitNormal.set(hitNormal.x, 0, hitNormal.z).normalize();
        isStopped = true;
      }
      left.multiplyScalar(1 - travel / length);
      Vec3.scaleAndAdd(left, left, hitNormal, -left.dot(hitNormal));
      if (i > 0 && left.dot(lastWall) < -TINY) {
        // Between two surfaces, only the line where they meet is free.
        Vec3.cross(normal, lastWall, hitNormal).normalize();
        Vec3.multiplyScalar(left, normal, left.dot(normal));
      }
      lastWall.set(hitNormal);
    }
    return isStopped || pass === Pass.Down;
  }

  /** Tries a blocked sideways move again from `stepOffset` higher, and keeps it if it ends on a step. */
  private stepUp(x: number, z: number): void {
    const { position } = this.at;
    const highest = start.y - this.self.solid.half.y + this.stepOffset + TINY;
    blockedAt.set(position);
    position.set(start);
    const rise = this.sweepVertically(this.stepOffset);
    position.y += rise;
    this.slide(Pass.Sideways, x, 0, z, false);
    position.y -= this.sweepVertically(-rise - this.skin);
    const gain = (position.x - blockedAt.x) * x + (position.z - blockedAt.z) * z;
    const isOnStep = gain > TINY ** 2 && this.canStandOnHit() && this.hitPoint.y <= highest;
    if (!isOnStep) position.set(blockedAt);
  }
}
