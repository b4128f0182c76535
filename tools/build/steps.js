import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { entriesOf, PACKAGES } from '../lib/packages.js';
import { readJson, root, run } from '../lib/shell.js';

const COMPILED = join(root, '.build/tsc');

// Physics loads Rapier's back end as `#rapier`. Its package.json maps that to the second of these
// under the `copra-builtin` condition.
const RAPIER = 'backends/rapier/index';
const RAPIER_LEFT_OUT = 'rapier-left-out';

/** Each entry point's compiled file, with no extension, by import specifier. */
const ENTRIES = new Map(
  PACKAGES.flatMap((name) =>
    Object.entries(entriesOf(name)).map(([specifier, file]) => [specifier, compiled(name, file)]),
  ),
);

/**
 * @param {string} name
 * @param {string} file
 */
function compiled(name, file) {
  return join(COMPILED, name, 'src', file);
}

/**
 * Compiles all packages into `.build/tsc`.
 *
 * @param {string[]} flags
 */
export function compile(...flags) {
  rmSync(COMPILED, { recursive: true, force: true });
  const tsc = 'node_modules/typescript/bin/tsc';
  if (!run(process.execPath, [tsc, '-p', 'tools/build', ...flags])) process.exit(1);
}

/**
 * Writes the modules, source maps and types of some packages. Each source file stays a module of
 * its own, so that a game's bundler can drop it whole.
 *
 * @param {string[]} names With several, each gets a folder, and they import each other by path.
 * @param {string[]} typed Those of them whose entry points get declarations.
 * @param {string} folder
 */
export async function link(names, typed, folder) {
  const dir = join(root, folder);
  rmSync(dir, { recursive: true, force: true });

  /** @param {string} path A compiled file. */
  const outputName = (path) => {
    const [name, , ...rest] = relative(COMPILED, path).split(/[\\/]/);
    return (names.length > 1 ? [name, ...rest] : rest).join('/').replace(/\.(js|d\.ts)$/, '');
  };
  const files = typed.flatMap((name) =>
    Object.values(entriesOf(name)).map((file) => compiled(name, file)),
  );
  const hasPhysics = names.includes('physics');

  const modules = await rollup({
    input: [...files, ...(hasPhysics ? [compiled('physics', RAPIER)] : [])].map(
      (file) => `${file}.js`,
    ),
    plugins: [
      workspace(names, '.js'),
      withSourceMaps(),
      ...(hasPhysics ? [optionalRapier(outputName)] : []),
    ],
    onLog: failOnWarning,
  });
  await modules.write({
    dir,
    preserveModules: true,
    entryFileNames: ({ facadeModuleId }) => `${outputName(facadeModuleId ?? '')}.js`,
    sourcemap: true,
  });

  const types = await rollup({
    input: Object.fromEntries(files.map((file) => [outputName(file), `${file}.d.ts`])),
    plugins: [workspace(names, '.d.ts'), dts({ respectExternal: true })],
    onLog(level, log) {
      // Types may form cycles, and may mention helper types that are deliberately not exported.
      const expected =
        log.code === 'CIRCULAR_DEPENDENCY' || /private shared type/.test(log.message);
      if (!expected) failOnWarning(level, log);
    },
  });
  await types.write({ dir, chunkFileNames: 'shared-types.d.ts', minifyInternalExports: false });
}

/**
 * Bundles `cc` with its libraries for a plain `<script>`, once with Rapier and once without.
 *
 * @param {string} entry
 * @param {string} folder
 */
export async function buildScripts(entry, folder) {
  const { version } = readJson('packages/cc/package.json');
  const variants = [
    {
      file: 'cc.min.js',
      conditions: [],
      libraries: 'three.js, mitt (MIT) and Rapier (Apache-2.0)',
    },
    {
      file: 'cc.builtin.min.js',
      conditions: ['copra-builtin'],
      libraries: 'three.js and mitt (MIT)',
    },
  ];
  for (const { file, conditions, libraries } of variants) {
    await build({
      absWorkingDir: root,
      entryPoints: [entry],
      outfile: join(folder, file),
      conditions,
      banner: { js: `/*! Copra ${version} (MIT), with ${libraries} */` },
      bundle: true,
      globalName: 'cc',
      target: 'es2022',
      minify: true,
      // Error messages name classes.
      keepNames: true,
      // The repository's tsconfig would lead back to the source.
      tsconfigRaw: {},
      logLevel: 'error',
    });
  }
}

/**
 * Resolves tsc's extensionless imports and the entry points of `names`. All else is external.
 *
 * @param {string[]} names
 * @param {string} extension
 * @returns {import('rollup').Plugin}
 */
function workspace(names, extension) {
  return {
    name: 'workspace',
    resolveId(specifier, importer) {
      if (!importer || isAbsolute(specifier)) return specifier;
      if (specifier.startsWith('.')) {
        const path = resolve(dirname(importer), specifier);
        return [path + extension, join(path, `index${extension}`)].find(existsSync);
      }
      const entry = ENTRIES.get(specifier);
      return entry && names.includes(specifier.split('/')[1]) ? entry + extension : false;
    },
  };
}

/** @returns {import('rollup').Plugin} */
function withSourceMaps() {
  return {
    name: 'with-source-maps',
    load: (id) => ({ code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') }),
  };
}

/**
 * @param {(path: string) => string} outputName
 * @returns {import('rollup').Plugin}
 */
function optionalRapier(outputName) {
  const message =
    "This bundle was built without Rapier, by the 'copra-builtin' condition. " +
    "Start the game with physics: 'builtin', or build without that condition.";
  return {
    name: 'optional-rapier',
    async resolveDynamicImport(specifier, importer) {
      const target = typeof specifier === 'string' ? await this.resolve(specifier, importer) : null;
      const isRapier = target?.id === `${compiled('physics', RAPIER)}.js`;
      return isRapier ? { id: '#rapier', external: true } : target;
    },
    buildEnd() {
      this.emitFile({
        type: 'asset',
        fileName: `${outputName(compiled('physics', RAPIER_LEFT_OUT))}.js`,
        source: `throw new Error(${JSON.stringify(message)});\n\nexport {};\n`,
      });
    },
  };
}

/**
 * @param {import('rollup').LogLevel} level
 * @param {import('rollup').RollupLog} log
 */
function failOnWarning(level, log) {
  // tsc's decorator helper reads `this`, and an entry point may hold nothing but types.
  if (log.code === 'THIS_IS_UNDEFINED' || log.code === 'EMPTY_BUNDLE') return;
  if (level === 'warn') throw new Error(log.message);
}
