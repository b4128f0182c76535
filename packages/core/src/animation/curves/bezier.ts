/**
 * The input and the result of `solveBezier`: the x of the two inner points of a cubic Bézier curve
 * that runs from x = 0 to x = 1, and then the x to find. Arguments would be boxed on each call.
 */
export const bezier = /* @__PURE__ */ new Float64Array(3);

/** Replaces `bezier[2]` with the parameter, from 0 to 1, at which the curve has that x. */
export function solveBezier(): void {
  const c = 3 * bezier[0];
  const b = 3 * bezier[1] - 2 * c;
  const a = 1 - b - c;
  const x = bezier[2];
  let low = 0;
  let high = 1;
  let t = x;
  // Newton's method, with a halving whenever a step would leave the interval that holds the root.
  for (let i = 0; i < 48; i++) {
    const error = ((a * t + b) * t + c) * t - x;
    if (Math.abs(error) < 1e-10) break;
    if (error > 0) high = t;
    else low = t;
    const next = t - error / ((3 * a * t + 2 * b) * t + c);
    t = next > low && next < high ? next : (low + high) / 2;
  }
  bezier[2] = t;
}
