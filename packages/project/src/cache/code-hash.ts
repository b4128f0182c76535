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

/** @param own The folder of this package's code. */
function coreFolder(own: string): string {
  // An install from git is one package, whose dist/ has a folder for each of ours.
  if (basename(own) === 'project') return join(own, '../core');
  const manifest = createRequire(import.meta.url).resolve('@copra/core/package.json');
  return join(manifest, '..', basename(own));
}

/**
 * The hash of the code that an import runs: this package's and core's. It stands for Copra's version
 * in the cache, because the version number stays the same between two installs from git, and while
 * the source is edited.
 */
export function codeHash(): string {
  if (hash) return hash;
  const own = fileURLToPath(new URL('..', import.meta.url));
  return (hash = hashOf(Buffer.concat([own, coreFolder(own)].flatMap(codeIn))));
}
