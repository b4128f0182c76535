import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '../files/disk';

let hash: string | undefined;

/**
 * The hash of this package's code. It stands for Copra's version in the cache, because the version
 * number stays the same between two installs from git, and while the source is edited.
 */
export function codeHash(): string {
  if (hash) return hash;
  const folder = fileURLToPath(new URL('..', import.meta.url));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const code = names.filter((name) => /(?<!\.d)\.[jt]s$/.test(name));
  return (hash = hashOf(Buffer.concat(code.map((name) => readFileSync(join(folder, name))))));
}
