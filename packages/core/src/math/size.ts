import { lerp } from './scalar';
import type { ISizeLike } from './types';
import { formatParts, ValueType } from './value-type';

/** A width and a height. */
export class Size extends ValueType {
  static readonly ZERO = Object.freeze(new Size(0, 0));
  static readonly ONE = Object.freeze(new Size(1, 1));

  /** Interpolates linearly into `out`. */
  static lerp<Out extends ISizeLike>(out: Out, from: ISizeLike, to: ISizeLike, ratio: number): Out {
    out.width = lerp(from.width, to.width, ratio);
    out.height = lerp(from.height, to.height, ratio);
    return out;
  }

  /** Compares exactly. */
  static equals(a: ISizeLike, b: ISizeLike): boolean {
    return a.width === b.width && a.height === b.height;
  }

  declare width: number;
  declare height: number;

  constructor(other: ISizeLike);
  constructor(width?: number, height?: number);
  constructor(width?: number | ISizeLike, height?: number) {
    super();
    this.set(width as number, height);
  }

  /** The width, so that you can use a size as a vector. */
  get x(): number {
    return this.width;
  }
  set x(value: number) {
    this.width = value;
  }

  /** The height, so that you can use a size as a vector. */
  get y(): number {
    return this.height;
  }
  set y(value: number) {
    this.height = value;
  }

  /** Makes an independent copy. */
  clone(): Size {
    return new Size(this);
  }

  /** Copies another size, or sets the sides. A side that is left out becomes 0. */
  set(other: ISizeLike): Size;
  set(width?: number, height?: number): Size;
  set(width?: number | ISizeLike, height?: number): Size {
    if (width && typeof width === 'object') return this.set(width.width, width.height);
    this.width = width ?? 0;
    this.height = height ?? 0;
    return this;
  }

  /** Compares exactly. */
  equals(other: ISizeLike): boolean {
    return Size.equals(this, other);
  }

  /** Changes this size linearly towards `to`. */
  lerp(to: ISizeLike, ratio: number): Size {
    return Size.lerp(this, this, to, ratio);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return formatParts(this.width, this.height);
  }
}

/** Short for `new Size`. */
export function size(other: ISizeLike): Size;
export function size(width?: number, height?: number): Size;
export function size(width?: number | ISizeLike, height?: number): Size {
  return new Size(width as number, height);
}
