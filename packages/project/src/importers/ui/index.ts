import type { ImportSupport } from '../importer';

export const uiSupport: ImportSupport = {};
