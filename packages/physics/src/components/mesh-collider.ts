import { _decorator, Mesh, Vec3 } from '@copra/core';
import type { MeshData } from '@copra/core';
import { pathOf, wrongClass } from '@copra/core/internal';
import { checkAlive } from '../checks';
import { EColliderType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';

const { ccclass, property } = _decorator;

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

/** A collider in the shape of a mesh, or of the convex hull around it. */
@ccclass('cc.MeshCollider')
export class MeshCollider extends Collider {
  @property private _mesh: Mesh | null = null;
  @property private _convex = false;

  constructor() {
    super(EColliderType.MESH);
  }

  /** Without one, the collider meets nothing. */
  get mesh(): Mesh | null {
    return this._mesh;
  }
  set mesh(value: Mesh | null) {
    const node = checkAlive(this, 'MeshCollider.mesh');
    if (value != null && !(value instanceof Mesh)) {
      throw wrongClass(node, 'MeshCollider.mesh must be a Mesh or null', value);
    }
    if (value && !value.subMeshes.some(hasArea)) {
      throw new RangeError(
        `${pathOf(node)}: MeshCollider.mesh must have a triangle with an area, but the mesh ` +
          `${JSON.stringify(value.name)} is empty or degenerate.\nFor no shape, set mesh = null.`,
      );
    }
    this._mesh = value ?? null;
    this._reshape();
  }

  /** True uses the solid hull, which suits moving bodies. False uses the bare, hollow triangles. */
  get convex(): boolean {
    return this._convex;
  }
  set convex(value: boolean) {
    checkAlive(this, 'MeshCollider.convex');
    this._convex = !!value;
    this._reshape();
  }

  /** @internal */
  override _describe(out: Solid, scale: Readonly<Vec3>): boolean {
    const mesh = (out.mesh = this._mesh);
    if (!mesh) return false;
    out.convex = this._convex;
    out.meshScale.set(scale);
    Vec3.subtract(out.half, mesh.maxPosition, mesh.minPosition);
    out.half.multiply3f(Math.abs(scale.x) / 2, Math.abs(scale.y) / 2, Math.abs(scale.z) / 2);
    return true;
  }
}
