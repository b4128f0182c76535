// `preset: 'cc'` in a jest configuration. It needs jest, ts-jest and TypeScript 6 in the project.
//
// Copra and three.js are ES modules, which jest loads only behind a Node flag. So they are compiled
// to CommonJS along with the project's own scripts.
const { join } = require('node:path');

const ES_MODULES = ['\\.pnpm', 'cc', '@copra', 'three', 'earcut', 'image-meta', 'property-graph'];
const transformer = require.resolve('#jest-transformer');

module.exports = {
  testEnvironment: 'node',
  // The first test of a project also imports its assets.
  testTimeout: 60_000,
  // Not the project's tsconfig.json: a Cocos project's extends a file that only the editor writes.
  transform: {
    '\\.([jt]s|mjs)$': [transformer, { tsconfig: join(__dirname, 'jest-tsconfig.json') }],
  },
  setupFiles: [join(transformer, '../setup.js')],
  moduleNameMapper: {
    // three's CommonJS entry only prints a deprecation warning and loads this.
    '^three$': join(require.resolve('three'), '../three.module.js'),
    // Cocos's name for a project's assets folder.
    '^db://assets/(.*)$': '<rootDir>/assets/$1',
    // Under Node's module resolution, `./player.js` is how TypeScript imports `./player.ts`.
    '^(\\.\\.?/.*)\\.js$': ['$1.js', '$1.ts'],
  },
  transformIgnorePatterns: [`/node_modules/(?!(${ES_MODULES.join('|')})/)`],
};
