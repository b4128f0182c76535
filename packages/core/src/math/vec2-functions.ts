import { random } from './random';
import { EPSILON, lerp, near, safeReciprocal, TWO_PI, unitScale } from './scalar';
import type { IMat3Like, IMat4Like, IVec2Like, IVec3Like, NumberArray } from './types';
import { ValueType } from './value-type';

function put<Out extends IVec2Like>(out: Out, x: number, y: number): Out {
  out.x = x;
  out.y = y;
  return out;
}

/** The static functions of Vec2. Each writes to `out`, which may be an input, and returns it. */
export class Vec2Functions extends ValueType {
  /** Sets each part. */
  static set<Out extends IVec2Like>(out: Out, x: number, y: number): Out {
    return put(out, x, y);
  }

  /** `out = a` */
  static copy<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, a.x, a.y);
  }

  /** `a + b` */
  static add<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, a.x + b.x, a.y + b.y);
  }

  /** `a - b` */
  static subtract<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, a.x - b.x, a.y - b.y);
  }

  /** Multiplies part by part. */
  static multiply<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, a.x * b.x, a.y * b.y);
  }

  /** Divides part by part. */
  static divide<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, a.x / b.x, a.y / b.y);
  }

  /** Rounds each part up. */
  static ceil<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, Math.ceil(a.x), Math.ceil(a.y));
  }

  /** Rounds each part down. */
  static floor<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, Math.floor(a.x), Math.floor(a.y));
  }

  /** Rounds each part to the nearest whole number. */
  static round<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, Math.round(a.x), Math.round(a.y));
  }

  /** The smaller of each pair of parts. */
  static min<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, Math.min(a.x, b.x), Math.min(a.y, b.y));
  }

  /** The larger of each pair of parts. */
  static max<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like): Out {
    return put(out, Math.max(a.x, b.x), Math.max(a.y, b.y));
  }

  /** `a * scale` */
  static multiplyScalar<Out extends IVec2Like>(out: Out, a: IVec2Like, scale: number): Out {
    return put(out, a.x * scale, a.y * scale);
  }

  /** `a + b * scale` */
  static scaleAndAdd<Out extends IVec2Like>(
    out: Out,
    a: IVec2Like,
    b: IVec2Like,
    scale: number,
  ): Out {
    return put(out, a.x + b.x * scale, a.y + b.y * scale);
  }

  /** The distance between two points. */
  static distance(a: IVec2Like, b: IVec2Like): number {
    return Math.sqrt(Vec2Functions.squaredDistance(a, b));
  }

  /** The square of the distance between two points. */
  static squaredDistance(a: IVec2Like, b: IVec2Like): number {
    const x = a.x - b.x,
      y = a.y - b.y;
    return x * x + y * y;
  }

  /** The length. */
  static len(a: IVec2Like): number {
    return Math.sqrt(a.x * a.x + a.y * a.y);
  }

  /** The square of the length. */
  static lengthSqr(a: IVec2Like): number {
    return a.x * a.x + a.y * a.y;
  }

  /** `-a` */
  static negate<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, -a.x, -a.y);
  }

  /** The reciprocal of each part. */
  static inverse<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, 1 / a.x, 1 / a.y);
  }

  /** The reciprocal of each part, or 0 where the part is nearly 0. */
  static inverseSafe<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    return put(out, safeReciprocal(a.x), safeReciprocal(a.y));
  }

  /** Scales to length 1. A zero vector stays zero. */
  static normalize<Out extends IVec2Like>(out: Out, a: IVec2Like): Out {
    const scale = unitScale(a.x * a.x + a.y * a.y);
    return put(out, a.x * scale, a.y * scale);
  }

  /** The dot product. */
  static dot(a: IVec2Like, b: IVec2Like): number {
    return a.x * b.x + a.y * b.y;
  }

  /** The z of the cross product: positive when `b` lies counterclockwise of `a`. */
  static cross(a: IVec2Like, b: IVec2Like): number;
  /** The cross product as a vector along z. */
  static cross<Out extends IVec3Like>(out: Out, a: IVec2Like, b: IVec2Like): Out;
  static cross(first: IVec2Like, a: IVec2Like, b?: IVec2Like): number | IVec2Like {
    if (!b) return first.x * a.y - first.y * a.x;
    (first as IVec3Like).z = a.x * b.y - a.y * b.x;
    return put(first, 0, 0);
  }

  /** Interpolates linearly. `t` is not clamped. */
  static lerp<Out extends IVec2Like>(out: Out, a: IVec2Like, b: IVec2Like, t: number): Out {
    return put(out, lerp(a.x, b.x, t), lerp(a.y, b.y, t));
  }

  /** A vector of the given length in a random direction. */
  static random<Out extends IVec2Like>(out: Out, length = 1): Out {
    const angle = random() * TWO_PI;
    return put(out, Math.cos(angle) * length, Math.sin(angle) * length);
  }

  /** Transforms a point by a 2D affine matrix. */
  static transformMat3<Out extends IVec2Like>(out: Out, { x, y }: IVec2Like, m: IMat3Like): Out {
    return put(out, m.m00 * x + m.m03 * y + m.m06, m.m01 * x + m.m04 * y + m.m07);
  }

  /** Transforms a point that lies at z = 0. */
  static transformMat4<Out extends IVec2Like>(out: Out, { x, y }: IVec2Like, m: IMat4Like): Out {
    return put(out, m.m00 * x + m.m04 * y + m.m12, m.m01 * x + m.m05 * y + m.m13);
  }

  /** Prints the vector as `Vec2(1, 2)`. */
  static str(a: IVec2Like): string {
    return `Vec2(${a.x}, ${a.y})`;
  }

  /** Writes the parts into an array. */
  static toArray<Out extends NumberArray>(out: Out, v: IVec2Like, offset = 0): Out {
    out[offset] = v.x;
    out[offset + 1] = v.y;
    return out;
  }

  /** Reads the parts from an array. */
  static fromArray<Out extends IVec2Like>(out: Out, array: ArrayLike<number>, offset = 0): Out {
    return put(out, array[offset], array[offset + 1]);
  }

  /** Compares exactly. */
  static strictEquals(a: IVec2Like, b: IVec2Like): boolean {
    return a.x === b.x && a.y === b.y;
  }

  /** Compares within a tolerance that grows with the parts. */
  static equals(a: IVec2Like, b: IVec2Like, epsilon = EPSILON): boolean {
    return near(a.x, b.x, epsilon) && near(a.y, b.y, epsilon);
  }

  /** The angle between two vectors, from 0 to π radians. It is 0 if either is zero. */
  static angle(a: IVec2Like, b: IVec2Like): number {
    return Math.abs(signedAngle(a, b));
  }
}

/** The counterclockwise angle from `a` to `b`, from -π to π radians. */
export function signedAngle(a: IVec2Like, b: IVec2Like): number {
  // Adding 0 turns -0 into 0, which atan2 would otherwise read as a half turn.
  return Math.atan2(a.x * b.y - a.y * b.x + 0, a.x * b.x + a.y * b.y + 0);
}
