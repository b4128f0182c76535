import earcut from 'earcut';
import type { Geometry2D } from '../geometry-2d';
import { findAreas } from './crossings';
import { Polyline } from './path';

/** Keeps the fringe of a very sharp corner from growing a spike. */
const MIN_MITER_DIVISOR = 0.25;

const loop = /* @__PURE__ */ new Polyline();

/** Whether it always turns the same way, and goes round once. */
function isConvex(line: Polyline): boolean {
  let turns = 0;
  let reversals = 0;
  for (let i = 0; i < line.count; i++) {
    const inX = line.x(i) - line.x(i - 1);
    const outX = line.x(i + 1) - line.x(i);
    const turn = inX * (line.y(i + 1) - line.y(i)) - (line.y(i) - line.y(i - 1)) * outX;
    if (Math.abs(turn) > 1e-6 * line.length(i - 1) * line.length(i)) turns |= turn > 0 ? 1 : 2;
    if (inX > 0 !== outX > 0) reversals++;
  }
  return turns !== 3 && reversals <= 2;
}

/**
 * Adds an inner and an outer vertex for each corner, and between them the fringe in which the edge
 * fades out.
 *
 * @returns False if the loop has no area, and so nothing was added.
 */
function addFringe(out: Geometry2D, line: Polyline, pixel: number, isHole = false): boolean {
  const { count } = line;
  let area = 0;
  let perimeter = 0;
  for (let i = 0; i < count; i++) {
    area += (line.x(i) * line.y(i + 1) - line.x(i + 1) * line.y(i)) / 2;
    perimeter += line.length(i);
  }
  if (count < 3 || area === 0) return false;

  // A sliver under a pixel wide is drawn fainter, so that its inside does not turn over.
  const thickness = isHole ? pixel : Math.min(pixel, (2 * Math.abs(area)) / perimeter);
  const coverage = (255 * thickness) / pixel;
  const inset = thickness / 2;
  const outset = isHole ? Math.min(inset, Math.abs(area) / perimeter) : pixel - inset;
  const outward = isHole ? -Math.sign(area) : Math.sign(area);
  const first = out.vertexCount;
  for (let i = 0; i < count; i++) {
    const x = line.x(i);
    const y = line.y(i);
    const inX = (x - line.x(i - 1)) / line.length(i - 1);
    const inY = (y - line.y(i - 1)) / line.length(i - 1);
    const outX = (line.x(i + 1) - x) / line.length(i);
    const outY = (line.y(i + 1) - y) / line.length(i);
    const scale = outward / Math.max(1 + inX * outX + inY * outY, MIN_MITER_DIVISOR);
    const normalX = (inY + outY) * scale;
    const normalY = -(inX + outX) * scale;
    const inner = out.vertex(x - normalX * inset, y - normalY * inset, 0, 0, coverage);
    const outer = out.vertex(x + normalX * outset, y + normalY * outset, 0, 0, 0);
    const next = first + 2 * ((i + 1) % count);
    out.triangle(inner, outer, next + 1);
    out.triangle(inner, next + 1, next);
  }
  return true;
}

/** Fills one outline and its holes. */
function fillArea(out: Geometry2D, loops: Iterable<Polyline>, pixel: number): void {
  const first = out.vertexCount;
  const corners: number[] = [];
  const holes: number[] = [];
  for (const line of loops) {
    const isHole = corners.length > 0;
    if (!addFringe(out, line, pixel, isHole)) {
      if (isHole) continue;
      return;
    }
    if (isHole) holes.push(corners.length / 2);
    for (let i = 0; i < line.count; i++) corners.push(line.x(i), line.y(i));
  }
  const indices = earcut(corners, holes).map((corner) => first + 2 * corner);
  for (let i = 0; i < indices.length; i += 3)
    out.triangle(indices[i], indices[i + 1], indices[i + 2]);
}

function* polylinesOf(area: { x: number; y: number }[][]): Iterable<Polyline> {
  for (const points of area) yield loop.set(points);
}

/**
 * Fills all that a polygon goes round, as a canvas does. The edge fades out over one `pixel`, which
 * is in the polygon's units.
 */
export function fillPolygon(out: Geometry2D, line: Polyline, pixel: number): void {
  const first = out.vertexCount;
  if (line.count < 3) return;
  if (isConvex(line)) {
    if (!addFringe(out, line, pixel)) return;
    for (let i = 2; i < line.count; i++) out.triangle(first, first + 2 * i - 2, first + 2 * i);
    return;
  }
  const areas = findAreas(line);
  if (!areas) return fillArea(out, [line], pixel);
  for (const area of areas) fillArea(out, polylinesOf(area), pixel);
}
