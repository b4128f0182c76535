// The data of these assets is read by the cube loader in @copra/render.
import { valueOr } from '../../files/json';
import { toMeta } from '../../files/meta';
import { parentUuid, subAssetUuid } from '../../files/uuids';
import type { ImportedAsset, Importer, Meta, SourceFile } from '../importer';
import { imageAsset } from '../pictures/picture-assets';
import type { AssetName } from '../pictures/picture-assets';
import { encodePng } from '../pictures/pixels';

/** A panorama of this width has as much detail as the largest cube that is drawn. */
const MAX_WIDTH = 4096;
const FACES = ['right', 'left', 'top', 'bottom', 'front', 'back'];

/** @param images The uuids of six faces, or of one picture of them all. */
export function cubeAsset(name: AssetName, images: string[], isRGBE: boolean): ImportedAsset {
  const data = { images: images.map((__uuid__) => ({ __uuid__ })), isRGBE };
  return { ...name, type: 'cc.TextureCube', data };
}

/** Stores linear colours as Cocos does: each is its red, green and blue times 1.1 ^ (alpha - 128). */
export async function rgbeImage(
  name: AssetName,
  width: number,
  height: number,
  colorAt: (x: number, y: number) => ArrayLike<number>,
): Promise<ImportedAsset> {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i % width, Math.floor(i / width));
    const brightest = Math.max(color[0], color[1], color[2]);
    data[i * 4 + 3] = Math.ceil(Math.log(brightest) / Math.log(1.1)) + 128;
    const scale = 255 / 1.1 ** (data[i * 4 + 3] - 128);
    for (let part = 0; part < 3; part++) data[i * 4 + part] = color[part] * scale;
  }
  const bytes = await encodePng({ width, height, data: new Uint8Array(data.buffer) });
  return imageAsset(name, { type: 'png', width, height }, bytes);
}

interface FloatPixels {
  width: number;
  height: number;
  data: Float32Array;
}

async function decodeFloats(file: SourceFile, isExr: boolean): Promise<FloatPixels> {
  const { FloatType } = await import('three');
  const Loader = isExr
    ? (await import('three/addons/loaders/EXRLoader.js')).EXRLoader
    : (await import('three/addons/loaders/HDRLoader.js')).HDRLoader;
  try {
    const { buffer } = new Uint8Array(file.bytes());
    return new Loader().setDataType(FloatType).parse(buffer) as FloatPixels;
  } catch (cause) {
    throw new Error(`The file is damaged or is not an ${isExr ? 'EXR' : 'HDR'} picture.`, {
      cause,
    });
  }
}

/** The cube that a picture's `erp-texture-cube` sub-asset stands for. */
export function cubeOfPicture(file: SourceFile, sub: Meta, isRGBE = false): ImportedAsset {
  const name = { uuid: sub.uuid, name: file.name, subPath: sub.name };
  isRGBE ||= valueOr(sub.userData.isRGBE ?? file.meta.userData.isRGBE, false);
  return cubeAsset(name, [file.meta.uuid], isRGBE);
}

/** A `.hdr` or `.exr` file, as a PNG picture and a cube. */
export async function importFloatPicture(file: SourceFile): Promise<ImportedAsset[]> {
  const { uuid, subMetas } = file.meta;
  const isExr = /\.exr$/i.test(file.path);
  const { width, height, data } = await decodeFloats(file, isExr);
  const step = Math.ceil(width / MAX_WIDTH);
  const size = [width, height].map((side) => Math.ceil(side / step));
  const image = await rgbeImage({ uuid, name: file.name }, size[0], size[1], (x, y) => {
    // three's reader gives an EXR picture's rows from the bottom.
    const at = ((isExr ? height - 1 - y * step : y * step) * width + x * step) * 4;
    return data.subarray(at, at + 3);
  });
  const sub =
    Object.values(subMetas).find(({ importer }) => importer === 'erp-texture-cube') ??
    toMeta({ name: 'textureCube' }, subAssetUuid(uuid, 'textureCube'));
  return [image, cubeOfPicture(file, sub, true)];
}

/** A `.cubemap` file is empty. Its `.meta` names six pictures. */
export const cubemapImporter: Importer = {
  names: ['texture-cube'],
  extensions: [],
  import({ meta, name }) {
    const missing = FACES.filter((face) => !valueOr(meta.userData[face], ''));
    if (missing.length > 0) throw new Error(`The cube has no picture for: ${missing.join(', ')}.`);
    const images = FACES.map((face) => parentUuid(meta.userData[face] as string));
    return [cubeAsset({ uuid: meta.uuid, name }, images, false)];
  },
};
