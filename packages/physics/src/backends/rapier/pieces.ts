import { Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';
import { AABB, visitTrianglesIn } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { isOwnHull } from '../../shapes/convex-mesh';
import { PlacedSolid } from '../../shapes/placed-solid';
import type { Shape } from '../../world/shape';
import { CONTACT_DISTANCE, nativeBody } from './natives';

const AXES = ['x', 'y', 'z'] as const;
/** A shape this far from a piece may get a contact with it. */
export const NEAR = 2 * CONTACT_DISTANCE;
/** Triangles this far beyond a moving shape's box count as near it. */
const BORDER = 0.02;

const way = /* @__PURE__ */ new Vec3();
const box = /* @__PURE__ */ new AABB();

/** A whole convex shape near a moving shape. */
export class Block extends PlacedSolid {
  shape!: Shape;
  /** Whether its surface has been looked at, from this piece or from one that is flush with it. */
  isJudged = false;
  /** Whether the moving shape must not meet it. */
  isBuried = false;
}

/** One triangle of a mesh near a moving shape. */
export class Facet {
  shape!: Shape;
  isJudged = false;
  isBuried = false;
  /** In the collider's own space. */
  readonly ownCorners = [new Vec3(), new Vec3(), new Vec3()];
  readonly corners = [new Vec3(), new Vec3(), new Vec3()];
  /** It points out of the front side. */
  readonly normal = new Vec3();
  /** The normals of the edges, in the triangle's plane. */
  readonly axes = [new Vec3(), new Vec3(), new Vec3()];
  readonly middle = new Vec3();

  reach(direction: Readonly<Vec3>): number {
    const { corners } = this;
    return Math.max(
      corners[0].dot(direction),
      corners[1].dot(direction),
      corners[2].dot(direction),
    );
  }

  /** @returns Whether the triangle has an area. */
  set(
    { shape, pose, axes: basis }: Block,
    { positions, indices }: Mesh['subMeshes'][0],
    first: number,
  ): boolean {
    const { ownCorners, corners, normal, axes } = this;
    const scale = shape.solid.meshScale;
    const isMirrored = scale.x * scale.y * scale.z < 0;
    for (let i = 0; i < 3; i++) {
      const index = indices[first + (isMirrored ? 2 - i : i)];
      const x = (ownCorners[i].x = positions[3 * index] * scale.x);
      const y = (ownCorners[i].y = positions[3 * index + 1] * scale.y);
      const z = (ownCorners[i].z = positions[3 * index + 2] * scale.z);
      corners[i].x = pose.position.x + x * basis[0].x + y * basis[1].x + z * basis[2].x;
      corners[i].y = pose.position.y + x * basis[0].y + y * basis[1].y + z * basis[2].y;
      corners[i].z = pose.position.z + x * basis[0].z + y * basis[1].z + z * basis[2].z;
    }
    for (let i = 0; i < 3; i++) axes[i].set(corners[(i + 1) % 3]).subtract(corners[i]);
    if (normal.set(axes[0]).cross(axes[1]).lengthSqr() < 1e-18) return false;
    normal.normalize();
    for (let i = 0; i < 3; i++) axes[i].cross(normal).normalize();
    this.middle
      .set(corners[0])
      .add(corners[1])
      .add(corners[2])
      .multiplyScalar(1 / 3);
    this.shape = shape;
    this.isJudged = this.isBuried = false;
    return true;
  }
}

export type Piece = Block | Facet;

/** Whether the surface of a shape is made of its mesh's triangles, and stays in place. */
export function hasFacets({ solid: { mesh, convex }, body }: Shape): boolean {
  return !!mesh && body.type !== ERigidBodyType.DYNAMIC && (!convex || isOwnHull(mesh));
}

function isApart(block: Block, mover: PlacedSolid): boolean {
  way.set(mover.middle).subtract(block.middle);
  for (let i = 0; i < 6; i++) {
    const axis = i < 3 ? block.axes[i] : mover.axes[i - 3];
    const sign = axis.dot(way) < 0 ? -1 : 1;
    if (block.reach(axis, sign) + mover.reach(axis, -sign) < -NEAR) return true;
  }
  return false;
}

/** The convex pieces of the shapes near a moving shape. The facets of one mesh are adjacent. */
export class Pieces {
  length = 0;
  private readonly pieces: Piece[] = [];
  private readonly blocks: Block[] = [];
  private readonly facets: Facet[] = [];
  private current!: Block;

  at(index: number): Piece {
    return this.pieces[index];
  }

  add(shape: Shape, mover: PlacedSolid): void {
    const block = (this.current = this.blocks[this.length] ??= new Block());
    const { mesh, meshScale } = shape.solid;
    block.set(shape.solid, nativeBody(shape.body).startPose).shape = shape;
    if (!mesh || !hasFacets(shape)) {
      block.isJudged = block.isBuried = false;
      if (shape.planeSlot >= 0 || !isApart(block, mover)) this.pieces[this.length++] = block;
      return;
    }
    for (let i = 0; i < 3; i++) {
      const axis = block.axes[i];
      const high = mover.reach(axis);
      const low = -mover.reach(axis, -1);
      const scale = meshScale[AXES[i]];
      box.center[AXES[i]] = ((high + low) / 2 - block.pose.position.dot(axis)) / scale;
      box.halfExtents[AXES[i]] = ((high - low) / 2 + BORDER) / Math.abs(scale);
    }
    const { subMeshes } = mesh;
    for (let i = 0; i < subMeshes.length; i++) visitTrianglesIn(box, subMeshes[i], this.addFacet);
  }

  private readonly addFacet = (data: Mesh['subMeshes'][0], first: number): void => {
    const facet = (this.facets[this.length] ??= new Facet());
    if (facet.set(this.current, data, first)) this.pieces[this.length++] = facet;
  };
}
