import type { ImportSupport } from '../importer';

export const drawing3DSupport: ImportSupport = {};
