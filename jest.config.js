export default {
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '/fixtures/', '\\.(browser|install)\\.test\\.ts$'],
  modulePathIgnorePatterns: ['<rootDir>/(\\.build|dist|tarballs)/', '/fixtures/.*package\\.json'],
  testEnvironment: '<rootDir>/tools/jest/environment.js',
  setupFiles: ['<rootDir>/tools/jest/setup.ts'],
  testTimeout: 30_000,
  extensionsToTreatAsEsm: ['.ts'],
  // `isolatedModules` makes this transpile only. Types are checked by `npm run typecheck`.
  transform: { '\\.ts$': ['ts-jest', { useESM: true, tsconfig: '<rootDir>/tsconfig.base.json' }] },
  moduleNameMapper: {
    '^cc$': '<rootDir>/packages/cc/src/index.ts',
    '^cc/(.+)$': '<rootDir>/packages/cc/src/$1/index.ts',
    '^@copra/(\\w+)/internal$': '<rootDir>/packages/$1/src/internal.ts',
    '^@copra/(\\w+)$': '<rootDir>/packages/$1/src/index.ts',
  },
};
