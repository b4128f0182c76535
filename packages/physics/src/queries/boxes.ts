import type { Vec3 } from '@copra/core';
import type { AABB, Ray } from '@copra/core/internal';

/** A roomy box has this share of its thinnest side added all around. */
const SLACK = 0.2;

// A box is its low x, y and z, its high ones, and two results.
const HIGH = 3;
const AREA = 6;
const ENTRY = 7;
const STRIDE = 8;

/**
 * Numbered boxes in one typed array. As fields of objects, V8 would scatter their numbers. Results
 * are kept here too, since it allocates each number that a long function returns.
 */
export class Boxes {
  private data = new Float64Array(16 * STRIDE);

  /** Makes room for the numbers below `count`. */
  reserve(count: number): void {
    if (count * STRIDE <= this.data.length) return;
    const { data } = this;
    (this.data = new Float64Array(2 * count * STRIDE)).set(data);
  }

  fit(box: number, { center: c, halfExtents: h }: AABB, isRoomy: boolean): void {
    const { data } = this;
    const at = box * STRIDE;
    const margin = isRoomy ? SLACK * 2 * Math.min(h.x, h.y, h.z) + 0.01 : 0;
    data[at] = c.x - h.x - margin;
    data[at + 1] = c.y - h.y - margin;
    data[at + 2] = c.z - h.z - margin;
    data[at + 3] = c.x + h.x + margin;
    data[at + 4] = c.y + h.y + margin;
    data[at + 5] = c.z + h.z + margin;
    this.measureArea(at);
  }

  /** Makes `box` the least one around `a` and `b`. */
  enclose(box: number, a: number, b: number): void {
    const { data } = this;
    for (let axis = 0; axis < HIGH; axis++) {
      const i = a * STRIDE + axis;
      const j = b * STRIDE + axis;
      data[box * STRIDE + axis] = Math.min(data[i], data[j]);
      data[box * STRIDE + axis + HIGH] = Math.max(data[i + HIGH], data[j + HIGH]);
    }
    this.measureArea(box * STRIDE);
  }

  /** Half the box's surface. */
  areaOf(box: number): number {
    return this.data[box * STRIDE + AREA];
  }

  holds(outer: number, inner: number): boolean {
    const { data } = this;
    for (let i = outer * STRIDE, j = inner * STRIDE, end = i + HIGH; i < end; i++, j++) {
      if (data[i] > data[j] || data[i + HIGH] < data[j + HIGH]) return false;
    }
    return true;
  }

  meet(a: number, b: number): boolean {
    const { data } = this;
    for (let i = a * STRIDE, j = b * STRIDE, end = i + HIGH; i < end; i++, j++) {
      if (data[i] > data[j + HIGH] || data[i + HIGH] < data[j]) return false;
    }
    return true;
  }

  /** Finds how far a box of half size `h` goes along a ray before it meets `box`. */
  measureEntry(box: number, { o, d }: Ray, h: Readonly<Vec3>): void {
    const { data } = this;
    const at = box * STRIDE;
    // The tiny stand-in for 0 keeps 0 / 0 out.
    const dx = d.x || 1e-30;
    const dy = d.y || 1e-30;
    const dz = d.z || 1e-30;
    const x0 = (data[at] - h.x - o.x) / dx;
    const y0 = (data[at + 1] - h.y - o.y) / dy;
    const z0 = (data[at + 2] - h.z - o.z) / dz;
    const x1 = (data[at + 3] + h.x - o.x) / dx;
    const y1 = (data[at + 4] + h.y - o.y) / dy;
    const z1 = (data[at + 5] + h.z - o.z) / dz;
    const enter = Math.max(Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1), 0);
    const exit = Math.min(Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1));
    data[at + ENTRY] = enter <= exit ? enter : Infinity;
  }

  /** What `measureEntry` found: Infinity if they never meet. */
  entryOf(box: number): number {
    return this.data[box * STRIDE + ENTRY];
  }

  private measureArea(at: number): void {
    const { data } = this;
    const x = data[at + 3] - data[at];
    const y = data[at + 4] - data[at + 1];
    const z = data[at + 5] - data[at + 2];
    data[at + AREA] = x * y + y * z + z * x;
  }
}
