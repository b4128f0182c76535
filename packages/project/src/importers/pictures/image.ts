import { valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import { toMeta } from '../../files/meta';
import { subAssetUuid } from '../../files/uuids';
import { cubeOfPicture, importFloatPicture } from '../drawing-3d/texture-cube';
import type { ImportContext, ImportedAsset, Importer, Meta, SourceFile } from '../importer';
import { imageAsset, spriteFrameAsset, textureAsset } from './picture-assets';
import {
  decodePixels,
  encodePng,
  flipRows,
  formatOf,
  invertGreen,
  spreadEdgeColors,
  trimOf,
} from './pixels';
import type { PictureFormat } from './pixels';

const BROWSER_FORMATS = ['png', 'jpg', 'webp', 'gif', 'bmp', 'avif', 'svg', 'ico'];

/** The sub-assets of a picture. If no `.meta` lists any, it has a texture and a trimmed frame. */
export function subMetasOf({ meta }: SourceFile): Meta[] {
  const { type = 'sprite-frame' } = meta.userData;
  const saved = Object.values(meta.subMetas);
  if (saved.length > 0 || (type !== 'sprite-frame' && type !== 'texture')) return saved;
  const wrap = type === 'texture' ? 'repeat' : 'clamp-to-edge';
  const texture = {
    name: 'texture',
    importer: 'texture',
    userData: { wrapModeS: wrap, wrapModeT: wrap },
  };
  const frame = { name: 'spriteFrame', importer: 'sprite-frame', userData: { trimType: 'auto' } };
  const made = type === 'texture' ? [texture] : [texture, frame];
  return made.map((sub) => toMeta(sub, subAssetUuid(meta.uuid, sub.name)));
}

/**
 * Sprites are filtered with premultiplied alpha, so their clear pixels never show. Only materials can
 * show them. Without those, the file stays as small as its author made it.
 */
function showsClearPixels({ type }: Fields, context: ImportContext): boolean {
  return (
    type === 'texture' || ['.effect', '.mtl'].some((ending) => context.hasFileEndingIn(ending))
  );
}

/** The picture as a file that browsers can show. Its bytes are undefined if there is no such file. */
export async function webPicture(
  bytes: Uint8Array,
  settings: Fields,
  context: ImportContext,
): Promise<{ format: PictureFormat; bytes: Uint8Array | undefined }> {
  const format = await formatOf(bytes);
  const isShown = BROWSER_FORMATS.includes(format.type);
  const { flipVertical, flipGreenChannel, fixAlphaTransparencyArtifacts } = settings;
  const mayStay = isShown && !flipVertical && !flipGreenChannel;
  const spreads =
    fixAlphaTransparencyArtifacts === true &&
    (format.type === 'png' || !isShown) &&
    showsClearPixels(settings, context);
  if (mayStay && !spreads) return { format, bytes };
  const pixels = await decodePixels(bytes, format.type).catch((error: unknown) => {
    // Browsers show many files that the decoder refuses, such as those with bytes after their end.
    if (!mayStay) throw error;
  });
  const hasSpread = spreads && pixels && spreadEdgeColors(pixels);
  if (mayStay && !hasSpread) return { format, bytes };
  if (!pixels) {
    context.report({
      kind: 'unsupported',
      cause: `Copra cannot ${isShown ? 'flip' : 'read'} ${format.type.toUpperCase()} pictures. Save it as PNG.`,
      effect: isShown ? 'The picture is not flipped.' : 'The picture is transparent.',
    });
    return { format, bytes: isShown ? bytes : undefined };
  }
  if (flipVertical) flipRows(pixels);
  if (flipGreenChannel) invertGreen(pixels);
  return { format: { ...format, type: 'png' }, bytes: await encodePng(pixels) };
}

/** The saved numbers, unless they are missing or belong to a picture of another size. */
async function frameSettings(
  saved: Fields,
  { type, width, height }: PictureFormat,
  bytes: Uint8Array | undefined,
): Promise<Fields> {
  const isCurrent = saved.rawWidth === width && saved.rawHeight === height;
  const raw = { rawWidth: width, rawHeight: height };
  if ('width' in saved && (isCurrent || saved.trimType === 'custom')) return { ...raw, ...saved };
  const canTrim = bytes && saved.trimType === 'auto' && type !== 'jpg';
  const pixels = canTrim && (await decodePixels(bytes, type));
  const whole = { trimX: 0, trimY: 0, offsetX: 0, offsetY: 0, width, height };
  return {
    ...saved,
    ...raw,
    ...(pixels ? trimOf(pixels, valueOr(saved.trimThreshold, 1)) : whole),
  };
}

export const imageImporter: Importer = {
  names: ['image'],
  extensions: [
    '.png',
    '.jpg',
    '.jpeg',
    '.webp',
    '.bmp',
    '.tga',
    '.tif',
    '.tiff',
    '.psd',
    '.hdr',
    '.exr',
  ],
  async import(file, context) {
    const { uuid, userData } = file.meta;
    const subMetas = subMetasOf(file);
    const assets: ImportedAsset[] = [];
    if (/\.(hdr|exr)$/i.test(file.path)) return importFloatPicture(file);

    const { format, bytes } = await webPicture(file.bytes(), userData, context);
    assets.push(imageAsset({ uuid, name: file.name }, format, bytes));
    const texture = subMetas.find(({ importer }) => importer === 'texture');
    for (const sub of subMetas) {
      const name = { uuid: sub.uuid, name: file.name, subPath: sub.name };
      if (sub.importer === 'texture') assets.push(textureAsset(name, uuid, sub.userData));
      if (sub.importer === 'erp-texture-cube') assets.push(cubeOfPicture(file, sub));
      if (sub.importer !== 'sprite-frame' || !texture) continue;
      const settings = await frameSettings(sub.userData, format, bytes);
      assets.push(spriteFrameAsset(name, texture.uuid, settings));
    }
    return assets;
  },
};
