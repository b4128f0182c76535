import type { Node } from '@copra/core';
import { worldData, worldOffset } from '@copra/core/internal';
import type { DrawItem, Region, StoredRun } from '../../components/2d/draw-item';
import { withRoom } from '../../components/2d/geometry-2d';
import type { Geometry2D } from '../../components/2d/geometry-2d';
import { GlArray } from '../gl/gl-array';
import type { GlState } from '../gl/gl-state';
import { NO_TEXTURE, VertexFlag } from './sprite-shader';

const INITIAL_VERTICES = 1024;
/** The matrix of an item that is in world space already. It only lifts it to its node's z. */
const LIFT = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
const QUAD = /* @__PURE__ */ Uint32Array.of(0, 1, 2, 0, 2, 3);

function sameIndices(item: DrawItem, { indices, indexCount }: Geometry2D): boolean {
  if (indexCount !== item.indexCount) return false;
  const old = item.indices ?? QUAD;
  for (let i = 0; i < indexCount; i++) if (old[i] !== indices[i]) return false;
  return true;
}

/** True for painted text, and false for the glyphs of a bitmap font that is scaled. */
function hasTexelPerPixel({ picture, points }: Geometry2D, density: number): boolean {
  if (!picture) return false;
  const texels = (points[6] - points[2]) * picture.width;
  return Math.abs((points[4] - points[0]) * density - texels) < 0.05;
}

/** Whether a world matrix keeps its node's plane at z = 0. */
function isFlat(world: Float64Array, from: number): boolean {
  return world[from + 2] === 0 && world[from + 5] === 0 && world[from + 11] === 0;
}

/**
 * The vertices of all 2D items, in world space. An item keeps its place here whatever its place in
 * the drawing order, which only the indices express. Moving it rewrites its positions alone.
 */
export class VertexStore {
  private local = new Float32Array(2 * INITIAL_VERTICES);
  private localUvs = new Float32Array(2 * INITIAL_VERTICES);
  private readonly positions = new GlArray(Float32Array, 2, INITIAL_VERTICES);
  /** Apart from x and y, since it seldom changes. */
  private readonly depths = new GlArray(Float32Array, 1, INITIAL_VERTICES);
  private readonly uvs = new GlArray(Float32Array, 2, INITIAL_VERTICES);
  private readonly colors = new GlArray(Uint8Array, 4, INITIAL_VERTICES);
  /** The same memory, with one number for each vertex. */
  private packedColors = new Int32Array(this.colors.array.buffer);
  private readonly styles = new GlArray(Uint8Array, 4, INITIAL_VERTICES);
  private readonly indices = new GlArray(Uint32Array, 1, 2 * INITIAL_VERTICES);
  /** By `Attribute`. */
  private readonly perVertex = [this.positions, this.depths, this.uvs, this.colors, this.styles];
  /** By item id: its first vertex, and how many it has if `move` can deal with it, or else 0. */
  private spans = new Uint32Array(INITIAL_VERTICES);
  private vertexArray: WebGLVertexArrayObject | null = null;
  /** The first four vertices cover the viewport. */
  private used = 4;
  /** Blocks that were given back, by the logarithm of their size, which is a power of two. */
  private readonly free = Array.from({ length: 32 }, (): number[] => []);

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.positions.array.set([-1, -1, 1, -1, 1, 1, -1, 1]);
    for (let i = 0; i < 4; i++)
      this.styles.array.set([NO_TEXTURE, VertexFlag.ClipSpace, 255], 4 * i);
  }

  /**
   * Stores an item's shape. `place`, `paint` and `bind` must follow.
   *
   * @returns Whether its indices have changed.
   */
  reshape(item: DrawItem, shape: Geometry2D): boolean {
    const { vertexCount, indexCount, points } = shape;
    const moved = vertexCount > item.capacity;
    if (moved) this.allocate(item, vertexCount);
    if (vertexCount > item.vertexCount) item.flat = false;
    item.vertexCount = vertexCount;
    const { local, localUvs: uvs } = this;
    for (let i = 0, at = 2 * item.firstVertex; i < 4 * vertexCount; i += 4, at += 2) {
      local[at] = points[i];
      local[at + 1] = points[i + 1];
      uvs[at] = points[i + 2];
      uvs[at + 1] = points[i + 3];
    }

    // Most items are one quad, and need no indices of their own.
    if (item.indices === null && indexCount === QUAD.length && item.indexCount !== indexCount) {
      item.indexCount = indexCount;
      if (sameIndices(item, shape)) return true;
    }
    if (sameIndices(item, shape)) return moved;
    const indices = (item.indices = withRoom(item.indices ?? new Uint32Array(0), indexCount));
    for (let i = 0; i < indexCount; i++) indices[i] = shape.indices[i];
    item.indexCount = indexCount;
    return true;
  }

  /** Takes an item's vertices from its node's space into the world. */
  place(item: DrawItem): void {
    const { id, node, firstVertex, vertexCount } = item;
    if (item.inWorld) LIFT[11] = worldData(node)[worldOffset(node) + 11];
    const world = item.inWorld ? LIFT : worldData(node);
    const from = item.inWorld ? 0 : worldOffset(node);
    const flat = isFlat(world, from);
    this.placeInPlane(firstVertex, vertexCount, world, from);
    if (!flat || !item.flat) this.placeInDepth(item, world, from);
    item.flat = flat;
    const spans = (this.spans = withRoom(this.spans, 2 * id + 2));
    spans[2 * id] = firstVertex;
    this.allowQuickMoves(item);
  }

  /** Decides whether `move` may deal with an item. Call it when `culled` or `clips` has changed. */
  allowQuickMoves(item: DrawItem): void {
    const isPlain =
      item.flat && !(item.followsDensity || item.inWorld || item.culled || item.clips);
    this.spans[2 * item.id + 1] = isPlain ? item.vertexCount : 0;
  }

  /** Whether an item lies wholly beyond one side of a box: left, bottom, right and top. */
  isOutside({ firstVertex, vertexCount }: DrawItem, box: Float64Array): boolean {
    const { array } = this.positions;
    let sides = 15;
    for (let i = 2 * firstVertex, end = i + 2 * vertexCount; i < end && sides !== 0; i += 2) {
      const x = array[i];
      const y = array[i + 1];
      sides &=
        +(x <= box[0]) | (+(y <= box[1]) << 1) | (+(x >= box[2]) << 2) | (+(y >= box[3]) << 3);
    }
    return sides !== 0;
  }

  /** Shrinks a box to its overlap with an item's bounds. */
  clipBox({ firstVertex, vertexCount }: DrawItem, box: Float64Array): void {
    const { array } = this.positions;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = firstVertex; i < firstVertex + vertexCount; i++) {
        low = Math.min(low, array[2 * i + axis]);
        high = Math.max(high, array[2 * i + axis]);
      }
      box[axis] = Math.max(box[axis], low);
      box[axis + 2] = Math.min(box[axis + 2], high);
    }
  }

  /**
   * The quick way to place an item again, for which little has to come from memory.
   *
   * @returns False if it needs more than new x and y coordinates, and so was left alone.
   */
  move(id: number, node: Node): boolean {
    const count = this.spans[2 * id + 1];
    const world = worldData(node);
    const from = worldOffset(node);
    if (count === 0 || !isFlat(world, from)) return false;
    this.placeInPlane(this.spans[2 * id], count, world, from);
    return true;
  }

  paint(item: DrawItem, shape: Geometry2D): void {
    const { firstVertex, vertexCount, opacity } = item;
    const { r, g, b } = item.drawable.__tint;
    const flags =
      (shape.grayscale ? VertexFlag.Grayscale : 0) |
      (item.snaps && hasTexelPerPixel(shape, item.density) ? VertexFlag.SnapToPixels : 0);
    const styles = this.styles.array;
    const { colors, coverage } = shape;
    const { packedColors } = this;
    const isPlain = (r & g & b) === 255 && opacity === 1;
    let tinted = 0;
    for (let i = 0, at = firstVertex; i < vertexCount; i++, at++) {
      const color = colors[i] | 0;
      if (isPlain) tinted = color;
      else if (i === 0 || colors[i] !== colors[i - 1]) {
        tinted =
          (((color & 255) * r) / 255 + 0.5) |
          (((((color >> 8) & 255) * g) / 255 + 0.5) << 8) |
          (((((color >> 16) & 255) * b) / 255 + 0.5) << 16) |
          (((color >>> 24) * opacity + 0.5) << 24);
      }
      packedColors[at] = tinted;
      styles[4 * at + 1] = flags;
      styles[4 * at + 2] = coverage[i];
    }
    this.colors.touch(firstVertex, vertexCount);
    this.styles.touch(firstVertex, vertexCount);
  }

  /** Points a run's vertices at a texture slot, and at a region of that texture or all of it. */
  bind(item: DrawItem, run: StoredRun, slot: number, region: Region | null): void {
    const first = item.firstVertex + run.vertexStart;
    const end = item.firstVertex + run.vertexEnd;
    const { localUvs } = this;
    const uvs = this.uvs.array;
    const styles = this.styles.array;
    run.slot = slot;
    run.region = region;
    for (let i = first; i < end; i++) {
      const u = localUvs[2 * i];
      const v = localUvs[2 * i + 1];
      uvs[2 * i] = region ? region.x + u * region.width : u;
      uvs[2 * i + 1] = region ? region.y + v * region.height : v;
      styles[4 * i] = slot;
    }
    this.uvs.touch(first, end - first);
    this.styles.touch(first, end - first);
  }

  /** Lists from index `start` some of an item's indices, or for null those that fill the viewport. */
  writeIndices(start: number, item: DrawItem | null, from: number, count: number): void {
    const source = item?.indices ?? QUAD;
    const base = item ? item.firstVertex : 0;
    this.indices.reserve(start + count);
    const { array } = this.indices;
    let difference = 0;
    for (let i = 0; i < count; i++) {
      difference |= array[start + i] ^ (base + source[from + i]);
      array[start + i] = base + source[from + i];
    }
    if (difference !== 0) this.indices.touch(start, count);
  }

  /** The same as `writeIndices` for one quad, but quicker. */
  writeQuad(start: number, base: number): void {
    this.indices.reserve(start + QUAD.length);
    const { array } = this.indices;
    let same = 0;
    while (same < QUAD.length && array[start + same] === base + QUAD[same]) same++;
    if (same === QUAD.length) return;
    array[start] = array[start + 3] = base;
    array[start + 1] = base + 1;
    array[start + 2] = array[start + 4] = base + 2;
    array[start + 5] = base + 3;
    this.indices.touch(start, QUAD.length);
  }

  release(item: DrawItem): void {
    if (item.capacity > 0) this.free[31 - Math.clz32(item.capacity)].push(item.firstVertex);
    item.capacity = item.vertexCount = 0;
  }

  get isOnGpu(): boolean {
    return this.vertexArray !== null;
  }

  /** Uploads what has changed, and binds the vertices for drawing. */
  use(gpu: GlState): void {
    const { gl, perVertex } = this;
    const isNew = !this.vertexArray;
    gpu.useVertexArray((this.vertexArray ??= gl.createVertexArray()));
    for (let i = 0; i < perVertex.length; i++) {
      perVertex[i].upload(gl, gl.ARRAY_BUFFER);
      if (isNew) perVertex[i].attach(gl, i);
    }
    this.indices.upload(gl, gl.ELEMENT_ARRAY_BUFFER);
  }

  /** Frees the GPU's copy. */
  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    this.vertexArray = null;
    for (const array of [...this.perVertex, this.indices]) array.free(this.gl);
  }

  private placeInPlane(first: number, count: number, world: Float64Array, from: number): void {
    const { local } = this;
    const positions = this.positions.array;
    // Read once: the compiler cannot know that writing a position leaves the matrix alone.
    const rightX = world[from];
    const rightY = world[from + 1];
    const upX = world[from + 3];
    const upY = world[from + 4];
    const originX = world[from + 9];
    const originY = world[from + 10];
    for (let i = 2 * first, end = i + 2 * count; i < end; i += 2) {
      const x = local[i];
      const y = local[i + 1];
      positions[i] = rightX * x + upX * y + originX;
      positions[i + 1] = rightY * x + upY * y + originY;
    }
    this.positions.touch(first, count);
  }

  private placeInDepth(
    { firstVertex, vertexCount }: DrawItem,
    world: Float64Array,
    from: number,
  ): void {
    const { local, depths } = this;
    for (let i = firstVertex; i < firstVertex + vertexCount; i++) {
      depths.array[i] =
        world[from + 2] * local[2 * i] + world[from + 5] * local[2 * i + 1] + world[from + 11];
    }
    depths.touch(firstVertex, vertexCount);
  }

  private allocate(item: DrawItem, vertexCount: number): void {
    this.release(item);
    const order = 32 - Math.clz32(vertexCount - 1);
    item.capacity = 1 << order;
    item.firstVertex = this.free[order].pop() ?? this.used;
    if (item.firstVertex < this.used) return;
    const used = (this.used += item.capacity);
    this.local = withRoom(this.local, 2 * used);
    this.localUvs = withRoom(this.localUvs, 2 * used);
    for (const array of this.perVertex) array.reserve(used);
    if (this.packedColors.length < used)
      this.packedColors = new Int32Array(this.colors.array.buffer);
  }
}
