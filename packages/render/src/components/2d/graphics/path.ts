import { withRoom } from '../geometry-2d';

/** How far, in pixels, a flattened curve may stray from the true one. */
const TOLERANCE = 0.1;
const MAX_STEPS = 512;

/** A path is a list of numbers: each step's code, and then its arguments. */
export const enum Step {
  /** x, y */
  Move,
  /** x, y */
  Line,
  /** Two control points, then x, y. */
  Curve,
  /** The centre, two radii, the first angle and the sweep. A line leads to its start. */
  Arc,
  Close,
}

/** How many straight pieces an arc needs, given its radius in pixels. */
export function arcSteps(radius: number, sweep: number): number {
  const angle = 2 * Math.acos(radius / (radius + TOLERANCE));
  return Math.max(1, Math.min(MAX_STEPS, Math.ceil(Math.abs(sweep) / angle) || 1));
}

/** One unbroken part of a path, as straight pieces. No point repeats the one before it. */
export class Polyline {
  count = 0;
  closed = false;
  private points = new Float32Array(64);

  /** Indices wrap round. */
  x(index: number): number {
    return this.points[2 * ((index + this.count) % this.count)];
  }

  y(index: number): number {
    return this.points[2 * ((index + this.count) % this.count) + 1];
  }

  /** The length of the piece from a point to the next. */
  length(index: number): number {
    const dx = this.x(index + 1) - this.x(index);
    const dy = this.y(index + 1) - this.y(index);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /**
   * Flattens the part of `path` that begins at `start`.
   *
   * @returns Where the next part begins.
   */
  read(path: Float32Array, start: number, end: number, density: number): number {
    this.count = 0;
    this.closed = false;
    let at = start;
    do {
      const step: Step = path[at++];
      if (step === Step.Close) {
        this.closed = true;
      } else if (step === Step.Curve || step === Step.Arc) {
        if (step === Step.Curve) this.addCurve(path, at, density);
        else this.addArc(path, at, density);
        at += 6;
      } else {
        this.add(path[at], path[at + 1]);
        at += 2;
      }
    } while (at < end && (path[at] as Step) !== Step.Move);
    if (this.count > 2 && this.endsAt(this.x(0), this.y(0))) {
      this.count--;
      this.closed = true;
    }
    return at;
  }

  /** Makes it a closed loop through the points. */
  set(points: readonly { x: number; y: number }[]): this {
    this.count = 0;
    this.closed = true;
    for (const { x, y } of points) this.add(x, y);
    if (this.count > 1 && this.endsAt(this.x(0), this.y(0))) this.count--;
    return this;
  }

  private endsAt(x: number, y: number): boolean {
    const gap = Math.abs(x - this.x(-1)) + Math.abs(y - this.y(-1));
    return gap <= 1e-5 * (1 + Math.abs(x) + Math.abs(y));
  }

  private add(x: number, y: number): void {
    if (this.count > 0 && this.endsAt(x, y)) return;
    this.points = withRoom(this.points, 2 * this.count + 2);
    this.points[2 * this.count] = x;
    this.points[2 * this.count++ + 1] = y;
  }

  private addCurve(path: Float32Array, at: number, density: number): void {
    const x0 = this.x(-1);
    const y0 = this.y(-1);
    const x1 = path[at];
    const y1 = path[at + 1];
    const x2 = path[at + 2];
    const y2 = path[at + 3];
    const x3 = path[at + 4];
    const y3 = path[at + 5];
    // The largest second difference bounds how far a chord strays (Wang's formula).
    const bend = Math.max(
      Math.abs(x0 - 2 * x1 + x2) + Math.abs(y0 - 2 * y1 + y2),
      Math.abs(x1 - 2 * x2 + x3) + Math.abs(y1 - 2 * y2 + y3),
    );
    const steps = Math.min(
      MAX_STEPS,
      Math.ceil(Math.sqrt((0.75 * bend * density) / TOLERANCE)) || 1,
    );
    for (let i = 1; i <= steps; i++) {
      const t = i / steps;
      const s = 1 - t;
      this.add(
        s * s * (s * x0 + 3 * t * x1) + t * t * (3 * s * x2 + t * x3),
        s * s * (s * y0 + 3 * t * y1) + t * t * (3 * s * y2 + t * y3),
      );
    }
  }

  private addArc(path: Float32Array, at: number, density: number): void {
    const radiusX = path[at + 2];
    const radiusY = path[at + 3];
    const sweep = path[at + 5];
    const steps = arcSteps(Math.max(Math.abs(radiusX), Math.abs(radiusY)) * density, sweep);
    for (let i = 0; i <= steps; i++) {
      const angle = path[at + 4] + (sweep * i) / steps;
      this.add(path[at] + radiusX * Math.cos(angle), path[at + 1] + radiusY * Math.sin(angle));
    }
  }
}
