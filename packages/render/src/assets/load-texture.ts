import { badValue } from '@copra/core/internal';
import { FileLoader, ImageLoader } from 'three';
import { ImageAsset } from './image-asset';
import type { ImageSource } from './image-asset';
import { imageSizeOf } from './image-size';
import { Texture2D } from './texture-2d';

type Progress = (loaded: number, total: number) => void;

interface NodeGlobals {
  process?: { getBuiltinModule?(id: 'fs'): { readFileSync(path: string | URL): Uint8Array } };
}

async function decode(url: string, onProgress?: Progress): Promise<ImageSource> {
  // An <img> tells neither its progress nor why it failed, so the file is fetched first.
  const file: unknown = await new FileLoader()
    .setResponseType('blob')
    .loadAsync(url, (event) => onProgress?.(event.loaded, event.total));
  const address = URL.createObjectURL(file as Blob);
  try {
    return await new ImageLoader().loadAsync(address);
  } catch {
    throw new Error(`the file is damaged or not an image (its type is "${(file as Blob).type}")`);
  } finally {
    URL.revokeObjectURL(address);
  }
}

async function readBytes(url: string): Promise<Uint8Array> {
  const fs = (globalThis as NodeGlobals).process?.getBuiltinModule?.('fs');
  if (fs && !/^(https?|data|blob):/i.test(url)) {
    return fs.readFileSync(url.startsWith('file:') ? new URL(url) : url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function measure(url: string, onProgress?: Progress): Promise<ImageSource> {
  const bytes = await readBytes(url);
  onProgress?.(bytes.length, bytes.length);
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
  const name = url.startsWith('data:') ? `${url.slice(0, 40)}…` : url;
  try {
    const load = typeof createImageBitmap === 'function' ? decode : measure;
    const image = new ImageAsset(await load(url, onProgress));
    image._url = url;
    const texture = Texture2D.fromImage(image);
    texture.name = name;
    return texture;
  } catch (cause) {
    throw new Error(`Could not load the texture ${name}: ${(cause as Error).message}`, { cause });
  }
}
