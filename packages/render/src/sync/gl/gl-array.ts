import { frameStats } from '../../frame-stats';

/** Changes are noted for pages of about this many bytes, which keeps the uploads few and small. */
const PAGE_BYTES = 1024;

/** An array with a WebGL buffer as its copy. Only the pages that were written are sent again. */
export class GlArray<T extends Float32Array | Uint32Array | Uint8Array> {
  array: T;
  private buffer: WebGLBuffer | null = null;
  private readonly pageBits: number;
  /** Null if the whole buffer has to be made again. */
  private stale: Uint8Array | null = null;
  private touched = true;

  /** @param stride The numbers to an element. Shaders see bytes as fractions of 255. */
  constructor(
    private readonly Type: { new (length: number): T; BYTES_PER_ELEMENT: number },
    private readonly stride: number,
    elements: number,
  ) {
    this.pageBits = Math.round(Math.log2(PAGE_BYTES / (stride * Type.BYTES_PER_ELEMENT)));
    this.array = new Type(elements * stride);
  }

  /** Replaces `array` with a larger copy, if it has no room for `elements`. */
  reserve(elements: number): void {
    const { array, stride } = this;
    if (elements * stride <= array.length) return;
    this.array = new this.Type(Math.max(elements * stride, 2 * array.length));
    this.array.set(array);
    this.stale = null;
    this.touched = true;
  }

  touch(first: number, count: number): void {
    const { pageBits, stale } = this;
    if (stale === null) return;
    const last = (first + count - 1) >> pageBits;
    for (let page = first >> pageBits; page <= last; page++) stale[page] = 1;
    this.touched = true;
  }

  /** Leaves the buffer bound to `target` if there was anything to send. */
  upload(gl: WebGL2RenderingContext, target: GLenum): void {
    if (!this.touched) return;
    this.touched = false;
    const { array, stale, stride, pageBits } = this;
    gl.bindBuffer(target, (this.buffer ??= gl.createBuffer()));
    if (stale === null) {
      gl.bufferData(target, array, gl.DYNAMIC_DRAW);
      frameStats.uploadedBytes += array.byteLength;
      this.stale = new Uint8Array((((array.length / stride - 1) | 0) >> pageBits) + 1);
      return;
    }
    for (let page = stale.indexOf(1); page >= 0; page = stale.indexOf(1, page)) {
      const start = (page << pageBits) * stride;
      while (page < stale.length && stale[page]) stale[page++] = 0;
      const length = Math.min((page << pageBits) * stride, array.length) - start;
      gl.bufferSubData(target, start * array.BYTES_PER_ELEMENT, array, start, length);
      frameStats.uploadedBytes += length * array.BYTES_PER_ELEMENT;
    }
  }

  /** Makes the uploaded buffer an attribute of the bound vertex array. */
  attach(gl: WebGL2RenderingContext, location: number): void {
    const hasBytes = this.array.BYTES_PER_ELEMENT === 1;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(
      location,
      this.stride,
      hasBytes ? gl.UNSIGNED_BYTE : gl.FLOAT,
      hasBytes,
      0,
      0,
    );
  }

  /** Deletes the buffer. The next upload makes a new one. */
  free(gl: WebGL2RenderingContext): void {
    gl.deleteBuffer(this.buffer);
    this.buffer = this.stale = null;
    this.touched = true;
  }
}
