import { cursor, FRACTION } from './keyframe-curve';

/** sin(x) / x. Up to a right angle the series is right to nine digits, and faster than Math.sin. */
// prettier-ignore
export function sinc(x: number): number {
  const s = x * x;
  return 1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * (1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800))))));
}

/**
 * Turns the quaternion at `out[at]` towards the one at `to[from]`, the short way, by the cursor's
 * fraction. The result has length 1, unless both have length 0.
 */
// prettier-ignore
export function slerp(out: Float64Array, at: number, to: Float64Array, from: number): void {
  const ax = out[at], ay = out[at + 1], az = out[at + 2], aw = out[at + 3];
  const bx = to[from], by = to[from + 1], bz = to[from + 2], bw = to[from + 3];
  const dot = ax * bx + ay * by + az * bz + aw * bw;
  let b = cursor[FRACTION];
  let a = 1 - b;
  const angle = Math.acos(Math.min(1, Math.abs(dot)));
  a *= sinc(a * angle);
  b *= sinc(b * angle);
  if (dot < 0) b = -b;
  const x = a * ax + b * bx, y = a * ay + b * by, z = a * az + b * bz, w = a * aw + b * bw;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = w * scale;
}
