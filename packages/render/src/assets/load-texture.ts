import { badValue } from '@copra/core/internal';
import { ImageLoader } from 'three';
import { ImageAsset } from './image-asset';
import type { ImageSource } from './image-asset';
import { imageSizeOf, svgTagOf } from './image-size';
import { describeUrl, readFile } from './read-file';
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

/**
 * Loads an image as a new texture. In Node, `url` may also be a file's path, and the texture has
 * the image's size but no pixels.
 *
 * @param onProgress Gets the bytes so far and in all; `total` is 0 if the server does not say.
 * @returns A promise that is rejected with an error that names the URL and the cause.
 */
export async function loadTexture(
  url: string,
  onProgress?: (loaded: number, total: number) => void,
): Promise<Texture2D> {
  if (typeof url !== 'string' || url === '') throw badValue(null, "A texture's URL", 'text', url);
  const name = describeUrl(url);
  try {
    // An <img> tells neither its progress nor why it failed, so the file is read first.
    const bytes = await readFile(url, onProgress);
    const load = typeof createImageBitmap === 'function' ? decode : measure;
    const image = new ImageAsset(await load(bytes));
    image._url = url;
    const texture = Texture2D.fromImage(image);
    texture.name = name;
    return texture;
  } catch (cause) {
    throw new Error(`Could not load the texture ${name}: ${(cause as Error).message}`, { cause });
  }
}
