import { _decorator, Color } from '@copra/core';
import { badValue } from '@copra/core/internal';
import { checkColor, checkRange, checkMember } from '../../checks';
import { Geometry2D, packColor, withRoom } from '../geometry-2d';
import { UIRenderer } from '../ui-renderer';
import { fillPolygon } from './fill';
import { Polyline, Step } from './path';
import { LineCap, LineJoin, Stroker } from './stroke';

const { ccclass, property } = _decorator;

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

  @property private _lineWidth = 1;
  @property private _lineJoin = LineJoin.MITER;
  @property private _lineCap = LineCap.BUTT;
  @property private _miterLimit = 10;
  @property private _strokeColor = new Color(0, 0, 0, 255);
  @property private _fillColor = new Color(255, 255, 255, 255);

  // The path is kept, so that it can be flattened again when it is seen at another scale.
  private path = new Float32Array(32);
  private pathLength = 0;
  private pathStart = 0;
  private pathPainted = false;
  private penX = 0;
  private penY = 0;
  private readonly paints: Paint[] = [];
  private paintCount = 0;
  private readonly geometry = new Geometry2D();
  private builtCount = 0;
  private builtDensity = 0;

  get lineWidth(): number {
    return this._lineWidth;
  }
  set lineWidth(value: number) {
    this._lineWidth = checkRange(this, 'lineWidth', value);
  }

  get lineJoin(): LineJoin {
    return this._lineJoin;
  }
  set lineJoin(value: LineJoin) {
    this._lineJoin = checkMember(this, 'lineJoin', LineJoin, value);
  }

  get lineCap(): LineCap {
    return this._lineCap;
  }
  set lineCap(value: LineCap) {
    this._lineCap = checkMember(this, 'lineCap', LineCap, value);
  }

  /** A mitred corner that is longer than this many line widths is bevelled. */
  get miterLimit(): number {
    return this._miterLimit;
  }
  set miterLimit(value: number) {
    this._miterLimit = checkRange(this, 'miterLimit', value);
  }

  /** Read by each `stroke`. */
  get strokeColor(): Color {
    return this._strokeColor;
  }
  set strokeColor(value: Readonly<Color>) {
    this._strokeColor.set(checkColor(this, 'strokeColor', value));
  }

  /** Read by each `fill`. */
  get fillColor(): Color {
    return this._fillColor;
  }
  set fillColor(value: Readonly<Color>) {
    this._fillColor.set(checkColor(this, 'fillColor', value));
  }

  moveTo(x: number, y: number): void {
    this.check('moveTo', x + y);
    if (this.pathPainted) this.pathStart = this.pathLength;
    this.pathPainted = false;
    this.addStep(Step.Move);
    this.addPoint(x, y);
  }

  lineTo(x: number, y: number): void {
    this.check('lineTo', x + y);
    this.addStep(this.pathLength === 0 ? Step.Move : Step.Line);
    this.addPoint(x, y);
  }

  bezierCurveTo(c1x: number, c1y: number, c2x: number, c2y: number, x: number, y: number): void {
    this.check('bezierCurveTo', c1x + c1y + c2x + c2y + x + y);
    if (this.pathLength === 0) this.moveTo(this.penX, this.penY);
    this.addStep(Step.Curve);
    this.addPoint(c1x, c1y);
    this.addPoint(c2x, c2y);
    this.addPoint(x, y);
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    this.check('quadraticCurveTo', cx + cy + x + y);
    const c1x = (this.penX + 2 * cx) / 3;
    const c1y = (this.penY + 2 * cy) / 3;
    this.bezierCurveTo(c1x, c1y, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
  }

  /** Moves to the arc's start, and follows it. Angles are in radians, anticlockwise from the right. */
  arc(
    cx: number,
    cy: number,
    r: number,
    startAngle: number,
    endAngle: number,
    counterclockwise = false,
  ): void {
    this.check('arc', cx + cy + r + startAngle + endAngle);
    const direction = counterclockwise ? 1 : -1;
    const ahead = (endAngle - startAngle) * direction;
    const sweep = Math.abs(ahead) >= TURN ? TURN : ahead < 0 ? ahead + TURN : ahead;
    this.moveTo(cx + r * Math.cos(startAngle), cy + r * Math.sin(startAngle));
    this.addArc(cx, cy, r, r, startAngle % TURN, sweep * direction);
  }

  ellipse(cx: number, cy: number, rx: number, ry: number): void {
    this.check('ellipse', cx + cy + rx + ry);
    this.moveTo(cx + rx, cy);
    this.addArc(cx, cy, rx, ry, 0, TURN);
    this.close();
  }

  circle(cx: number, cy: number, r: number): void {
    this.check('circle', cx + cy + r);
    this.ellipse(cx, cy, r, r);
  }

  /** `x` and `y` are the bottom left corner. */
  rect(x: number, y: number, w: number, h: number): void {
    this.check('rect', x + y + w + h);
    this.moveTo(x, y);
    this.lineTo(x + w, y);
    this.lineTo(x + w, y + h);
    this.lineTo(x, y + h);
    this.close();
  }

  /** As `rect`, with corners of radius `r`, or as near as fits. */
  roundRect(x: number, y: number, w: number, h: number, r: number): void {
    this.check('roundRect', x + y + w + h + r);
    if (r <= 0) return this.rect(x, y, w, h);
    const rx = Math.min(r, Math.abs(w) / 2) * Math.sign(w);
    const ry = Math.min(r, Math.abs(h) / 2) * Math.sign(h);
    this.moveTo(x + w, y + h - ry);
    for (let corner = 0; corner < 4; corner++) {
      const cx = corner % 3 === 0 ? x + w - rx : x + rx;
      const cy = corner < 2 ? y + h - ry : y + ry;
      this.addArc(cx, cy, rx, ry, (corner * TURN) / 4, TURN / 4);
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
    if (this.pathLength > 0) this.addStep(Step.Close);
  }

  /** Draws the path's line, in the current style. */
  stroke(): void {
    this.addPaint(false, this._strokeColor);
  }

  /** Fills each part of the path with `fillColor`. One part cuts no hole in another. */
  fill(): void {
    this.addPaint(true, this._fillColor);
  }

  /** Erases the drawing and the path. The style stays. */
  clear(): void {
    this.pathLength = this.pathStart = this.paintCount = this.builtCount = 0;
    this.penX = this.penY = 0;
    this.pathPainted = false;
    this.markForUpdateRenderData();
  }

  /** @internal */
  override get _followsDensity(): boolean {
    return true;
  }

  /** @internal */
  override _build(density: number): Geometry2D {
    const { geometry } = this;
    if (density !== this.builtDensity) this.builtCount = 0;
    if (this.builtCount === 0) geometry.clear();
    this.builtDensity = density;
    while (this.builtCount < this.paintCount) {
      const paint = this.paints[this.builtCount++];
      geometry.color = paint.color;
      const start = geometry.indexCount;
      let overlaps = false;
      for (let at = paint.start; at < paint.end;) {
        const followsAnother = geometry.indexCount > start;
        at = line.read(this.path, at, paint.end, density);
        if (paint.filled) fillPolygon(geometry, line, 1 / density);
        else if (stroker.stroke(geometry, line, paint, 1 / density) || followsAnother)
          overlaps = true;
      }
      // A hairline is all fringe, and would leave gaps where it crosses itself.
      if (overlaps && paint.color >>> 24 < 255 && paint.width * density >= 2)
        geometry.blendOnce(start);
    }
    return geometry;
  }

  /** A sum is a finite number only if all its terms are. */
  private check(method: string, sum: number): void {
    if (typeof sum === 'number' && Number.isFinite(Math.fround(sum))) return;
    throw badValue(this.node, `Each argument of Graphics.${method}`, 'a finite number', sum);
  }

  private addStep(step: Step): void {
    this.path = withRoom(this.path, this.pathLength + 7);
    this.path[this.pathLength++] = step;
  }

  private addPoint(x: number, y: number): void {
    this.path[this.pathLength++] = this.penX = x;
    this.path[this.pathLength++] = this.penY = y;
  }

  private addArc(
    cx: number,
    cy: number,
    rx: number,
    ry: number,
    from: number,
    sweep: number,
  ): void {
    this.addStep(Step.Arc);
    this.addPoint(cx, cy);
    this.addPoint(rx, ry);
    this.addPoint(from, sweep);
    this.penX = cx + rx * Math.cos(from + sweep);
    this.penY = cy + ry * Math.sin(from + sweep);
  }

  private addPaint(filled: boolean, color: Color): void {
    const paint = (this.paints[this.paintCount++] ??= new Paint());
    paint.start = this.pathStart;
    paint.end = this.pathLength;
    paint.filled = filled;
    paint.color = packColor(color);
    paint.width = this._lineWidth;
    paint.cap = this._lineCap;
    paint.join = this._lineJoin;
    paint.miterLimit = this._miterLimit;
    this.pathPainted = true;
    this.markForUpdateRenderData();
  }
}
