import { absMaxComponent, Vec3 } from '../math';
import type { IMat4Like, IQuatLike, IVec3Like } from '../math';
import type { AABB } from './aabb';
import { enums } from './enums';

const corner = /* @__PURE__ */ new Vec3();

/** A solid ball. A negative radius marks it as empty, for merging points into. */
export class Sphere {
  /** The same as `new Sphere`. */
  static create(cx?: number, cy?: number, cz?: number, radius?: number): Sphere {
    return new Sphere(cx, cy, cz, radius);
  }

  /** Makes an independent copy. */
  static clone(a: Sphere): Sphere {
    return Sphere.copy(new Sphere(), a);
  }

  /** `out = a` */
  static copy(out: Sphere, a: Sphere): Sphere {
    return Sphere.set(out, a.center.x, a.center.y, a.center.z, a.radius);
  }

  /** The sphere around the box between two corners. */
  static fromPoints(out: Sphere, min: IVec3Like, max: IVec3Like): Sphere {
    out.radius = Vec3.distance(min, max) / 2;
    Vec3.lerp(out.center, min, max, 0.5);
    return out;
  }

  /** Sets the centre and the radius. */
  static set(out: Sphere, cx: number, cy: number, cz: number, radius: number): Sphere {
    out.center.set(cx, cy, cz);
    out.radius = radius;
    return out;
  }

  center: Vec3;
  radius: number;

  constructor(cx = 0, cy = 0, cz = 0, radius = 1) {
    this.center = new Vec3(cx, cy, cz);
    this.radius = radius;
  }

  /** Its kind, from `geometry.enums`. */
  get type(): number {
    return enums.SHAPE_SPHERE;
  }

  /** Makes an independent copy. */
  clone(): Sphere {
    return Sphere.clone(this);
  }

  /** Takes over the values of `a`. */
  copy(a: Sphere): Sphere {
    return Sphere.copy(this, a);
  }

  /** Writes the corners of the box around it. */
  getBoundary(min: IVec3Like, max: IVec3Like): void {
    Vec3.scaleAndAdd(min, this.center, Vec3.ONE, -this.radius);
    Vec3.scaleAndAdd(max, this.center, Vec3.ONE, this.radius);
  }

  /** Writes the sphere as moved by `m` and grown by the largest part of `scale`. */
  transform(
    m: IMat4Like,
    _position: IVec3Like,
    rotation: IQuatLike,
    scale: IVec3Like,
    out: Sphere,
  ): void {
    this.translateAndRotate(m, rotation, out);
    this.setScale(scale, out);
  }

  /** Writes only the centre, as moved by `m`. */
  translateAndRotate(m: IMat4Like, _rotation: IQuatLike, out: Sphere): void {
    Vec3.transformMat4(out.center, this.center, m);
  }

  /** Writes only the radius, as grown by the largest part of `scale`. */
  setScale(scale: IVec3Like, out: Sphere): void {
    out.radius = this.radius * Math.abs(absMaxComponent(scale));
  }

  /** Grows just enough to hold a point too. */
  mergePoint(point: IVec3Like): void {
    if (this.radius < 0) Sphere.set(this, point.x, point.y, point.z, 0);
    const growth = (Vec3.distance(this.center, point) - this.radius) / 2;
    if (growth <= 0) return;
    Vec3.moveTowards(this.center, this.center, point, growth);
    this.radius += growth;
  }

  /** Becomes a sphere around the points, forgetting what it held. No points change nothing. */
  mergePoints(points: readonly IVec3Like[]): void {
    if (points.length) this.radius = -1;
    for (const point of points) this.mergePoint(point);
  }

  /** Grows to hold a box too. */
  mergeAABB({ center, halfExtents }: AABB): void {
    for (let i = 0; i < 8; i++) {
      corner.set(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
      this.mergePoint(corner.multiply(halfExtents).add(center));
    }
  }
}
