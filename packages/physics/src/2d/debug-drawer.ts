import { Color, Rect, Vec3 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import type { LineSink, LineSource } from '@copra/core/internal';
import type { Backend2D, Shape2D } from './backends/backend';
import { EPhysics2DDrawFlags, ERigidBody2DType } from './enums';
import { cornersOf } from './geometry/intersection-2d';
import { Outline } from './geometry/outline';
import type { Settings2D } from './world';

const CIRCLE_SEGMENTS = 32;

/** Shows the 2D world as the back end has it, in lines. */
export class DebugDrawer2D implements LineSource {
  readonly is2D = true;
  private readonly colors = new DebugColors();
  private readonly outline = new Outline();
  private readonly bounds = new Rect();
  private readonly from = new Vec3();
  private readonly to = new Vec3();
  private sink!: LineSink;

  constructor(
    private readonly settings: Settings2D,
    private readonly backend: Backend2D,
  ) {}

  writeLines(sink: LineSink): void {
    const flags = this.settings.debugDrawFlags;
    if (flags === 0) return;
    this.sink = sink;
    for (const shape of this.backend.shapes) {
      const outline = shape.readOutline(this.outline);
      if (flags & EPhysics2DDrawFlags.Shape) {
        if (outline.isCircle) this.circle(outline.points[0], outline.radius, this.colorOf(shape));
        else this.polygon(outline.points, this.colorOf(shape));
      }
      if (flags & EPhysics2DDrawFlags.Aabb) {
        this.polygon(cornersOf(outline.readBounds(this.bounds)), this.colors.bounds);
      }
    }
    this.backend.dynamics?.draw(flags, this, this.colors);
  }

  /** Takes world pixels. */
  line(x1: number, y1: number, x2: number, y2: number, color: Color): void {
    this.sink.addLine(this.from.set(x1, y1, 0), this.to.set(x2, y2, 0), color);
  }

  private polygon(points: readonly IVec2Like[], color: Color): void {
    for (let i = 0, j = points.length - 1; i < points.length; j = i++) {
      this.line(points[j].x, points[j].y, points[i].x, points[i].y, color);
    }
  }

  private circle({ x, y }: IVec2Like, radius: number, color: Color): void {
    for (let i = 1, lastX = x + radius, lastY = y; i <= CIRCLE_SEGMENTS; i++) {
      const angle = (2 * Math.PI * i) / CIRCLE_SEGMENTS;
      const nextX = x + radius * Math.cos(angle);
      const nextY = y + radius * Math.sin(angle);
      this.line(lastX, lastY, nextX, nextY, color);
      lastX = nextX;
      lastY = nextY;
    }
  }

  private colorOf({ collider: { sensor, body } }: Shape2D): Color {
    const { colors } = this;
    if (sensor) return colors.trigger;
    if (!this.backend.dynamics) return colors.awake;
    if (!body || body.type === ERigidBody2DType.Static) return colors.static;
    if (body.type !== ERigidBody2DType.Dynamic) return colors.kinematic;
    return body.isAwake() ? colors.awake : colors.asleep;
  }
}

export class DebugColors {
  readonly awake = new Color('#4ade80');
  readonly asleep = new Color('#94a3b8');
  readonly kinematic = new Color('#38bdf8');
  readonly static = new Color('#f1f5f9');
  readonly trigger = new Color('#facc15');
  readonly bounds = new Color('#c084fc');
  readonly joint = new Color('#fb923c');
  readonly contact = new Color('#f43f5e');
}
