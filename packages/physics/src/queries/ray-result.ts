import { Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import type { Collider } from '../components/collider';

/** One hit of a raycast or sweep. The next query of its kind overwrites it: `clone` it to keep it. */
export class PhysicsRayResult {
  private readonly point = new Vec3();
  private readonly normal = new Vec3();
  private length = 0;
  private fraction = 0;
  private target = null as unknown as Collider;

  /** Where the surface was met, in world space. */
  get hitPoint(): Vec3 {
    return this.point;
  }

  /** The surface's normal, in world space. */
  get hitNormal(): Vec3 {
    return this.normal;
  }

  /** From the ray's origin to `hitPoint`. */
  get distance(): number {
    return this.length;
  }

  /** The share of `maxDistance` that the ray or the swept shape travelled. */
  get closestHitFraction(): number {
    return this.fraction;
  }

  get collider(): Collider {
    return this.target;
  }

  clone(): PhysicsRayResult {
    return new PhysicsRayResult()._copy(this);
  }

  /** @internal */
  _assign(
    hitPoint: Readonly<IVec3Like>,
    distance: number,
    collider: Collider,
    hitNormal: Readonly<IVec3Like>,
    closestHitFraction = 0,
  ): void {
    Vec3.copy(this.point, hitPoint);
    Vec3.copy(this.normal, hitNormal);
    this.length = distance;
    this.target = collider;
    this.fraction = closestHitFraction;
  }

  /** @internal */
  _copy(other: PhysicsRayResult): this {
    this._assign(other.point, other.length, other.target, other.normal, other.fraction);
    return this;
  }
}

/** One hit of a line strip. Its `distance` is measured along the strip. */
export class PhysicsLineStripCastResult extends PhysicsRayResult {
  /** @internal */
  _id = 0;

  /** The index of the segment that hit, from 0. */
  get id(): number {
    return this._id;
  }

  override clone(): PhysicsLineStripCastResult {
    const copy = new PhysicsLineStripCastResult()._copy(this);
    copy._id = this._id;
    return copy;
  }
}
