import type { Importer } from '../importer';

/** The id of a picture's sprite frame. */
const SPRITE_FRAME = 'f9941';

interface FontSettings {
  textureUuid?: string;
  _fntConfig?: { fontSize?: number; fontDefDictionary?: object };
}

/** Creator keeps the whole contents of a `.fnt` file in its `.meta`. */
export const bitmapFontImporter: Importer = {
  names: ['bitmap-font'],
  extensions: ['.fnt'],
  import({ meta, name }) {
    const { textureUuid, _fntConfig: config } = meta.userData as FontSettings;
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
