import type { ImportSupport } from '../importer';

export const particles3DSupport: ImportSupport = {};
