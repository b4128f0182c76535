export default {
  testMatch: ['<rootDir>/{packages,compat,playground,tools}/**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '\\.browser\\.test\\.ts$'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true, tsconfig: '<rootDir>/tsconfig.base.json' }] },
  moduleNameMapper: {
    '^cc$': '<rootDir>/packages/cc/src/index.ts',
    '^cc/(.+)$': '<rootDir>/packages/cc/src/$1/index.ts',
    '^@copra/(\\w+)/internal$': '<rootDir>/packages/$1/src/internal.ts',
    '^@copra/(\\w+)$': '<rootDir>/packages/$1/src/index.ts',
  },
};
