import type { IVec2Like, Rect } from '@copra/core';

type Point = Readonly<IVec2Like>;
type Polygon = readonly Point[];

/** Twice the area of the triangle. It is positive if the corners run counterclockwise. */
export function turn(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function lineLine(a1: Point, a2: Point, b1: Point, b2: Point): boolean {
  const from = turn(a1, a2, b1);
  const to = turn(a1, a2, b2);
  return from !== to && from * to <= 0 && turn(b1, b2, a1) * turn(b1, b2, a2) <= 0;
}

function linePolygon(a1: Point, a2: Point, polygon: Polygon): boolean {
  for (let i = 0, j = polygon.length - 1; i < polygon.length; j = i++) {
    if (lineLine(a1, a2, polygon[j], polygon[i])) return true;
  }
  return false;
}

export function pointInPolygon({ x, y }: Point, polygon: Polygon): boolean {
  let isInside = false;
  for (let i = 0, j = polygon.length - 1; i < polygon.length; j = i++) {
    const a = polygon[i];
    const b = polygon[j];
    if (a.y > y === b.y > y) continue;
    if (x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) isInside = !isInside;
  }
  return isInside;
}

function pointLineDistance(point: Point, start: Point, end: Point, isSegment: boolean): number {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const x = point.x - start.x;
  const y = point.y - start.y;
  let along = (x * dx + y * dy) / (dx * dx + dy * dy || 1);
  if (isSegment) along = Math.min(Math.max(along, 0), 1);
  return Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2);
}

export function polygonPolygon(a: Polygon, b: Polygon): boolean {
  if (a.length === 0 || b.length === 0) return false;
  if (pointInPolygon(a[0], b) || pointInPolygon(b[0], a)) return true;
  for (let i = 0, j = a.length - 1; i < a.length; j = i++) {
    if (linePolygon(a[j], a[i], b)) return true;
  }
  return false;
}

export function circleCircle(a: Point, radiusA: number, b: Point, radiusB: number): boolean {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (radiusA + radiusB) ** 2;
}

export function polygonCircle(polygon: Polygon, center: Point, radius: number): boolean {
  for (let i = 0, j = polygon.length - 1; i < polygon.length; j = i++) {
    if (pointLineDistance(center, polygon[j], polygon[i], true) < radius) return true;
  }
  return pointInPolygon(center, polygon);
}

export function rectRect(a: Readonly<Rect>, b: Readonly<Rect>): boolean {
  return (
    a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height
  );
}

const corners = [
  { x: 0, y: 0 },
  { x: 0, y: 0 },
  { x: 0, y: 0 },
  { x: 0, y: 0 },
];

/** The result is reused. */
export function cornersOf({ x, y, width, height }: Readonly<Rect>): Polygon {
  for (let i = 0; i < 4; i++) {
    corners[i].x = i < 2 ? x : x + width;
    corners[i].y = i === 1 || i === 2 ? y + height : y;
  }
  return corners;
}

/** Overlap tests between 2D shapes. They need no physics world. A polygon may be concave. */
export class Intersection2D {
  /** Whether two segments cross. Parallel segments never do. */
  static lineLine = lineLine;
  /** Whether a segment crosses an edge of a polygon. */
  static linePolygon = linePolygon;
  static rectRect = rectRect;
  static polygonPolygon = polygonPolygon;
  static circleCircle = circleCircle;
  static polygonCircle = polygonCircle;
  static pointInPolygon = pointInPolygon;
  /** The distance from a point to a segment, or to the whole line if `isSegment` is false. */
  static pointLineDistance = pointLineDistance;

  /** Whether a segment crosses an edge of a rectangle. */
  static lineRect(a1: Point, a2: Point, rect: Readonly<Rect>): boolean {
    return linePolygon(a1, a2, cornersOf(rect));
  }

  static rectPolygon(rect: Readonly<Rect>, polygon: Polygon): boolean {
    return polygonPolygon(cornersOf(rect), polygon);
  }

  static rectCircle(rect: Readonly<Rect>, center: Point, radius: number): boolean {
    return polygonCircle(cornersOf(rect), center, radius);
  }
}
