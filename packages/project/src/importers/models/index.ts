import type { ImportSupport } from '../importer';

export const modelsSupport: ImportSupport = {};
