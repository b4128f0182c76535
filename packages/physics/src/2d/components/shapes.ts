import { _decorator, Size, Vec2 } from '@copra/core';
import { check, field, listOf, number, size, stored } from '@copra/core/internal';
import { describe, handle } from '../backends/backend';
import { ECollider2DType } from '../enums';
import { Outline } from '../geometry/outline';
import { vector } from '../rules';
import { Collider2D, readWorldOutline } from './collider-2d';

const { ccclass } = _decorator;

const pointList = /* @__PURE__ */ listOf(vector);

/** A rectangle. */
@ccclass('cc.BoxCollider2D')
export class BoxCollider2D extends Collider2D {
  override readonly TYPE = ECollider2DType.BOX;
  @stored(size) private _size = new Size(1, 1);
  #world: Outline | undefined;

  get size(): Size {
    this[handle]?.invalidate();
    return this._size;
  }
  set size(value: Readonly<Size>) {
    this.size.set(check(size, value, this._size, this, 'size'));
  }

  /** Its four corners in world pixels. The list is reused. */
  get worldPoints(): readonly Readonly<Vec2>[] {
    return readWorldOutline(this, (this.#world ??= new Outline())).points;
  }

  /** @internal */
  override [describe](out: Outline): Outline {
    const { points } = out.resize(4);
    const { width, height } = this._size;
    for (let i = 0; i < 4; i++) {
      points[i].x = this._offset.x + (i < 2 ? -width : width) / 2;
      points[i].y = this._offset.y + (i === 1 || i === 2 ? height : -height) / 2;
    }
    return out;
  }
}

/** A circle. The node's scale along x scales its radius. */
@ccclass('cc.CircleCollider2D')
export class CircleCollider2D extends Collider2D {
  override readonly TYPE = ECollider2DType.CIRCLE;
  @field<Collider2D>(number({ min: 0 }), { changed: (circle) => circle[handle]?.invalidate() })
  radius = 1;
  #world: Outline | undefined;

  /** Its centre in world pixels. The vector is reused. */
  get worldPosition(): Readonly<Vec2> {
    return readWorldOutline(this, (this.#world ??= new Outline())).points[0] ?? Vec2.ZERO;
  }

  get worldRadius(): number {
    return readWorldOutline(this, (this.#world ??= new Outline())).radius;
  }

  /** @internal */
  override [describe](out: Outline): Outline {
    out.resize(1, this.radius).points[0].set(this._offset);
    return out;
  }
}

/** A polygon, which may be concave. With fewer than three points it touches nothing. */
@ccclass('cc.PolygonCollider2D')
export class PolygonCollider2D extends Collider2D {
  override readonly TYPE = ECollider2DType.POLYGON;
  @stored(pointList) private _points = [
    new Vec2(-1, -1),
    new Vec2(1, -1),
    new Vec2(1, 1),
    new Vec2(-1, 1),
  ];
  #world: Outline | undefined;

  /** Its corners in the node's space, clockwise or counterclockwise. */
  get points(): Vec2[] {
    this[handle]?.invalidate();
    return this._points;
  }
  set points(value: Vec2[]) {
    this._points = check(pointList, value, this.points, this, 'points');
  }

  /** Its corners in world pixels. The list is reused. */
  get worldPoints(): readonly Readonly<Vec2>[] {
    return readWorldOutline(this, (this.#world ??= new Outline())).points;
  }

  /** @internal */
  override [describe](out: Outline): Outline {
    const given = this._points;
    const { points } = out.resize(given.length < 3 ? 0 : given.length);
    for (let i = 0; i < points.length; i++) {
      points[i].x = given[i]?.x + this._offset.x;
      points[i].y = given[i]?.y + this._offset.y;
    }
    return out;
  }
}
