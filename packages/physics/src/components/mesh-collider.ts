import { _decorator, Mesh, Vec3 } from '@copra/core';
import type { MeshData } from '@copra/core';
import { field, flag } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

function hasArea({ positions, indices }: MeshData): boolean {
  const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()];
  for (let i = 0; i + 2 < indices.length; i += 3) {
    Vec3.fromArray(a, positions, 3 * indices[i]);
    Vec3.fromArray(b, positions, 3 * indices[i + 1]).subtract(a);
    Vec3.fromArray(c, positions, 3 * indices[i + 2]).subtract(a);
    // Measured against its sides, since 32-bit points on a line are never exactly on it.
    if (Vec3.cross(a, b, c).lengthSqr() > 1e-12 * b.lengthSqr() * c.lengthSqr()) return true;
  }
  return false;
}

const meshWithArea: Rule = {
  type: Mesh,
  expected: 'null or a Mesh that has a triangle with an area',
  accepts: (value) => value == null || (value instanceof Mesh && value.subMeshes.some(hasArea)),
  convert: (value: unknown) => value ?? null,
  // As in Cocos, the collider keeps such a mesh. It meets nothing.
  repair: (value) => (value instanceof Mesh ? value : undefined),
};

/** A collider in the shape of a mesh, or of the convex hull around it. */
@ccclass('cc.MeshCollider')
export class MeshCollider extends Collider {
  /** Without one, the collider meets nothing. */
  @field(meshWithArea) mesh: Mesh | null = null;
  /** True uses the solid hull, which suits moving bodies. False uses the bare, hollow triangles. */
  @field(flag) convex = false;

  constructor() {
    super(EColliderType.MESH);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    // A script may have emptied the mesh since it was assigned.
    if (!this.mesh?.subMeshes.some(hasArea)) return false;
    out.setMesh(this.mesh, this.convex, scale);
    return hasForm;
  }
}
