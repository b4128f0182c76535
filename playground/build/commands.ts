// The parts of the site that other commands make.
import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGES, sourceEntries } from '../../tools/lib/packages.js';
import type { Declarations } from '../src/compiler/language';
import { filesIn } from './part';
import type { Part } from './part';
import { inPlayground } from './paths';

const sourcesOf = (packages: string[]): string[] =>
  packages.flatMap((name) => filesIn(inPlayground('../packages', name, 'src')));

/** Runs a Node script whose last argument is a folder, and returns what it wrote there. */
async function outputOf(name: string, args: string[]): Promise<Record<string, Buffer>> {
  const folder = inPlayground('.build', name);
  rmSync(folder, { recursive: true, force: true });
  await promisify(execFile)(process.execPath, [...args, folder], { cwd: inPlayground() });
  return Object.fromEntries(
    filesIn(folder).map((path) => [
      relative(folder, path).replaceAll(sep, '/'),
      readFileSync(path),
    ]),
  );
}

/** The sample project, as `copra build` writes it. */
export async function buildSample(): Promise<Part> {
  const sample = inPlayground('../sample');
  const copra = [
    'node_modules/tsx/dist/cli.mjs',
    '--tsconfig',
    '../tsconfig.json',
    '../packages/cli/src/main.ts',
  ];
  return {
    files: await outputOf('sample', [...copra, 'build', sample, '--out']),
    entry: 'index.html',
    inputs: [
      ...['assets', 'settings'].flatMap((folder) => filesIn(join(sample, folder))),
      ...sourcesOf(PACKAGES),
    ],
  };
}

/** What the editor needs to know of `cc`, of the language and of the browser. */
export async function buildTypes(): Promise<Part> {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'build/tsconfig.types.json', '--outDir'];
  const emitted = Object.entries(await outputOf('types', tsc));
  const files = Object.fromEntries(emitted.map(([path, text]) => [`/${path}`, String(text)]));

  const addLibrary = (name: string): void => {
    const text = readFileSync(inPlayground(`node_modules/typescript/lib/lib.${name}.d.ts`), 'utf8');
    files[`/lib.${name}.d.ts`] = text;
    for (const [, other] of text.matchAll(/^\/\/\/ <reference lib="(.+?)"/gm)) addLibrary(other);
  };
  ['es2022', 'dom', 'esnext.disposable'].forEach(addLibrary);

  const entries = Object.entries(sourceEntries()).map(([name, file]) => [
    name,
    [`/${file.replace(/\.ts$/, '.d.ts')}`],
  ]);
  const declarations: Declarations = { files, paths: Object.fromEntries(entries) };
  return {
    files: { 'cc.json': JSON.stringify(declarations) },
    entry: 'cc.json',
    inputs: sourcesOf(PACKAGES.filter((name) => name !== 'cli' && name !== 'project')),
  };
}
