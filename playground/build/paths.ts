import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PLAYGROUND = fileURLToPath(new URL('..', import.meta.url));

/** A path inside playground/. */
export const inPlayground = (...parts: string[]): string => join(PLAYGROUND, ...parts);
