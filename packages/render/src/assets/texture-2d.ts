import { _decorator, Asset } from '@copra/core';
import { badValue, perGame, wrongClass } from '@copra/core/internal';
import * as THREE from 'three';
import { ImageAsset, PixelFormat } from './image-asset';
import type { ImageSource } from './image-asset';
import { Picture, TextureFilter, WrapMode } from './picture';
import { assetEdits } from './revision';

const { ccclass } = _decorator;

export { TextureFilter, WrapMode };

export interface ITexture2DCreateInfo {
  width: number;
  height: number;
  format?: PixelFormat;
}

const WRAPPING = [THREE.RepeatWrapping, THREE.MirroredRepeatWrapping, THREE.ClampToEdgeWrapping];

/** By mip filter, then by whether the filter within a level is linear. */
const MIN_FILTERS = [
  [THREE.NearestFilter, THREE.LinearFilter],
  [THREE.NearestMipmapNearestFilter, THREE.LinearMipmapNearestFilter],
  [THREE.NearestMipmapLinearFilter, THREE.LinearMipmapLinearFilter],
];

function checkMembers(name: string, type: object, ...values: number[]): void {
  for (const value of values) {
    if (typeof value !== 'number' || !(value in type)) {
      throw badValue(null, `A texture's ${name}`, `one of Texture2D.${name}`, value);
    }
  }
}

function toRgba(view: ArrayBufferView, format: PixelFormat): Uint8Array {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (format === PixelFormat.RGBA8888) return bytes;
  const rgba = new Uint8Array((bytes.length / 3) * 4).fill(255);
  for (let i = 0; i < bytes.length; i++) rgba[i + Math.floor(i / 3)] = bytes[i];
  return rgba;
}

/** What three.js uploads for an image. Without pixels, that is one transparent pixel. */
function uploadableOf(image: ImageAsset | null): object {
  const data = image?.data;
  if (!data || image.width * image.height === 0) {
    return { data: new Uint8Array(4), width: 1, height: 1 };
  }
  const { width, height } = image;
  if (ArrayBuffer.isView(data)) return { data: toRgba(data, image.format), width, height };
  if (!('close' in data)) return data;
  // WebGL takes a bitmap's alpha as it comes, premultiplied or not; a canvas it converts.
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.drawImage(data, 0, 0);
  return canvas;
}

/** The wrapped three.js textures that have no image yet. three tells nobody when one arrives. */
const awaited = /* @__PURE__ */ perGame(() => new Set<Texture2D>());

function checkArrival(texture: Texture2D): void {
  if (texture.width > 0) texture.updateImage();
  if (texture.width > 0 || !texture.isValid) awaited().delete(texture);
}

export function checkAwaitedTextures(): void {
  awaited().forEach(checkArrival);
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
  readonly _picture = new Picture(() => null);
  private source: ImageAsset | null = null;
  private storage = '';
  private adopted: THREE.Texture | null = null;
  // 3D samples linear light and 2D premultiplied sRGB. Only a form that is drawn reaches the GPU.
  private for3D: THREE.Texture | null = null;
  private for2D: THREE.Texture | null = null;
  private minFilter = TextureFilter.LINEAR;
  private magFilter = TextureFilter.LINEAR;
  private mipFilter: TextureFilter | null = null;
  private wrapS = WrapMode.REPEAT;
  private wrapT = WrapMode.REPEAT;
  private anisotropy = 4;

  /** Makes a texture of a loaded image, a canvas or raw pixels. */
  static fromImage(image: ImageSource | ImageAsset): Texture2D {
    const texture = new Texture2D();
    texture.image = image instanceof ImageAsset ? image : new ImageAsset(image);
    return texture;
  }

  /** Wraps a three.js texture, whose settings stay as they are. Destroying this disposes of it. */
  static fromThree(texture: THREE.Texture): Texture2D {
    if (!texture?.isTexture) throw wrongClass(null, 'fromThree needs a three.js Texture', texture);
    const wrapper = new Texture2D(texture.name);
    wrapper.adopted = texture;
    wrapper.storage = wrapper.describeStorage();
    if (wrapper.width === 0) awaited().add(wrapper);
    return wrapper;
  }

  get image(): ImageAsset | null {
    return this.source;
  }
  set image(image: ImageAsset | null) {
    if (image && !(image instanceof ImageAsset)) {
      throw wrongClass(null, 'Texture2D.image must be an ImageAsset', image);
    }
    if (this.adopted) {
      throw new Error('This texture wraps one from three.js. Set the image of toThree() instead.');
    }
    this.source = image ?? null;
    this.updateImage();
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
      this.releaseTexture();
    }
    if (this.adopted) this.adopted.needsUpdate = true;
    if (this.for3D) this.configure(this.for3D);
    if (this.for2D) this.configure(this.for2D);
  }

  getPixelFormat(): PixelFormat {
    return this.source?.format ?? PixelFormat.RGBA8888;
  }

  /** `NEAREST` keeps pixel art crisp. The default is `LINEAR`. */
  setFilters(minFilter: TextureFilter, magFilter: TextureFilter): void {
    checkMembers('Filter', TextureFilter, minFilter, magFilter);
    this.minFilter = minFilter;
    this.magFilter = magFilter;
    if (this.adopted) this.applyFilters(this.adopted);
    this.updateImage();
  }

  /** Until this is called, materials use mipmaps and sprites do not. */
  setMipFilter(mipFilter: TextureFilter): void {
    checkMembers('Filter', TextureFilter, mipFilter);
    this.mipFilter = mipFilter;
    if (this.adopted) this.applyFilters(this.adopted);
    this.updateImage();
  }

  /** For materials, where the default is `REPEAT`. Sprites always clamp. */
  setWrapMode(wrapS: WrapMode, wrapT: WrapMode): void {
    checkMembers('WrapMode', WrapMode, wrapS, wrapT);
    this.wrapS = wrapS;
    this.wrapT = wrapT;
    if (this.adopted) this.applyWrapping(this.adopted);
    this.updateImage();
  }

  getAnisotropy(): number {
    return this.adopted?.anisotropy ?? this.anisotropy;
  }

  /** How many samples keep a surface sharp at a glancing angle. The default is 4. */
  setAnisotropy(anisotropy: number): void {
    if (!(anisotropy >= 0)) throw badValue(null, "A texture's anisotropy", '0 or more', anisotropy);
    this.anisotropy = Math.max(1, anisotropy);
    if (this.adopted) this.adopted.anisotropy = this.anisotropy;
    this.updateImage();
  }

  /** The three.js texture that materials use: always the same object. */
  toThree(): THREE.Texture {
    return this.adopted ?? (this.for3D ??= this.createThree(false));
  }

  /** Frees the GPU's copy. Drawing the texture again makes a new one. */
  releaseTexture(): void {
    this.adopted?.dispose();
    this.for3D?.dispose();
    this.for2D?.dispose();
  }

  /** @internal */
  _forSprites(): THREE.Texture {
    return this.adopted ?? (this.for2D ??= this.createThree(true));
  }

  /** @internal */
  override _onPreDestroy(): void {
    this.releaseTexture();
    this.adopted = null;
    this.image = null;
  }

  private describeStorage(): string {
    return `${this.width} ${this.height} ${!this.source?.data}`;
  }

  private createThree(forSprites: boolean): THREE.Texture {
    const texture = new THREE.Texture();
    texture.name = this.name;
    texture.flipY = false;
    texture.premultiplyAlpha = forSprites;
    texture.colorSpace = forSprites ? THREE.NoColorSpace : THREE.SRGBColorSpace;
    this.configure(texture, forSprites);
    return texture;
  }

  private configure(texture: THREE.Texture, forSprites = texture === this.for2D): void {
    const image = uploadableOf(this.source);
    // One object serves raw pixels and images in turn, since materials hold on to it.
    Object.assign(texture, { image, isDataTexture: 'data' in image });
    this.applyFilters(texture, forSprites ? TextureFilter.NONE : TextureFilter.LINEAR);
    if (!forSprites) {
      this.applyWrapping(texture);
      texture.anisotropy = this.anisotropy;
    }
    texture.needsUpdate = true;
  }

  private applyFilters(texture: THREE.Texture, defaultMipFilter = TextureFilter.LINEAR): void {
    const mipFilter = this.mipFilter ?? defaultMipFilter;
    texture.generateMipmaps = mipFilter !== TextureFilter.NONE;
    texture.minFilter = MIN_FILTERS[mipFilter][Number(this.minFilter === TextureFilter.LINEAR)];
    texture.magFilter =
      this.magFilter === TextureFilter.LINEAR ? THREE.LinearFilter : THREE.NearestFilter;
  }

  private applyWrapping(texture: THREE.Texture): void {
    texture.wrapS = WRAPPING[this.wrapS];
    texture.wrapT = WRAPPING[this.wrapT];
  }
}
