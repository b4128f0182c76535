import type { Color } from '@copra/core';
import type { Material } from '../../assets/material';
import type { Picture } from '../../assets/picture';
import { BlendFactor } from '../../effects/gfx';

export const WHITE = 0xffffffff;

/** The colour's four bytes as one number, red lowest. */
export function packColor({ r, g, b, a }: Readonly<Color>): number {
  return (r | (g << 8) | (b << 16) | (a << 24)) >>> 0;
}

/** `array` if it has room for `length` items, or else a larger copy. */
export function withRoom<T extends Float32Array | Float64Array | Uint32Array | Uint8Array>(
  array: T,
  length: number,
): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(
    Math.max(length, 2 * array.length),
  );
  larger.set(array);
  return larger;
}

/** Two blend factors as one number. */
export function packBlend(source: BlendFactor, destination: BlendFactor): number {
  return source | (destination << 4);
}

export const NORMAL_BLEND = /* @__PURE__ */ packBlend(
  BlendFactor.SRC_ALPHA,
  BlendFactor.ONE_MINUS_SRC_ALPHA,
);

/** Whether triangles that overlap one another must be kept from blending twice. */
export const enum Overlap {
  None = 0,
  /** They are opaque, so it matters only while their node is faded. */
  Opaque = 1,
  Translucent = 2,
  /** Is added to either, for a line that is nearly all fringe. */
  Thin = 4,
}

/** Triangles that are drawn alike. They share no vertex with those of another run. */
export class Run {
  /** Null draws the vertex colours alone. */
  picture: Picture | null = null;
  /** From `packBlend`. In a geometry, -1 stands for the component's own. */
  blend = -1;
  /** In a geometry, null stands for the component's own. */
  material: Material | null = null;
  overlap = Overlap.None;
  /** Where it ends. It begins where the run before it ends. */
  indexEnd = 0;
  vertexEnd = 0;
}

/** What a 2D component looks like: triangles in its node's space. Refilling allocates nothing. */
export class Geometry2D {
  /** These three are given to the run that ends next: see `Run`. */
  picture: Picture | null = null;
  blend = -1;
  material: Material | null = null;
  grayscale = false;
  /** True if the vertices are in world space, and so do not follow the node. */
  inWorld = false;
  /** Given to the vertices that are added from now on. */
  color = WHITE;

  vertexCount = 0;
  /** For each vertex: x, y, u and v. */
  points = new Float32Array(16);
  colors = new Uint32Array(4);
  /** For each vertex: how much of a pixel the shape covers there, from 0 to 255. */
  coverage = new Uint8Array(4);
  indexCount = 0;
  indices = new Uint32Array(6);
  runCount = 0;
  readonly runs: Run[] = [];

  clear(): this {
    this.vertexCount = this.indexCount = this.runCount = 0;
    this.picture = this.material = null;
    this.blend = -1;
    this.color = WHITE;
    this.grayscale = this.inWorld = false;
    return this;
  }

  /** Ends a run, so that what follows may have another picture. The last run ends by itself. */
  endRun(indexEnd = this.indexCount, vertexEnd = this.vertexCount, overlap = Overlap.None): void {
    if (indexEnd === (this.runCount > 0 ? this.runs[this.runCount - 1].indexEnd : 0)) return;
    const run = (this.runs[this.runCount++] ??= new Run());
    run.picture = this.picture;
    run.blend = this.blend;
    run.material = this.material;
    run.overlap = overlap;
    run.indexEnd = indexEnd;
    run.vertexEnd = vertexEnd;
  }

  /** @returns The new vertex's index. */
  vertex(x: number, y: number, u = 0, v = 0, coverage = 255): number {
    const index = this.vertexCount++;
    if (index === this.colors.length) this.makeRoom();
    const { points } = this;
    points[4 * index] = x;
    points[4 * index + 1] = y;
    points[4 * index + 2] = u;
    points[4 * index + 3] = v;
    this.colors[index] = this.color;
    this.coverage[index] = coverage;
    return index;
  }

  /** Adds quads, whose `points` and `colors` the caller then writes. */
  addQuads(count: number): void {
    const first = this.vertexCount;
    const end = (this.vertexCount += 4 * count);
    this.makeRoom();
    this.coverage.fill(255, first, end);
    const indices = (this.indices = withRoom(this.indices, this.indexCount + 6 * count));
    for (let corner = first, at = this.indexCount; corner < end; corner += 4, at += 6) {
      indices[at] = indices[at + 3] = corner;
      indices[at + 1] = corner + 1;
      indices[at + 2] = indices[at + 4] = corner + 2;
      indices[at + 5] = corner + 3;
    }
    this.indexCount += 6 * count;
  }

  triangle(a: number, b: number, c: number): void {
    const indices = (this.indices = withRoom(this.indices, this.indexCount + 3));
    indices[this.indexCount++] = a;
    indices[this.indexCount++] = b;
    indices[this.indexCount++] = c;
  }

  /** Joins the vertices from `first` on, which go round a convex polygon. */
  fan(first: number): void {
    for (let i = first + 2; i < this.vertexCount; i++) this.triangle(first, i - 1, i);
  }

  /** Has the triangles from index `start` on blend once. The first wins a pixel, so fringes go last. */
  blendOnce(start: number, firstVertex: number, isThin: boolean): void {
    const { indices } = this;
    for (let i = start, solid = start; i < this.indexCount; i += 3) {
      if (this.isFringe(i)) continue;
      for (let corner = i; corner < i + 3; corner++, solid++) {
        const index = indices[corner];
        indices[corner] = indices[solid];
        indices[solid] = index;
      }
    }
    this.endRun(start, firstVertex);
    const overlap = this.color >>> 24 < 255 ? Overlap.Translucent : Overlap.Opaque;
    this.endRun(this.indexCount, this.vertexCount, isThin ? overlap | Overlap.Thin : overlap);
  }

  /** Whether the point lies on a triangle. The fringes that smooth edges do not count. */
  contains(x: number, y: number): boolean {
    const { indices } = this;
    for (let i = 0; i < this.indexCount; i += 3) {
      if (this.isFringe(i)) continue;
      const a = indices[i];
      const b = indices[i + 1];
      const c = indices[i + 2];
      const ab = this.side(a, b, x, y);
      const bc = this.side(b, c, x, y);
      const ca = this.side(c, a, x, y);
      if (Math.min(ab, bc, ca) < 0 !== Math.max(ab, bc, ca) > 0) return true;
    }
    return false;
  }

  private makeRoom(): void {
    this.points = withRoom(this.points, 4 * this.vertexCount);
    this.colors = withRoom(this.colors, this.vertexCount);
    this.coverage = withRoom(this.coverage, this.vertexCount);
  }

  private isFringe(at: number): boolean {
    const { indices, coverage } = this;
    return coverage[indices[at]] * coverage[indices[at + 1]] * coverage[indices[at + 2]] === 0;
  }

  private side(from: number, to: number, x: number, y: number): number {
    const { points } = this;
    const fromX = points[4 * from];
    const fromY = points[4 * from + 1];
    return (points[4 * to] - fromX) * (y - fromY) - (points[4 * to + 1] - fromY) * (x - fromX);
  }
}

/** For components that are quick to build, and so keep no geometry of their own. */
export const scratchGeometry = /* @__PURE__ */ new Geometry2D();
