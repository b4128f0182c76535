import { posix } from 'node:path';
import type { ImportContext, Importer, SourceFile } from '../importer';

/** The id of a picture's sprite frame. */
const SPRITE_FRAME = 'f9941';

const CHARACTER_KEYS = ['x', 'y', 'width', 'height', 'xoffset', 'yoffset', 'xadvance'];

interface FontSettings {
  textureUuid?: string;
  _fntConfig?: { fontSize?: number; commonHeight?: number; fontDefDictionary?: object };
}

/** The attributes of each line of a `.fnt` file that starts with `tag`. Its XML form has the same. */
function entriesOf(text: string, tag: string): Record<string, string>[] {
  return [...text.matchAll(new RegExp(`(?:^|<)${tag}\\s([^<\\r\\n]*)`, 'gm'))].map(([, line]) => {
    const pairs = [...line.matchAll(/(\w+)=(?:"([^"]*)"|(\S+))/g)];
    return Object.fromEntries(pairs.map(([, key, quoted, plain]) => [key, quoted ?? plain]));
  });
}

/** What Creator would write into the `.meta`. */
function settingsFromFile(file: SourceFile, context: ImportContext): FontSettings {
  const text = file.text();
  const [info, common, page] = ['info', 'common', 'page'].map((tag) => entriesOf(text, tag)[0]);
  if (!info || !common || !page?.file)
    throw new Error('The file is no BMFont in text or XML form.');
  const picture = context.find(posix.join(posix.dirname(file.path), page.file));
  if (!picture) throw new Error(`The font's picture ${page.file} is not in the project.`);
  const characters = entriesOf(text, 'char').map((char) => {
    const [x, y, width, height, xOffset, yOffset, xAdvance] = CHARACTER_KEYS.map(
      (key) => +char[key] || 0,
    );
    return [char.id, { rect: { x, y, width, height }, xOffset, yOffset, xAdvance }];
  });
  const fontDefDictionary = Object.fromEntries(characters) as object;
  return {
    textureUuid: picture.meta.uuid,
    _fntConfig: { fontSize: +info.size, commonHeight: +common.lineHeight, fontDefDictionary },
  };
}

/** Creator keeps the whole contents of a `.fnt` file in its `.meta`. */
export const bitmapFontImporter: Importer = {
  names: ['bitmap-font'],
  extensions: ['.fnt'],
  import(file, context) {
    const { meta, name } = file;
    const { textureUuid, _fntConfig: config } = file.hasMeta
      ? (meta.userData as FontSettings)
      : settingsFromFile(file, context);
    // BMFont writes a negative size for one that matches the height of its characters.
    const fontSize = Math.abs(Number(config?.fontSize));
    if (!textureUuid || !config?.fontDefDictionary || !fontSize) {
      throw new Error(
        "The font's characters or its picture are missing from its .meta file. " +
          'Open the project in Cocos Creator once, which writes them.',
      );
    }
    const spriteFrame = { __uuid__: `${textureUuid.split('@')[0]}@${SPRITE_FRAME}` };
    const data = { spriteFrame, config: { ...config, fontSize } };
    return [{ uuid: meta.uuid, type: 'cc.BitmapFont', name, data }];
  },
};
