import type { AssetLoader } from '@copra/core/internal';
import { ImageAsset } from '../image-asset';
import { canDecodeImages, decodeImage } from './image-decoding';

/** Undefined for a remote image. */
type ImageSize = { width: number; height: number } | undefined;

export const imageLoader: AssetLoader<ImageAsset, ImageSize> = {
  type: 'cc.ImageAsset',
  assetClass: ImageAsset,
  extensions: ['.png', '.jpg', '.jpeg', '.webp', '.gif', '.bmp', '.svg', '.ico', '.image'],
  needsBytes: (size) => !size || canDecodeImages(),
  async load(image, { data: size, bytes, url }) {
    image.reset(size && bytes.length === 0 ? { _data: null, ...size } : await decodeImage(bytes));
    image._url = url ?? '';
  },
};
