import { PNG } from 'pngjs';

/** Red, green and blue, each from 0 to 255. */
export type Rgb = [number, number, number];

/** A screenshot. Positions are CSS pixels, with the origin at the top left. */
export class Picture {
  private readonly image: PNG;

  constructor(
    readonly png: Buffer,
    private readonly deviceScaleFactor = 1,
  ) {
    this.image = PNG.sync.read(png);
  }

  /** The colour at a point. A fraction reaches each device pixel of a dense screen. */
  pixel(x: number, y: number): Rgb {
    const { width, height } = this.image;
    const column = Math.floor(x * this.deviceScaleFactor);
    const row = Math.floor(y * this.deviceScaleFactor);
    if (!(column >= 0 && column < width && row >= 0 && row < height)) {
      throw new RangeError(`(${x}, ${y}) is outside the screenshot.`);
    }
    return this.colorAt((row * width + column) * 4);
  }

  /** Whether each channel at a point is within `tolerance` of `color`. */
  isNear(x: number, y: number, color: Rgb, tolerance = 8): boolean {
    return this.pixel(x, y).every((value, i) => Math.abs(value - color[i]) <= tolerance);
  }

  /** How many device pixels `matches` accepts. */
  count(matches: (color: Rgb, x: number, y: number) => boolean): number {
    const { width, height } = this.image;
    const scale = this.deviceScaleFactor;
    let count = 0;
    for (let i = 0; i < width * height; i++) {
      if (matches(this.colorAt(i * 4), (i % width) / scale, Math.floor(i / width) / scale)) count++;
    }
    return count;
  }

  private colorAt(offset: number): Rgb {
    const { data } = this.image;
    return [data[offset], data[offset + 1], data[offset + 2]];
  }
}
