import { posix } from 'node:path';
import { asObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import { subAssetUuid } from '../../files/uuids';
import type { ImportContext, Importer, SourceFile } from '../importer';
import { subMetasOf } from './image';
import { atlasAsset, spriteFrameAsset } from './picture-assets';

interface Sheet {
  /** The picture's file name. */
  picture: string;
  frames: { uuid: string; name: string; userData: Fields }[];
}

/** A `.meta` lists every frame, so the XML is not needed. */
function sheetFromMeta({ meta }: SourceFile): Sheet {
  const frames = Object.values(meta.subMetas).map((sub) => ({ ...sub, name: sub.name ?? '' }));
  return { picture: valueOr(meta.userData.atlasTextureName, ''), frames };
}

async function sheetFromXml(file: SourceFile): Promise<Sheet> {
  const { frames, metadata } = asObject((await import('plist')).parse(file.text()));
  const { realTextureFileName, textureFileName } = asObject(metadata);
  return {
    picture: valueOr(realTextureFileName ?? textureFileName, ''),
    frames: Object.entries(asObject(frames)).map(([key, frame]) => {
      const name = key.replace(/\.\w+$/, '').replace(/[/\\]/g, '-');
      return {
        uuid: subAssetUuid(file.meta.uuid, name),
        name,
        userData: frameFields(asObject(frame)),
      };
    }),
  };
}

/** Reads a frame of the formats 0 to 3, whose numbers are texts such as `{{0,0},{32,32}}`. */
function frameFields(frame: Fields): Fields {
  const numbers = (value: unknown) => (String(value).match(/-?[\d.]+/g) ?? []).map(Number);
  const rect = frame.textureRect ?? frame.frame ?? [frame.x, frame.y, frame.width, frame.height];
  const raw = frame.spriteSourceSize ??
    frame.sourceSize ?? [frame.originalWidth, frame.originalHeight];
  const [trimX, trimY, width, height] = numbers(rect);
  const [rawWidth = width, rawHeight = height] = numbers(raw).map(Math.abs);
  const [offsetX, offsetY] = numbers(
    frame.spriteOffset ?? frame.offset ?? [frame.offsetX, frame.offsetY],
  );
  const rotated = frame.textureRotated ?? frame.rotated;
  return { trimX, trimY, width, height, rawWidth, rawHeight, offsetX, offsetY, rotated };
}

function textureOf(file: SourceFile, { picture }: Sheet, context: ImportContext): string {
  const name = picture || `${file.name}.png`;
  const image =
    context.find(valueOr(file.meta.userData.textureUuid, '')) ??
    context.find(posix.join(posix.dirname(file.path), name));
  const texture = image && subMetasOf(image).find(({ importer }) => importer === 'texture');
  if (!texture) throw new Error(`The atlas's picture ${name} is not in the project.`);
  return texture.uuid;
}

export const spriteAtlasImporter: Importer = {
  names: ['sprite-atlas'],
  extensions: ['.plist'],
  accepts: (file) => /<key>\s*frames\s*<\/key>/.test(file.text()),
  async import(file, context) {
    const saved = sheetFromMeta(file);
    const sheet = saved.frames.length > 0 ? saved : await sheetFromXml(file);
    const texture = textureOf(file, sheet, context);
    const frames = sheet.frames.map(({ uuid, name, userData }) =>
      spriteFrameAsset({ uuid, name, subPath: name }, texture, userData),
    );
    return [atlasAsset({ uuid: file.meta.uuid, name: file.name }, frames), ...frames];
  },
};
