import { ShapeUtils, Vector2 } from 'three';
import type { Geometry2D } from '../geometry-2d';
import type { Polyline } from './path';

/** Keeps the fringe of a very sharp corner from growing a spike. */
const MIN_MITER_DIVISOR = 0.25;

/** Fills a polygon. Its edge fades out over one `pixel`, which is in the polygon's units. */
export function fillPolygon(out: Geometry2D, line: Polyline, pixel: number): void {
  const { count } = line;
  let area = 0;
  let perimeter = 0;
  for (let i = 0; i < count; i++) {
    area += (line.x(i) * line.y(i + 1) - line.x(i + 1) * line.y(i)) / 2;
    perimeter += line.length(i);
  }
  if (count < 3 || area === 0) return;

  // A sliver under a pixel wide is drawn fainter, so that its inside does not turn over.
  const thickness = Math.min(pixel, (2 * Math.abs(area)) / perimeter);
  const coverage = (255 * thickness) / pixel;
  const inset = thickness / 2;
  const outset = pixel - inset;
  const first = out.vertexCount;
  let convex = true;
  for (let i = 0; i < count; i++) {
    const x = line.x(i);
    const y = line.y(i);
    const inX = (x - line.x(i - 1)) / line.length(i - 1);
    const inY = (y - line.y(i - 1)) / line.length(i - 1);
    const outX = (line.x(i + 1) - x) / line.length(i);
    const outY = (line.y(i + 1) - y) / line.length(i);
    if ((inX * outY - inY * outX) * Math.sign(area) < -1e-6) convex = false;
    const scale = Math.sign(area) / Math.max(1 + inX * outX + inY * outY, MIN_MITER_DIVISOR);
    const normalX = (inY + outY) * scale;
    const normalY = -(inX + outX) * scale;
    const inner = out.vertex(x - normalX * inset, y - normalY * inset, 0, 0, coverage);
    const outer = out.vertex(x + normalX * outset, y + normalY * outset, 0, 0, 0);
    const next = first + 2 * ((i + 1) % count);
    out.triangle(inner, outer, next + 1);
    out.triangle(inner, next + 1, next);
  }

  if (convex) {
    for (let i = 2; i < count; i++) out.triangle(first, first + 2 * i - 2, first + 2 * i);
  } else {
    fillConcave(out, line, first);
  }
}

function fillConcave(out: Geometry2D, line: Polyline, first: number): void {
  const outline = Array.from({ length: line.count }, (_, i) => new Vector2(line.x(i), line.y(i)));
  for (const [a, b, c] of ShapeUtils.triangulateShape(outline, [])) {
    out.triangle(first + 2 * a, first + 2 * b, first + 2 * c);
  }
}
