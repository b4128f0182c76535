import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '../files/disk';

let hash: string | undefined;

function codeIn(folder: string): Buffer[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const code = names.filter((name) => /(?<!\.d)\.[jt]s$/.test(name));
  return code.map((name) => readFileSync(join(folder, name)));
}

/**
 * The hash of the code that an import runs: this package's and core's. It stands for Copra's version
 * in the cache, because the version number stays the same between two installs from git, and while
 * the source is edited.
 */
export function codeHash(): string {
  if (hash) return hash;
  const own = fileURLToPath(new URL('..', import.meta.url));
  const core = createRequire(import.meta.url).resolve('@copra/core/package.json');
  return (hash = hashOf(Buffer.concat([own, join(core, '..', basename(own))].flatMap(codeIn))));
}
