import { Quat, Vec3 } from '@copra/core';
import type { IQuatLike, IVec3Like } from '@copra/core';
import { AABB, badValue, parts, Ray, refuse } from '@copra/core/internal';
import { accept, amount, direction, extent, groupBits, LIMIT, vector } from '../checks';
import type { Collider } from '../components/collider';
import { EColliderType } from '../enums';
import { Pose } from '../shapes/pose';
import { raycastSolid } from '../shapes/ray-cast';
import { Solid } from '../shapes/solid';
import type { Shape } from '../world/shape';
import type { World } from '../world/world';
import type { Sweeper } from './aabb-tree';
import { PhysicsLineStripCastResult } from './ray-result';
import type { PhysicsRayResult } from './ray-result';

const sweptRadius = { ...extent, fix: 'To cast a line, use raycast.' };
const sweptHalf = /* @__PURE__ */ parts(Vec3, 'finite and not negative', ['x', 'y', 'z'], amount);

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

  /** Shows the hits in `all`, and returns whether there were any. */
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
    this.mask = accept(groupBits, mask, null, 'The mask of a query') ?? 0;
    const range = maxDistance > LIMIT ? LIMIT : maxDistance;
    this.range = this.maxDistance = accept(amount, range, null, 'The maxDistance of a query') ?? 0;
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
    if (this.aim(ray)) this.world.index.sweep(this);
    return this.hits.publish();
  }

  castStrip(points: readonly Readonly<IVec3Like>[]): boolean {
    const { ray, hits } = this;
    if (!Array.isArray(points)) {
      refuse(badValue(null, 'A line strip', 'an array of points', points));
      return hits.publish();
    }
    for (let i = 0; i < points.length; i++) {
      const isGood = accept(vector, points[i], null, 'A point of a line strip') === points[i];
      if (!isGood || !points[i]) return hits.publish();
    }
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

  castBox(ray: Ray, halfExtent: Readonly<IVec3Like>, orientation: Readonly<IQuatLike>): boolean {
    const half = accept(sweptHalf, halfExtent, null, 'The halfExtent of a sweep');
    if (!half) return this.hits.publish();
    this.probe.kind = EColliderType.BOX;
    Vec3.copy(this.probe.half, half);
    return this.castProbe(ray, orientation);
  }

  /** Sweeps a capsule whose straight part is `height` long, which may be a sphere. */
  castRound(ray: Ray, radius: number, height: number, orientation: Readonly<IQuatLike>): boolean {
    const across = accept(sweptRadius, radius, null, 'The radius of a sweep');
    const along = accept(amount, height, null, 'The height of a sweep');
    if (across === undefined || along === undefined) return this.hits.publish();
    this.probe.kind = EColliderType.CAPSULE;
    this.probe.half.set(across, across + along / 2, across);
    return this.castProbe(ray, orientation);
  }

  visit(shape: Shape): void {
    if (!(shape.body.group & this.mask) || (shape.isTrigger && !this.hitsTriggers)) return;
    if (shape.body.isController) return;
    const { ray, hits } = this;
    const travel = this.travelTo(shape);
    if (travel < 0) return;
    if (!this.isSweep) Vec3.scaleAndAdd(point, ray.o, ray.d, travel);
    const distance = this.isSweep ? Vec3.distance(ray.o, point) : this.travelled + travel;
    const fraction = (this.travelled + travel) / (this.range || 1);
    const result = hits.claim(fraction);
    result._assign(point, distance, shape.collider as Collider, normal, fraction);
    if (result instanceof PhysicsLineStripCastResult) result._id = this.segment;
    if (hits.onlyClosest) this.maxDistance = travel;
  }

  private castProbe(ray: Ray, orientation: Readonly<IQuatLike>): boolean {
    const { probe, probePose } = this;
    const length = orientation ? Quat.len(orientation) : NaN;
    if (length > 0 && length < LIMIT) Quat.normalize(probePose.rotation, orientation);
    else {
      refuse(badValue(null, 'The orientation of a sweep', 'a finite rotation', orientation));
      Quat.identity(probePose.rotation);
    }
    if (this.aim(ray) && this.world.dynamicsFor('Sweeping a shape', null)) {
      this.isSweep = true;
      probePose.position.set(this.ray.o);
      probe.readBounds(probePose, this.probeBounds);
      this.world.index.sweep(this);
    }
    return this.hits.publish();
  }

  /** Takes the ray, and returns whether it can be cast. */
  private aim(ray: Ray): boolean {
    const origin = accept(vector, ray?.o, null, 'The origin of a ray');
    const heading = origin && accept(direction, ray.d, null, 'The direction of a ray');
    if (!origin || !heading) return false;
    Vec3.copy(this.ray.o, origin);
    Vec3.normalize(this.ray.d, heading);
    return true;
  }

  private travelTo(shape: Shape): number {
    const { ray, maxDistance, probe, probePose } = this;
    const casts = this.world.backend.dynamics?.casts;
    if (casts && this.isSweep) {
      return casts.sweep(shape, probe, probePose, ray.d, maxDistance, point, normal);
    }
    const at = shape.readPose(pose);
    // Only the back end knows a mesh's hull.
    if (casts && shape.solid.convex) return casts.raycast(shape, at, ray, maxDistance, normal);
    return raycastSolid(shape.solid, at, ray, maxDistance, normal);
  }
}
