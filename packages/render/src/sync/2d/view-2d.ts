import { Vec3 } from '@copra/core';
import { Lens, viewMetrics, worldData, worldOffset } from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import type { DrawItem } from '../../components/2d/draw-item';

const point = /* @__PURE__ */ new Vec3();

/** What the 2D pass keeps about one viewpoint. */
export class View2D {
  readonly lens = new Lens();
  /** Its draw calls, as a range of the batcher's. */
  firstBatch = 0;
  endBatch = 0;
  /** Left, bottom, right and top of a box in the world that holds all that it sees. */
  readonly bounds = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
  /** Whether it is orthographic and looks along z, so that x and y decide what covers what. */
  isFrontal = false;
  usesStencil = false;
  visibility: number;
  private readonly alone: readonly View2D[] = [this];
  /** The views that have the same draw calls, of which each draws those that it sees. */
  group = this.alone;
  /** Pixels to a world unit; in perspective, at a distance of 1. */
  private zoom = 0;
  private designScale = 0;
  private readonly lastPosition = new Vec3();

  constructor(readonly viewpoint: Viewpoint) {
    this.visibility = viewpoint.visibility;
    viewpoint.__readLens(this.lens);
    this.followLens();
    this.fitBounds(0);
  }

  leaveGroup(): void {
    this.group = this.alone;
  }

  sees({ layer, viewpoint, matchedByLayer }: DrawItem): boolean {
    if ((layer & this.visibility) === 0) return false;
    return viewpoint === this.viewpoint || (matchedByLayer && this.group !== this.alone);
  }

  /** Whether it or another view of its group sees an item. */
  groupSees(item: DrawItem): boolean {
    const { group } = this;
    for (let i = 0; i < group.length; i++) if (group[i].sees(item)) return true;
    return false;
  }

  /** Whether each view of its group sees both items or neither. */
  groupSeesAlike(a: DrawItem, b: DrawItem): boolean {
    const { group } = this;
    for (let i = 0; i < group.length; i++) if (group[i].sees(a) !== group[i].sees(b)) return false;
    return true;
  }

  /** Call it after `lens` has changed. @returns Whether things may now appear at another size. */
  followLens(): boolean {
    const { lens, zoom, designScale } = this;
    const hasMoved = !Vec3.strictEquals(this.lastPosition, lens.position);
    Vec3.copy(this.lastPosition, lens.position);
    this.zoom = Math.max(lens.width / lens.halfWidth, lens.height / lens.halfHeight) / 2;
    this.designScale = Math.max(viewMetrics.scaleX, viewMetrics.scaleY);
    if (zoom !== this.zoom || designScale !== this.designScale) return true;
    return !lens.orthographic && hasMoved;
  }

  /**
   * Moves `bounds` if the view has left them.
   *
   * @param margin A share of the view's size to add, so that a moving camera seldom leaves them.
   * @returns Whether they have changed.
   */
  fitBounds(margin: number): boolean {
    const { bounds, lens } = this;
    const { position, rotation, halfWidth, halfHeight } = lens;
    const isFrontal = lens.orthographic && Math.abs(rotation.x) + Math.abs(rotation.y) < 1e-7;
    const cos = Math.abs(1 - 2 * rotation.z * rotation.z);
    const sin = Math.abs(2 * rotation.z * rotation.w);
    const x = isFrontal ? cos * halfWidth + sin * halfHeight : Infinity;
    const y = isFrontal ? sin * halfWidth + cos * halfHeight : Infinity;
    const fitsAcross = position.x - x >= bounds[0] && position.x + x <= bounds[2];
    const fitsUp = position.y - y >= bounds[1] && position.y + y <= bounds[3];
    if (fitsAcross && fitsUp && isFrontal === this.isFrontal) return false;
    this.isFrontal = isFrontal;
    bounds[0] = position.x - x * (1 + margin);
    bounds[1] = position.y - y * (1 + margin);
    bounds[2] = position.x + x * (1 + margin);
    bounds[3] = position.y + y * (1 + margin);
    return true;
  }

  /**
   * Sets the pixels to a unit at which an item is to be built. That is exact for an unscaled node
   * and for the scale that it came with. Otherwise it goes in steps, so that a zoom does not rebuild it every frame.
   *
   * @returns Whether it has to be built again.
   */
  measure(item: DrawItem): boolean {
    const { lens, designScale } = this;
    const world = worldData(item.node);
    const at = worldOffset(item.node);
    const scaleX = point.set(world[at], world[at + 1], world[at + 2]).length();
    const scaleY = point.set(world[at + 3], world[at + 4], world[at + 5]).length();
    point.set(world[at + 9], world[at + 10], world[at + 11]);
    const distance = lens.orthographic
      ? 1
      : Math.max(lens.near, Vec3.distance(point, lens.position));
    const exact = (Math.max(scaleX, scaleY) * this.zoom) / distance;
    const steps = Math.ceil(2 * Math.log2(exact / designScale) - 0.1);
    const scale = exact / designScale;
    if (item.density === 0 && lens.orthographic) item.firstScale = scale;
    const density =
      Math.abs(scale / item.firstScale - 1) < 1e-4 && Math.abs(steps) < 24
        ? designScale * item.firstScale
        : designScale * 2 ** (Math.max(-24, Math.min(steps || 0, 24)) / 2);
    const upright = world[at + 1] === 0 && world[at + 3] === 0 && lens.rotation.z === 0;
    const snaps = lens.orthographic && upright && Math.abs(exact / density - 1) < 1e-4;
    if (density === item.density && snaps === item.snaps) return false;
    item.density = density;
    item.snaps = snaps;
    return true;
  }
}
