/** What each package's source may import, beside its own files. */
const LAYERS = {
  core: { packages: [], libraries: [] },
  input: { packages: ['core'], libraries: ['mitt'] },
  physics: { packages: ['core'], libraries: ['@dimforge/rapier3d-compat'] },
  render: { packages: ['core'], libraries: ['three', '@types/three'] },
  ui: { packages: ['core', 'input', 'render'], libraries: [] },
  cc: { packages: ['core', 'input', 'physics', 'render', 'ui'], libraries: [] },
};

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...Object.entries(LAYERS).map(([name, { packages, libraries }]) => ({
      name: `layer-${name}`,
      comment: 'Imports point down, and reach another package only through its entry points.',
      severity: /** @type {const} */ ('error'),
      from: { path: `^packages/${name}/src/` },
      to: {
        pathNot: [
          `^packages/${name}/src/`,
          ...packages.map((lower) => `^packages/${lower}/src/(index|internal)\\.ts$`),
          ...libraries.map((library) => `node_modules/${library}/`),
        ],
      },
    })),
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
