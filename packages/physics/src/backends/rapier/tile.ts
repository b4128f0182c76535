import { Vec3 } from '@copra/core';
import { AABB, cropToMesh } from '@copra/core/internal';
import { isOwnHull } from '../../shapes/convex-mesh';
import { PlacedSolid } from '../../shapes/placed-solid';
import { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import { nativeBody, nativeShape } from './natives';

const AXES = ['x', 'y', 'z'] as const;
/** A patch reaches this far beyond the shape that moves over it. */
const PATCH_BORDER = 0.02;

const box = /* @__PURE__ */ new AABB();

/**
 * A static or kinematic shape, as a shape that moves near it meets it. Of a mesh that is not convex,
 * that is only a patch: the box around the triangles by the mover. So a kerb or a wall elsewhere on
 * the mesh does not hide its floor.
 */
export class Tile extends PlacedSolid {
  shape!: Shape;
  /** Whether its surface has been looked at, from this tile or from one that is flush with it. */
  isJudged = false;
  private readonly patch = new Solid();

  /** @returns Whether any of the shape is near the mover. */
  take(shape: Shape, mover: PlacedSolid): boolean {
    const solid = nativeShape(shape).hull ?? shape.solid;
    const { startPose } = nativeBody(shape.body);
    const { mesh, meshScale, offset } = solid;
    this.shape = shape;
    this.isJudged = false;
    this.set(solid, startPose);
    if (!mesh || solid.convex || isOwnHull(mesh)) return true;

    const { center, halfExtents } = box;
    for (let i = 0; i < 3; i++) {
      const high = mover.reach(this.axes[i]);
      const low = -mover.reach(this.axes[i], -1);
      const scale = meshScale[AXES[i]];
      center[AXES[i]] = ((high + low) / 2 - this.pose.position.dot(this.axes[i])) / scale;
      halfExtents[AXES[i]] = ((high - low) / 2 + PATCH_BORDER) / Math.abs(scale);
    }
    if (!cropToMesh(box, mesh)) return false;
    const { patch } = this;
    patch.setBox(halfExtents.multiplyScalar(2), meshScale);
    offset.pointToWorld(patch.offset.position, Vec3.multiply(center, center, meshScale));
    patch.offset.rotation.set(offset.rotation);
    this.set(patch, startPose);
    return true;
  }
}
