import { readJson } from './shell.js';

/** The published packages' folders, each after those that it depends on. */
export const PACKAGES = ['core', 'input', 'physics', 'render', 'ui', 'cc'];

/**
 * A package's modules that have types, read from its `exports`.
 *
 * @param {string} name
 * @returns Paths inside `src/` and `dist/` with no extension, by import specifier.
 */
export function entriesOf(name) {
  /** @type {Record<string, string>} */
  const entries = {};
  for (const [subpath, target] of Object.entries(
    readJson(`packages/${name}/package.json`).exports,
  )) {
    if (target.types)
      entries[`@copra/${name}${subpath.slice(1)}`] = target.types.slice(
        './dist/'.length,
        -'.d.ts'.length,
      );
  }
  return entries;
}
