import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository's top folder. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} file Relative to the repository, with or without a BOM. */
export function readJson(file) {
  return JSON.parse(readFileSync(join(root, file), 'utf8').trimStart());
}

/**
 * Runs a command in the repository, showing its output.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns Whether it succeeded.
 */
export function run(command, args, options) {
  // On Windows npm's commands are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && command !== process.execPath;
  const result = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (result.error) throw result.error;
  return result.status === 0;
}

/**
 * Runs a command of one of the packages that `tools/` depends on.
 *
 * @param {string} name
 * @param {string[]} args
 */
export function runTool(name, args) {
  return run(join(root, 'tools/node_modules/.bin', name), args);
}

/**
 * Runs the workspace's pinned pnpm, which need not be installed.
 *
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runPnpm(args, options) {
  const { packageManager } = readJson('package.json');
  return run('npx', ['--yes', '--prefer-offline', packageManager, ...args], options);
}
