import { Quat } from '@copra/core';
import type { geometry, IQuatLike, IVec3Like } from '@copra/core';
import { currentWorld } from '../world/world';
import { Caster, Hits } from './caster';
import { PhysicsLineStripCastResult, PhysicsRayResult } from './ray-result';

/**
 * The raycasts and sweeps of `PhysicsSystem`.
 *
 * Every query takes the same three options. `mask` picks the groups that can be hit (all by
 * default), `maxDistance` ends the search (1e7), and `queryTrigger` false leaves triggers out.
 */
export abstract class PhysicsQueries {
  private readonly caster = new Caster(currentWorld());
  private readonly rays = new Hits(PhysicsRayResult);
  private readonly strips = new Hits(PhysicsLineStripCastResult);
  private readonly sweeps = new Hits(PhysicsRayResult);

  /** The hits of the last `raycast`, nearest first. The array and its items are reused. */
  readonly raycastResults = this.rays.all;
  /** The hit of the last `raycastClosest` that found one. */
  readonly raycastClosestResult = this.rays.closest;
  /** The hits of the last `lineStripCast`, nearest first. */
  lineStripCastResults = this.strips.all;
  /** The hit of the last `lineStripCastClosest` that found one. */
  lineStripCastClosestResult = this.strips.closest;
  /** The hits of the last `sweepBox`, `sweepSphere` or `sweepCapsule`, in the order they are met. */
  readonly sweepCastResults = this.sweeps.all;
  /** The hit of the last closest sweep that found one. */
  readonly sweepCastClosestResult = this.sweeps.closest;

  /** Fills `raycastResults`. A ray does not hit a collider that it starts inside. */
  raycast(
    worldRay: geometry.Ray,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.rays, false, mask, maxDistance, queryTrigger).castRay(worldRay);
  }

  /** Fills `raycastClosestResult`. */
  raycastClosest(
    worldRay: geometry.Ray,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.rays, true, mask, maxDistance, queryTrigger).castRay(worldRay);
  }

  /** Casts along the segments between world points, and fills `lineStripCastResults`. */
  lineStripCast(
    points: readonly Readonly<IVec3Like>[],
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.strips, false, mask, maxDistance, queryTrigger).castStrip(points);
  }

  /** Fills `lineStripCastClosestResult`. */
  lineStripCastClosest(
    points: readonly Readonly<IVec3Like>[],
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.strips, true, mask, maxDistance, queryTrigger).castStrip(points);
  }

  /** Moves a box along the ray, and fills `sweepCastResults`. */
  sweepBox(
    worldRay: geometry.Ray,
    halfExtent: Readonly<IVec3Like>,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castBox(worldRay, halfExtent, orientation);
  }

  /** Moves a box along the ray, and fills `sweepCastClosestResult`. */
  sweepBoxClosest(
    worldRay: geometry.Ray,
    halfExtent: Readonly<IVec3Like>,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castBox(worldRay, halfExtent, orientation);
  }

  /** Moves a sphere along the ray, and fills `sweepCastResults`. */
  sweepSphere(
    worldRay: geometry.Ray,
    radius: number,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castRound(worldRay, radius, 0, Quat.IDENTITY);
  }

  /** Moves a sphere along the ray, and fills `sweepCastClosestResult`. */
  sweepSphereClosest(
    worldRay: geometry.Ray,
    radius: number,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castRound(worldRay, radius, 0, Quat.IDENTITY);
  }

  /**
   * Moves a capsule along the ray, and fills `sweepCastResults`.
   *
   * @param height The length of its straight part, which lies along y before `orientation`.
   */
  sweepCapsule(
    worldRay: geometry.Ray,
    radius: number,
    height: number,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castRound(worldRay, radius, height, orientation);
  }

  /** Moves a capsule along the ray, and fills `sweepCastClosestResult`. */
  sweepCapsuleClosest(
    worldRay: geometry.Ray,
    radius: number,
    height: number,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castRound(worldRay, radius, height, orientation);
  }
}
