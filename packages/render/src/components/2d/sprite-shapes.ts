import type { UITransform, Vec2 } from '@copra/core';
import { clamp, clamp01, lerp } from '@copra/core';
import { pathOf, warnOnce } from '@copra/core/internal';
import type { SpriteFrame } from '../../assets/sprite-frame';
import { withRoom } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';

/** It keeps a wrong size from using up the memory. */
const MAX_TILES = 262_144;

/**
 * Cuts one axis of a sprite into spans. Each is four numbers: where it starts and ends, as a share
 * of the node's rectangle, and the same as a share of the frame.
 */
class Spans {
  length = 0;
  values = new Float64Array(16);

  clear(): this {
    this.length = 0;
    return this;
  }

  add(from: number, to: number, frameFrom = from, frameTo = to): void {
    if (!(to > from)) return;
    this.values = withRoom(this.values, this.length + 4);
    this.values[this.length++] = from;
    this.values[this.length++] = to;
    this.values[this.length++] = frameFrom;
    this.values[this.length++] = frameTo;
  }

  /** Leaves the room that a trimmed frame's margins had. */
  addUntrimmed(frameSize: number, originalSize: number, offset: number): void {
    const from = ((originalSize - frameSize) / 2 + offset) / originalSize;
    this.add(from, from + frameSize / originalSize, 0, 1);
  }

  /** Keeps the borders at their size, or shrinks them to fit. The rest repeats up to `most` times, or stretches for 0. */
  addBordered(size: number, frameSize: number, low: number, high: number, most: number): void {
    const room = Math.max(Math.abs(size), low + high);
    const start = low / room;
    const end = 1 - high / room;
    const frameStart = low / frameSize;
    const frameEnd = 1 - high / frameSize;
    const middle = frameSize - low - high;
    const tile =
      most > 0 && middle > 0 ? Math.max(middle / room, (end - start) / most) : end - start;
    this.add(0, start, 0, frameStart);
    for (let from = start; from < end - 1e-9; from += tile) {
      const to = Math.min(from + tile, end);
      this.add(from, to, frameStart, lerp(frameStart, frameEnd, (to - from) / tile));
    }
    this.add(end, 1, frameEnd, 1);
  }
}

function tilesAlong(size: number, frameSize: number, borders: number): number {
  if (frameSize <= borders) return 1;
  return Math.max(1, Math.ceil((Math.abs(size) - borders) / (frameSize - borders)));
}

const columns = /* @__PURE__ */ new Spans();
const rows = /* @__PURE__ */ new Spans();
const SQUARE = /* @__PURE__ */ Float64Array.of(0, 0, 1, 0, 1, 1, 0, 1);
const center = { x: 0, y: 0 };
const halfCut = /* @__PURE__ */ new Float64Array(16);
const wedge = /* @__PURE__ */ new Float64Array(16);

/** Writes the part of a convex polygon that is left of a line, and returns its length. */
function keepLeft(
  polygon: Float64Array,
  length: number,
  through: typeof center,
  dx: number,
  dy: number,
  out: Float64Array,
): number {
  let kept = 0;
  for (let i = 0; i < length; i += 2) {
    const next = (i + 2) % length;
    const here = dx * (polygon[i + 1] - through.y) - dy * (polygon[i] - through.x);
    const there = dx * (polygon[next + 1] - through.y) - dy * (polygon[next] - through.x);
    if (here >= 0) {
      out[kept++] = polygon[i];
      out[kept++] = polygon[i + 1];
    }
    if (here * there < 0) {
      out[kept++] = lerp(polygon[i], polygon[next], here / (here - there));
      out[kept++] = lerp(polygon[i + 1], polygon[next + 1], here / (here - there));
    }
  }
  return kept;
}

/** The ways to lay a frame over a node's rectangle. Call `begin`, then one of the others. */
export class SpriteShapes {
  private out!: Geometry2D;
  private frame!: SpriteFrame;
  private ui!: UITransform;

  begin(out: Geometry2D, frame: SpriteFrame, ui: UITransform): this {
    this.out = out;
    this.frame = frame;
    this.ui = ui;
    columns.clear();
    rows.clear();
    return this;
  }

  simple(trim: boolean): void {
    if (trim) return this.bar(false, 0, 1);
    const { rect, originalSize, offset } = this.frame;
    columns.addUntrimmed(rect.width, originalSize.width, offset.x);
    rows.addUntrimmed(rect.height, originalSize.height, offset.y);
    this.grid();
  }

  bordered(tiled: boolean): void {
    const { frame, ui } = this;
    const { rect, insetLeft, insetRight, insetBottom, insetTop } = frame;
    let across = tiled ? tilesAlong(ui.width, rect.width, insetLeft + insetRight) : 0;
    let up = tiled ? tilesAlong(ui.height, rect.height, insetBottom + insetTop) : 0;
    if (across * up > MAX_TILES) {
      warnOnce(
        `${pathOf(ui.node)}: a tiled Sprite can have ${MAX_TILES} tiles, so these are stretched. Use a larger picture.`,
      );
      across = clamp(Math.floor(Math.sqrt((MAX_TILES * across) / up)), 1, MAX_TILES);
      up = Math.min(up, Math.floor(MAX_TILES / across));
    }
    columns.addBordered(ui.width, rect.width, insetLeft, insetRight, across);
    rows.addBordered(ui.height, rect.height, insetBottom, insetTop, up);
    this.grid();
  }

  bar(vertical: boolean, start: number, range: number): void {
    (vertical ? rows : columns).add(clamp01(start), clamp01(start + range));
    (vertical ? columns : rows).add(0, 1);
    this.grid();
  }

  /** `start` and `range` are in turns, counterclockwise from the right. */
  radial({ x, y }: Readonly<Vec2>, start: number, range: number): void {
    if (range >= 1) return this.bar(false, 0, 1);
    center.x = clamp01(x);
    center.y = clamp01(y);
    const { out } = this;
    const { width, height } = this.ui;
    // Up to half a turn is convex, and so can be cut out by two lines.
    const pieces = Math.ceil(2 * range);
    for (let piece = 0; piece < pieces; piece++) {
      const from = 2 * Math.PI * (start + (range * piece) / pieces);
      const to = from + (2 * Math.PI * range) / pieces;
      let length = keepLeft(
        SQUARE,
        8,
        center,
        Math.cos(from) / width,
        Math.sin(from) / height,
        halfCut,
      );
      length = keepLeft(
        halfCut,
        length,
        center,
        -Math.cos(to) / width,
        -Math.sin(to) / height,
        wedge,
      );
      const first = out.vertexCount;
      for (let i = 0; i < length; i += 2)
        this.corner(wedge[i], wedge[i + 1], wedge[i], wedge[i + 1]);
      out.fan(first);
    }
  }

  private grid(): void {
    const x = columns.values;
    const y = rows.values;
    for (let row = 0; row < rows.length; row += 4) {
      for (let column = 0; column < columns.length; column += 4) {
        const first = this.out.vertexCount;
        this.corner(x[column], y[row], x[column + 2], y[row + 2]);
        this.corner(x[column + 1], y[row], x[column + 3], y[row + 2]);
        this.corner(x[column + 1], y[row + 1], x[column + 3], y[row + 3]);
        this.corner(x[column], y[row + 1], x[column + 2], y[row + 3]);
        this.out.fan(first);
      }
    }
  }

  /** Pins a point of the frame to a point of the rectangle, both as shares from the bottom left. */
  private corner(x: number, y: number, frameX: number, frameY: number): void {
    const { frame, ui } = this;
    this.out.vertex(
      (x - ui.anchorX) * ui.width,
      (y - ui.anchorY) * ui.height,
      frame._uAt(frameX, frameY),
      frame._vAt(frameX, frameY),
    );
  }
}
