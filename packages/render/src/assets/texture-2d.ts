import { _decorator, Asset } from '@copra/core';
import { badValue, perGame, refuse, wrongClass } from '@copra/core/internal';
import type { Texture } from 'three';
import { ImageAsset, PixelFormat } from './image-asset';
import type { ImageSource } from './image-asset';
import { Picture, TextureFilter, WrapMode } from './picture';
import type { Pixels } from './picture';
import { assetEdits } from './revision';

const { ccclass } = _decorator;

export interface ITexture2DCreateInfo {
  width: number;
  height: number;
  format?: PixelFormat;
}

/** Turns a texture's pixels and settings into three.js's. */
export interface ThreeTextures {
  create(): Texture;
  configure(three: Texture, asset: Texture2D): void;
  applyFilters(three: Texture, picture: Picture): void;
  applyWrapping(three: Texture, picture: Picture): void;
}

let threeTextures: ThreeTextures | undefined;

/** The 3D renderer calls this, so that a build without it needs no three.js. */
export function provideThreeTextures(converter: ThreeTextures): void {
  threeTextures = converter;
}

function areMembers(name: string, type: object, ...values: number[]): boolean {
  const index = values.findIndex((value) => typeof value !== 'number' || !(value in type));
  if (index < 0) return true;
  refuse(badValue(null, `A texture's ${name}`, `one of Texture2D.${name}`, values[index]));
  return false;
}

function toRgba(view: ArrayBufferView, format: PixelFormat): Uint8Array {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (format === PixelFormat.RGBA8888) return bytes;
  const rgba = new Uint8Array((bytes.length / 3) * 4).fill(255);
  for (let i = 0; i < bytes.length; i++) rgba[i + Math.floor(i / 3)] = bytes[i];
  return rgba;
}

function pixelsOf(image: ImageAsset | null): Pixels {
  const data = image?.data;
  if (!data || image.width * image.height === 0) return null;
  if (ArrayBuffer.isView(data)) return toRgba(data, image.format);
  if (!('close' in data)) return data;
  // WebGL takes a bitmap's alpha as it comes, premultiplied or not; a canvas it converts.
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.drawImage(data, 0, 0);
  return canvas;
}

/** The wrapped three.js textures that have no image yet. three has no event for that. */
const awaited = /* @__PURE__ */ perGame(() => new Set<Texture2D>());

function checkArrival(texture: Texture2D): void {
  if (texture.width > 0) texture.updateImage();
  if (texture.width > 0 || !texture.isValid) awaited().delete(texture);
}

export function checkAwaitedTextures(): void {
  const textures = awaited();
  if (textures.size > 0) textures.forEach(checkArrival);
}

/** An image for sprites and materials. Its colours are sRGB, and v = 0 is its top. */
@ccclass('cc.Texture2D')
export class Texture2D extends Asset {
  static readonly PixelFormat = PixelFormat;
  static readonly WrapMode = WrapMode;
  static readonly Filter = TextureFilter;

  /** @internal */
  _editedAt = 0;
  /** @internal */
  readonly _picture = Object.assign(new Picture(() => pixelsOf(this.source)), {
    wrapS: WrapMode.REPEAT,
    wrapT: WrapMode.REPEAT,
  });
  private source: ImageAsset | null = null;
  private storage = '';
  /** 3D samples linear light and 2D premultiplied sRGB. Only a form that is drawn reaches the GPU. */
  private for3D: Texture | null = null;
  private anisotropy = 4;

  /** Makes a texture of a loaded image, a canvas or raw pixels. */
  static fromImage(image: ImageSource | ImageAsset): Texture2D {
    const texture = new Texture2D();
    texture.image = image instanceof ImageAsset ? image : new ImageAsset(image);
    return texture;
  }

  /** Wraps a three.js texture, whose settings stay as they are. Destroying this disposes of it. */
  static fromThree(texture: Texture): Texture2D {
    if (!texture?.isTexture) throw wrongClass(null, 'fromThree needs a three.js Texture', texture);
    const wrapper = new Texture2D(texture.name);
    wrapper._picture.foreign = texture;
    wrapper.storage = wrapper.describeStorage();
    if (wrapper.width === 0) awaited().add(wrapper);
    return wrapper;
  }

  get image(): ImageAsset | null {
    return this.source;
  }
  set image(image: ImageAsset | null) {
    if (image && !(image instanceof ImageAsset)) {
      refuse(wrongClass(null, 'Texture2D.image must be an ImageAsset', image));
      return;
    }
    if (this.adopted) {
      throw new Error('This texture wraps one from three.js. Set the image of toThree() instead.');
    }
    this.source = image ?? null;
    this.updateImage();
  }

  /** The image as a list. The smaller levels are always computed from it. */
  get mipmaps(): ImageAsset[] {
    return this.source ? [this.source] : [];
  }
  set mipmaps(levels: ImageAsset[]) {
    this.image = levels[0] ?? null;
  }

  /** In pixels. */
  get width(): number {
    return (this.adopted ?? this.source)?.width ?? 0;
  }

  /** In pixels. */
  get height(): number {
    return (this.adopted ?? this.source)?.height ?? 0;
  }

  /** Gives the texture a new size and no pixels, ready for `uploadData`. */
  reset({ width, height, format }: ITexture2DCreateInfo): void {
    this.image = new ImageAsset({ _data: null, width, height, format });
  }

  /** As `reset`. */
  create(width: number, height: number, format?: PixelFormat): void {
    this.reset({ width, height, format });
  }

  /** Replaces the pixels. Raw bytes must match the texture's size and format. */
  uploadData(source: HTMLCanvasElement | HTMLImageElement | ImageBitmap | ArrayBufferView): void {
    const { width, height } = this;
    const format = this.getPixelFormat();
    this.image = new ImageAsset(
      ArrayBuffer.isView(source) ? { _data: source, width, height, format } : source,
    );
  }

  /** Uploads the image again, after its canvas or its bytes have changed. */
  updateImage(): void {
    const storage = this.describeStorage();
    if (storage !== this.storage) {
      this.storage = storage;
      this._editedAt = ++assetEdits.count;
      // three.js cannot resize what it has allocated.
      (this.adopted ?? this.for3D)?.dispose();
    }
    if (this.adopted) this.adopted.needsUpdate = true;
    if (this.for3D) threeTextures?.configure(this.for3D, this);
    // An <img> is uploaded at its natural size, whatever size the page gives it.
    const { naturalWidth, naturalHeight } = (this.source?.data ?? {}) as Partial<HTMLImageElement>;
    this._picture.change(naturalWidth || this.width, naturalHeight || this.height);
  }

  /** The element that the pixels come from, or null for raw bytes. */
  getHtmlElementObj(): HTMLCanvasElement | HTMLImageElement | null {
    const data = this.source?.data;
    return data && 'nodeName' in data ? data : null;
  }

  getPixelFormat(): PixelFormat {
    return this.source?.format ?? PixelFormat.RGBA8888;
  }

  /** `NEAREST` keeps pixel art crisp. The default is `LINEAR`. */
  setFilters(minFilter: TextureFilter, magFilter: TextureFilter): void {
    if (!areMembers('Filter', TextureFilter, minFilter, magFilter)) return;
    this._picture.minFilter = minFilter;
    this._picture.magFilter = magFilter;
    if (this.adopted) threeTextures?.applyFilters(this.adopted, this._picture);
    this.updateImage();
  }

  /** Until this is called, materials use mipmaps and sprites do not. */
  setMipFilter(mipFilter: TextureFilter): void {
    if (!areMembers('Filter', TextureFilter, mipFilter)) return;
    this._picture.mipFilter = mipFilter;
    if (this.adopted) threeTextures?.applyFilters(this.adopted, this._picture);
    this.updateImage();
  }

  /** For materials and effects, where the default is `REPEAT`. Plain sprites always clamp. */
  setWrapMode(wrapS: WrapMode, wrapT: WrapMode): void {
    if (!areMembers('WrapMode', WrapMode, wrapS, wrapT)) return;
    this._picture.wrapS = wrapS;
    this._picture.wrapT = wrapT;
    if (this.adopted) threeTextures?.applyWrapping(this.adopted, this._picture);
    this.updateImage();
  }

  getAnisotropy(): number {
    return this.adopted?.anisotropy ?? this.anisotropy;
  }

  /** How many samples keep a surface sharp at a glancing angle. The default is 4. */
  setAnisotropy(anisotropy: number): void {
    if (!(anisotropy >= 0))
      return refuse(badValue(null, "A texture's anisotropy", '0 or more', anisotropy));
    this.anisotropy = Math.max(1, anisotropy);
    if (this.adopted) this.adopted.anisotropy = this.anisotropy;
    this.updateImage();
  }

  /** The three.js texture that materials use: always the same object. */
  toThree(): Texture {
    if (this.adopted) return this.adopted;
    if (!threeTextures) throw new Error('toThree needs three.js, which only renderPlugin brings.');
    if (!this.for3D) threeTextures.configure((this.for3D = threeTextures.create()), this);
    return this.for3D;
  }

  /** Frees the GPU's copy. Drawing the texture again makes a new one. */
  releaseTexture(): void {
    this.adopted?.dispose();
    this.for3D?.dispose();
    this._picture.free();
  }

  /** @internal */
  override _onPreDestroy(): void {
    this.releaseTexture();
    this._picture.foreign = null;
    this.image = null;
  }

  private get adopted(): Texture | null {
    return this._picture.foreign;
  }

  private describeStorage(): string {
    return `${this.width} ${this.height} ${!this.source?.data}`;
  }
}
