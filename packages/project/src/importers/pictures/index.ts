import type { ImportSupport } from '../importer';
import { autoAtlasImporter } from './auto-atlas';
import { builtInPictures } from './built-in-pictures';
import { imageImporter } from './image';
import { spriteAtlasImporter } from './sprite-atlas';

export const picturesSupport: ImportSupport = {
  importers: [imageImporter, spriteAtlasImporter, autoAtlasImporter],
  builtIns: builtInPictures,
};
