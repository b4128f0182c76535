import { _decorator, Asset } from '@copra/core';
import { badValue, refuse, wrongClass } from '@copra/core/internal';

const { ccclass } = _decorator;

/** The layouts of raw pixels, at one byte a channel. */
export enum PixelFormat {
  RGB888 = 24,
  RGBA8888 = 35,
}

/** Raw pixels, row by row from the top left. Alpha is not premultiplied. */
export interface IMemoryImageSource {
  /** Null for an image that has a size but no pixels. */
  _data: ArrayBufferView | null;
  _compressed?: boolean;
  width: number;
  height: number;
  /** One of `Texture2D.PixelFormat`; by default `RGBA8888`. */
  format?: number;
}

export type ImageSource = HTMLCanvasElement | HTMLImageElement | ImageBitmap | IMemoryImageSource;

const MAX_SIDE = 16384;

function checkSource(source: ImageSource): void {
  if (typeof source?.width !== 'number') {
    throw wrongClass(null, 'An ImageAsset needs an image, a canvas or pixels', source);
  }
  const { width, height } = source;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 0 && side <= MAX_SIDE)) {
    throw badValue(null, "An image's size", `whole numbers up to ${MAX_SIDE}`, [width, height]);
  }
  if ('complete' in source && !source.complete) {
    refuse(new Error(`The image ${source.src} is still loading. Await image.decode() first.`));
  }
  if (!('_data' in source)) {
    if (!('data' in source) && source.constructor !== Object) return;
    throw new TypeError('Give an ImageAsset its pixels as { _data, width, height }.');
  }
  const { _data, _compressed, format = PixelFormat.RGBA8888 } = source;
  if (_compressed || !(format in PixelFormat)) {
    throw badValue(null, "An image's format", 'uncompressed RGBA8888 or RGB888', format);
  }
  const bytes = width * height * (format === PixelFormat.RGB888 ? 3 : 4);
  if (_data && !(ArrayBuffer.isView(_data) && _data.byteLength === bytes)) {
    const name = `The pixels of a ${width} x ${height} image`;
    throw badValue(
      null,
      name,
      `a typed array of ${bytes} bytes`,
      ArrayBuffer.isView(_data) ? _data.byteLength : _data,
    );
  }
}

/** The pixels of a texture: a loaded image, a canvas or raw bytes. */
@ccclass('cc.ImageAsset')
export class ImageAsset extends Asset {
  /** @internal */
  _url = '';
  private source: ImageSource = { _data: null, width: 0, height: 0 };

  constructor(source?: ImageSource) {
    super();
    if (source !== undefined) this.reset(source);
  }

  /** Null if there are no pixels, as for an image that was loaded headless. */
  get data(): ArrayBufferView | HTMLCanvasElement | HTMLImageElement | ImageBitmap | null {
    return '_data' in this.source ? this.source._data : this.source;
  }

  get width(): number {
    return this.source.width;
  }

  get height(): number {
    return this.source.height;
  }

  get format(): PixelFormat {
    return (this.source as IMemoryImageSource).format ?? PixelFormat.RGBA8888;
  }

  /** Where `loadTexture` found it; otherwise empty. */
  get url(): string {
    return this._url;
  }

  /** Replaces the pixels. A texture shows them after its `updateImage`. */
  reset(source: ImageSource): void {
    checkSource(source);
    this.source = '_data' in source ? { ...source } : source;
  }
}
