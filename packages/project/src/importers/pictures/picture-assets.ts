// The data of these assets is read by the loaders in @copra/render.
import { valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import type { ImportedAsset } from '../importer';
import type { PictureFormat } from './pixels';

/** What names one asset. */
export type AssetName = Pick<ImportedAsset, 'uuid' | 'name' | 'subPath'>;

/** Without bytes, the image has a size and is transparent. */
export function imageAsset(
  name: AssetName,
  { type, width, height }: PictureFormat,
  bytes: Uint8Array | undefined,
): ImportedAsset {
  const file = bytes && { bytes, extension: `.${type}` };
  return { ...name, type: 'cc.ImageAsset', data: { width, height }, file };
}

/** In the order of `Texture2D.WrapMode` and `Texture2D.Filter`. */
const WRAP_MODES = ['repeat', 'mirrored-repeat', 'clamp-to-edge'];
const FILTERS = ['none', 'nearest', 'linear'];

/** @param settings The `userData` of a texture's `.meta`. */
export function textureAsset(name: AssetName, image: string, settings: Fields): ImportedAsset {
  const wrapMode = (saved: unknown) => Math.max(0, WRAP_MODES.indexOf(saved as string));
  const filter = (saved: unknown) => FILTERS.indexOf(saved === 'nearest' ? saved : 'linear');
  const data = {
    image: { __uuid__: image },
    wrap: [wrapMode(settings.wrapModeS), wrapMode(settings.wrapModeT)],
    filters: [filter(settings.minfilter), filter(settings.magfilter)],
    mipFilter: Math.max(0, FILTERS.indexOf(settings.mipfilter as string)),
    anisotropy: Math.max(0, valueOr(settings.anisotropy, 0)),
  };
  return { ...name, type: 'cc.Texture2D', data };
}

/** @param settings The `userData` of a frame's `.meta`. Values that equal the defaults are left out. */
export function spriteFrameAsset(
  name: AssetName,
  texture: string,
  settings: Fields,
): ImportedAsset {
  const lengths = (...keys: string[]) => keys.map((key) => Math.max(0, valueOr(settings[key], 0)));
  const unless = (values: number[], usual: number) =>
    values.some((value) => value !== usual) ? values : undefined;
  const pixelsToUnit = valueOr(settings.pixelsToUnit, 100);
  const data = {
    texture: { __uuid__: texture },
    rect: lengths('trimX', 'trimY', 'width', 'height'),
    originalSize: lengths('rawWidth', 'rawHeight'),
    offset: unless([valueOr(settings.offsetX, 0), valueOr(settings.offsetY, 0)], 0),
    borders: unless(lengths('borderTop', 'borderBottom', 'borderLeft', 'borderRight'), 0),
    pivot: unless([valueOr(settings.pivotX, 0.5), valueOr(settings.pivotY, 0.5)], 0.5),
    pixelsToUnit: pixelsToUnit > 0 && pixelsToUnit !== 100 ? pixelsToUnit : undefined,
    rotated: settings.rotated === true || undefined,
  };
  return { ...name, type: 'cc.SpriteFrame', data };
}

/** @param frames Each frame's name and uuid. */
export function atlasAsset(name: AssetName, frames: AssetName[]): ImportedAsset {
  const data = frames.map((frame) => [frame.name, { __uuid__: frame.uuid }]);
  return { ...name, type: 'cc.SpriteAtlas', data };
}
