import type { Shape as RapierShape } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';
import { EColliderType } from '../../enums';
import type { Solid } from '../../shapes/solid';
import type { Rapier } from './natives';

/** Rapier cannot tell the sides of a box apart that is thinner than this. */
const THINNEST = 1e-4;

/** Joins a mesh's parts, and scales them. */
function flatten({ subMeshes }: Mesh, scale: Vec3): [Float32Array, Uint32Array] {
  const factors = [scale.x, scale.y, scale.z];
  const vertices = new Float32Array(
    subMeshes.reduce((sum, part) => sum + part.positions.length, 0),
  );
  const triangles = new Uint32Array(subMeshes.reduce((sum, part) => sum + part.indices.length, 0));
  let nextVertex = 0;
  let nextIndex = 0;
  for (const { positions, indices } of subMeshes) {
    for (let i = 0; i < indices.length; i++) triangles[nextIndex++] = nextVertex / 3 + indices[i];
    for (let i = 0; i < positions.length; i++)
      vertices[nextVertex++] = positions[i] * factors[i % 3];
  }
  return [vertices, triangles];
}

export function formOf(rapier: Rapier, solid: Solid): RapierShape {
  if (solid.mesh) {
    const [vertices, triangles] = flatten(solid.mesh, solid.meshScale);
    if (solid.convex) return new rapier.ConvexPolyhedron(vertices, null);
    // Without the flag, a body that slides over a flat mesh trips on the edges between triangles.
    const flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED;
    return new rapier.TriMesh(vertices, triangles, flags);
  }
  const x = Math.max(solid.half.x, THINNEST);
  const y = Math.max(solid.half.y, THINNEST);
  switch (solid.kind) {
    case EColliderType.SPHERE:
      return new rapier.Ball(x);
    case EColliderType.CAPSULE:
      return solid.halfShaft < THINNEST
        ? new rapier.Ball(x)
        : new rapier.Capsule(solid.halfShaft, x);
    case EColliderType.CYLINDER:
      return new rapier.Cylinder(y, x);
    case EColliderType.CONE:
      return new rapier.Cone(y, x);
    case EColliderType.PLANE:
      return new rapier.HalfSpace(Vec3.UNIT_Y);
    default:
      return new rapier.Cuboid(x, y, Math.max(solid.half.z, THINNEST));
  }
}
