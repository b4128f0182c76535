import { sourceEntries } from './tools/lib/packages.js';

export default {
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: [
    '/node_modules/',
    '/fixtures/',
    '/sample/',
    '\\.(browser|install)\\.test\\.ts$',
  ],
  modulePathIgnorePatterns: [
    '<rootDir>/(\\.build|dist|tarballs)/',
    '/(fixtures|sample)/.*package\\.json',
  ],
  testEnvironment: '<rootDir>/tools/jest/environment.js',
  setupFiles: ['<rootDir>/tools/jest/setup.ts'],
  testTimeout: 90_000,
  // Jest keeps one core free by default, which on two cores doubles the time.
  maxWorkers: '100%',
  extensionsToTreatAsEsm: ['.ts'],
  // `isolatedModules` makes this transpile only. Types are checked by `npm run typecheck`.
  transform: { '\\.ts$': ['ts-jest', { useESM: true, tsconfig: '<rootDir>/tsconfig.base.json' }] },
  moduleNameMapper: {
    ...Object.fromEntries(
      Object.entries(sourceEntries()).map(([name, file]) => [`^${name}$`, `<rootDir>/${file}`]),
    ),
    '^(\\./open-project-in-node)\\.js$': '$1.ts',
  },
};
