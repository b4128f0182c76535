import type { ImportSupport } from '../importer';

export const animationSupport: ImportSupport = {};
