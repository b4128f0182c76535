// npm run tarballs: packs the built packages into tarballs/, with `cc` as an alias of @copra/cc.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readJson, root, runPnpm } from './lib/shell.js';

const tarballs = join(root, 'tarballs');
const alias = '.build/alias';
for (const folder of [tarballs, join(root, alias)]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

// pnpm adds the licence, and turns each `workspace:*` into the exact version.
const quiet = {
  stdio: /** @type {import('node:child_process').StdioOptions} */ (['ignore', 'ignore', 'inherit']),
};
if (!runPnpm(['--filter', './packages/*', 'pack', '--pack-destination', tarballs], quiet))
  process.exit(1);

const { version } = readJson('packages/cc/package.json');
execFileSync('tar', ['-xzf', `tarballs/copra-cc-${version}.tgz`, '-C', alias], { cwd: root });
const manifest = { ...readJson(`${alias}/package/package.json`), name: 'cc' };
writeFileSync(join(root, alias, 'package/package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
execFileSync('tar', ['-czf', `tarballs/cc-${version}.tgz`, '-C', alias, 'package'], { cwd: root });

console.log(`Install them together:\n  npm install ${join(tarballs, '*.tgz')}`);
