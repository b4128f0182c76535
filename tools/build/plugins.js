/** @import { Plugin } from 'rollup' */
/** @import { Layout } from './layout.js' */
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { root } from '../lib/shell.js';
import { compiled } from './layout.js';

/**
 * Reads tsc's output with its source maps. What is not in the layout stays an import.
 *
 * @param {Layout} layout
 * @returns {Plugin}
 */
export function compiledModules(layout) {
  return {
    name: 'compiled-modules',
    resolveId(specifier, importer = '') {
      // Style sheets are copied, and bundled when `copra dev` starts.
      if (specifier.endsWith('.css')) return { id: specifier, external: true };
      return isAbsolute(specifier)
        ? specifier
        : (layout.resolve(specifier, importer, '.js') ?? false);
    },
    load: (id) => ({ code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') }),
  };
}

const DECORATE = `export function __decorate(decorators, target, key, descriptor) {
  if (key === undefined) return decorators.reduceRight((it, apply) => apply(it) ?? it, target);
  if (descriptor === null) descriptor = Object.getOwnPropertyDescriptor(target, key);
  descriptor = decorators.reduceRight((it, apply) => apply(target, key, it) ?? it, descriptor);
  if (descriptor) Object.defineProperty(target, key, descriptor);
}
`;

/**
 * Gives a package one copy of the helper that applies decorators, where tsc puts one in each file.
 *
 * @param {string} name
 * @returns {Plugin}
 */
export function sharedDecorate(name) {
  const helper = compiled(name, 'decorate.js');
  return {
    name: 'shared-decorate',
    load: (id) => (id === helper ? DECORATE : null),
    // At the end, the import leaves the source map true.
    transform: (code, id) =>
      id !== helper && code.includes('__decorate(')
        ? { code: `${code}\nimport { __decorate } from ${JSON.stringify(helper)};`, map: null }
        : null,
  };
}

/**
 * Emits the declaration files that the entries reach, with imports that Node can resolve. They stay
 * separate files, because joining them breaks the types inside namespaces such as `math`.
 *
 * @param {Layout} layout
 * @param {string[]} entries Compiled files, with no extension.
 * @returns {Plugin}
 */
export function declarations(layout, entries) {
  return {
    name: 'declarations',
    generateBundle() {
      const files = new Set(entries.map((entry) => `${entry}.d.ts`));
      for (const file of files) {
        const fileName = layout.outputPath(file);
        let source = readFileSync(file, 'utf8');
        for (const { text: specifier, pos } of specifiersIn(source).reverse()) {
          const target = layout.resolve(specifier, file, '.d.ts');
          if (!target) continue;
          files.add(target);
          const path = posix.relative(posix.dirname(fileName), layout.outputPath(target));
          const rewritten = path.replace(/^(?!\.)/, './').replace(/\.d\.ts$/, '.js');
          source = source.slice(0, pos) + source.slice(pos).replace(specifier, rewritten);
        }
        this.emitFile({ type: 'asset', fileName, source });
      }
    },
  };
}

/**
 * The module names in a declaration file's imports, exports and augmentations, in order.
 *
 * @param {string} source
 */
function specifiersIn(source) {
  /** @type {ts.StringLiteral[]} */
  const found = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isStringLiteral(node)) {
      const { parent } = node;
      const isImportType = ts.isImportTypeNode(parent.parent) && parent.parent.argument === parent;
      if (isImportType || 'moduleSpecifier' in parent || ts.isModuleDeclaration(parent))
        found.push(node);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('types.d.ts', source, ts.ScriptTarget.Latest, true));
  return found;
}

/**
 * Makes physics load Rapier's back end as `#rapier`. Under the `copra-builtin` condition,
 * package.json maps that name to a module which only throws.
 *
 * @param {Layout} layout
 * @returns {Plugin}
 */
export function optionalRapier(layout) {
  const backend = compiled('physics', 'backends/rapier/index.js');
  const message =
    "This bundle was built without Rapier, by the 'copra-builtin' condition. " +
    "Start the game with physics: 'builtin', or build without that condition.";
  return {
    name: 'optional-rapier',
    buildStart() {
      this.emitFile({ type: 'chunk', id: backend });
      this.emitFile({
        type: 'asset',
        fileName: layout.outputPath(compiled('physics', 'rapier-left-out.js')),
        source: `throw new Error(${JSON.stringify(message)});\n\nexport {};\n`,
      });
    },
    resolveDynamicImport: (specifier, importer) =>
      typeof specifier === 'string' && layout.resolve(specifier, importer, '.js') === backend
        ? { id: '#rapier', external: true }
        : null,
  };
}

/**
 * Gives render its own copy of the glTF library, without the Node reader. That reader imports
 * `node:fs`, which would stop every bundler of a game for the browser.
 *
 * @returns {Plugin}
 */
export function gltfForBrowsers() {
  const library = '@gltf-transform/core';
  const copy = compiled('render', 'assets/gltf/library.js');
  return {
    name: 'gltf-for-browsers',
    resolveId: (specifier, importer = '') =>
      specifier === library && importer.startsWith(compiled('render', '.')) ? copy : null,
    async load(id) {
      if (id !== copy) return null;
      const { outputFiles } = await build({
        stdin: {
          contents: `export * from '${library}';`,
          resolveDir: join(root, 'packages/render'),
        },
        bundle: true,
        format: 'esm',
        external: ['node:*'],
        write: false,
      });
      return outputFiles[0].text.replace(/import\("node:\w+"\)/g, 'null');
    },
    renderChunk(code, { facadeModuleId }) {
      if (facadeModuleId !== copy) return null;
      const folder = join(root, 'packages/render/node_modules', library);
      const installed = existsSync(folder) ? folder : join(root, 'node_modules', library);
      const licence = readFileSync(join(installed, 'LICENSE.md'), 'utf8');
      return { code: `${code}\n/*! glTF Transform and property-graph\n${licence}*/\n`, map: null };
    },
  };
}
