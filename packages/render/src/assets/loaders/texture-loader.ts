import type { AssetLoader } from '@copra/core/internal';
import type { ImageAsset } from '../image-asset';
import type { TextureFilter, WrapMode } from '../picture';
import { Texture2D } from '../texture-2d';

interface TextureData {
  image: { __uuid__: string };
  wrap: [s: WrapMode, t: WrapMode];
  filters: [min: TextureFilter, mag: TextureFilter];
  mipFilter: TextureFilter;
  anisotropy: number;
}

export const textureLoader: AssetLoader<Texture2D, TextureData> = {
  type: 'cc.Texture2D',
  assetClass: Texture2D,
  load(texture, input) {
    const { image, wrap, filters, mipFilter, anisotropy } = input.data;
    texture.setWrapMode(...wrap);
    texture.setFilters(...filters);
    texture.setMipFilter(mipFilter);
    texture.setAnisotropy(anisotropy);
    texture.image = input.asset<ImageAsset>(image);
  },
};
