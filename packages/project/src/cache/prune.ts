import { existsSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const HOUR = 3_600_000;
/** For this long after an import, a game may still be reading its files. */
export const RUNNING_TIME = 12 * HOUR;
const KEPT_TIME = 30 * 24 * HOUR;
const KEPT_BYTES = 2 * 2 ** 30;

function sizeOf(folder: string): number {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

/** Deletes the other imports beside `current` whose project is gone or long unused, or that are too many. */
export function pruneProjects(current: string): void {
  const folder = dirname(current);
  const homes = readdirSync(folder)
    .filter((name) => /^[\da-f]{24}$/.test(name) && name !== basename(current))
    .map((name) => {
      const path = join(folder, name);
      // Each import renames a file into this folder.
      const used = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      return { path, age: Date.now() - used };
    });
  let bytes = 0;
  for (const { path, age } of homes.sort((a, b) => a.age - b.age)) {
    try {
      const isOrphan = age > HOUR / 60 && !existsSync(readFileSync(join(path, 'root'), 'utf8'));
      if (!isOrphan && age < RUNNING_TIME) continue;
      if (!isOrphan && age < KEPT_TIME && (bytes += sizeOf(join(path, 'files'))) < KEPT_BYTES)
        continue;
    } catch {
      // Another command is writing or deleting it, or a killed command left it incomplete.
      if (age < RUNNING_TIME) continue;
    }
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}
