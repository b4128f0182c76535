import { TextureFilter, WrapMode } from '../../assets/picture';
import type { Picture } from '../../assets/picture';
import type { GlState } from '../gl/gl-state';

/** WebGL's constants, by `WrapMode`. */
const WRAPPING = [0x2901, 0x8370, 0x812f];
/** WebGL's constants, by mip filter and then by whether the filter within a level is linear. */
const FILTERS = [0x2600, 0x2601, 0x2700, 0x2701, 0x2702, 0x2703];

/** A texture that can take one of a batch's slots. */
export class GlTexture {
  handle: WebGLTexture | null = null;
  /** The bits of `Conversion`. */
  conversion = 0;
  /** The number of the last batch that took it, and its slot there. */
  batch = -1;
  slot = 0;
}

/** Sets how the bound texture is sampled. */
export function setSampling(gl: WebGL2RenderingContext, picture: Picture, wraps: boolean): void {
  const { minFilter, magFilter, mipFilter, wrapS, wrapT } = picture;
  const min = FILTERS[2 * (mipFilter ?? 0) + +(minFilter === TextureFilter.LINEAR)];
  const clamp = WrapMode.CLAMP_TO_EDGE;
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, min);
  gl.texParameteri(
    gl.TEXTURE_2D,
    gl.TEXTURE_MAG_FILTER,
    FILTERS[+(magFilter === TextureFilter.LINEAR)],
  );
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, WRAPPING[wraps ? wrapS : clamp]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, WRAPPING[wraps ? wrapT : clamp]);
}

/** A smaller copy of an image that the device cannot hold. */
function shrink(
  image: CanvasImageSource,
  { width, height }: Picture,
  side: number,
): OffscreenCanvas {
  const canvas = new OffscreenCanvas(Math.min(width, side), Math.min(height, side));
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * Sends a picture's pixels and settings to a texture.
 *
 * @param straight True keeps the pixels as they are, and lets them wrap, as effects expect.
 */
export function uploadPicture(
  gpu: GlState,
  handle: WebGLTexture,
  picture: Picture,
  straight: boolean,
): void {
  const { gl } = gpu;
  const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
  const pixels = picture.read();
  const { width, height } = picture;
  gpu.editTexture(handle);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !straight);
  const isLarge = Math.max(width, height) > 2048;
  const side = isLarge ? (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number) : Infinity;
  if (!pixels) {
    gl.texImage2D(TEXTURE_2D, 0, RGBA, 1, 1, 0, RGBA, UNSIGNED_BYTE, new Uint8Array(4));
  } else if (ArrayBuffer.isView(pixels)) {
    gl.texImage2D(TEXTURE_2D, 0, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
  } else if (Math.max(width, height) > side) {
    gl.texImage2D(
      TEXTURE_2D,
      0,
      RGBA,
      RGBA,
      UNSIGNED_BYTE,
      shrink(pixels as CanvasImageSource, picture, side),
    );
  } else if ('getContext' in pixels && pixels.width >= width && pixels.height >= height) {
    gl.texImage2D(TEXTURE_2D, 0, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
  } else {
    gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, pixels);
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  setSampling(gl, picture, straight);
  if (picture.mipFilter) gl.generateMipmap(TEXTURE_2D);
}
