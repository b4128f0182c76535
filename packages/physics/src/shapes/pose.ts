import { Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { isSaneVector } from '../checks';

const inverse = /* @__PURE__ */ new Quat();

/** A position and a rotation, without scale. */
export class Pose {
  readonly position = new Vec3();
  readonly rotation = new Quat();

  get isSane(): boolean {
    return isSaneVector(this.position) && isSaneVector(this.rotation);
  }

  get isIdentity(): boolean {
    return this.position.strictEquals(Vec3.ZERO) && this.rotation.strictEquals(Quat.IDENTITY);
  }

  copy(other: Pose): this {
    Vec3.copy(this.position, other.position);
    Quat.copy(this.rotation, other.rotation);
    return this;
  }

  /** Becomes `local` as seen from outside `parent`. */
  compose(parent: Pose, local: Pose): this {
    parent.pointToWorld(this.position, local.position);
    Quat.multiply(this.rotation, parent.rotation, local.rotation);
    return this;
  }

  /** Becomes `world` as seen from inside `parent`. */
  relate(parent: Pose, world: Pose): this {
    parent.pointToLocal(this.position, world.position);
    Quat.multiply(this.rotation, Quat.conjugate(inverse, parent.rotation), world.rotation);
    return this;
  }

  pointToWorld<Out extends IVec3Like>(out: Out, point: Readonly<IVec3Like>): Out {
    return Vec3.add(out, Vec3.transformQuat(out, point, this.rotation), this.position);
  }

  pointToLocal<Out extends IVec3Like>(out: Out, point: Readonly<IVec3Like>): Out {
    return this.directionToLocal(out, Vec3.subtract(out, point, this.position));
  }

  directionToLocal<Out extends IVec3Like>(out: Out, direction: Readonly<IVec3Like>): Out {
    return Vec3.transformQuat(out, direction, Quat.conjugate(inverse, this.rotation));
  }
}
