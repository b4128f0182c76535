// npm run size: prints the built packages' sizes, minified and gzipped, and fails over a budget.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './lib/shell.js';

/** @param {string} name */
const exportFrom = (name, what = '*') => `export ${what} from './${name}/dist/index.js';`;

const SCENE_GRAPH =
  '{ _decorator, Camera, Canvas, Component, director, game, Node, Scene, UITransform, Vec3 }';

const BUNDLES = [
  {
    title: "core's scene graph with input",
    contents: exportFrom('core', SCENE_GRAPH) + exportFrom('input'),
  },
  { title: 'all of core', contents: exportFrom('core') },
  {
    title: 'all of core with input',
    contents: exportFrom('core') + exportFrom('input'),
    budget: 45,
  },
  { title: 'all of cc without three and Rapier', contents: exportFrom('cc'), budget: 130 },
];

for (const { title, contents, budget = Infinity } of BUNDLES) {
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
  const verdict = budget === Infinity ? '' : `  ${size > budget ? 'OVER' : 'within'} ${budget} kB`;
  console.log(`${title.padEnd(36)}${size.toFixed(1).padStart(6)} kB${verdict}`);
  if (size > budget) process.exitCode = 1;
}
