// node tools/publish.js vX.Y.Z [--dry-run]: publishes the scoped packages from tarballs/.
import { PACKAGES } from './lib/packages.js';
import { publishPackages } from './lib/release.js';
import { readJson, run } from './lib/shell.js';

const [tag = '', ...flags] = process.argv.slice(2);
const version = tag.replace(/^v/, '');

const manifests = ['package.json', ...PACKAGES.map((name) => `packages/${name}/package.json`)];
const others = manifests.filter((file) => readJson(file).version !== version);
if (others.length > 0) {
  console.error(
    `The tag "${tag}" is not the version in ${others.join(', ')}. Nothing was published.`,
  );
  process.exit(1);
}

/** @type {Parameters<typeof publishPackages>[1]} */
const npm = (args, quiet) => run('npm', args, quiet ? { stdio: 'ignore' } : {});
if (!publishPackages(version, npm, flags)) {
  console.error('Not all packages were published. Run this again to publish the rest.');
  process.exit(1);
}
