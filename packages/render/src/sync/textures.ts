import { NoColorSpace, SRGBColorSpace } from 'three';
import type { DataTexture, Texture } from 'three';
import type { Texture2D } from '../assets/texture-2d';
import { freeTexture } from './free-object';
import { Shared, SharedCache } from './shared';
import { toThree } from './three-textures';

/** A Texture2D as surfaces sample it. One that holds data, not colours, is a twin without sRGB. */
export class SurfaceTexture extends Shared {
  readonly three: Texture;
  private readonly original: Texture;
  private version = -1;

  constructor(
    readonly asset: Texture2D,
    isColor: boolean,
  ) {
    super();
    const original = (this.original = toThree(asset));
    this.three = isColor || original.colorSpace !== SRGBColorSpace ? original : original.clone();
    this.refresh();
  }

  refresh(): void {
    const { three, original } = this;
    if (three === original || original.version === this.version) return;
    this.version = original.version;
    three.dispose();
    const { isDataTexture } = original as DataTexture;
    Object.assign(three.copy(original), { colorSpace: NoColorSpace, isDataTexture });
  }

  dispose(): void {
    freeTexture(this.three);
  }
}

export class TextureCache extends SharedCache<SurfaceTexture> {
  find(asset: Texture2D, isColor: boolean): SurfaceTexture {
    const key = isColor ? toThree(asset) : asset;
    return this.get(key) ?? this.add(key, new SurfaceTexture(asset, isColor));
  }
}
