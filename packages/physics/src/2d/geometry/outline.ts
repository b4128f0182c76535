import { Vec2 } from '@copra/core';
import type { IVec2Like, Node, Rect } from '@copra/core';
import { worldData, worldOffset } from '@copra/core/internal';
import { isSane } from '../../checks';
import { circleCircle, pointInPolygon, polygonCircle, polygonPolygon } from './intersection-2d';

/** The form of a collider: a polygon, or a circle whose centre is its only point. */
export class Outline {
  readonly points: Vec2[] = [];
  radius = 0;

  get isCircle(): boolean {
    return this.points.length === 1;
  }

  /** Keeps the point objects that it has, so that measuring again allocates nothing. */
  resize(count: number, radius = 0): this {
    while (this.points.length < count) this.points.push(new Vec2());
    if (this.points.length > count) this.points.length = count;
    this.radius = radius;
    return this;
  }

  copy({ points, radius }: Outline): this {
    this.resize(points.length, radius);
    for (let i = 0; i < points.length; i++) this.points[i].set(points[i]);
    return this;
  }

  equals({ points, radius }: Outline): boolean {
    if (radius !== this.radius || points.length !== this.points.length) return false;
    return points.every((point, i) => point.equals(this.points[i]));
  }

  /** Maps the x axis to (a, b), the y axis to (c, d) and the origin to (x, y). */
  transform(a: number, b: number, c: number, d: number, x: number, y: number): this {
    for (let i = 0; i < this.points.length; i++) {
      const point = this.points[i];
      const from = point.x;
      point.x = a * from + c * point.y + x;
      point.y = b * from + d * point.y + y;
    }
    this.radius *= Math.sqrt(a * a + b * b);
    return this;
  }

  /** Takes it from the node's space into the world's. */
  toWorld(node: Node): this {
    const m = worldData(node);
    const at = worldOffset(node);
    return this.transform(m[at], m[at + 1], m[at + 3], m[at + 4], m[at + 9], m[at + 10]);
  }

  isSane(): boolean {
    for (let i = 0; i < this.points.length; i++) {
      if (!isSane(this.points[i].x) || !isSane(this.points[i].y)) return false;
    }
    return isSane(this.radius);
  }

  readBounds(out: Rect): Rect {
    const { points, radius } = this;
    if (points.length === 0) return out.set(0, 0, 0, 0);
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    for (let i = 0; i < points.length; i++) {
      const { x, y } = points[i];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
    }
    out.x = left - radius;
    out.y = bottom - radius;
    out.width = right - left + 2 * radius;
    out.height = top - bottom + 2 * radius;
    return out;
  }

  contains(point: Readonly<IVec2Like>): boolean {
    const { points, radius } = this;
    return this.isCircle
      ? circleCircle(points[0], radius, point, 0)
      : pointInPolygon(point, points);
  }

  overlapsPolygon(polygon: readonly Readonly<IVec2Like>[]): boolean {
    const { points, radius } = this;
    if (this.isCircle) return polygonCircle(polygon, points[0], radius);
    return polygonPolygon(points, polygon);
  }

  overlaps(other: Outline): boolean {
    if (!other.isCircle) return this.overlapsPolygon(other.points);
    if (!this.isCircle) return other.overlapsPolygon(this.points);
    return circleCircle(this.points[0], this.radius, other.points[0], other.radius);
  }
}
