import { DynamicDrawUsage, InstancedBufferAttribute } from 'three';
import { frameStats } from '../frame-stats';

/** Changes are noted for blocks of 16 instances, which keeps the uploads few and small. */
const BLOCK_BITS = 4;

/** Some numbers for each instance, of which only the changed ones go to the GPU. */
export class InstanceBuffer {
  readonly array: Float32Array;
  readonly attribute: InstancedBufferAttribute;
  /** The blocks that the GPU lacks. They pile up while the batch is out of sight. */
  private readonly stale: Uint8Array;
  private readonly ranges: { start: number; count: number }[] = [];
  private touched = false;
  private isOnGpu = false;
  private pendingBytes = 0;

  constructor(
    private readonly stride: number,
    capacity: number,
    previous?: InstanceBuffer,
  ) {
    this.array = new Float32Array(stride * capacity);
    if (previous) this.array.set(previous.array.subarray(0, this.array.length));
    this.stale = new Uint8Array((capacity >> BLOCK_BITS) + 1);
    this.attribute = new InstancedBufferAttribute(this.array, stride)
      .setUsage(DynamicDrawUsage)
      .onUpload(() => this.uploaded());
  }

  touch(slot: number): void {
    this.stale[slot >> BLOCK_BITS] = 1;
    this.touched = true;
  }

  move(from: number, to: number): void {
    const { stride } = this;
    this.array.copyWithin(to * stride, from * stride, (from + 1) * stride);
    this.touch(to);
  }

  /** Tells three what to upload of the first `count` instances, when it next draws them. */
  flush(count: number): void {
    if (!this.touched) return;
    this.touched = false;
    const { stale, stride, attribute } = this;
    const blocks = Math.ceil(count / (1 << BLOCK_BITS));
    const queued = attribute.updateRanges;
    attribute.clearUpdateRanges();
    this.pendingBytes = 0;
    for (let block = 0; block < blocks; block++) {
      if (!stale[block]) continue;
      const range = (this.ranges[queued.length] ??= { start: 0, count: 0 });
      range.start = (block << BLOCK_BITS) * stride;
      while (block < blocks && stale[block]) block++;
      range.count = Math.min(block << BLOCK_BITS, count) * stride - range.start;
      queued.push(range);
      this.pendingBytes += range.count * Float32Array.BYTES_PER_ELEMENT;
    }
    if (queued.length > 0) attribute.needsUpdate = true;
  }

  private uploaded(): void {
    frameStats.instanceBytes += this.isOnGpu ? this.pendingBytes : this.array.byteLength;
    this.isOnGpu = true;
    this.stale.fill(0);
  }
}
