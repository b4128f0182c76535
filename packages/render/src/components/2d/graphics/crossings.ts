// Turns a polygon that crosses itself into the plain outlines of what a canvas would fill.
import type { Polyline } from './path';

interface Point {
  x: number;
  y: number;
}

interface Edge {
  from: Point;
  to: Point;
}

/** As a share of an edge, or of the polygon's size. */
const EPSILON = 1e-7;

function cross(ax: number, ay: number, bx: number, by: number): number {
  return ax * by - ay * bx;
}

/** How many times the edges go round a point, counterclockwise. */
function windingAt(edges: readonly Edge[], x: number, y: number): number {
  let winding = 0;
  for (const { from, to } of edges) {
    if (from.y <= y === to.y <= y) continue;
    const side = cross(to.x - from.x, to.y - from.y, x - from.x, y - from.y);
    if (side > 0 === to.y > from.y) winding += Math.sign(to.y - from.y);
  }
  return winding;
}

function edgesOf(points: readonly Point[]): Edge[] {
  return points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));
}

/** For each edge, the shares of its length at which another edge meets it. Null if none does. */
function findCuts(edges: readonly Edge[]): number[][] | null {
  const cuts = edges.map(() => [0, 1]);
  const lowest = ({ from, to }: Edge): number => Math.min(from.y, to.y);
  const order = edges.map((_, i) => i).sort((a, b) => lowest(edges[a]) - lowest(edges[b]));
  let meets = false;
  for (let i = 0; i < order.length; i++) {
    const { from, to } = edges[order[i]];
    const top = Math.max(from.y, to.y);
    for (let j = i + 1; j < order.length && lowest(edges[order[j]]) <= top; j++) {
      const other = edges[order[j]];
      if (other.from === to || other.to === from) continue;
      const [ax, ay, bx, by] = [
        to.x - from.x,
        to.y - from.y,
        other.to.x - other.from.x,
        other.to.y - other.from.y,
      ];
      const divisor = cross(ax, ay, bx, by);
      const here = cross(other.from.x - from.x, other.from.y - from.y, bx, by) / divisor;
      const there = cross(other.from.x - from.x, other.from.y - from.y, ax, ay) / divisor;
      if (!(Math.max(Math.abs(here - 0.5), Math.abs(there - 0.5)) <= 0.5 + EPSILON)) continue;
      cuts[order[i]].push(here);
      cuts[order[j]].push(there);
      meets = true;
    }
  }
  return meets ? cuts : null;
}

/** The pieces of the edges that have the filled area on their left, and only there. */
function findBorder(edges: readonly Edge[], cuts: number[][], gap: number): Edge[] {
  const border: Edge[] = [];
  edges.forEach(({ from, to }, index) => {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const step = gap / Math.hypot(dx, dy);
    const at = (share: number): Point => ({ x: from.x + dx * share, y: from.y + dy * share });
    const shares = cuts[index].sort((a, b) => a - b);
    for (let i = 1; i < shares.length; i++) {
      if (shares[i] - shares[i - 1] < step) continue;
      const { x, y } = at((shares[i - 1] + shares[i]) / 2);
      const left = windingAt(edges, x - dy * step, y + dx * step) !== 0;
      const right = windingAt(edges, x + dy * step, y - dx * step) !== 0;
      if (left !== right)
        border.push({ from: at(shares[left ? i - 1 : i]), to: at(shares[left ? i : i - 1]) });
    }
  });
  return border;
}

/** Joins pieces into loops. Where several start at one point, it takes the sharpest left turn. */
function joinLoops(border: Edge[], gap: number): Point[][] {
  const near = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 8 * gap;
  const loops: Point[][] = [];
  while (border.length > 0) {
    const loop: Point[] = [];
    let edge: Edge | undefined = border[0];
    while (edge) {
      const { from, to }: Edge = edge;
      loop.push(from);
      // A path that runs along an edge twice gives that piece twice.
      border = border.filter((each) => !near(each.from, from) || !near(each.to, to));
      const turnOf = (next: Edge): number => {
        const [ax, ay, bx, by] = [to.x - from.x, to.y - from.y, next.to.x - to.x, next.to.y - to.y];
        return Math.atan2(cross(ax, ay, bx, by), ax * bx + ay * by);
      };
      const choices: Edge[] = near(to, loop[0]) ? [] : border.filter((each) => near(each.from, to));
      edge = choices.sort((a, b) => turnOf(b) - turnOf(a))[0];
    }
    if (loop.length > 2) loops.push(loop);
  }
  return loops;
}

function areaOf(loop: readonly Point[]): number {
  return edgesOf(loop).reduce(
    (sum, { from, to }) => sum + cross(from.x, from.y, to.x, to.y) / 2,
    0,
  );
}

/**
 * The areas that a polygon goes round at least once. Each is a counterclockwise outline, followed
 * by its clockwise holes.
 *
 * @returns Null if the polygon does not meet itself.
 */
export function findAreas(line: Polyline): Point[][][] | null {
  const points = Array.from({ length: line.count }, (_, i) => ({ x: line.x(i), y: line.y(i) }));
  const edges = edgesOf(points);
  const cuts = findCuts(edges);
  if (!cuts) return null;
  const gap =
    EPSILON * points.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  const loops = joinLoops(findBorder(edges, cuts, gap), gap);
  const outlines = loops.filter((loop) => areaOf(loop) > 0).sort((a, b) => areaOf(a) - areaOf(b));
  const areas = outlines.map((outline) => [outline]);
  for (const hole of loops.filter((loop) => areaOf(loop) < 0)) {
    const [a, b] = hole;
    areas
      .find(([outline]) => windingAt(edgesOf(outline), (a.x + b.x) / 2, (a.y + b.y) / 2))
      ?.push(hole);
  }
  return areas;
}
