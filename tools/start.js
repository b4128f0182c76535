// npm start: the playground. npm start -- FOLDER [options]: `copra dev` from the source.
import { join } from 'node:path';
import { root, run } from './lib/shell.js';

const args = process.argv.slice(2);
const port = process.env.PORT?.trim();
const command =
  args.length === 0
    ? [join(root, 'playground/build/start.ts')]
    : [join(root, 'packages/cli/src/main.ts'), 'dev', ...(port ? ['--port', port] : []), ...args];

const tsx = [
  join(root, 'tools/node_modules/tsx/dist/cli.mjs'),
  '--tsconfig',
  join(root, 'tsconfig.json'),
];
// npm runs scripts in the repository, but a relative FOLDER starts from where the user is.
const cwd = process.env.INIT_CWD ?? root;
process.exitCode = run(process.execPath, [...tsx, ...command], { cwd }) ? 0 : 1;
