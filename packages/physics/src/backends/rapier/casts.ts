import type { Collider, Shape as RapierShape, ShapeCastHit } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import type { Ray } from '@copra/core/internal';
import { Pose } from '../../shapes/pose';
import type { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import type { Casts } from '../backend';
import { formOf } from './forms';
import { nativeShape } from './natives';
import type { Rapier } from './natives';

/** A sweep's hit is true if it leaves a smaller gap than this. */
const TOUCH = 0.001;
const WIDEST_MISS = 0.2;
const MOST_TRIES = 8;

const truePose = /* @__PURE__ */ new Pose();
const rapierPose = /* @__PURE__ */ new Pose();
const start = /* @__PURE__ */ new Pose();
const local = /* @__PURE__ */ new Pose();
const heading = /* @__PURE__ */ new Vec3();

const nudged = /* @__PURE__ */ new Vec3();
let lastHit: ShapeCastHit | undefined;

/**
 * Moves a form from `from` by up to `limit` times `way`. The hit is reused.
 *
 * Rapier sometimes misses when the form starts within 0.00001 of a plane of symmetry of the collider,
 * such as the diagonal of a square floor. So a miss is tried again from a little to the side.
 */
export function castForm(
  collider: Collider,
  form: RapierShape,
  { position, rotation }: Pose,
  way: Readonly<Vec3>,
  limit: number,
): ShapeCastHit | null {
  nudged.set(position).add3f(1.1e-4, 0.3e-4, -1.7e-4);
  const hit =
    collider.castShape(Vec3.ZERO, form, position, rotation, way, 0, limit, false, lastHit) ??
    collider.castShape(Vec3.ZERO, form, nudged, rotation, way, 0, limit, false, lastHit);
  lastHit = hit ?? lastHit;
  return hit;
}

/**
 * Returns the shape's collider, with `start` and `heading` moved to where Rapier has it. Between
 * steps that may be an old place, and giving Rapier the new one would change the next step.
 */
function aim(shape: Shape, pose: Pose, from: Pose, direction: Readonly<Vec3>): Collider | null {
  const { collider } = nativeShape(shape);
  collider?.translation(rapierPose.position);
  collider?.rotation(rapierPose.rotation);
  start.compose(rapierPose, local.relate(truePose.copy(pose), from));
  Vec3.transformQuat(heading, truePose.directionToLocal(heading, direction), rapierPose.rotation);
  return collider;
}

/** Rays and sweeps against one collider. */
export class RapierCasts implements Casts {
  private readonly origin = new Pose();

  constructor(private readonly rapier: Rapier) {}

  raycast(shape: Shape, pose: Pose, ray: Ray, maxDistance: number, outNormal: Vec3): number {
    this.origin.position.set(ray.o);
    const hit = aim(shape, pose, this.origin, ray.d)?.castRayAndGetNormal(
      new this.rapier.Ray(start.position, heading),
      maxDistance,
      true,
    );
    if (!hit || hit.timeOfImpact === 0) return -1;
    Vec3.transformQuat(
      outNormal,
      rapierPose.directionToLocal(outNormal, hit.normal),
      truePose.rotation,
    );
    return hit.timeOfImpact;
  }

  depthIn(shape: Shape, probe: Solid, at: Pose, outNormal: Vec3): number {
    const collider = aim(shape, shape.readPose(truePose), at, Vec3.ZERO);
    const form = formOf(this.rapier, probe);
    const contact = collider?.contactShape(form, start.position, start.rotation, 0);
    if (!contact || !(contact.distance <= 0)) return -1;
    rapierPose.directionToLocal(outNormal, contact.normal1);
    Vec3.transformQuat(outNormal, outNormal, truePose.rotation);
    return -contact.distance;
  }

  sweep(
    shape: Shape,
    probe: Solid,
    from: Pose,
    direction: Readonly<Vec3>,
    maxDistance: number,
    outPoint: Vec3,
    outNormal: Vec3,
  ): number {
    const form = formOf(this.rapier, probe);
    const collider = aim(shape, shape.readPose(truePose), from, direction);
    const { position, rotation } = start;
    for (let tries = 1, travel = 0; collider && travel <= maxDistance; tries++) {
      const hit = castForm(collider, form, start, heading, maxDistance - travel);
      if (!hit) break;
      travel += hit.time_of_impact;
      Vec3.scaleAndAdd(position, position, heading, hit.time_of_impact);
      // Rapier also reports hits for a form that passes an edge at a centimetre or two.
      const gap = collider.contactShape(form, position, rotation, WIDEST_MISS)?.distance ?? 0;
      if (gap > TOUCH && tries < MOST_TRIES) {
        travel += gap;
        Vec3.scaleAndAdd(position, position, heading, gap);
        continue;
      }
      truePose.pointToWorld(outPoint, hit.witness1);
      Vec3.transformQuat(outNormal, hit.normal1, truePose.rotation);
      return travel;
    }
    return -1;
  }
}
