import type { ImportSupport } from '../importer';
import { clipImporter } from './clip';

export const animationSupport: ImportSupport = { importers: [clipImporter] };
