import type { TestClock } from './test-clock';

export type TestDevices = object;

export function createDevices(clock: TestClock): TestDevices {
  void clock;
  return {};
}
