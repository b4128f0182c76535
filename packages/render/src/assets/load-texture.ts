import { ImageLoader } from 'three';
import type { ImageAsset, ImageSource } from './image-asset';
import { imageSizeOf, svgTagOf } from './image-size';
import { describeUrl, loadAsset, readFile } from './read-file';
import { Texture2D } from './texture-2d';

async function decode(bytes: Uint8Array<ArrayBuffer>): Promise<ImageSource> {
  // Browsers know every format but SVG by its content.
  const type = svgTagOf(bytes) ? 'image/svg+xml' : '';
  const address = URL.createObjectURL(new Blob([bytes], { type }));
  try {
    return await new ImageLoader().loadAsync(address);
  } catch {
    throw new Error('the file is damaged, or not an image');
  } finally {
    URL.revokeObjectURL(address);
  }
}

function measure(bytes: Uint8Array): ImageSource {
  const [width, height] = imageSizeOf(bytes);
  return { _data: null, width, height };
}

/** Makes a texture of an image file's content. */
export async function decodeTexture(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<Texture2D> {
  const source = typeof createImageBitmap === 'function' ? await decode(bytes) : measure(bytes);
  return Object.assign(Texture2D.fromImage(source), { name });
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
  return loadAsset('texture', url, async () => {
    // An <img> tells neither its progress nor why it failed, so the file is read first.
    const texture = await decodeTexture(await readFile(url, onProgress), describeUrl(url));
    (texture.image as ImageAsset)._url = url;
    return texture;
  });
}
