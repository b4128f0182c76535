import type { ImportSupport } from '../importer';
import { soundImporter } from './sound';

export const audioSupport: ImportSupport = { importers: [soundImporter] };
