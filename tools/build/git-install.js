// The root package's `prepare`. Installing the repository's URL gives the root package, so this
// builds all packages into its one dist/. Only the root's own devDependencies are installed here.
import { PACKAGES } from '../lib/packages.js';

// pnpm runs `prepare` whenever it sets up the workspace, which needs no dist/.
if (!process.env.npm_execpath?.includes('pnpm')) {
  const { buildScripts, compile, link } = await import('./steps.js');
  compile('--noCheck');
  await link('cc', 'dist', PACKAGES);
  await buildScripts('dist/cc/index.js', 'dist');
}
