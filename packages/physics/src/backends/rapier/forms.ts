import type { ColliderDesc, Shape as RapierShape } from '@dimforge/rapier3d-compat';
import { clamp, Vec3 } from '@copra/core';
import type { Mesh } from '@copra/core';
import { EColliderType } from '../../enums';
import type { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import { groupsFor } from './hooks';
import type { Rapier } from './natives';

/** Rapier cannot distinguish the sides of a box that is thinner than this. */
const THINNEST = 1e-4;
const WIDEST_BORDER = 0.005;

/**
 * The radius by which the edges of a cylinder, a cone or a hull are rounded. Rapier gives a sharp one
 * wrong normals when it exactly touches something, as it does when it is placed on a floor.
 */
export function borderOf({ kind, convex, half }: Solid): number {
  const isRounded = convex || kind === EColliderType.CYLINDER || kind === EColliderType.CONE;
  return isRounded ? clamp(0.1 * Math.min(half.x, half.y, half.z), THINNEST / 2, WIDEST_BORDER) : 0;
}

/** Moves vertices towards the middle of the box around them, so that each side loses `border`. */
function makeRoom(vertices: Float32Array, solid: Solid, border: number): Float32Array {
  const middle = Vec3.toArray<number[]>([], solid.readMiddle(new Vec3()));
  const shares = Vec3.toArray<number[]>([], solid.half).map((half) =>
    Math.max(1 - border / half, 0.5),
  );
  return vertices.map((value, i) => middle[i % 3] + (value - middle[i % 3]) * shares[i % 3]);
}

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

export function triangleMeshOf(
  rapier: Rapier,
  vertices: Float32Array,
  triangles: Uint32Array,
): RapierShape {
  // Without the flag, a body that slides over a flat mesh trips on the edges between triangles.
  return new rapier.TriMesh(vertices, triangles, rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED);
}

export function formOf(rapier: Rapier, solid: Solid): RapierShape {
  const border = borderOf(solid);
  if (solid.mesh) {
    const [vertices, triangles] = flatten(solid.mesh, solid.meshScale);
    if (solid.convex)
      return new rapier.RoundConvexPolyhedron(makeRoom(vertices, solid, border), null, border);
    // A box that is placed exactly on a closed mesh would get the normals of the mesh's sides.
    return triangleMeshOf(rapier, makeRoom(vertices, solid, 2 * THINNEST), triangles);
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
      return new rapier.RoundCylinder(y - border, x - border, border);
    case EColliderType.CONE:
      return new rapier.RoundCone(y - border, x - border, border);
    case EColliderType.PLANE:
      return new rapier.HalfSpace(Vec3.UNIT_Y);
    default:
      return new rapier.Cuboid(x, y, Math.max(solid.half.z, THINNEST));
  }
}

/** A collider of some form, with a shape's place, material and groups. */
export function describeCollider(rapier: Rapier, shape: Shape, form: RapierShape): ColliderDesc {
  const { ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule } = rapier;
  const { body, solid, material } = shape;
  const description = new rapier.ColliderDesc(form)
    .setSensor(shape.isTrigger)
    .setDensity(0)
    .setFriction(material.friction)
    .setRestitution(material.restitution)
    .setFrictionCombineRule(CoefficientCombineRule.Multiply)
    .setRestitutionCombineRule(CoefficientCombineRule.Multiply)
    .setCollisionGroups(groupsFor(body))
    .setActiveCollisionTypes(ActiveCollisionTypes.ALL)
    // Contacts with triangles carry no impulse, so that is taken from force events.
    .setActiveEvents(
      ActiveEvents.COLLISION_EVENTS |
        (form instanceof rapier.TriMesh ? ActiveEvents.CONTACT_FORCE_EVENTS : 0),
    );
  description.translation = solid.offset.position;
  description.rotation = solid.offset.rotation;
  return description;
}
