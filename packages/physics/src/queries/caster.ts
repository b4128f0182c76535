import { Quat, Vec3 } from '@copra/core';
import type { IQuatLike, IVec3Like } from '@copra/core';
import { AABB, badValue, Ray } from '@copra/core/internal';
import { checkBits, checkDirection, checkVector, LIMIT } from '../checks';
import type { EColliderType } from '../enums';
import { Pose } from '../shapes/pose';
import { raycastSolid } from '../shapes/ray-cast';
import { Solid } from '../shapes/solid';
import type { Shape } from '../world/shape';
import type { World } from '../world/world';
import type { Sweeper } from './aabb-tree';
import { PhysicsLineStripCastResult } from './ray-result';
import type { PhysicsRayResult } from './ray-result';

const pose = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();

/** Where a query puts its hits, nearest first: all of them, or only the nearest. */
export class Hits<Result extends PhysicsRayResult> {
  readonly all: Result[] = [];
  readonly closest: Result;
  onlyClosest = false;
  count = 0;
  private readonly pool: Result[] = [];

  constructor(private readonly Class: new () => Result) {
    this.closest = new Class();
  }

  /** The result to fill for a hit at this share of the way. */
  claim(fraction: number): Result {
    const { pool } = this;
    let at = this.count++;
    if (this.onlyClosest) return this.closest;
    const result = pool[at] ?? new this.Class();
    for (; at > 0 && pool[at - 1].closestHitFraction > fraction; at--) pool[at] = pool[at - 1];
    return (pool[at] = result);
  }

  /** Shows the hits in `all`, and tells whether there were any. */
  publish(): boolean {
    if (!this.onlyClosest) {
      for (let i = 0; i < this.count; i++) this.all[i] = this.pool[i];
      if (this.all.length > this.count) this.all.length = this.count;
    }
    return this.count > 0;
  }
}

/** Runs one query at a time: `begin`, then one of the `cast` methods. */
export class Caster implements Sweeper<Shape> {
  readonly ray = new Ray();
  maxDistance = 0;
  private readonly probeBounds = new AABB();
  readonly halfExtents = this.probeBounds.halfExtents;
  private readonly probe = new Solid();
  private readonly probePose = new Pose();
  private isSweep = false;
  private hits!: Hits<PhysicsRayResult>;
  private mask = 0;
  private hitsTriggers = true;
  private range = 0;
  /** The index of a line strip's current segment, and the length of those before it. */
  private segment = 0;
  private travelled = 0;

  constructor(private readonly world: World) {}

  begin(
    hits: Hits<PhysicsRayResult>,
    onlyClosest: boolean,
    mask = 0xffffffff,
    maxDistance = 1e7,
    queryTrigger = true,
  ): this {
    this.mask = checkBits(null, 'The mask of a query', mask);
    if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) {
      throw badValue(null, 'The maxDistance of a query', '0 or more', maxDistance);
    }
    this.range = this.maxDistance = Math.min(maxDistance, LIMIT);
    this.hitsTriggers = queryTrigger;
    this.hits = hits;
    hits.onlyClosest = onlyClosest;
    hits.count = this.segment = this.travelled = 0;
    this.isSweep = false;
    this.halfExtents.set(0, 0, 0);
    this.world.refresh();
    return this;
  }

  castRay(ray: Ray): boolean {
    this.aim(ray);
    this.world.index.sweep(this);
    return this.hits.publish();
  }

  castStrip(points: readonly Readonly<IVec3Like>[]): boolean {
    const { ray, hits } = this;
    if (!Array.isArray(points)) throw badValue(null, 'A line strip', 'an array of points', points);
    for (let i = 0; i < points.length; i++) checkVector(null, 'A point of a line strip', points[i]);
    for (; this.segment + 1 < points.length && this.travelled <= this.range; this.segment++) {
      Vec3.copy(ray.o, points[this.segment]);
      const length = Vec3.subtract(ray.d, points[this.segment + 1], ray.o).length();
      if (length === 0) continue;
      ray.d.normalize();
      this.maxDistance = Math.min(length, this.range - this.travelled);
      this.world.index.sweep(this);
      if (hits.onlyClosest && hits.count > 0) break;
      this.travelled += length;
    }
    return hits.publish();
  }

  /** Sweeps a box, sphere or capsule, given by half the size of the box around it. */
  castSolid(
    ray: Ray,
    kind: EColliderType,
    half: Readonly<IVec3Like>,
    orientation: Readonly<IQuatLike>,
  ): boolean {
    const { probe, probePose } = this;
    const length = orientation ? Quat.len(orientation) : NaN;
    if (!(length > 0 && length < LIMIT)) {
      throw badValue(null, 'The orientation of a sweep', 'a finite rotation', orientation);
    }
    this.aim(ray);
    this.isSweep = true;
    probe.kind = kind;
    Vec3.copy(probe.half, half);
    probePose.position.set(this.ray.o);
    Quat.normalize(probePose.rotation, orientation);
    probe.readBounds(probePose, this.probeBounds);
    if (this.world.dynamicsFor('Sweeping a shape', null)) this.world.index.sweep(this);
    return this.hits.publish();
  }

  visit(shape: Shape): void {
    if (!(shape.body.group & this.mask) || (shape.isTrigger && !this.hitsTriggers)) return;
    const { ray, hits } = this;
    const travel = this.travelTo(shape);
    if (travel < 0) return;
    if (!this.isSweep) Vec3.scaleAndAdd(point, ray.o, ray.d, travel);
    const distance = this.isSweep ? Vec3.distance(ray.o, point) : this.travelled + travel;
    const fraction = (this.travelled + travel) / (this.range || 1);
    const result = hits.claim(fraction);
    result._assign(point, distance, shape.collider, normal, fraction);
    if (result instanceof PhysicsLineStripCastResult) result._id = this.segment;
    if (hits.onlyClosest) this.maxDistance = travel;
  }

  private aim(ray: Ray): void {
    checkVector(null, 'The origin of a ray', ray?.o);
    checkDirection(null, 'The direction of a ray', ray.d);
    Vec3.copy(this.ray.o, ray.o);
    Vec3.normalize(this.ray.d, ray.d);
  }

  private travelTo(shape: Shape): number {
    const { ray, maxDistance, probe, probePose } = this;
    const casts = this.world.backend.dynamics?.casts;
    if (casts && this.isSweep) {
      return casts.sweep(shape, probe, probePose, ray.d, maxDistance, point, normal);
    }
    // Only the back end knows a mesh's hull.
    if (casts && shape.solid.convex) return casts.raycast(shape, ray, maxDistance, normal);
    return raycastSolid(shape.solid, shape.readPose(pose), ray, maxDistance, normal);
  }
}
