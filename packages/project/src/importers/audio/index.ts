import type { ImportSupport } from '../importer';

export const audioSupport: ImportSupport = {};
