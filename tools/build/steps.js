import { chmodSync, cpSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { rollup } from 'rollup';
import { entriesOf } from '../lib/packages.js';
import { readJson, root, run } from '../lib/shell.js';
import { COMPILED, compiled, Layout, LOADED_BY_PATH } from './layout.js';
import {
  compiledModules,
  declarations,
  gltfForBrowsers,
  optionalRapier,
  sharedDecorate,
} from './plugins.js';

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
 * Writes the modules, source maps and types behind a package's entry points. Each source file stays
 * a module of its own, so that a game's bundler can drop it whole.
 *
 * @param {string} name
 * @param {string} folder
 * @param {string[]} [included] The packages to take in, which then import each other by path.
 */
export async function link(name, folder, included = [name]) {
  const dir = join(root, folder);
  rmSync(dir, { recursive: true, force: true });

  const layout = new Layout(included);
  const entries = Object.values(entriesOf(name)).map((file) => compiled(name, file));
  const others = included.flatMap(
    (it) => LOADED_BY_PATH[it]?.map((file) => compiled(it, file)) ?? [],
  );
  const bundle = await rollup({
    input: [...entries, ...others].map((file) => `${file}.js`),
    plugins: [
      sharedDecorate(name),
      gltfForBrowsers(),
      compiledModules(layout),
      declarations(layout, entries),
      included.includes('physics') && optionalRapier(layout),
    ],
    // As each package.json says, only cc's own modules have side effects.
    treeshake: { moduleSideEffects: (id) => id.startsWith(compiled('cc', '.')) },
    onLog(level, { code, message }) {
      // A module may hold nothing but types.
      if (level === 'warn' && code !== 'EMPTY_BUNDLE') throw new Error(message);
    },
  });
  await bundle.write({
    dir,
    preserveModules: true,
    entryFileNames: ({ facadeModuleId }) => layout.outputPath(facadeModuleId ?? ''),
    sourcemap: true,
  });
  if (included.includes('cli')) addCommandFiles(join(dir, layout.outputPath(compiled('cli', '.'))));
}

/**
 * Adds what the `copra` command needs beside its modules: style sheets, and the sample project.
 *
 * @param {string} dir
 */
function addCommandFiles(dir) {
  /** @param {string} path */
  const isStyle = (path) => path.endsWith('.css') || statSync(path).isDirectory();
  cpSync(join(root, 'packages/cli/src/client'), join(dir, 'client'), {
    recursive: true,
    filter: isStyle,
  });
  cpSync(join(root, 'sample'), join(dir, 'sample'), {
    recursive: true,
    filter: (path) => !/sample[\\/](node_modules|build)$/.test(path),
  });
  chmodSync(join(dir, 'main.js'), 0o755);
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
      libraries: 'three.js, planck, mitt (MIT), earcut (ISC) and Rapier (Apache-2.0)',
    },
    {
      file: 'cc.builtin.min.js',
      conditions: ['copra-builtin'],
      libraries: 'three.js, planck, mitt (MIT) and earcut (ISC)',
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
