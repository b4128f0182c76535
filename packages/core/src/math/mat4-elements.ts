// The 4 × 4 arithmetic that is written out element by element, one column a line. Named fields
// keep doubles unboxed, which a loop over their names would not.
import { near } from './scalar';
import type { IMat4Like, NumberArray } from './types';

// prettier-ignore
export function put<Out extends IMat4Like>(
  out: Out,
  m00: number, m01: number, m02: number, m03: number,
  m04: number, m05: number, m06: number, m07: number,
  m08: number, m09: number, m10: number, m11: number,
  m12: number, m13: number, m14: number, m15: number,
): Out {
  out.m00 = m00; out.m01 = m01; out.m02 = m02; out.m03 = m03;
  out.m04 = m04; out.m05 = m05; out.m06 = m06; out.m07 = m07;
  out.m08 = m08; out.m09 = m09; out.m10 = m10; out.m11 = m11;
  out.m12 = m12; out.m13 = m13; out.m14 = m14; out.m15 = m15;
  return out;
}

// prettier-ignore
export function scaled<Out extends IMat4Like>(out: Out, a: IMat4Like, k: number): Out {
  out.m00 = a.m00 * k; out.m01 = a.m01 * k; out.m02 = a.m02 * k; out.m03 = a.m03 * k;
  out.m04 = a.m04 * k; out.m05 = a.m05 * k; out.m06 = a.m06 * k; out.m07 = a.m07 * k;
  out.m08 = a.m08 * k; out.m09 = a.m09 * k; out.m10 = a.m10 * k; out.m11 = a.m11 * k;
  out.m12 = a.m12 * k; out.m13 = a.m13 * k; out.m14 = a.m14 * k; out.m15 = a.m15 * k;
  return out;
}

// prettier-ignore
export function sum<Out extends IMat4Like>(out: Out, a: IMat4Like, b: IMat4Like, k: number): Out {
  return put(out,
    a.m00 + b.m00 * k, a.m01 + b.m01 * k, a.m02 + b.m02 * k, a.m03 + b.m03 * k,
    a.m04 + b.m04 * k, a.m05 + b.m05 * k, a.m06 + b.m06 * k, a.m07 + b.m07 * k,
    a.m08 + b.m08 * k, a.m09 + b.m09 * k, a.m10 + b.m10 * k, a.m11 + b.m11 * k,
    a.m12 + b.m12 * k, a.m13 + b.m13 * k, a.m14 + b.m14 * k, a.m15 + b.m15 * k);
}

// prettier-ignore
export function transposed<Out extends IMat4Like>(out: Out, a: IMat4Like): Out {
  return put(out,
    a.m00, a.m04, a.m08, a.m12,
    a.m01, a.m05, a.m09, a.m13,
    a.m02, a.m06, a.m10, a.m14,
    a.m03, a.m07, a.m11, a.m15);
}

// prettier-ignore
export function product<Out extends IMat4Like>(out: Out, a: IMat4Like, b: IMat4Like): Out {
  const { m00, m01, m02, m03, m04, m05, m06, m07, m08, m09, m10, m11, m12, m13, m14, m15 } = a;
  let x = b.m00, y = b.m01, z = b.m02, w = b.m03;
  out.m00 = m00 * x + m04 * y + m08 * z + m12 * w; out.m01 = m01 * x + m05 * y + m09 * z + m13 * w;
  out.m02 = m02 * x + m06 * y + m10 * z + m14 * w; out.m03 = m03 * x + m07 * y + m11 * z + m15 * w;
  x = b.m04; y = b.m05; z = b.m06; w = b.m07;
  out.m04 = m00 * x + m04 * y + m08 * z + m12 * w; out.m05 = m01 * x + m05 * y + m09 * z + m13 * w;
  out.m06 = m02 * x + m06 * y + m10 * z + m14 * w; out.m07 = m03 * x + m07 * y + m11 * z + m15 * w;
  x = b.m08; y = b.m09; z = b.m10; w = b.m11;
  out.m08 = m00 * x + m04 * y + m08 * z + m12 * w; out.m09 = m01 * x + m05 * y + m09 * z + m13 * w;
  out.m10 = m02 * x + m06 * y + m10 * z + m14 * w; out.m11 = m03 * x + m07 * y + m11 * z + m15 * w;
  x = b.m12; y = b.m13; z = b.m14; w = b.m15;
  out.m12 = m00 * x + m04 * y + m08 * z + m12 * w; out.m13 = m01 * x + m05 * y + m09 * z + m13 * w;
  out.m14 = m02 * x + m06 * y + m10 * z + m14 * w; out.m15 = m03 * x + m07 * y + m11 * z + m15 * w;
  return out;
}

const inversion = { determinant: 0 };

/** Writes the inverse, or zeros if there is none. The result is reused, so no number is boxed. */
// prettier-ignore
export function invertInto(out: IMat4Like, a: IMat4Like): { determinant: number } {
  const { m00, m01, m02, m03, m04, m05, m06, m07, m08, m09, m10, m11, m12, m13, m14, m15 } = a;
  // The 2 × 2 minors of the left and the right pair of columns, named after their rows.
  const lxy = m00 * m05 - m01 * m04, lxz = m00 * m06 - m02 * m04, lxw = m00 * m07 - m03 * m04;
  const lyz = m01 * m06 - m02 * m05, lyw = m01 * m07 - m03 * m05, lzw = m02 * m07 - m03 * m06;
  const rxy = m08 * m13 - m09 * m12, rxz = m08 * m14 - m10 * m12, rxw = m08 * m15 - m11 * m12;
  const ryz = m09 * m14 - m10 * m13, ryw = m09 * m15 - m11 * m13, rzw = m10 * m15 - m11 * m14;
  const determinant = lxy * rzw - lxz * ryw + lxw * ryz + lyz * rxw - lyw * rxz + lzw * rxy;
  const k = determinant ? 1 / determinant : 0;
  out.m00 = (m05 * rzw - m06 * ryw + m07 * ryz) * k; out.m01 = (m02 * ryw - m01 * rzw - m03 * ryz) * k;
  out.m02 = (m13 * lzw - m14 * lyw + m15 * lyz) * k; out.m03 = (m10 * lyw - m09 * lzw - m11 * lyz) * k;
  out.m04 = (m06 * rxw - m04 * rzw - m07 * rxz) * k; out.m05 = (m00 * rzw - m02 * rxw + m03 * rxz) * k;
  out.m06 = (m14 * lxw - m12 * lzw - m15 * lxz) * k; out.m07 = (m08 * lzw - m10 * lxw + m11 * lxz) * k;
  out.m08 = (m04 * ryw - m05 * rxw + m07 * rxy) * k; out.m09 = (m01 * rxw - m00 * ryw - m03 * rxy) * k;
  out.m10 = (m12 * lyw - m13 * lxw + m15 * lxy) * k; out.m11 = (m09 * lxw - m08 * lyw - m11 * lxy) * k;
  out.m12 = (m05 * rxz - m04 * ryz - m06 * rxy) * k; out.m13 = (m00 * ryz - m01 * rxz + m02 * rxy) * k;
  out.m14 = (m13 * lxz - m12 * lyz - m14 * lxy) * k; out.m15 = (m08 * lyz - m09 * lxz + m10 * lxy) * k;
  inversion.determinant = determinant;
  return inversion;
}

// prettier-ignore
export function alike(a: IMat4Like, b: IMat4Like, e: number): boolean {
  return near(a.m00, b.m00, e) && near(a.m01, b.m01, e) && near(a.m02, b.m02, e) && near(a.m03, b.m03, e)
    && near(a.m04, b.m04, e) && near(a.m05, b.m05, e) && near(a.m06, b.m06, e) && near(a.m07, b.m07, e)
    && near(a.m08, b.m08, e) && near(a.m09, b.m09, e) && near(a.m10, b.m10, e) && near(a.m11, b.m11, e)
    && near(a.m12, b.m12, e) && near(a.m13, b.m13, e) && near(a.m14, b.m14, e) && near(a.m15, b.m15, e);
}

// prettier-ignore
export function write<Out extends NumberArray>(out: Out, m: IMat4Like, i: number): Out {
  out[i++] = m.m00; out[i++] = m.m01; out[i++] = m.m02; out[i++] = m.m03;
  out[i++] = m.m04; out[i++] = m.m05; out[i++] = m.m06; out[i++] = m.m07;
  out[i++] = m.m08; out[i++] = m.m09; out[i++] = m.m10; out[i++] = m.m11;
  out[i++] = m.m12; out[i++] = m.m13; out[i++] = m.m14; out[i] = m.m15;
  return out;
}

// prettier-ignore
export function read<Out extends IMat4Like>(out: Out, array: ArrayLike<number>, i: number): Out {
  out.m00 = array[i++]; out.m01 = array[i++]; out.m02 = array[i++]; out.m03 = array[i++];
  out.m04 = array[i++]; out.m05 = array[i++]; out.m06 = array[i++]; out.m07 = array[i++];
  out.m08 = array[i++]; out.m09 = array[i++]; out.m10 = array[i++]; out.m11 = array[i++];
  out.m12 = array[i++]; out.m13 = array[i++]; out.m14 = array[i++]; out.m15 = array[i];
  return out;
}

/** Prints elements with one column a line. */
export function formatColumns(elements: number[], height: number): string {
  return `[${elements.map((value, i) => (i % height ? ' ' : '\n') + value).join(',')}\n]`;
}
