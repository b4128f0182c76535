import { describeUrl, loadFromUrl, readUrl } from '@copra/core/internal';
import { decodeImage } from './decode-image';
import type { ImageAsset } from './image-asset';
import { Texture2D } from './texture-2d';

/** Makes a texture of an image file's content. */
export async function decodeTexture(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<Texture2D> {
  return Object.assign(Texture2D.fromImage(await decodeImage(bytes)), { name });
}

/**
 * Loads an image as a new texture. In Node, `url` may also be a file's path, and the texture has
 * the image's size but no pixels.
 *
 * @param onProgress Gets the bytes so far and in all; `total` is 0 if the server does not say.
 * @returns A promise that is rejected with an error that names the URL and the cause.
 */
export function loadTexture(
  url: string,
  onProgress?: (loaded: number, total: number) => void,
): Promise<Texture2D> {
  return loadFromUrl('texture', url, async () => {
    // An <img> reports neither its progress nor why it failed, so the file is read first.
    const texture = await decodeTexture(await readUrl(url, onProgress), describeUrl(url));
    (texture.image as ImageAsset)._url = url;
    return texture;
  });
}
