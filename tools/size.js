// npm run size: prints the built packages' sizes, minified and gzipped, and fails over a ceiling.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './lib/shell.js';

/** @param {string} name */
const exportFrom = (name, what = '*') => `export ${what} from './${name}/dist/index.js';`;

// CI fails above a `ceiling`. A `goal` that is lower has not been reached, and is printed as missed.
const BUNDLES = [
  {
    title: 'a game on core with input',
    contents:
      exportFrom('core', '{ _decorator, Component, director, game, Node, Scene }') +
      exportFrom('input', '{ input, inputPlugin }'),
    goal: 45,
    ceiling: 53,
  },
  {
    title: 'all of core with input',
    contents: exportFrom('core') + exportFrom('input'),
    goal: 45,
    ceiling: 77,
  },
  {
    title: 'all of cc without three and Rapier',
    contents: exportFrom('cc'),
    goal: 130,
    ceiling: 161,
  },
];

for (const { title, contents, goal, ceiling } of BUNDLES) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, 'packages') },
    external: ['three', '@dimforge/rapier3d-compat'],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    tsconfigRaw: {},
    write: false,
    logLevel: 'error',
  });
  const size = gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
  const limits = `${size > ceiling ? 'OVER' : 'within'} the ceiling of ${ceiling} kB`;
  const verdict = `${size > goal ? 'misses' : 'meets'} the goal of ${goal} kB`;
  console.log(`${title.padEnd(36)}${size.toFixed(1).padStart(6)} kB  ${limits}, ${verdict}`);
  if (size > ceiling) process.exitCode = 1;
}
