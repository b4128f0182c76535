import { Vec3 } from '@copra/core';
import type { Body } from '../../world/body';
import { warnOfLimit } from './natives';

const vector = /* @__PURE__ */ new Vec3();

/** The share of gravity that the factors let through. Rapier itself stops the locked axes. */
export function gravityShare(gravity: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>): number {
  const share =
    vector
      .set(x || 1, y || 1, z || 1)
      .multiply(gravity)
      .dot(gravity) / gravity.lengthSqr();
  return Number.isFinite(share) ? share : 1;
}

/** The largest of a body's three factors. Dividing its mass by that applies it to contacts too. */
export function commonFactor(body: Body, { x, y, z }: Readonly<Vec3>): number {
  const largest = Math.max(x, y, z);
  if ([x, y, z].some((factor) => factor !== 0 && factor !== largest)) {
    warnOfLimit(body, 'applies only the largest of unequal factors to contacts');
  }
  return largest > 0 ? largest : 1;
}

/**
 * The factors of the axes across gravity, if any is not 0. Games change the third to make a body
 * fall faster, and the ground stops a fall whatever the body's mass is.
 */
export function acrossGravity(gravity: Readonly<Vec3>, factors: Readonly<Vec3>): Readonly<Vec3> {
  vector.set(factors).multiply3f(+!gravity.x, +!gravity.y, +!gravity.z);
  return vector.lengthSqr() > 0 ? vector : factors;
}
