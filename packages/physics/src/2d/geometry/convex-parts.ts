import type { IVec2Like } from '@copra/core';
import { turn } from './intersection-2d';

/** Twice the area, which is negative if the points run clockwise. */
export function signedArea(points: readonly IVec2Like[]): number {
  let area = 0;
  for (let i = 2; i < points.length; i++) area += turn(points[0], points[i - 1], points[i]);
  return area;
}

function distance(a: IVec2Like, b: IVec2Like): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** Drops each point that is within `tolerance` of the line through its neighbours. */
export function simplify<P extends IVec2Like>(points: readonly P[], tolerance: number): P[] {
  const kept = [...points];
  for (let i = 0, checked = 0; kept.length > 2 && checked < kept.length; i %= kept.length) {
    const before = kept.at(i - 1)!;
    const after = kept[(i + 1) % kept.length];
    if (Math.abs(turn(before, kept[i], after)) <= tolerance * distance(before, after)) {
      kept.splice(i, 1);
      checked = 0;
    } else {
      i++;
      checked++;
    }
  }
  return kept;
}

/** Cuts off one triangle after another, each time the one with the shortest cut. */
function triangulate<P extends IVec2Like>(ring: P[]): P[][] {
  const triangleAt = (i: number): P[] => [ring.at(i - 1)!, ring[i], ring[(i + 1) % ring.length]];
  const costAt = (i: number): number => {
    const [a, b, c] = triangleAt(i);
    const isInside = (p: P): boolean =>
      turn(a, b, p) >= 0 &&
      turn(b, c, p) >= 0 &&
      turn(c, a, p) >= 0 &&
      distance(p, a) * distance(p, b) * distance(p, c) > 0;
    return turn(a, b, c) <= 0 || ring.some(isInside) ? Infinity : distance(a, c);
  };
  const triangles: P[][] = [];
  const costs = ring.map((_, i) => costAt(i));
  while (ring.length > 2) {
    let best = costs.indexOf(Math.min(...costs));
    if (costs[best] === Infinity) {
      // The outline crosses itself. Cutting off the flattest corner changes its shape least.
      const areas = ring.map((_, i) => Math.abs(signedArea(triangleAt(i))));
      best = areas.indexOf(Math.min(...areas));
    }
    if (signedArea(triangleAt(best)) > 0) triangles.push(triangleAt(best));
    ring.splice(best, 1);
    costs.splice(best, 1);
    for (const i of [(best || ring.length) - 1, best % ring.length]) costs[i] = costAt(i);
  }
  return triangles;
}

/** Joins two convex polygons along a common edge, if they have one and the result is convex. */
function join<P extends IVec2Like>(a: P[], b: P[]): P[] | undefined {
  for (let i = 0; i < a.length; i++) {
    const j = b.indexOf(a[i]);
    if (j < 0 || b.at(j - 1) !== a[(i + 1) % a.length]) continue;
    const rest = [...b.slice(j), ...b.slice(0, j)].slice(1, -1);
    const joined = [...a.slice(0, i + 1), ...rest, ...a.slice(i + 1)];
    const isConvex = joined.every((p, k) => turn(joined.at(k - 2)!, joined.at(k - 1)!, p) >= 0);
    return isConvex ? joined : undefined;
  }
  return undefined;
}

/** Splits a polygon into convex, counterclockwise parts. The parts hold the given point objects. */
export function convexParts<P extends IVec2Like>(
  points: readonly P[],
  maxPoints = Infinity,
): P[][] {
  const ring = simplify(points, 1e-9);
  if (signedArea(ring) < 0) ring.reverse();
  const parts: P[][] = [];
  for (let part of triangulate(ring)) {
    for (let i = parts.length - 1; i >= 0; i--) {
      const joined = part.length + parts[i].length - 2 <= maxPoints && join(part, parts[i]);
      if (!joined) continue;
      part = joined;
      parts.splice(i, 1);
    }
    parts.push(part);
  }
  return parts;
}

/** Helpers for polygons. */
export const Physics2DUtils = {
  PolygonSeparator: {
    /** Splits a polygon into convex parts. */
    ConvexPartition: (points: IVec2Like[]): IVec2Like[][] => convexParts(points),
    /** Reverses the points in place if they run clockwise. */
    ForceCounterClockWise(points: IVec2Like[]): void {
      if (signedArea(points) < 0) points.reverse();
    },
    IsCounterClockWise: (points: IVec2Like[]): boolean => signedArea(points) >= 0,
  },
  PolygonPartition: {
    /** Splits a polygon into convex parts. */
    ConvexPartition: (points: IVec2Like[]): IVec2Like[][] | null => convexParts(points),
  },
};
