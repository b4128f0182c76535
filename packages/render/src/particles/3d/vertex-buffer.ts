import { DynamicDrawUsage, InterleavedBufferAttribute } from 'three';
import type { BufferGeometry, InterleavedBuffer } from 'three';
import { frameStats } from '../../frame-stats';

/** Attributes that lie side by side in one array, of which the start is sent in each frame. */
export class VertexBuffer {
  private readonly range = { start: 0, count: 0 };

  /** @param layout Each attribute's size and offset. */
  constructor(
    readonly buffer: InterleavedBuffer,
    geometry: BufferGeometry,
    layout: Record<string, readonly [size: number, offset: number]>,
  ) {
    buffer.setUsage(DynamicDrawUsage);
    for (const [name, [size, offset]] of Object.entries(layout)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    }
  }

  upload(elements: number): void {
    const { buffer, range } = this;
    range.count = elements * buffer.stride;
    buffer.clearUpdateRanges();
    buffer.updateRanges.push(range);
    buffer.needsUpdate = true;
    frameStats.uploadedBytes += 4 * range.count;
  }
}
