import { BufferAttribute, DynamicDrawUsage } from 'three';
import { frameStats } from '../frame-stats';

/** Changes are noted for pages of about this many bytes, which keeps the uploads few and small. */
const PAGE_BYTES = 1024;

/** An array that the GPU has a copy of. Only the pages that were written are sent again. */
export class GpuArray<T extends Float32Array | Uint32Array | Uint8Array> {
  array!: T;
  attribute!: BufferAttribute;
  private readonly pageBits: number;
  /** The pages that the GPU lacks. They pile up while nothing draws with the array. */
  private stale!: Uint8Array;
  private touched = false;
  private pendingBytes = 0;
  private readonly ranges: { start: number; count: number }[] = [];

  /** @param stride The numbers to an element. Shaders see bytes as fractions of 255. */
  constructor(
    private readonly Type: { new (length: number): T; BYTES_PER_ELEMENT: number },
    private readonly stride: number,
    elements: number,
    private readonly Attribute = BufferAttribute,
  ) {
    this.pageBits = Math.round(Math.log2(PAGE_BYTES / (stride * Type.BYTES_PER_ELEMENT)));
    this.resize(elements);
  }

  /** Replaces `array` and `attribute`, and keeps the elements that fit. */
  resize(elements: number): void {
    const array = new this.Type(elements * this.stride);
    array.set(this.array?.subarray(0, array.length) ?? []);
    this.array = array;
    this.stale = new Uint8Array((elements >> this.pageBits) + 1);
    this.attribute = new this.Attribute(array, this.stride, array instanceof Uint8Array)
      .setUsage(DynamicDrawUsage)
      .onUpload(this.uploaded);
  }

  /** Resizes it, if it has no room for `elements`. */
  reserve(elements: number): void {
    const { count } = this.attribute;
    if (elements > count) this.resize(Math.max(elements, 2 * count));
  }

  touch(first: number, count: number): void {
    const { pageBits, stale } = this;
    const last = (first + count - 1) >> pageBits;
    for (let page = first >> pageBits; page <= last; page++) stale[page] = 1;
    this.touched = true;
  }

  move(from: number, to: number): void {
    const { stride } = this;
    this.array.copyWithin(to * stride, from * stride, (from + 1) * stride);
    this.touch(to, 1);
  }

  /** Marks what three must upload of the first `count` elements, when it next draws with them. */
  flush(count = this.attribute.count): void {
    if (!this.touched) return;
    this.touched = false;
    const { stale, stride, attribute, pageBits } = this;
    const queued = attribute.updateRanges;
    attribute.clearUpdateRanges();
    this.pendingBytes = 0;
    for (let page = 0; page << pageBits < count; page++) {
      if (!stale[page]) continue;
      const range = (this.ranges[queued.length] ??= { start: 0, count: 0 });
      range.start = (page << pageBits) * stride;
      while (page < stale.length && stale[page]) page++;
      range.count = Math.min(page << pageBits, count) * stride - range.start;
      queued.push(range);
      this.pendingBytes += range.count * this.array.BYTES_PER_ELEMENT;
    }
    if (queued.length > 0) attribute.needsUpdate = true;
  }

  private readonly uploaded = (): void => {
    // For a new buffer three sends the whole array, and leaves the ranges unread.
    const whole = this.attribute.updateRanges.length > 0 || this.pendingBytes === 0;
    frameStats.uploadedBytes += whole ? this.array.byteLength : this.pendingBytes;
    this.attribute.clearUpdateRanges();
    this.pendingBytes = 0;
    this.stale.fill(0);
  };
}
