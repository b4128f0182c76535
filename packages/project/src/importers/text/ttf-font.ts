import { posix } from 'node:path';
import type { Importer } from '../importer';

export const ttfFontImporter: Importer = {
  names: ['ttf-font'],
  extensions: ['.ttf', '.otf'],
  import: (file) => [
    {
      uuid: file.meta.uuid,
      type: 'cc.TTFFont',
      name: file.name,
      file: { bytes: file.bytes(), extension: posix.extname(file.path).toLowerCase() },
    },
  ],
};
