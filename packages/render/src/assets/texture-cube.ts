import { _decorator, Asset } from '@copra/core';
import { refuse, wrongClass } from '@copra/core/internal';
import type { AssetLoader } from '@copra/core/internal';
import { ImageAsset } from './image-asset';
import type { Texture2D } from './texture-2d';

const { ccclass } = _decorator;

export enum FaceIndex {
  right = 0,
  left = 1,
  top = 2,
  bottom = 3,
  front = 4,
  back = 5,
}

export type ITextureCubeMipmap = Record<keyof typeof FaceIndex, ImageAsset>;

const FACES = ['right', 'left', 'top', 'bottom', 'front', 'back'] as const;

/** A picture of all directions, for `scene.globals.skybox.envmap`. */
@ccclass('cc.TextureCube')
export class TextureCube extends Asset {
  static readonly FaceIndex = FaceIndex;

  /** Whether alpha holds each pixel's brightness, so that the picture can be brighter than white. */
  isRGBE = false;
  /** @internal The six faces in the order of `FaceIndex`, or one picture of them all. It is replaced, never changed. */
  _images: readonly ImageAsset[] = [];

  /** Makes a cube of the first six textures, in the order of `FaceIndex`. */
  static fromTexture2DArray(textures: Texture2D[], out = new TextureCube()): TextureCube {
    const faces = FACES.map((name, i) => [name, textures[i]?.image]);
    out.image = Object.fromEntries(faces) as ITextureCubeMipmap;
    return out;
  }

  /** The six faces. It is null for a cube that was imported from one picture. */
  get image(): ITextureCubeMipmap | null {
    if (this._images.length !== 6) return null;
    return Object.fromEntries(
      FACES.map((name, i) => [name, this._images[i]]),
    ) as ITextureCubeMipmap;
  }
  set image(faces: ITextureCubeMipmap | null) {
    const images = faces ? FACES.map((name) => faces[name]) : [];
    const bad = images.findIndex((image) => !(image instanceof ImageAsset));
    if (bad < 0) this._images = images;
    else refuse(wrongClass(null, `A cube's ${FACES[bad]} face must be an ImageAsset`, images[bad]));
  }

  /** The side of a face, in pixels. */
  get width(): number {
    const { width = 0, height = 0 } = this._images[0] ?? {};
    if (this._images.length === 6) return width;
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    return long === short * 6 ? short : Math.ceil(long / 4);
  }

  get height(): number {
    return this.width;
  }
}

interface CubeData {
  images: { __uuid__: string }[];
  isRGBE: boolean;
}

export const textureCubeLoader: AssetLoader<TextureCube, CubeData> = {
  type: 'cc.TextureCube',
  assetClass: TextureCube,
  load(cube, { data, asset }) {
    cube.isRGBE = data.isRGBE;
    cube._images = data.images.map((image) => asset<ImageAsset>(image) ?? new ImageAsset());
  },
};
