import { isCocosProject } from '@copra/core/internal';
import type { Geometry2D } from '../geometry-2d';
import { arcSteps } from './path';
import type { Polyline } from './path';

export enum LineCap {
  BUTT = 0,
  ROUND = 1,
  SQUARE = 2,
}

export enum LineJoin {
  BEVEL = 0,
  ROUND = 1,
  MITER = 2,
}

export interface LineStyle {
  width: number;
  cap: LineCap;
  join: LineJoin;
  miterLimit: number;
}

/**
 * Cocos fades a stroke out inside its width, along a smooth step of one pixel on each side. This is
 * the width of a solid line with as much ink. Both are in pixels.
 */
function inkInCocos(width: number): number {
  return width >= 2 ? width - 1 : width ** 3 / 4 - width ** 4 / 16;
}

/**
 * Turns polylines into ribbons. A ribbon is a run of ribs, each with four vertices across the line:
 * a transparent and a solid one on either side, a pixel apart, which smooths the edge.
 */
export class Stroker {
  private style!: LineStyle;
  private out!: Geometry2D;
  private pixel = 1;
  private fringe = 1;
  private inner = 0;
  private outer = 0;
  private coverage = 0;
  private firstRib = 0;
  /** How far the line has turned, either way. Infinite if a turn is too tight for its width. */
  private bend = 0;
  // Where the next rib is centred.
  private x = 0;
  private y = 0;

  /**
   * @param pixel The size of a pixel in the line's units.
   * @param fringe The length over which an edge fades out, in those units.
   * @returns Whether the ribbon may overlap itself.
   */
  stroke(
    out: Geometry2D,
    line: Polyline,
    style: LineStyle,
    pixel: number,
    fringe: number,
  ): boolean {
    const { count } = line;
    if (count < 2 || style.width === 0) return false;
    this.bend = 0;
    this.style = style;
    this.out = out;
    this.pixel = pixel;
    this.fringe = fringe;
    const width = isCocosProject() ? inkInCocos(style.width / fringe) * fringe : style.width;
    // A line under a pixel wide is drawn a pixel wide, and fainter.
    this.inner = Math.max(0, width - fringe) / 2;
    this.outer = this.inner + fringe;
    this.coverage = Math.ceil(255 * Math.min(1, width / fringe));
    this.firstRib = out.vertexCount;
    if (line.closed && count > 2) {
      for (let i = 0; i < count; i++) this.addJoin(line, i);
      this.connect(out.vertexCount - 4, this.firstRib);
    } else {
      this.addCap(line, 0, -1);
      for (let i = 1; i < count - 1; i++) this.addJoin(line, i);
      this.addCap(line, count - 1, 1);
    }
    return this.bend > (line.closed ? 2.01 : 1) * Math.PI;
  }

  /** @param end -1 at the line's start, and 1 at its end. */
  private addCap(line: Polyline, index: number, end: number): void {
    const piece = end < 0 ? index : index - 1;
    const dx = (line.x(piece + 1) - line.x(piece)) / line.length(piece);
    const dy = (line.y(piece + 1) - line.y(piece)) / line.length(piece);
    if (this.style.cap === LineCap.ROUND) {
      this.x = line.x(index);
      this.y = line.y(index);
      const steps = arcSteps(this.outer / this.pixel, Math.PI / 2);
      for (let i = 0; i <= steps; i++) {
        const angle = (Math.PI / 2) * (end < 0 ? 1 - i / steps : i / steps);
        const along = end * Math.sin(angle);
        const across = Math.cos(angle);
        this.addRib(
          dx * along - dy * across,
          dy * along + dx * across,
          dx * along + dy * across,
          dy * along - dx * across,
        );
      }
      return;
    }
    const reach = this.style.cap === LineCap.SQUARE ? this.style.width / 2 : 0;
    for (let side = -1; side <= 1; side += 2) {
      const shift = end * reach + (side * this.fringe) / 2;
      this.x = line.x(index) + dx * shift;
      this.y = line.y(index) + dy * shift;
      this.addRib(-dy, dx, dy, -dx, side === end ? 0 : this.coverage);
    }
  }

  private addJoin(line: Polyline, index: number): void {
    const x = (this.x = line.x(index));
    const y = (this.y = line.y(index));
    const before = line.length(index - 1);
    const after = line.length(index);
    // The pieces' left normals.
    const inX = (line.y(index - 1) - y) / before;
    const inY = (x - line.x(index - 1)) / before;
    const outX = (y - line.y(index + 1)) / after;
    const outY = (line.x(index + 1) - x) / after;
    const cosine = inX * outX + inY * outY;
    const turn = Math.atan2(inX * outY - inY * outX, cosine);
    const divisor = Math.max(1 + cosine, 1e-9);
    const miterX = (inX + outX) / divisor;
    const miterY = (inY + outY) / divisor;
    const miter = Math.sqrt(2 / divisor);

    const gentle = (miter - 1) * this.outer < 0.1 * this.pixel;
    const pointed =
      gentle || (this.style.join === LineJoin.MITER && miter <= this.style.miterLimit);
    // Inside the turn the edges meet in a point, unless that lies beyond one of the pieces.
    const overhang = (this.outer * Math.abs(Math.tan(turn / 2))) / Math.min(before, after);
    const meets = gentle || overhang <= 1;
    this.bend += overhang > 0.5 ? Infinity : Math.abs(turn);
    if (pointed && meets) return this.addRib(miterX, miterY, -miterX, -miterY);

    const round = this.style.join === LineJoin.ROUND;
    const steps = pointed ? 2 : round ? arcSteps(this.outer / this.pixel, turn) : 1;
    if (!meets) this.addRib(inX, inY, -inX, -inY);
    for (let i = 0; i <= steps; i++) {
      const angle = (turn * i) / steps;
      const atTip = pointed && i === 1;
      const rimX = atTip ? miterX : inX * Math.cos(angle) - inY * Math.sin(angle);
      const rimY = atTip ? miterY : inX * Math.sin(angle) + inY * Math.cos(angle);
      const hubX = meets ? miterX : 0;
      const hubY = meets ? miterY : 0;
      if (turn > 0) this.addRib(hubX, hubY, -rimX, -rimY);
      else this.addRib(rimX, rimY, -hubX, -hubY);
    }
    if (!meets) this.addRib(outX, outY, -outX, -outY);
  }

  /** The vectors point to the rib's two ends, in half widths. */
  private addRib(
    leftX: number,
    leftY: number,
    rightX: number,
    rightY: number,
    coverage = this.coverage,
  ): void {
    const { out, x, y, inner, outer } = this;
    const rib = out.vertex(x + leftX * outer, y + leftY * outer, 0, 0, 0);
    out.vertex(x + leftX * inner, y + leftY * inner, 0, 0, coverage);
    out.vertex(x + rightX * inner, y + rightY * inner, 0, 0, coverage);
    out.vertex(x + rightX * outer, y + rightY * outer, 0, 0, 0);
    if (rib > this.firstRib) this.connect(rib - 4, rib);
  }

  private connect(from: number, to: number): void {
    for (let i = 0; i < 3; i++) {
      this.out.triangle(from + i, from + i + 1, to + i + 1);
      this.out.triangle(from + i, to + i + 1, to + i);
    }
  }
}
