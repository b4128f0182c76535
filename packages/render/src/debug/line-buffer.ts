import type { Color, IVec3Like } from '@copra/core';
import type { LineSink } from '@copra/core/internal';
import {
  BufferAttribute,
  BufferGeometry,
  Color as LinearColor,
  DynamicDrawUsage,
  LineSegments,
} from 'three';
import type { Material } from 'three';
import { toLinear } from '../sync/colors';

const linear = /* @__PURE__ */ new LinearColor();

/** One frame's lines for one space, drawn in one call. */
export class LineBuffer implements LineSink {
  readonly object: LineSegments;
  vertexCount = 0;
  private positions!: BufferAttribute;
  private colors!: BufferAttribute;

  constructor(material: Material) {
    this.object = new LineSegments(new BufferGeometry(), material);
    this.object.frustumCulled = false;
    this.resize(256);
  }

  addLine(from: Readonly<IVec3Like>, to: Readonly<IVec3Like>, color: Readonly<Color>): void {
    if (!Number.isFinite(from.x + from.y + from.z + to.x + to.y + to.z)) return;
    const at = this.vertexCount;
    if (at === this.positions.count) this.resize(at * 2);
    const { r, g, b } = toLinear(color, linear);
    this.positions.setXYZ(at, from.x, from.y, from.z).setXYZ(at + 1, to.x, to.y, to.z);
    this.colors.setXYZW(at, r, g, b, color.w).setXYZW(at + 1, r, g, b, color.w);
    this.vertexCount += 2;
  }

  flush(): void {
    this.object.geometry.setDrawRange(0, this.vertexCount);
    this.positions.needsUpdate = this.colors.needsUpdate = true;
  }

  /** Frees its GPU memory, until it is next drawn. */
  free(): void {
    this.object.geometry.dispose();
  }

  private resize(vertices: number): void {
    const grow = (size: number, old?: BufferAttribute): BufferAttribute =>
      new BufferAttribute(new Float32Array(vertices * size), size)
        .set(old?.array ?? [])
        .setUsage(DynamicDrawUsage);
    this.free();
    this.object.geometry
      .setAttribute('position', (this.positions = grow(3, this.positions)))
      .setAttribute('color', (this.colors = grow(4, this.colors)));
  }
}
