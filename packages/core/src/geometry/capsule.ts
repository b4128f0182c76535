import { absMax, Quat, Vec3 } from '../math';
import type { IMat4Like, IQuatLike, IVec3Like } from '../math';
import { enums } from './enums';

/** The points within `radius` of a segment. After changing a field, call `updateCache`. */
export class Capsule {
  radius: number;
  /** Half the length of the segment. */
  halfHeight: number;
  /** The segment's direction before `rotation`: 0 for x, 1 for y, 2 for z. */
  axis: number;
  readonly center = new Vec3();
  readonly rotation = new Quat();
  /** One end of the segment. */
  readonly ellipseCenter0 = new Vec3();
  /** The other end of the segment. */
  readonly ellipseCenter1 = new Vec3();

  constructor(radius = 0.5, halfHeight = 0.5, axis = 1) {
    this.radius = radius;
    this.halfHeight = halfHeight;
    this.axis = axis;
    this.updateCache();
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_CAPSULE;
  }

  /** Writes the capsule as moved by `m`, turned and scaled. Its caps stay round. */
  transform(
    m: IMat4Like,
    _position: IVec3Like,
    rotation: IQuatLike,
    scale: IVec3Like,
    out: Capsule,
  ): void {
    const { axis } = this;
    const along = axis === 0 ? scale.x : axis === 1 ? scale.y : scale.z;
    const across = absMax(axis === 0 ? scale.y : scale.x, axis === 2 ? scale.y : scale.z);
    const halfLength = (this.halfHeight + this.radius) * Math.abs(along);
    out.axis = axis;
    out.radius = this.radius * Math.abs(across);
    out.halfHeight = Math.max(0, halfLength - out.radius);
    Vec3.transformMat4(out.center, this.center, m);
    Quat.multiply(out.rotation, rotation, this.rotation);
    out.updateCache();
  }

  /** Recomputes the ends of the segment from the other fields. */
  updateCache(): void {
    this.updateLocalCenter();
    Vec3.transformQuat(this.ellipseCenter0, this.ellipseCenter0, this.rotation).add(this.center);
    Vec3.transformQuat(this.ellipseCenter1, this.ellipseCenter1, this.rotation).add(this.center);
  }

  /** Puts the ends of the segment where they are before `rotation` and `center` apply. */
  updateLocalCenter(): void {
    const direction = this.axis === 0 ? Vec3.UNIT_X : this.axis === 1 ? Vec3.UNIT_Y : Vec3.UNIT_Z;
    Vec3.multiplyScalar(this.ellipseCenter0, direction, this.halfHeight);
    Vec3.multiplyScalar(this.ellipseCenter1, direction, -this.halfHeight);
  }
}
