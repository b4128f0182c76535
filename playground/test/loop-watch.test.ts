import { jest } from '@jest/globals';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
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
    new Function('work', '__loops', compile(source).script.code)(work, watch.loops);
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

test.each([
  ['contains a finite loop', 'while (true)\n  for (let i = 0; i < 500; i++) work();', 1],
  ['calls a finite loop', 'function f() { for (let i = 0; i < 7; i++) work(); }\nfor (;;) f();', 2],
  [
    'is inside a finite loop',
    'for (let i = 0; i < 3; i++)\n  a: do { work(); continue a; } while (1);',
    2,
  ],
  ['follows a long loop', 'for (let i = 0; i < 2000; i++) work();\nfor (;;) work();', 2],
])('an endless loop that %s is blamed at its own line', (_, source, line) => {
  const { error } = run(source);
  const [, row, column] = /<anonymous>:(\d+):(\d+)/.exec(error.stack);
  // `new Function` adds two lines above the code.
  const place = { line: row - 2, column: column - 1 };
  expect(originalPositionFor(new TraceMap(compile(source).script.map), place).line).toBe(line);
  expect(error.message).toMatch(/^This loop ran/);
});

test('a recursion without end is stopped in a finite loop that it runs', () => {
  const { error } = run(
    '(function f(n) { for (let i = 0; i < 9; i++) work(); if (n) f(n - 1), f(n - 1); })(50);',
  );
  expect(error.message).toMatch(/^The code that calls this loop/);
});

test('an endless loop that comes back is stopped much sooner, with the first error', () => {
  const [first, second] = [run('for (;;) work();'), run('for (;;) work();')];
  expect(first.time).toBeGreaterThan(3000);
  expect(second.time).toBeLessThan(600);
  expect(second.error).toBe(first.error);
});
