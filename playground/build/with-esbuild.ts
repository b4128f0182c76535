// What rollup would be too slow for: the compiler, and the page and sandbox of `npm start`.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as esbuild from 'esbuild';
import type { Part } from './part';
import { inPlayground } from './paths';

/** `import text from './file?raw'`. */
const rawText: esbuild.Plugin = {
  name: 'raw-text',
  setup(build) {
    build.onLoad({ filter: /\.(html|ts)$/ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : null,
    );
  },
};

async function withEsbuild(input: string, options: esbuild.BuildOptions): Promise<Part> {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: inPlayground(),
    entryPoints: [input],
    entryNames: '[name]-[hash]',
    outdir: 'dist',
    target: 'es2022',
    bundle: true,
    ...options,
    metafile: true,
    write: false,
  });
  const [entry] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint === input)!;
  return {
    files: Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.contents])),
    entry: basename(entry),
    inputs: Object.keys(metafile.inputs).map((path) => inPlayground(path.replace(/\?raw$/, ''))),
  };
}

export const buildCompiler = () => withEsbuild('src/compiler/worker.ts', { minify: true });

export const buildStyles = () =>
  withEsbuild('src/app/styles/main.css', {
    minify: true,
    loader: { '.woff2': 'file' },
    target: ['chrome123', 'firefox120', 'safari17.5'],
  });

export const buildApp = () =>
  withEsbuild('src/app/main.tsx', { format: 'esm', splitting: true, plugins: [rawText] });

/** One AMD file, with Rapier in it: from this machine, its size costs little. */
export const buildSandbox = () =>
  withEsbuild('src/sandbox/main.ts', {
    globalName: 'main',
    // The glTF library names Node's modules in code that Copra does not use.
    external: ['node:*'],
    minifyWhitespace: true,
    keepNames: true,
    define: { 'import.meta.url': 'document.baseURI' },
    banner: { js: "define(['exports'], function (exports) {" },
    footer: { js: 'Object.assign(exports, main); });' },
  });
