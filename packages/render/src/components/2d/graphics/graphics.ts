import { _decorator, Color } from '@copra/core';
import {
  badValue,
  color,
  field,
  isCocosProject,
  number,
  oneOf,
  refuse,
} from '@copra/core/internal';
import { Geometry2D, packColor, withRoom } from '../geometry-2d';
import { enabledMasks } from '../inherited';
import { UIRenderer } from '../ui-renderer';
import { fillPolygon } from './fill';
import { Polyline, Step } from './path';
import { LineCap, LineJoin, Stroker } from './stroke';

const { ccclass } = _decorator;

const length = /* @__PURE__ */ number({ min: 0 });
/** The style is read by the next `fill` or `stroke`, so a change redraws nothing. */
const STYLE = { changed() {} };
/** Both in pixels. */
const THIN = 3;
const STENCIL_FRINGE = 0.01;
const TURN = 2 * Math.PI;
const line = /* @__PURE__ */ new Polyline();
const stroker = /* @__PURE__ */ new Stroker();

/** One call of `fill` or `stroke`: a stretch of the path, and the style of that moment. */
class Paint {
  start = 0;
  end = 0;
  filled = false;
  color = 0;
  width = 0;
  cap = LineCap.BUTT;
  join = LineJoin.MITER;
  miterLimit = 0;
}

/**
 * Draws lines and shapes in its node's space. Describe a path, then `fill` or `stroke` it, or both.
 * The next `moveTo` or shape begins a new path. What is drawn stays until `clear`.
 */
@ccclass('cc.Graphics')
export class Graphics extends UIRenderer {
  static readonly LineCap = LineCap;
  static readonly LineJoin = LineJoin;

  @field(length, STYLE) lineWidth = 1;
  @field(oneOf(LineJoin), STYLE) lineJoin = LineJoin.MITER;
  @field(oneOf(LineCap), STYLE) lineCap = LineCap.BUTT;
  /** A mitred corner that is longer than this many line widths is bevelled. */
  @field(length, STYLE) miterLimit = 10;
  /** Read by each `stroke`. */
  @field(color, STYLE) strokeColor = new Color(0, 0, 0, 255);
  /** Read by each `fill`. */
  @field(color, STYLE) fillColor = new Color(255, 255, 255, 255);

  // The path is kept, so that it can be flattened again when it is seen at another scale.
  #path = new Float32Array(32);
  #pathLength = 0;
  #pathStart = 0;
  #pathPainted = false;
  #penX = 0;
  #penY = 0;
  readonly #paints: Paint[] = [];
  #paintCount = 0;
  readonly #geometry = new Geometry2D();
  #builtCount = 0;
  #builtDensity = 0;
  #builtFringe = 0;

  moveTo(x: number, y: number): void {
    if (!this.#check('moveTo', x + y)) return;
    if (this.#pathPainted) this.#pathStart = this.#pathLength;
    this.#pathPainted = false;
    this.#addStep(Step.Move);
    this.#addPoint(x, y);
  }

  lineTo(x: number, y: number): void {
    if (!this.#check('lineTo', x + y)) return;
    this.#addStep(this.#pathLength === 0 ? Step.Move : Step.Line);
    this.#addPoint(x, y);
  }

  bezierCurveTo(c1x: number, c1y: number, c2x: number, c2y: number, x: number, y: number): void {
    if (!this.#check('bezierCurveTo', c1x + c1y + c2x + c2y + x + y)) return;
    if (this.#pathLength === 0) this.moveTo(this.#penX, this.#penY);
    this.#addStep(Step.Curve);
    this.#addPoint(c1x, c1y);
    this.#addPoint(c2x, c2y);
    this.#addPoint(x, y);
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    if (!this.#check('quadraticCurveTo', cx + cy + x + y)) return;
    const c1x = (this.#penX + 2 * cx) / 3;
    const c1y = (this.#penY + 2 * cy) / 3;
    this.bezierCurveTo(c1x, c1y, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
  }

  /** Moves to the arc's start, and follows it. Angles are in radians, counterclockwise from the right. */
  arc(
    cx: number,
    cy: number,
    r: number,
    startAngle: number,
    endAngle: number,
    counterclockwise = false,
  ): void {
    if (!this.#check('arc', cx + cy + r + startAngle + endAngle)) return;
    const direction = counterclockwise ? 1 : -1;
    const ahead = (endAngle - startAngle) * direction;
    const sweep = Math.abs(ahead) >= TURN ? TURN : ahead < 0 ? ahead + TURN : ahead;
    this.moveTo(cx + r * Math.cos(startAngle), cy + r * Math.sin(startAngle));
    this.#addArc(cx, cy, r, r, startAngle % TURN, sweep * direction);
  }

  ellipse(cx: number, cy: number, rx: number, ry: number): void {
    if (!this.#check('ellipse', cx + cy + rx + ry)) return;
    this.moveTo(cx + rx, cy);
    this.#addArc(cx, cy, rx, ry, 0, TURN);
    this.close();
  }

  circle(cx: number, cy: number, r: number): void {
    if (!this.#check('circle', cx + cy + r)) return;
    this.ellipse(cx, cy, r, r);
  }

  /** `x` and `y` are the bottom left corner. */
  rect(x: number, y: number, w: number, h: number): void {
    if (!this.#check('rect', x + y + w + h)) return;
    this.moveTo(x, y);
    this.lineTo(x + w, y);
    this.lineTo(x + w, y + h);
    this.lineTo(x, y + h);
    this.close();
  }

  /** As `rect`, with corners of radius `r`, or as near as fits. */
  roundRect(x: number, y: number, w: number, h: number, r: number): void {
    if (!this.#check('roundRect', x + y + w + h + r)) return;
    if (r <= 0) return this.rect(x, y, w, h);
    const rx = Math.min(r, Math.abs(w) / 2) * Math.sign(w);
    const ry = Math.min(r, Math.abs(h) / 2) * Math.sign(h);
    this.moveTo(x + w, y + h - ry);
    for (let corner = 0; corner < 4; corner++) {
      const cx = corner % 3 === 0 ? x + w - rx : x + rx;
      const cy = corner < 2 ? y + h - ry : y + ry;
      this.#addArc(cx, cy, rx, ry, (corner * TURN) / 4, TURN / 4);
    }
    this.close();
  }

  /** `rect`, then `fill`. */
  fillRect(x: number, y: number, w: number, h: number): void {
    this.rect(x, y, w, h);
    this.fill();
  }

  /** Joins the path to the point of the last `moveTo`. */
  close(): void {
    if (this.#pathLength > 0) this.#addStep(Step.Close);
  }

  /** Draws the path's line, in the current style. */
  stroke(): void {
    this.#addPaint(false, this.strokeColor);
  }

  /** Fills each part of the path with `fillColor`. One part cuts no hole in another. */
  fill(): void {
    this.#addPaint(true, this.fillColor);
  }

  /** Erases the drawing and the path. The style stays. */
  clear(): void {
    this.#pathLength = this.#pathStart = this.#paintCount = this.#builtCount = 0;
    this.#penX = this.#penY = 0;
    this.#pathPainted = false;
    this.markForUpdateRenderData();
  }

  /** @internal Cocos does not tint a drawing. */
  override get __tint(): Readonly<Color> {
    return isCocosProject() ? Color.WHITE : this._color;
  }

  /** @internal Cocos draws it in its own colours, until it has faded away. */
  get __ignoresOpacity(): boolean {
    return isCocosProject();
  }

  /** @internal */
  override get __followsDensity(): boolean {
    return true;
  }

  /** @internal */
  override __build(density: number): Geometry2D {
    const geometry = this.#geometry;
    // A stencil has no partial coverage, so a fringe would only make its edge jagged.
    const isStencil = enabledMasks.get(this.node)?.__shape?.drawable === this;
    const fringe = (isStencil ? STENCIL_FRINGE : 1) / density;
    if (density !== this.#builtDensity || fringe !== this.#builtFringe) this.#builtCount = 0;
    if (this.#builtCount === 0) geometry.clear();
    this.#builtDensity = density;
    this.#builtFringe = fringe;
    while (this.#builtCount < this.#paintCount) {
      const paint = this.#paints[this.#builtCount++];
      geometry.color = paint.color;
      const start = geometry.indexCount;
      const firstVertex = geometry.vertexCount;
      let overlaps = false;
      for (let at = paint.start; at < paint.end;) {
        const followsAnother = geometry.indexCount > start;
        at = line.read(this.#path, at, paint.end, density);
        if (paint.filled) fillPolygon(geometry, line, fringe);
        else if (stroker.stroke(geometry, line, paint, 1 / density, fringe) || followsAnother)
          overlaps = true;
      }
      if (overlaps) geometry.blendOnce(start, firstVertex, paint.width * density < THIN);
    }
    return geometry;
  }

  /** A sum is a finite number only if all its terms are. */
  #check(method: string, sum: number): boolean {
    if (typeof sum === 'number' && Number.isFinite(Math.fround(sum))) return true;
    refuse(badValue(this.node, `Each argument of Graphics.${method}`, 'a finite number', sum));
    return false;
  }

  #addStep(step: Step): void {
    this.#path = withRoom(this.#path, this.#pathLength + 7);
    this.#path[this.#pathLength++] = step;
  }

  #addPoint(x: number, y: number): void {
    this.#path[this.#pathLength++] = this.#penX = x;
    this.#path[this.#pathLength++] = this.#penY = y;
  }

  #addArc(cx: number, cy: number, rx: number, ry: number, from: number, sweep: number): void {
    this.#addStep(Step.Arc);
    this.#addPoint(cx, cy);
    this.#addPoint(rx, ry);
    this.#addPoint(from, sweep);
    this.#penX = cx + rx * Math.cos(from + sweep);
    this.#penY = cy + ry * Math.sin(from + sweep);
  }

  #addPaint(filled: boolean, color: Color): void {
    const paint = (this.#paints[this.#paintCount++] ??= new Paint());
    paint.start = this.#pathStart;
    paint.end = this.#pathLength;
    paint.filled = filled;
    paint.color = packColor(color);
    paint.width = this.lineWidth;
    paint.cap = this.lineCap;
    paint.join = this.lineJoin;
    paint.miterLimit = this.miterLimit;
    this.#pathPainted = true;
    this.markForUpdateRenderData();
  }
}
