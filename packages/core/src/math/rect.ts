import { lerp } from './scalar';
import { Size } from './size';
import type { IMat4Like, IRectLike, ISizeLike, IVec2Like } from './types';
import { formatParts, ValueType } from './value-type';
import { Vec2 } from './vectors';

function put<Out extends IRectLike>(
  out: Out,
  x: number,
  y: number,
  width: number,
  height: number,
): Out {
  out.x = x;
  out.y = y;
  out.width = width;
  out.height = height;
  return out;
}

/** An axis-aligned rectangle. `x` and `y` are its bottom left corner, and its edges belong to it. */
export class Rect extends ValueType {
  /** The rectangle between two opposite corners, in either order. */
  static fromMinMax<Out extends IRectLike>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(
      out,
      Math.min(a.x, b.x),
      Math.min(a.y, b.y),
      Math.abs(a.x - b.x),
      Math.abs(a.y - b.y),
    );
  }

  /** Interpolates linearly into `out`. */
  static lerp<Out extends IRectLike>(out: Out, from: IRectLike, to: IRectLike, ratio: number): Out {
    out.x = lerp(from.x, to.x, ratio);
    out.y = lerp(from.y, to.y, ratio);
    return Size.lerp(out, from, to, ratio);
  }

  /** The overlap. If the rectangles are apart, its width or height is negative. */
  static intersection<Out extends IRectLike>(out: Out, a: IRectLike, b: IRectLike): Out {
    const x = Math.max(a.x, b.x);
    const y = Math.max(a.y, b.y);
    const right = Math.min(a.x + a.width, b.x + b.width);
    const top = Math.min(a.y + a.height, b.y + b.height);
    return put(out, x, y, right - x, top - y);
  }

  /** The smallest rectangle that holds both. */
  static union<Out extends IRectLike>(out: Out, a: IRectLike, b: IRectLike): Out {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    const right = Math.max(a.x + a.width, b.x + b.width);
    const top = Math.max(a.y + a.height, b.y + b.height);
    return put(out, x, y, right - x, top - y);
  }

  /** Compares exactly. */
  static equals(a: IRectLike, b: IRectLike): boolean {
    return a.x === b.x && a.y === b.y && Size.equals(a, b);
  }

  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;

  constructor(other: IRectLike);
  constructor(x?: number, y?: number, width?: number, height?: number);
  constructor(x?: number | IRectLike, y?: number, width?: number, height?: number) {
    super();
    this.set(x as number, y, width, height);
  }

  /** The left edge. Setting an edge leaves the opposite one where it is. */
  get xMin(): number {
    return this.x;
  }
  set xMin(value: number) {
    this.width += this.x - value;
    this.x = value;
  }

  /** The bottom edge. */
  get yMin(): number {
    return this.y;
  }
  set yMin(value: number) {
    this.height += this.y - value;
    this.y = value;
  }

  /** The right edge. */
  get xMax(): number {
    return this.x + this.width;
  }
  set xMax(value: number) {
    this.width = value - this.x;
  }

  /** The top edge. */
  get yMax(): number {
    return this.y + this.height;
  }
  set yMax(value: number) {
    this.height = value - this.y;
  }

  /** A copy of the centre. Setting it moves the rectangle. */
  get center(): Vec2 {
    return new Vec2(this.x + this.width / 2, this.y + this.height / 2);
  }
  set center(value: IVec2Like) {
    this.x = value.x - this.width / 2;
    this.y = value.y - this.height / 2;
  }

  /** A copy of the bottom left corner. Setting it moves the rectangle. */
  get origin(): Vec2 {
    return new Vec2(this.x, this.y);
  }
  set origin(value: IVec2Like) {
    this.x = value.x;
    this.y = value.y;
  }

  /** A copy of the size. */
  get size(): Size {
    return new Size(this.width, this.height);
  }
  set size(value: ISizeLike) {
    this.width = value.width;
    this.height = value.height;
  }

  /** The width, so that you can use a rectangle as a Vec4. */
  get z(): number {
    return this.width;
  }
  set z(value: number) {
    this.width = value;
  }

  /** The height, so that you can use a rectangle as a Vec4. */
  get w(): number {
    return this.height;
  }
  set w(value: number) {
    this.height = value;
  }

  /** Makes an independent copy. */
  clone(): Rect {
    return new Rect(this);
  }

  /** Copies another rectangle, or sets the parts. A part that is left out becomes 0. */
  set(other: IRectLike): Rect;
  set(x?: number, y?: number, width?: number, height?: number): Rect;
  set(x?: number | IRectLike, y?: number, width?: number, height?: number): Rect {
    if (x && typeof x === 'object') return put(this, x.x, x.y, x.width, x.height);
    return put(this, x ?? 0, y ?? 0, width ?? 0, height ?? 0);
  }

  /** Compares exactly. */
  equals(other: IRectLike): boolean {
    return Rect.equals(this, other);
  }

  /** Changes this rectangle linearly towards `to`. */
  lerp(to: IRectLike, ratio: number): Rect {
    return Rect.lerp(this, this, to, ratio);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.x, this.y, this.width, this.height);
  }

  /** Returns whether the rectangles overlap or touch. */
  intersects({ x, y, width, height }: IRectLike): boolean {
    return x <= this.xMax && y <= this.yMax && x + width >= this.x && y + height >= this.y;
  }

  /** Returns whether a point is inside or on an edge. */
  contains({ x, y }: IVec2Like): boolean {
    return x >= this.x && y >= this.y && x <= this.xMax && y <= this.yMax;
  }

  /** Returns whether all of another rectangle is inside. */
  containsRect({ x, y, width, height }: IRectLike): boolean {
    return x >= this.x && y >= this.y && x + width <= this.xMax && y + height <= this.yMax;
  }

  /** Becomes the bounds of its transformed corners. */
  transformMat4(m: IMat4Like): Rect {
    const { x, y, width, height } = this;
    const halfWidth = (Math.abs(m.m00 * width) + Math.abs(m.m04 * height)) / 2;
    const halfHeight = (Math.abs(m.m01 * width) + Math.abs(m.m05 * height)) / 2;
    center.set(x + width / 2, y + height / 2).transformMat4(m);
    return put(this, center.x - halfWidth, center.y - halfHeight, halfWidth * 2, halfHeight * 2);
  }

  /** Writes the transformed corners, and leaves the rectangle as it is. */
  transformMat4ToPoints(
    m: IMat4Like,
    leftBottom: Vec2,
    leftTop: Vec2,
    rightTop: Vec2,
    rightBottom: Vec2,
  ): void {
    leftBottom.set(this.x, this.y).transformMat4(m);
    leftTop.set(this.x, this.yMax).transformMat4(m);
    rightTop.set(this.xMax, this.yMax).transformMat4(m);
    rightBottom.set(this.xMax, this.y).transformMat4(m);
  }
}

const center = /* @__PURE__ */ new Vec2();

/** Short for `new Rect`. */
export function rect(other: IRectLike): Rect;
export function rect(x?: number, y?: number, width?: number, height?: number): Rect;
export function rect(x?: number | IRectLike, y?: number, width?: number, height?: number): Rect {
  return new Rect(x as number, y, width, height);
}
