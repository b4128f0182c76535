import { _decorator } from '@copra/core';
import { field, flag, nonNegative, optional } from '@copra/core/internal';
import { Texture2D } from '../../assets/texture-2d';
import { scratchGeometry, withRoom } from '../../components/2d/geometry-2d';
import type { Geometry2D } from '../../components/2d/geometry-2d';
import { UIRenderer } from '../../components/2d/ui-renderer';

const { ccclass } = _decorator;

/** A point is its x and y in the world, and its age. */
const STRIDE = 3;

const restart = (streak: MotionStreak): void => streak.reset();

/** Draws a fading ribbon along the path that its node has taken through the world. */
@ccclass('cc.MotionStreak')
export class MotionStreak extends UIRenderer {
  /** The seconds after which a part of the ribbon has faded away. */
  @field(nonNegative, { changed: restart }) fadeTime = 1;
  /** How far the node must move for the ribbon to get a new corner. */
  @field(nonNegative) minSeg = 1;
  /** The ribbon's width, in world units. */
  @field(nonNegative) stroke = 64;
  /** Its bottom is at the node, and its top at the ribbon's end. Null draws nothing. */
  @field(optional(Texture2D, 'Texture2D')) texture: Texture2D | null = null;
  /** Makes no difference in Copra, where the ribbon always starts at the node at once. */
  @field(flag) fastMode = false;

  /** Oldest first. The last point is the node's place. */
  #points = new Float32Array(16 * STRIDE);
  #length = 0;

  /** Erases the ribbon, as after a jump. */
  reset(): void {
    this.#length = 0;
    this.markForUpdateRenderData();
  }

  override onEnable(): void {
    super.onEnable();
    this.reset();
  }

  override lateUpdate(dt: number): void {
    const { x, y } = this.node.worldPosition;
    const points = (this.#points = withRoom(this.#points, this.#length + STRIDE));
    let length = this.#length;
    if (length > STRIDE) this.markForUpdateRenderData();
    // A resting node leaves one point, from which the next ribbon starts.
    if (length === STRIDE) points[2] = 0;
    let dead = 0;
    for (let at = 0; at < length; at += STRIDE) {
      if (points[at + 2] >= this.fadeTime && at + STRIDE < length) dead += STRIDE;
      points[at + 2] += dt;
    }
    points.copyWithin(0, dead, length);
    length -= dead;
    this.#length = length;
    if (
      length > 0 &&
      points[length - 3] === Math.fround(x) &&
      points[length - 2] === Math.fround(y)
    )
      return;
    if (length > STRIDE) {
      // The newest point follows the node until it is far enough from the one before it.
      const dx = points[length - 3] - points[length - 6];
      const dy = points[length - 2] - points[length - 5];
      if (dx * dx + dy * dy < this.minSeg * this.minSeg) length -= STRIDE;
    }
    points[length] = x;
    points[length + 1] = y;
    points[length + 2] = 0;
    this.#length = length + STRIDE;
    this.markForUpdateRenderData();
  }

  /** @internal */
  override __build(): Geometry2D {
    const out = scratchGeometry.clear();
    const { texture, fadeTime } = this;
    const points = this.#points;
    const length = this.#length;
    if (!texture || length < 2 * STRIDE || fadeTime === 0) return out;
    out.picture = texture._picture;
    out.inWorld = true;
    for (let at = 0; at < length; at += STRIDE) {
      const before = Math.max(at - STRIDE, 0);
      const after = Math.min(at + STRIDE, length - STRIDE);
      const dx = points[after] - points[before];
      const dy = points[after + 1] - points[before + 1];
      const scale = this.stroke / 2 / (Math.sqrt(dx * dx + dy * dy) || 1);
      const left = Math.max(0, 1 - points[at + 2] / fadeTime);
      out.color = ((255 * left) << 24) | 0xffffff;
      const first = out.vertex(points[at] - dy * scale, points[at + 1] + dx * scale, 1, left);
      out.vertex(points[at] + dy * scale, points[at + 1] - dx * scale, 0, left);
      if (at === 0) continue;
      out.triangle(first - 2, first - 1, first + 1);
      out.triangle(first - 2, first + 1, first);
    }
    return out;
  }
}
