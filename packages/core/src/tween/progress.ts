import { clamp, Vec3 } from '../math';
import type { ITweenCustomProperty } from './options';

type Sampler = (out: Vec3, points: Vec3[], t: number) => Vec3;

function along(sample: Sampler, knots: readonly Vec3[]): ITweenCustomProperty<Vec3> {
  if (!knots.length) throw new RangeError('tweenProgress needs at least one knot.');
  // One property may play on many targets at once, so each path is kept with its start.
  const paths = new WeakMap<Vec3, Vec3[]>();
  return {
    value: knots[knots.length - 1],
    legacyProgress: false,
    add: (a, b) => a.clone().add(b),
    sub: (a, b) => a.clone().subtract(b),
    onStart({ relative, reversed, start, end }) {
      const origin = reversed ? end : start;
      const path = [
        origin,
        ...knots.map((knot) => (relative ? origin.clone().add(knot) : knot.clone())),
      ];
      paths.set(start, reversed ? path.reverse() : path);
    },
    progress: (start: Vec3, _end, current: Vec3, t) => sample(current, paths.get(start)!, t),
  };
}

function sampleBezier(out: Vec3, points: Vec3[], t: number): Vec3 {
  const degree = points.length - 1;
  out.set();
  for (let i = 0, ways = 1; i <= degree; ways *= (degree - i) / ++i) {
    Vec3.scaleAndAdd(out, out, points[i], ways * t ** i * (1 - t) ** (degree - i));
  }
  return out;
}

function sampleCatmullRom(out: Vec3, points: Vec3[], ratio: number): Vec3 {
  const last = points.length - 1;
  const i = clamp(Math.floor(ratio * last), 0, last - 1);
  const t = ratio * last - i;
  Vec3.multiplyScalar(out, points[Math.max(0, i - 1)], (-t * (1 - t) ** 2) / 2);
  Vec3.scaleAndAdd(out, out, points[i], 1 + t * t * (1.5 * t - 2.5));
  Vec3.scaleAndAdd(out, out, points[i + 1], t * (0.5 + t * (2 - 1.5 * t)));
  return Vec3.scaleAndAdd(out, out, points[Math.min(last, i + 2)], (t * t * (t - 1)) / 2);
}

/** A goal that is reached on a Bézier curve: the last knot is the end, and the others pull on it. */
export function bezier(...knots: readonly Vec3[]): ITweenCustomProperty<Vec3> {
  return along(sampleBezier, knots);
}

/** A goal that is reached on a smooth curve through all the knots, in equal times. */
export function catmullRom(...knots: readonly Vec3[]): ITweenCustomProperty<Vec3> {
  return along(sampleCatmullRom, knots);
}
