import { Vec3 } from '@copra/core';
import type { Node } from '@copra/core';

/** Reads and writes a node's rectangle along x or y, so that each algorithm is written once. */
export class Axis {
  constructor(readonly key: 'x' | 'y') {}

  /** Whichever of two values belongs to this axis. */
  pick<T>(forX: T, forY: T): T {
    return this.key === 'x' ? forX : forY;
  }

  size(node: Node): number {
    return this.key === 'x' ? node.width : node.height;
  }

  anchor(node: Node): number {
    return this.key === 'x' ? node.anchorX : node.anchorY;
  }

  position(node: Node): number {
    return this.key === 'x' ? node.x : node.y;
  }

  scale(node: Node): number {
    return this.key === 'x' ? node.scale.x : node.scale.y;
  }

  /** The left or bottom edge, in the node's own space. */
  lowEdge(node: Node): number {
    return -this.anchor(node) * this.size(node);
  }

  resize(node: Node, size: number): void {
    if (this.key === 'x') node.width = size;
    else node.height = size;
  }

  move(node: Node, position: number): void {
    if (this.key === 'x') node.x = position;
    else node.y = position;
  }

  /** Moves `node` along this axis of `track`, to a position in the track's space. */
  moveOn(track: Node, node: Node, position: number): void {
    if (node.parent === track) return this.move(node, position);
    track.inverseTransformPoint(point, node.worldPosition)[this.key] = position;
    node.setWorldPosition(Vec3.transformMat4(point, point, track.worldMatrix));
  }
}

const point = /* @__PURE__ */ new Vec3();

export const X = /* @__PURE__ */ new Axis('x');
export const Y = /* @__PURE__ */ new Axis('y');
