import { Vec2 } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';

// Conversions from canvas pixels that start at the bottom left.

export function inPixels(x: number, y: number, out = new Vec2()): Vec2 {
  out.x = x;
  out.y = y;
  return out;
}

export function inView(x: number, y: number, out?: Vec2): Vec2 {
  return inPixels(x, viewMetrics.pixelHeight - y, out);
}

export function uiX(x: number): number {
  return (x - viewMetrics.viewport.x) / viewMetrics.scaleX;
}

export function uiY(y: number): number {
  return (y - viewMetrics.viewport.y) / viewMetrics.scaleY;
}

export function inUI(x: number, y: number, out?: Vec2): Vec2 {
  return inPixels(uiX(x), uiY(y), out);
}

export function deltaInUI(dx: number, dy: number, out?: Vec2): Vec2 {
  return inPixels(dx / viewMetrics.scaleX, dy / viewMetrics.scaleY, out);
}
