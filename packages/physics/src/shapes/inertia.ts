import { Vec3 } from '@copra/core';
import { EColliderType } from '../enums';
import type { Solid } from './solid';

/** Flat solids count as this thick, so that they still take a share of the mass. */
const THINNEST = 1e-3;
const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z];

const spread = /* @__PURE__ */ new Vec3();
const total = /* @__PURE__ */ new Vec3();
const part = /* @__PURE__ */ new Vec3();

/**
 * Writes the mean square distance of a solid's matter from its middle along each of its axes, and
 * returns its volume. Capsules count as cylinders, and meshes as the box around them.
 */
function measure({ kind, half }: Solid, out: Vec3): number {
  out.set(Math.max(half.x, THINNEST), Math.max(half.y, THINNEST), Math.max(half.z, THINNEST));
  const box = 8 * out.x * out.y * out.z;
  out.multiply(out);
  switch (kind) {
    case EColliderType.SPHERE:
      out.multiplyScalar(1 / 5);
      return (box * Math.PI) / 6;
    case EColliderType.CAPSULE:
    case EColliderType.CYLINDER:
      out.multiply3f(1 / 4, 1 / 3, 1 / 4);
      return (box * Math.PI) / 4;
    case EColliderType.CONE:
      out.multiply3f(3 / 20, 2 / 5, 3 / 20);
      return (box * Math.PI) / 12;
    default:
      out.multiplyScalar(1 / 3);
      return box;
  }
}

/** The moments of inertia about a body's own axes. A body without solids turns like a unit cube. */
export function inertiaOf(solids: readonly Solid[], mass: number, out: Vec3): Vec3 {
  let volume = 0;
  total.set(0, 0, 0);
  for (const solid of solids) {
    if (solid.kind === EColliderType.PLANE) continue;
    const share = measure(solid, spread);
    const addSquares = (weight: number): void => {
      Vec3.scaleAndAdd(total, total, part.multiply(part), share * weight);
    };
    volume += share;
    [spread.x, spread.y, spread.z].forEach((weight, i) => {
      Vec3.transformQuat(part, AXES[i], solid.offset.rotation);
      addSquares(weight);
    });
    solid.offset.pointToWorld(part, solid.readMiddle(part));
    addSquares(1);
  }
  if (volume === 0) return out.set(mass / 6, mass / 6, mass / 6);
  const { x, y, z } = total.multiplyScalar(mass / volume);
  return out.set(y + z, x + z, x + y);
}
