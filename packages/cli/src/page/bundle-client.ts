import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BuildOptions } from 'esbuild';

const ownFile = fileURLToPath(import.meta.url);

/** The package's `src/` or `dist/`, whichever is running. */
export const OWN_FOLDER = dirname(dirname(ownFile));
export const RUNS_FROM_SOURCE = ownFile.endsWith('.ts');

/** What every bundle of the code in `client/` needs. */
export const CLIENT_OPTIONS = {
  absWorkingDir: join(OWN_FOLDER, 'client'),
  bundle: true,
  target: 'es2022',
  write: false,
  // The glTF library names these for its Node reader, which no page uses.
  external: ['node:fs', 'node:path'],
  logLevel: 'silent',
  // A tsconfig.json above an installed copy is the user's, and must not apply.
  ...(!RUNS_FROM_SOURCE && { tsconfigRaw: {} }),
} satisfies BuildOptions;
