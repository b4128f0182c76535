import type { Ray } from '@copra/core/internal';

/** The numbers of a box: its least x, y and z, then its greatest. */
export const BOX = 6;

/** A ray, made ready for testing many boxes. */
export class Beam {
  /** How far the ray reaches. */
  length = Infinity;
  /** The ray's origin, then the inverse of its direction. */
  private readonly ray = new Float64Array(6);
  /** On each axis, which of a box's numbers is the side where the ray enters. */
  private x = 0;
  private y = 0;
  private z = 0;

  aim({ o, d }: Ray): void {
    const { ray } = this;
    ray[0] = o.x;
    ray[1] = o.y;
    ray[2] = o.z;
    // A huge number rather than infinity, which would make NaN of a zero.
    ray[3] = 1 / (d.x || 1e-300);
    ray[4] = 1 / (d.y || 1e-300);
    ray[5] = 1 / (d.z || 1e-300);
    this.x = d.x < 0 ? 3 : 0;
    this.y = d.y < 0 ? 4 : 1;
    this.z = d.z < 0 ? 5 : 2;
    this.length = Infinity;
  }

  crosses(boxes: Float64Array, index: number): boolean {
    const { ray, x, y, z } = this;
    const at = index * BOX;
    const enterX = (boxes[at + x] - ray[0]) * ray[3];
    const exitX = (boxes[at + 3 - x] - ray[0]) * ray[3];
    const enterY = (boxes[at + y] - ray[1]) * ray[4];
    const exitY = (boxes[at + 5 - y] - ray[1]) * ray[4];
    const enterZ = (boxes[at + z] - ray[2]) * ray[5];
    const exitZ = (boxes[at + 7 - z] - ray[2]) * ray[5];
    // Each way in has to come before each way out. Adding up the failures leaves one branch to
    // mispredict where `&&` would make twelve.
    const { length } = this;
    const x0 = +(enterX > exitY) + +(enterX > exitZ) + +(enterX > length) + +(exitX < 0);
    const y0 = +(enterY > exitX) + +(enterY > exitZ) + +(enterY > length) + +(exitY < 0);
    const z0 = +(enterZ > exitX) + +(enterZ > exitY) + +(enterZ > length) + +(exitZ < 0);
    return x0 + y0 + z0 === 0;
  }
}
