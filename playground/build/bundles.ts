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

/** @returns The part, and what esbuild knows about each of its files. */
export async function bundle(input: string, options: esbuild.BuildOptions = {}) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: inPlayground(),
    entryPoints: [input],
    entryNames: '[name]-[hash]',
    outdir: 'dist',
    target: 'es2022',
    bundle: true,
    minify: true,
    ...options,
    metafile: true,
    write: false,
  });
  const [entry] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint === input)!;
  return {
    files: Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.contents])),
    entry: basename(entry),
    inputs: Object.keys(metafile.inputs).map((path) => inPlayground(path.replace(/\?raw$/, ''))),
    outputs: metafile.outputs,
  };
}

export const buildCompiler = (): Promise<Part> => bundle('src/compiler/worker.ts');

export const buildStyles = (): Promise<Part> =>
  bundle('src/app/styles/main.css', {
    loader: { '.woff2': 'file' },
    target: ['chrome123', 'firefox120', 'safari17.5'],
  });

export const buildApp = (): Promise<Part> =>
  bundle('src/app/main.tsx', { format: 'esm', splitting: true, plugins: [rawText] });
