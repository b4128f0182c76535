import { readFileSync } from 'node:fs';
import ts from 'typescript';

const compilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  experimentalDecorators: true,
  useDefineForClassFields: false,
};

/**
 * For bundles of the engine's source. esbuild turns the `#private` members of a decorated class into
 * slow WeakMaps. The published build does not, so TypeScript compiles those files here too.
 *
 * @type {import('esbuild').Plugin}
 */
export const asPublished = {
  name: 'as-published',
  setup(bundler) {
    bundler.onLoad({ filter: /packages[\\/].*\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/\.#\w/.test(source)) return undefined;
      return { contents: ts.transpileModule(source, { compilerOptions }).outputText };
    });
  },
};
