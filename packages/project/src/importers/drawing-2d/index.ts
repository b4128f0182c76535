import type { ImportSupport } from '../importer';

export const drawing2DSupport: ImportSupport = {};
