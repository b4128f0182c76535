// The page and the sandbox as they are published: tree-shaken, and split into chunks.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import * as esbuild from 'esbuild';
import { rollup } from 'rollup';
import type { OutputOptions, Plugin } from 'rollup';
import { sourceEntries } from '../../tools/lib/packages.js';
import type { Part } from './part';
import { inPlayground } from './paths';

const RAW = '?raw';
const SOURCES = sourceEntries();
const TARGET = 'es2022';

/** Lets the playground use the engine's source, so that it needs no build of the packages. */
const engineSource: Plugin = {
  name: 'engine-source',
  resolveId: (id) => (id in SOURCES ? inPlayground('..', SOURCES[id]) : null),
};

/** `import text from './file?raw'`. */
const rawText: Plugin = {
  name: 'raw-text',
  resolveId: (id, importer) => (id.endsWith(RAW) ? resolve(dirname(importer!), id) : null),
  load(id) {
    if (!id.endsWith(RAW)) return null;
    const path = id.slice(0, -RAW.length);
    this.addWatchFile(path);
    return `export default ${JSON.stringify(readFileSync(path, 'utf8'))};`;
  },
};

const typescript: Plugin = {
  name: 'typescript',
  async transform(source, id) {
    if (!/\.tsx?$/.test(id)) return null;
    const { code } = await esbuild.transform(source, {
      sourcefile: id,
      loader: id.endsWith('x') ? 'tsx' : 'ts',
      target: TARGET,
      jsx: 'automatic',
      jsxImportSource: 'preact',
      tsconfigRaw: {
        compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false },
      },
    });
    return code;
  },
};

const minify = (options: esbuild.TransformOptions): Plugin => ({
  name: 'minify',
  renderChunk: async (code) => (await esbuild.transform(code, { target: TARGET, ...options })).code,
});

async function withRollup(input: string, output: OutputOptions): Promise<Part> {
  const bundle = await rollup({
    input: inPlayground(input),
    // The glTF library names Node's modules in code that Copra does not use.
    external: /^node:/,
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      engineSource,
      rawText,
      nodeResolve({ extensions: ['.ts', '.tsx', '.mjs', '.js'] }),
      typescript,
    ],
    onwarn(warning, warn) {
      if (['UNRESOLVED_IMPORT', 'MISSING_EXPORT'].includes(warning.code!))
        throw new Error(warning.message);
      if (warning.code !== 'CIRCULAR_DEPENDENCY') warn(warning);
    },
  });
  const generated = await bundle.generate({ entryFileNames: '[name]-[hash].js', ...output });
  await bundle.close();
  const chunks = generated.output.filter((file) => file.type === 'chunk');
  return {
    files: Object.fromEntries(chunks.map((chunk) => [chunk.fileName, chunk.code])),
    entry: chunks.find((chunk) => chunk.isEntry)!.fileName,
    inputs: bundle.watchFiles,
  };
}

export const buildApp = (): Promise<Part> =>
  withRollup('src/app/main.tsx', { format: 'es', plugins: [minify({ minify: true })] });

/**
 * The engine and its host. A sandboxed frame may not load modules from a static host, so these are
 * AMD files, which the page fetches for it. Names are kept, since errors and the inspector show them.
 */
export const buildSandbox = (): Promise<Part> =>
  withRollup('src/sandbox/main.ts', {
    format: 'amd',
    plugins: [
      minify({ minifyWhitespace: true }),
      { name: 'base-url', resolveImportMeta: (key) => (key === 'url' ? 'document.baseURI' : null) },
    ],
  });
