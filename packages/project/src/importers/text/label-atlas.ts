import type { ImportedAsset, Importer } from '../importer';

/** Creator's font size for a label atlas, as a share of the height of a cell. */
const SIZE_OF_CELL = 0.88;
const MAX_CELLS = 65_536;

interface AtlasSettings {
  spriteFrameUuid?: string;
  itemWidth?: number;
  itemHeight?: number;
  startChar?: string;
  fontSize?: number;
  _fntConfig?: { fontSize?: number; fontDefDictionary?: object };
}

/** Cuts the picture into cells, row by row, and gives them the characters from `startChar` on. */
function cellsOf(settings: AtlasSettings, frame: ImportedAsset | undefined): object {
  const { itemWidth: width = 0, itemHeight: height = 0, startChar } = settings;
  const { originalSize = [0, 0] } = (frame?.data ?? {}) as { originalSize?: number[] };
  const columns = Math.floor(originalSize[0] / width);
  const count = columns * Math.floor(originalSize[1] / height);
  if (!startChar || !(columns > 0 && count > 0 && count <= MAX_CELLS)) {
    throw new Error(
      `A label atlas needs a first character, and a picture that holds 1 to ${MAX_CELLS} cells.`,
    );
  }
  const cells = Array.from({ length: count }, (_, i) => {
    const rect = { x: (i % columns) * width, y: Math.floor(i / columns) * height, width, height };
    return [startChar.codePointAt(0)! + i, { rect, xOffset: 0, yOffset: 0, xAdvance: width }];
  });
  return Object.fromEntries(cells) as object;
}

export const labelAtlasImporter: Importer = {
  names: ['label-atlas'],
  extensions: ['.labelatlas'],
  async import({ meta, name }, context) {
    const settings = meta.userData as AtlasSettings;
    const { spriteFrameUuid, itemHeight = 0, _fntConfig: saved } = settings;
    if (!spriteFrameUuid) throw new Error('The label atlas has no sprite frame.');
    const hasCells = Object.keys(saved?.fontDefDictionary ?? {}).length > 0;
    const config = {
      fontSize: saved?.fontSize || settings.fontSize || SIZE_OF_CELL * itemHeight,
      commonHeight: itemHeight,
      fontDefDictionary: hasCells
        ? saved?.fontDefDictionary
        : cellsOf(settings, await context.importOf(spriteFrameUuid)),
    };
    const data = { spriteFrame: { __uuid__: spriteFrameUuid }, config };
    return [{ uuid: meta.uuid, type: 'cc.LabelAtlas', name, data }];
  },
};
