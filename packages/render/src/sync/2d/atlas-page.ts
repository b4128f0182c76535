import type { Picture, TextureFilter } from '../../assets/picture';
import type { Region } from '../../components/2d/draw-item';
import type { GlState } from '../gl/gl-state';
import { GlTexture, setSampling } from './gl-texture';

const SIDE = 2048;
/** On each side of a picture: a copy of its edge, so that filtering clamps, and a clear texel. */
const MARGIN = 2;

const areaOf = ({ width, height }: Region): number => width * height;

/** One texture that small pictures share. They stand side by side on shelves. */
export class AtlasPage extends GlTexture {
  pictureCount = 0;
  private readonly shelves: { top: number; height: number; used: number }[] = [];
  private bottom = 0;
  private givenArea = 0;
  private liveArea = 0;

  /** The page is sampled with this filter, whether a picture is enlarged or reduced. */
  constructor(readonly filter: TextureFilter) {
    super();
  }

  /** Whether most of its room is held by pictures that have gone. */
  get isWasteful(): boolean {
    return this.liveArea < this.givenArea / 2;
  }

  /** @returns Null if there is no room. */
  allocate(picture: Picture): Region | null {
    const width = picture.width + 2 * MARGIN;
    const height = picture.height + 2 * MARGIN;
    let shelf = this.shelves.find(
      (each) =>
        each.height >= height && each.height <= 1.5 * height + 16 && each.used + width <= SIDE,
    );
    if (!shelf) {
      if (this.bottom + height > SIDE) return null;
      this.shelves.push((shelf = { top: this.bottom, height, used: 0 }));
      this.bottom += height;
    }
    const region = {
      x: (shelf.used + MARGIN) / SIDE,
      y: (shelf.top + MARGIN) / SIDE,
      width: picture.width / SIDE,
      height: picture.height / SIDE,
    };
    shelf.used += width;
    this.pictureCount++;
    this.givenArea += areaOf(region);
    this.liveArea += areaOf(region);
    return region;
  }

  release(region: Region): void {
    this.pictureCount--;
    this.liveArea -= areaOf(region);
  }

  /** Copies a picture from a texture of its own into its region. */
  fill(gpu: GlState, source: WebGLTexture, picture: Picture, region: Region): void {
    const { gl } = gpu;
    const isNew = !this.handle;
    gpu.editTexture((this.handle ??= gl.createTexture()));
    if (isNew) {
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, SIDE, SIDE);
      setSampling(gl, picture, false);
    }
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, source, 0);
    // Each span is where it lands, where it comes from and its length: two edges and the whole.
    const spans = (size: number): number[][] => [
      [-1, 0, 1],
      [0, 0, size],
      [size, size - 1, 1],
    ];
    for (const [x, fromX, width] of spans(picture.width)) {
      for (const [y, fromY, height] of spans(picture.height)) {
        const left = region.x * SIDE + x;
        gl.copyTexSubImage2D(
          gl.TEXTURE_2D,
          0,
          left,
          region.y * SIDE + y,
          fromX,
          fromY,
          width,
          height,
        );
      }
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.deleteFramebuffer(framebuffer);
  }
}
