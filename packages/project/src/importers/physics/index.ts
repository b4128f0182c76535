import type { ImportSupport } from '../importer';

export const physicsSupport: ImportSupport = {};
