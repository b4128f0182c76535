// npm run bench [-- words] [--write]: installs the peers, then runs the cases whose suite or name
// holds one of the words. --write puts the latest figures of all suites into docs/performance.md.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const readJson = (path) =>
  existsSync(here(path)) ? JSON.parse(readFileSync(here(path), 'utf8')) : {};

const peers = Object.entries(readJson('package.json').dependencies);
if (
  peers.some(([name, version]) => readJson(`node_modules/${name}/package.json`).version !== version)
) {
  console.log('Installing the peers...');
  const install = 'npm install --no-package-lock --ignore-scripts --no-audit --no-fund';
  if (spawnSync(install, { cwd: here('.'), shell: true, stdio: 'inherit' }).status !== 0)
    process.exit(1);
}

const tsx = here('../tools/node_modules/tsx/dist/cli.mjs');
const args = [tsx, here('harness/main.ts'), ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1);
