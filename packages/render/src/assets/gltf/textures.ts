import { decodeTexture } from '../load-texture';
import { TextureFilter, WrapMode } from '../picture';
import type { Texture2D } from '../texture-2d';
import type { GltfSampler } from './schema';

const WRAP_MODES: Partial<Record<number, WrapMode>> = {
  33071: WrapMode.CLAMP_TO_EDGE,
  33648: WrapMode.MIRRORED_REPEAT,
};

const LINEAR = 0x2601;
const LINEAR_MIPMAP_LINEAR = 0x2703;

/** In WebGL's numbers, bit 0 is the filter within a level, bit 8 mipmaps, and bit 1 their filter. */
const filterOf = (bit: number): TextureFilter =>
  bit ? TextureFilter.LINEAR : TextureFilter.NEAREST;

export async function readTexture(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  { minFilter = LINEAR_MIPMAP_LINEAR, magFilter = LINEAR, wrapS = 0, wrapT = 0 }: GltfSampler,
): Promise<Texture2D> {
  try {
    const texture = await decodeTexture(bytes, name);
    texture.setFilters(filterOf(minFilter & 1), filterOf(magFilter & 1));
    texture.setMipFilter(minFilter & 0x100 ? filterOf(minFilter & 2) : TextureFilter.NONE);
    texture.setWrapMode(WRAP_MODES[wrapS] ?? WrapMode.REPEAT, WRAP_MODES[wrapT] ?? WrapMode.REPEAT);
    return texture;
  } catch (cause) {
    throw new Error(`its image ${name} is damaged or of an unknown kind`, { cause });
  }
}
