import { Vec3 } from '@copra/core';
import type { Node, UITransform } from '@copra/core';
import { POSITION, SCALE, skewOf, worldData, worldOffset } from '@copra/core/internal';
import type { Ray } from '@copra/core/internal';
import { MARGIN, withRoom } from './spatial-index';

const across = /* @__PURE__ */ new Vec3();
const upward = /* @__PURE__ */ new Vec3();

/** What is kept in step with its place in the list. */
export interface Mover {
  readonly item: Node;
  place: number;
}

/**
 * 2D nodes that move all the time. Keeping boxes for them would cost a world matrix per node and
 * frame. So a search brings the ray into each parent's space, and tests a ball around each child's
 * local position.
 */
export class MovingRectangles<T extends Mover> {
  readonly movers: T[] = [];
  /** Where each node keeps its transform, so that a search need not fetch the node from memory. */
  private readonly transforms: Float64Array[] = [];
  private readonly offsets: number[] = [];
  private readonly parents: Node[] = [];
  /** From each node's origin to its furthest corner, before scaling. */
  private radii: Float64Array = new Float64Array(16);

  constructor(private readonly visit: (node: Node) => void) {}

  /** Adds a node, or notes its new parent, size or anchor. */
  set(mover: T, { width, height, anchorX, anchorY }: UITransform): void {
    if (mover.place < 0) mover.place = this.movers.push(mover) - 1;
    const { place, item: node } = mover;
    this.transforms[place] = node._transformData;
    this.offsets[place] = node._transformOffset;
    this.parents[place] = node.parent as Node;
    this.radii = withRoom(this.radii, place);
    const x = width * (Math.abs(anchorX - 0.5) + 0.5);
    this.radii[place] = Math.hypot(x, height * (Math.abs(anchorY - 0.5) + 0.5)) + MARGIN;
    const skew = skewOf(node);
    if (skew) this.radii[place] *= Math.hypot(skew.xx, skew.xy, skew.yx, skew.yy);
  }

  remove(mover: T): void {
    const { movers, transforms, offsets, parents, radii } = this;
    const { place } = mover;
    const last = movers.length - 1;
    (movers[place] = movers[last]).place = place;
    transforms[place] = transforms[last];
    offsets[place] = offsets[last];
    parents[place] = parents[last];
    radii[place] = radii[last];
    movers.length = transforms.length = offsets.length = parents.length = last;
    mover.place = -1;
  }

  /** Visits each node that the ray may hit. */
  // The products are written out, because the loop runs forevery node at every pointer event.
  // prettier-ignore
  search({ o, d }: Ray): void {
    const { movers, transforms, offsets, parents, radii } = this;
    if (movers.length === 0) return;
    // Two directions at right angles to the ray. Along both, a hit is at the ray's origin.
    Vec3.cross(across, d, Math.abs(d.y) < 0.9 ? Vec3.UNIT_Y : Vec3.UNIT_X).normalize();
    Vec3.cross(upward, across, d);
    let parent: Node | null = null;
    let ax = 0, ay = 0, az = 0, a0 = 0, aReach = 0;
    let bx = 0, by = 0, bz = 0, b0 = 0, bReach = 0;
    for (let i = 0; i < movers.length; i++) {
      if (parents[i] !== parent) {
        parent = parents[i];
        const m = worldData(parent), at = worldOffset(parent);
        const tx = m[at + 9] - o.x, ty = m[at + 10] - o.y, tz = m[at + 11] - o.z;
        ax = across.x * m[at] + across.y * m[at + 1] + across.z * m[at + 2];
        ay = across.x * m[at + 3] + across.y * m[at + 4] + across.z * m[at + 5];
        az = across.x * m[at + 6] + across.y * m[at + 7] + across.z * m[at + 8];
        a0 = across.x * tx + across.y * ty + across.z * tz;
        aReach = Math.sqrt(ax * ax + ay * ay + az * az);
        bx = upward.x * m[at] + upward.y * m[at + 1] + upward.z * m[at + 2];
        by = upward.x * m[at + 3] + upward.y * m[at + 4] + upward.z * m[at + 5];
        bz = upward.x * m[at + 6] + upward.y * m[at + 7] + upward.z * m[at + 8];
        b0 = upward.x * tx + upward.y * ty + upward.z * tz;
        bReach = Math.sqrt(bx * bx + by * by + bz * bz);
      }
      const data = transforms[i], position = offsets[i] + POSITION, scale = offsets[i] + SCALE;
      const x = data[position], y = data[position + 1], z = data[position + 2];
      const scaleX = Math.abs(data[scale]), scaleY = Math.abs(data[scale + 1]);
      const radius = radii[i] * (scaleX > scaleY ? scaleX : scaleY);
      if (Math.abs(ax * x + ay * y + az * z + a0) > radius * aReach + MARGIN) continue;
      if (Math.abs(bx * x + by * y + bz * z + b0) <= radius * bReach + MARGIN) this.visit(movers[i].item);
    }
  }
}
