// npm run typecheck [-- folders]: checks all source, or the folders named. Tests are left out.
import { join } from 'node:path';
import { runTool } from './lib/shell.js';

// Core is checked a second time on its own, without the DOM's types.
const PROJECTS = ['tools/tsconfig.source.json', 'packages/core'];

const named = process.argv.slice(2);
const projects = named.length > 0 ? named : PROJECTS;

for (const project of projects) {
  console.log(`tsc -p ${project}`);
  const cache = join('.build/cache', project, 'tsc.tsbuildinfo');
  if (!runTool('tsc', ['-p', project, '--noEmit', '--incremental', '--tsBuildInfoFile', cache])) {
    process.exitCode = 1;
  }
}
