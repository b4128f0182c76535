import type { Color, IVec3Like } from '@copra/core';
import type { LineSink } from '@copra/core/internal';
import { BufferGeometry, Color as LinearColor, LineSegments } from 'three';
import type { Material } from 'three';
import { toLinear } from '../sync/colors';
import { GpuArray } from '../sync/gpu-array';

const linear = /* @__PURE__ */ new LinearColor();

/** One frame's lines for one space, drawn in one call. */
export class LineBuffer implements LineSink {
  readonly object: LineSegments;
  vertexCount = 0;
  private readonly positions = new GpuArray(Float32Array, 3, 256);
  private readonly colors = new GpuArray(Float32Array, 4, 256);

  constructor(material: Material) {
    this.object = new LineSegments(new BufferGeometry(), material);
    this.object.frustumCulled = false;
  }

  addLine(from: Readonly<IVec3Like>, to: Readonly<IVec3Like>, color: Readonly<Color>): void {
    if (!Number.isFinite(from.x + from.y + from.z + to.x + to.y + to.z)) return;
    const at = this.vertexCount;
    const { positions, colors } = this;
    positions.reserve((this.vertexCount += 2));
    colors.reserve(this.vertexCount);
    const { r, g, b } = toLinear(color, linear);
    positions.attribute.setXYZ(at, from.x, from.y, from.z).setXYZ(at + 1, to.x, to.y, to.z);
    colors.attribute.setXYZW(at, r, g, b, color.w).setXYZW(at + 1, r, g, b, color.w);
    positions.touch(at, 2);
    colors.touch(at, 2);
  }

  flush(): void {
    const { positions, colors, vertexCount } = this;
    const { geometry } = this.object;
    if (geometry.attributes.position !== positions.attribute) this.free();
    geometry.setAttribute('position', positions.attribute).setAttribute('color', colors.attribute);
    geometry.setDrawRange(0, vertexCount);
    positions.flush(vertexCount);
    colors.flush(vertexCount);
  }

  /** Frees its GPU memory, until it is next drawn. */
  free(): void {
    this.object.geometry.dispose();
  }
}
