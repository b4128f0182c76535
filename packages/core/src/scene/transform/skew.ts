import type { Vec3 } from '../../math';
import { SKEWED } from '../../object/flags';
import type { Node } from '../node/node';

/** Slants a node's plane: x becomes `xx * x + xy * y`, and y becomes `yx * x + yy * y`. */
export interface Skew {
  xx: number;
  xy: number;
  yx: number;
  yy: number;
  /** True applies it in the parent's space, after the node's scale and rotation. */
  isOuter: boolean;
}

/** Has an entry for each node with the `SKEWED` flag. */
export const skews = /* @__PURE__ */ new WeakMap<Node, Skew>();

export function skewOf(node: Node): Skew | undefined {
  return node._objFlags & SKEWED ? skews.get(node) : undefined;
}

/** Slants the x and y axes of a matrix, which begin at `at`. */
export function skewAxes(axes: Float64Array, at: number, { xx, xy, yx, yy }: Skew): void {
  for (let i = at; i < at + 3; i++) {
    const across = axes[i];
    axes[i] = across * xx + axes[i + 3] * yx;
    axes[i + 3] = across * xy + axes[i + 3] * yy;
  }
}

/** Undoes a skew, unless it flattens the plane to a line. */
export function unskew(point: Vec3, { xx, xy, yx, yy }: Skew): void {
  const { x, y } = point;
  const area = xx * yy - xy * yx;
  if (Math.abs(area) < 1e-12) return;
  point.x = (yy * x - xy * y) / area;
  point.y = (xx * y - yx * x) / area;
}
