// Installs the workspace's dependencies unless they are up to date. Every npm script starts here,
// so this file may use nothing but Node.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runPnpm } from './lib/shell.js';

if (parseInt(process.versions.node) < 20) {
  console.error(`Copra needs Node 20 or later, but this is Node ${process.versions.node}.`);
  process.exit(1);
}

/** @param {string} file */
function readLockfile(file) {
  const path = join(root, file);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : null;
}

// pnpm keeps a copy of the lockfile that it last installed.
const upToDate =
  readLockfile('pnpm-lock.yaml') === readLockfile('node_modules/.pnpm/lock.yaml') &&
  existsSync(join(root, 'tools/node_modules'));

if (!upToDate) {
  console.log('Installing dependencies...');
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false'];
  // With NODE_ENV=production, pnpm would otherwise leave the tools out.
  if (!runPnpm(['install', '--prod=false', ...flags])) process.exit(1);
}
