import { jest } from '@jest/globals';
import { compile } from '../src/compiler/compile';

let watch;

beforeEach(async () => {
  jest.resetModules();
  jest.useFakeTimers();
  watch = await import('../src/sandbox/loop-watch');
});
afterEach(() => jest.useRealTimers());

/** Runs a script in which `work()` takes a millisecond. Returns how long it ran, and its error. */
function run(source) {
  let now = 0;
  const work = () => {
    if (++now > 10_000) throw new Error('The loop was not stopped.');
  };
  performance.now = () => now;
  try {
    new Function('work', '__guardLoop', compile(source).script.code)(work, watch.guardLoop);
    return { time: now };
  } catch (error) {
    return { time: now, error };
  } finally {
    watch.endLoopWatch();
  }
}

test('a long loop that ends is left alone, time after time', () => {
  const source = 'for (let i = 0; i < 2500; i++) work();';
  expect([run(source), run(source)]).toEqual([{ time: 2500 }, { time: 2500 }]);
});

test('an endless loop is stopped, though a loop around it catches the error', () => {
  const { error } = run('for (let i = 0; i < 9; i++) try { for (;;) work(); } catch {}');
  expect(error.message).toBe('This loop ran for 3 seconds, so it was stopped.');
});

test('an endless loop that comes back is stopped much sooner, with the first error', () => {
  const [first, second] = [run('for (;;) work();'), run('for (;;) work();')];
  expect(first.time).toBeGreaterThan(3000);
  expect(second.time).toBeLessThan(600);
  expect(second.error).toBe(first.error);
});
