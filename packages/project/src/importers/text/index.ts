import type { ImportSupport } from '../importer';
import { bitmapFontImporter } from './bitmap-font';
import { labelAtlasImporter } from './label-atlas';
import { ttfFontImporter } from './ttf-font';

const BUILT_IN_FONT = '0ed97c56-390e-4dd1-96b7-e7f2d93a98ed';

export const textSupport: ImportSupport = {
  importers: [bitmapFontImporter, labelAtlasImporter, ttfFontImporter],
  builtIns: {
    [BUILT_IN_FONT]: () => [
      { uuid: BUILT_IN_FONT, type: 'cc.TTFFont', name: 'default-font', data: 'system' },
    ],
  },
  // Each is worked out again, is for the editor alone, or has moved into Label.
  ignoredFields: {
    'cc.Label': ['_actualFontSize', '_useOriginalSize', '_N$file', '_userDefinedFont'],
    'cc.LabelOutline': ['_color', '_width'],
    'cc.LabelShadow': ['_color', '_offset', '_blur'],
    'cc.RichText': ['_userDefinedFont'],
  },
};
