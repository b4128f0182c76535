import { EPSILON, HALF_PI } from './scalar';
import type { IVec3Like } from './types';
import { Vec3 } from './vectors';

/** Three axes that the rotation code fills and reads back within one call. */
export const xAxis = /* @__PURE__ */ new Vec3();
export const yAxis = /* @__PURE__ */ new Vec3();
export const zAxis = /* @__PURE__ */ new Vec3();

/** Fills the axes so that z is along `view` and y leans towards `up`. A zero view turns nothing. */
export function aimAxes(view: IVec3Like, up: IVec3Like): void {
  if (zAxis.set(view).normalize().lengthSqr() === 0) {
    zAxis.set(Vec3.UNIT_Z);
    up = Vec3.UP;
  }
  if (xAxis.set(up).normalize().cross(zAxis).length() < EPSILON) {
    // The view is along `up`, so any roll would do. This one keeps x to the right where it can.
    Vec3.projectOnPlane(xAxis, Math.abs(zAxis.x) < 0.9 ? Vec3.RIGHT : Vec3.FORWARD, zAxis);
  }
  Vec3.cross(yAxis, zAxis, xAxis.normalize());
}

/** Reads the axes as radians about z, then x, then y. False if other angles would fit as well. */
export function axesToEuler(out: IVec3Like): boolean {
  const unique = Math.abs(zAxis.y) < 1 - 1e-12;
  out.x = unique ? Math.asin(-zAxis.y) : -Math.sign(zAxis.y) * HALF_PI;
  out.y = unique ? Math.atan2(zAxis.x, zAxis.z) : Math.atan2(-xAxis.z, xAxis.x);
  out.z = unique ? Math.atan2(xAxis.y, yAxis.y) : 0;
  return unique;
}

/** Replaces unit axes that a zero scale has flattened, so that the three make a rotation. */
export function completeAxes(): void {
  if (isZero(xAxis) && isZero(yAxis) && isZero(zAxis)) zAxis.set(Vec3.UNIT_Z);
  completeAxis(yAxis, zAxis, xAxis);
  completeAxis(zAxis, xAxis, yAxis);
  completeAxis(xAxis, yAxis, zAxis);
}

function completeAxis(axis: Vec3, next: Vec3, previous: Vec3): void {
  if (!isZero(axis)) return;
  if (!isZero(Vec3.cross(axis, next, previous).normalize())) return;
  Vec3.generateOrthogonal(axis, isZero(next) ? previous : next);
}

function isZero(axis: Vec3): boolean {
  return axis.lengthSqr() === 0;
}
