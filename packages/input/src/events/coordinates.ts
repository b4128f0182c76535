import { Vec2 } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';

/**
 * Canvas pixels from the bottom left. A point is never changed, so the events that listeners keep
 * can share it, which makes them cheap.
 */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

function write(x: number, y: number, out = new Vec2()): Vec2 {
  out.x = x;
  out.y = y;
  return out;
}

export function inPixels({ x, y }: Point, out?: Vec2): Vec2 {
  return write(x, y, out);
}

export function inView({ x, y }: Point, out?: Vec2): Vec2 {
  return write(x, viewMetrics.pixelHeight - y, out);
}

export function uiX({ x }: Point): number {
  return (x - viewMetrics.viewport.x) / viewMetrics.scaleX;
}

export function uiY({ y }: Point): number {
  return (y - viewMetrics.viewport.y) / viewMetrics.scaleY;
}

export function inUI(point: Point, out?: Vec2): Vec2 {
  return write(uiX(point), uiY(point), out);
}

export function deltaInPixels(from: Point, to: Point, out?: Vec2): Vec2 {
  return write(to.x - from.x, to.y - from.y, out);
}

export function deltaInUI(from: Point, to: Point, out?: Vec2): Vec2 {
  return write((to.x - from.x) / viewMetrics.scaleX, (to.y - from.y) / viewMetrics.scaleY, out);
}
