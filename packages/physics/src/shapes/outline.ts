import { Vec3 } from '@copra/core';
import type { Color, Mesh } from '@copra/core';
import type { LineSink } from '@copra/core/internal';
import { EColliderType } from '../enums';
import type { Pose } from './pose';
import type { Solid } from './solid';

const SEGMENTS = 24;
/** A plane shows as a grid that reaches this many units each way. */
const GRID = 10;

/** Draws wire frames. It takes points in the space of a pose and gives lines in the world's. */
export class Pen {
  private sink!: LineSink;
  private pose!: Pose;
  private color!: Readonly<Color>;
  private readonly from = new Vec3();
  private readonly to = new Vec3();

  begin(sink: LineSink, pose: Pose, color: Readonly<Color>): this {
    this.sink = sink;
    this.pose = pose;
    this.color = color;
    return this;
  }

  moveTo(x: number, y: number, z: number): this {
    this.pose.pointToWorld(this.to, this.to.set(x, y, z));
    return this;
  }

  lineTo(x: number, y: number, z: number): this {
    this.from.set(this.to);
    this.moveTo(x, y, z).sink.addLine(this.from, this.to, this.color);
    return this;
  }

  cross(size: number): void {
    this.moveTo(-size, 0, 0).lineTo(size, 0, 0);
    this.moveTo(0, -size, 0).lineTo(0, size, 0);
    this.moveTo(0, 0, -size).lineTo(0, 0, size);
  }

  box({ x, y, z }: Readonly<Vec3>): void {
    for (let a = -1; a <= 1; a += 2) {
      for (let b = -1; b <= 1; b += 2) {
        this.moveTo(-x, a * y, b * z).lineTo(x, a * y, b * z);
        this.moveTo(a * x, -y, b * z).lineTo(a * x, y, b * z);
        this.moveTo(a * x, b * y, -z).lineTo(a * x, b * y, z);
      }
    }
  }

  solid(solid: Solid): void {
    const { kind, half, mesh } = solid;
    if (mesh) this.triangles(mesh, solid.meshScale);
    else if (kind === EColliderType.BOX) this.box(half);
    else if (kind === EColliderType.PLANE) this.grid();
    else if (kind === EColliderType.CYLINDER) this.tube(half.x, half.x, half.y);
    else if (kind === EColliderType.CONE) this.tube(half.x, 0, half.y);
    else {
      this.tube(half.x, half.x, solid.halfShaft);
      this.dome(half.x, solid.halfShaft);
      this.dome(-half.x, -solid.halfShaft);
    }
  }

  private ring(radius: number, y: number): void {
    this.moveTo(radius, y, 0);
    for (let i = 1; i <= SEGMENTS; i++) {
      const angle = (2 * Math.PI * i) / SEGMENTS;
      this.lineTo(radius * Math.cos(angle), y, radius * Math.sin(angle));
    }
  }

  private tube(bottom: number, top: number, y: number): void {
    this.ring(bottom, -y);
    if (y === 0) return;
    if (top > 0) this.ring(top, y);
    for (let side = -1; side <= 1; side += 2) {
      this.moveTo(side * bottom, -y, 0).lineTo(side * top, y, 0);
      this.moveTo(0, -y, side * bottom).lineTo(0, y, side * top);
    }
  }

  private dome(radius: number, y: number): void {
    for (let x = 0, z = 1; x <= 1; x++, z--) {
      this.moveTo(x * radius, y, z * radius);
      for (let i = 1; i <= SEGMENTS / 2; i++) {
        const angle = (2 * Math.PI * i) / SEGMENTS;
        const out = radius * Math.cos(angle);
        this.lineTo(x * out, y + radius * Math.sin(angle), z * out);
      }
    }
  }

  private grid(): void {
    for (let i = -GRID; i <= GRID; i++) {
      this.moveTo(i, 0, -GRID).lineTo(i, 0, GRID).moveTo(-GRID, 0, i).lineTo(GRID, 0, i);
    }
  }

  private triangles({ subMeshes }: Mesh, { x, y, z }: Vec3): void {
    for (let part = 0; part < subMeshes.length; part++) {
      const { positions: p, indices } = subMeshes[part];
      for (let i = 0; i < indices.length; i++) {
        const a = 3 * indices[i];
        const b = 3 * indices[i % 3 === 2 ? i - 2 : i + 1];
        this.moveTo(x * p[a], y * p[a + 1], z * p[a + 2]);
        this.lineTo(x * p[b], y * p[b + 1], z * p[b + 2]);
      }
    }
  }
}
