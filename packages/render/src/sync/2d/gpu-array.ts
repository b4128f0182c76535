import { BufferAttribute, DynamicDrawUsage } from 'three';
import { withRoom } from '../../components/2d/geometry-2d';

/** Changes are tracked in pages of 2 to this power of elements. */
const PAGE_BITS = 7;

/** An array that the GPU has a copy of. Only the pages that were written are sent again. */
export class GpuArray<T extends Float32Array | Uint32Array | Uint8Array> {
  attribute!: BufferAttribute;
  private written = new Uint8Array(0);
  private anyWritten = false;
  private readonly ranges: { start: number; count: number }[] = [];

  /** @param stride The numbers to an element. */
  constructor(
    public array: T,
    private readonly stride: number,
    private readonly normalized = false,
  ) {
    this.attach();
  }

  /** Makes room for `elements`. Growing replaces `array` and `attribute`. */
  reserve(elements: number): void {
    if (elements * this.stride <= this.array.length) return;
    this.array = withRoom(this.array, elements * this.stride);
    this.attach();
  }

  touch(first: number, count: number): void {
    const last = (first + count - 1) >> PAGE_BITS;
    for (let page = first >> PAGE_BITS; page <= last; page++) this.written[page] = 1;
    this.anyWritten = true;
  }

  /** Tells three.js what to send. Call it just before drawing. */
  flush(): void {
    if (!this.anyWritten) return;
    const { attribute, written, ranges } = this;
    const pageLength = this.stride << PAGE_BITS;
    attribute.clearUpdateRanges();
    for (let page = 0; page < written.length; page++) {
      if (written[page] === 0) continue;
      const range = (ranges[attribute.updateRanges.length] ??= { start: 0, count: 0 });
      range.start = page * pageLength;
      while (page < written.length && written[page] === 1) written[page++] = 0;
      range.count = Math.min(page * pageLength, this.array.length) - range.start;
      attribute.updateRanges.push(range);
    }
    attribute.needsUpdate = true;
    this.anyWritten = false;
  }

  private attach(): void {
    this.attribute = new BufferAttribute(this.array, this.stride, this.normalized);
    this.attribute.setUsage(DynamicDrawUsage);
    this.written = new Uint8Array((this.attribute.count >> PAGE_BITS) + 1);
    this.anyWritten = false;
  }
}
