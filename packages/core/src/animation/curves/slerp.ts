import { cursor, FRACTION } from './keyframe-curve';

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
  if (Math.abs(dot) < 0.99999) {
    const angle = Math.acos(Math.abs(dot));
    a = Math.sin(a * angle);
    b = Math.sin(b * angle);
  }
  if (dot < 0) b = -b;
  const x = a * ax + b * bx, y = a * ay + b * by, z = a * az + b * bz, w = a * aw + b * bw;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = z * scale;
  out[at + 3] = w * scale;
}
