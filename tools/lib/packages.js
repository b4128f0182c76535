import { readJson } from './shell.js';

/** The published packages' folders, each after those that it depends on. */
export const PACKAGES = [
  'core',
  'input',
  'physics',
  'render',
  'ui',
  'audio',
  'project',
  'cc',
  'cli',
];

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

/**
 * The source file behind each import specifier of the packages, `cc` and its entries included.
 *
 * @returns {Record<string, string>} Paths relative to the repository.
 */
export function sourceEntries() {
  return Object.fromEntries(
    PACKAGES.flatMap((name) =>
      Object.entries(entriesOf(name)).flatMap(([specifier, file]) => {
        const specifiers =
          name === 'cc' ? [specifier, specifier.slice('@copra/'.length)] : [specifier];
        return specifiers.map((each) => [each, `packages/${name}/src/${file}.ts`]);
      }),
    ),
  );
}
