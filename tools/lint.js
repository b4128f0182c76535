// npm run lint [-- [--fix] paths]: ESLint and Prettier, and with no paths the layering rules too.
import { parseArgs } from 'node:util';
import { runTool } from './lib/shell.js';

const { values, positionals } = parseArgs({
  options: { fix: { type: 'boolean' } },
  allowPositionals: true,
});
const paths = positionals.length > 0 ? positionals : ['.'];

const results = [
  runTool('eslint', [
    ...['--config', 'tools/eslint.config.js', '--max-warnings', '0'],
    ...['--cache', '--cache-location', '.build/cache/eslint', '--no-error-on-unmatched-pattern'],
    '--no-warn-ignored',
    ...(values.fix ? ['--fix'] : []),
    ...paths,
  ]),
  runTool('prettier', [
    ...['--cache', '--cache-location', '.build/cache/prettier', '--log-level', 'warn'],
    values.fix ? '--write' : '--check',
    ...paths,
  ]),
  positionals.length > 0 ||
    runTool('depcruise', ['--config', 'tools/dependency-cruiser.config.js', 'packages']),
];
if (results.includes(false)) process.exit(1);
