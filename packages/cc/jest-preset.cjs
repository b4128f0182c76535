// `preset: 'cc'` in a jest configuration. It needs jest, ts-jest and TypeScript 6 in the project.
//
// Copra and three.js are ES modules, which jest loads only behind a Node flag. So they are compiled
// to CommonJS along with the project's own scripts.
const { join } = require('node:path');

module.exports = {
  testEnvironment: 'node',
  transform: {
    '\\.[jt]s$': [
      'ts-jest',
      {
        // These override the project's tsconfig.json.
        tsconfig: {
          allowJs: true,
          isolatedModules: true,
          esModuleInterop: true,
          target: 'ES2022',
          module: 'CommonJS',
          moduleResolution: 'bundler',
          // What Cocos scripts are written for.
          experimentalDecorators: true,
          useDefineForClassFields: false,
          verbatimModuleSyntax: false,
        },
      },
    ],
  },
  // three's CommonJS entry only prints a deprecation warning and loads this.
  moduleNameMapper: { '^three$': join(require.resolve('three'), '../three.module.js') },
  transformIgnorePatterns: ['/node_modules/(?!(\\.pnpm|cc|@copra|three)/)'],
};
