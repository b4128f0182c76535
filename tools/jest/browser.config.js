import headless from '../../jest.config.js';

export default {
  ...headless,
  rootDir: '../..',
  testMatch: ['**/*.browser.test.ts'],
  testPathIgnorePatterns: ['/node_modules/'],
  globalSetup: '<rootDir>/tools/jest/require-chromium.js',
  setupFiles: [],
  setupFilesAfterEnv: ['<rootDir>/tools/jest/retry.js'],
  // Software WebGL takes every core that there is.
  maxWorkers: 1,
};
