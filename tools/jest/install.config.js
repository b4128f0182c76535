import browser from './browser.config.js';

export default { ...browser, testMatch: ['**/*.install.test.ts'], testTimeout: 540_000 };
