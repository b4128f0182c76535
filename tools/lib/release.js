import { PACKAGES } from './packages.js';

/**
 * Publishes each package after those that it depends on, and skips those that have this version.
 *
 * @param {string} version
 * @param {(args: string[], quiet?: boolean) => boolean} npm Runs npm, and says whether it succeeded.
 * @param {string[]} [flags] More flags for `npm publish`.
 * @returns Whether all packages are published now.
 */
export function publishPackages(version, npm, flags = []) {
  const channel = version.includes('-') ? 'next' : 'latest';
  return PACKAGES.every(
    (name) =>
      npm(['view', `@copra/${name}@${version}`, 'version'], true) ||
      npm(['publish', `./tarballs/copra-${name}-${version}.tgz`, '--tag', channel, ...flags]),
  );
}
