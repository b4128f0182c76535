import { Quat } from '@copra/core';
import type { Node } from '@copra/core';

const rotation = /* @__PURE__ */ new Quat();

/** How far a node is turned around z in the world, in radians. A turn around y does not count. */
export function headingOf(node: Node): number {
  const { x, y, z, w } = node.getWorldRotation(rotation);
  return Math.atan2(2 * (x * y + z * w), 1 - 2 * (x * x + z * z));
}
