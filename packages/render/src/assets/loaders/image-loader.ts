import type { AssetLoader } from '@copra/core/internal';
import { decodeImage } from '../decode-image';
import { ImageAsset } from '../image-asset';

/** Undefined for a remote image. */
type ImageSize = { width: number; height: number } | undefined;

export const imageLoader: AssetLoader<ImageAsset, ImageSize> = {
  type: 'cc.ImageAsset',
  assetClass: ImageAsset,
  extensions: ['.png', '.jpg', '.jpeg', '.webp', '.gif', '.bmp', '.svg', '.ico', '.image'],
  // Headless, the size is all that an image has.
  needsBytes: (size) => !size || typeof createImageBitmap === 'function',
  async load(image, { data: size, bytes, url }) {
    image.reset(size && bytes.length === 0 ? { _data: null, ...size } : await decodeImage(bytes));
    image._url = url ?? '';
  },
};
