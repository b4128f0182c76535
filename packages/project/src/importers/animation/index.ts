import type { ImportSupport } from '../importer';
import { clipImporter } from './clip';

export const animationSupport: ImportSupport = {
  importers: [clipImporter],
  // Creator's editor writes this field of a model's renderers to its animation too.
  ignoredFields: { 'cc.SkeletalAnimation': ['_skinningRoot'] },
};
