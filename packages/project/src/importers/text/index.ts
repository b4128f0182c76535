import type { ImportSupport } from '../importer';
import { bitmapFontImporter } from './bitmap-font';
import { labelAtlasImporter } from './label-atlas';
import { ttfFontImporter } from './ttf-font';

export const textSupport: ImportSupport = {
  importers: [bitmapFontImporter, labelAtlasImporter, ttfFontImporter],
  // Each is worked out again, is for the editor alone, or has moved into Label.
  ignoredFields: {
    'cc.Label': ['_actualFontSize', '_useOriginalSize', '_N$file', '_userDefinedFont'],
    'cc.LabelOutline': ['_color', '_width'],
    'cc.LabelShadow': ['_color', '_offset', '_blur'],
    'cc.RichText': ['_userDefinedFont'],
  },
};
