import { jest } from '@jest/globals';

// A real browser on a busy machine can miss a deadline. A fault of Copra's fails both times.
jest.retryTimes(1, { logErrorsBeforeRetry: true });
