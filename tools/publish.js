// node tools/publish.js vX.Y.Z [--dry-run]: publishes the scoped packages from tarballs/.
import { PACKAGES } from './lib/packages.js';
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

const channel = version.includes('-') ? 'next' : 'latest';
for (const name of PACKAGES) {
  const tarball = `./tarballs/copra-${name}-${version}.tgz`;
  if (!run('npm', ['publish', tarball, '--tag', channel, ...flags])) process.exit(1);
}
