import type { ImportSupport } from '../importer';

export const physics2DSupport: ImportSupport = {};
