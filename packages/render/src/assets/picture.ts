import type { Texture } from 'three';

export enum TextureFilter {
  NONE = 0,
  NEAREST = 1,
  LINEAR = 2,
}

export enum WrapMode {
  REPEAT = 0,
  MIRRORED_REPEAT = 1,
  CLAMP_TO_EDGE = 2,
}

/** Bytes are RGBA, top row first, and not premultiplied. Null is a transparent picture. */
export type Pixels = TexImageSource | Uint8Array | null;

/** What holds a picture's copies on the GPU. */
export interface PictureHolder {
  /** Deletes them. */
  free(picture: Picture): void;
  noteChange(picture: Picture): void;
}

/** Pixels that the 2D pass can draw. It reads them only when they are about to be seen. */
export class Picture {
  width = 0;
  height = 0;
  minFilter = TextureFilter.LINEAR;
  magFilter = TextureFilter.LINEAR;
  /** Null until it is chosen: 3D materials then use mipmaps, and sprites do not. */
  mipFilter: TextureFilter | null = null;
  wrapS = WrapMode.CLAMP_TO_EDGE;
  wrapT = WrapMode.CLAMP_TO_EDGE;
  /** A three.js texture that is drawn in place of the pixels. */
  foreign: Texture | null = null;
  holder: PictureHolder | null = null;

  /**
   * @param read Gives the pixels, which are copied at once, so one canvas can serve all pictures.
   * A larger canvas is cut to the picture's size from its top left. It may be called again at any time.
   */
  constructor(readonly read: () => Pixels) {}

  /** Call it when the pixels, the size or the filters have changed. */
  change(width = this.width, height = this.height): void {
    this.width = width;
    this.height = height;
    this.holder?.noteChange(this);
  }

  /** Frees the GPU's copy. Drawing the picture again makes a new one. */
  free(): void {
    this.holder?.free(this);
  }
}
