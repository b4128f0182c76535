import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGES } from './packages.js';
import { root } from './shell.js';

/** The READMEs and the manual's pages, relative to the repository. */
export function markdownPages() {
  return ['.', 'docs', ...PACKAGES.map((name) => `packages/${name}`)].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((file) => file.endsWith('.md'))
      .map((file) => join(folder, file)),
  );
}
