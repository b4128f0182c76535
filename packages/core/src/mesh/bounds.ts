import { Vec3 } from '../math';

/** The corners of the box around some lists of positions. Both are zero if there are none. */
export function boundsOf(lists: readonly ArrayLike<number>[]): [min: Vec3, max: Vec3] {
  const min = new Vec3(Infinity, Infinity, Infinity);
  const max = new Vec3(-Infinity, -Infinity, -Infinity);
  const point = new Vec3();
  for (const positions of lists) {
    for (let i = 0; i < positions.length; i += 3) {
      Vec3.fromArray(point, positions, i);
      Vec3.min(min, min, point);
      Vec3.max(max, max, point);
    }
  }
  return min.x > max.x ? [min.set(), max.set()] : [min, max];
}
