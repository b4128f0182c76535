// npm run size: prints the built packages' sizes, minified and gzipped, and fails over a budget.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './lib/shell.js';

const BUNDLES = [
  { title: 'core', packages: ['core'] },
  { title: 'core with input', packages: ['core', 'input'], budget: 45 },
  { title: 'all of cc without three and Rapier', packages: ['cc'], budget: 130 },
];

for (const { title, packages, budget = Infinity } of BUNDLES) {
  const { outputFiles } = await build({
    stdin: {
      contents: packages.map((name) => `export * from './${name}/dist/index.js';`).join('\n'),
      resolveDir: join(root, 'packages'),
    },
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
