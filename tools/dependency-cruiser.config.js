import { PACKAGES, sourceEntries } from './lib/packages.js';
import { readJson } from './lib/shell.js';

const NODE_ONLY = ['project', 'cli'];
const entries = Object.entries(sourceEntries());

/**
 * What a package's source may import, beside its own files: what its package.json depends on.
 *
 * @param {string} name
 */
function allowedImports(name) {
  const { dependencies, peerDependencies } = readJson(`packages/${name}/package.json`);
  return Object.keys({ ...dependencies, ...peerDependencies }).flatMap((dependency) =>
    dependency.startsWith('@copra/')
      ? entries
          .filter(([specifier]) => `${specifier}/`.startsWith(`${dependency}/`))
          .map(([, file]) => `^${file}$`)
      : [`node_modules/(@types/)?${dependency}/`],
  );
}

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...PACKAGES.map((name) => ({
      name: `layer-${name}`,
      comment: 'Imports point down, and reach another package only through its entry points.',
      severity: /** @type {const} */ ('error'),
      from: { path: `^packages/${name}/src/` },
      to: {
        pathNot: [`^packages/${name}/src/`, ...allowedImports(name)],
        dependencyTypesNot: /** @type {['core']} */ (['core']),
      },
    })),
    {
      name: 'node-only',
      comment: 'No browser downloads the importer, or needs a module of Node.',
      severity: 'error',
      from: {
        path: '^packages/[^/]+/src/',
        pathNot: `^packages/(${NODE_ONLY.join('|')}|cc/src/testing)/`,
      },
      to: { path: '^(node:|packages/project/|[a-z_/]+$)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'core-base',
      comment: "Core's base/ imports no value from another folder.",
      severity: 'error',
      from: { path: '^packages/core/src/base/' },
      to: { pathNot: '^packages/core/src/base/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'core-game',
      comment: "Only core's entries and assets/ import game/.",
      severity: 'error',
      from: { path: '^packages/core/src/(?!game/|assets/)[^/]+/' },
      to: { path: '^packages/core/src/game/' },
    },
    {
      name: 'no-run-time-cycle',
      comment: 'A cycle is fine only if one of its imports is an `import type`.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'type-import'] } },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    exclude: '^packages/[^/]+/(test|dist)/',
    doNotFollow: 'node_modules',
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
