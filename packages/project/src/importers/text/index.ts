import type { ImportSupport } from '../importer';

export const textSupport: ImportSupport = {};
