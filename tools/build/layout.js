import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { entriesOf } from '../lib/packages.js';
import { root } from '../lib/shell.js';

export const COMPILED = join(root, '.build/tsc');

/**
 * Where tsc puts a source file.
 *
 * @param {string} name The package.
 * @param {string} file The path inside its `src/`.
 */
export function compiled(name, file) {
  return join(COMPILED, name, 'src', file);
}

/** The modules that are loaded by their path, which no entry point imports. */
export const LOADED_BY_PATH = /** @type {Record<string, string[]>} */ ({
  cc: [
    'testing/open-project-in-node',
    'testing/jest/import-process',
    'testing/jest/runtime',
    'testing/jest/setup',
    'testing/jest/transformer',
  ],
  cli: ['main', 'client/dev-page', 'client/built-page', 'client/engine', 'client/engine-internal'],
});

/** Which of tsc's files go into one `dist/`, and where. */
export class Layout {
  /** @param {string[]} packages With several, each gets a folder. */
  constructor(packages) {
    this.packages = packages;
  }

  /**
   * The compiled file that an import means, or nothing if it stays outside this `dist/`.
   *
   * @param {string} specifier
   * @param {string} importer
   * @param {'.js' | '.d.ts'} extension
   */
  resolve(specifier, importer, extension) {
    if (specifier.startsWith('.')) {
      const path = resolve(dirname(importer), specifier);
      return existsSync(path + extension) ? path + extension : join(path, `index${extension}`);
    }
    const [scope, name] = specifier.split('/');
    if (scope !== '@copra' || !this.packages.includes(name)) return undefined;
    return compiled(name, entriesOf(name)[specifier] + extension);
  }

  /** @param {string} path A compiled file. */
  outputPath(path) {
    const [name, , ...rest] = relative(COMPILED, path).split(/[\\/]/);
    return (this.packages.length > 1 ? [name, ...rest] : rest).join('/');
  }
}
