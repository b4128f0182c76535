import { compile } from '../src/compiler/compile';

function run(source) {
  const exports = {};
  let turns = 0;
  new Function('exports', '__loops', compile(source).script.code)(exports, {
    enter: () => 0,
    turn: () => turns++,
  });
  return { exports, turns };
}

test('an error of syntax has its line and column', () => {
  expect(compile('const a = 1;\r\nconst b = ;')).toEqual({
    script: null,
    problems: [{ message: 'Expression expected.', line: 2, column: 10 }],
  });
});

test('every kind of loop is guarded on each turn, and works as before', () => {
  const { exports, turns } = run(`
    export let sum = 0;
    outer: for (let i = 0; i < 2; i++) for (const n of [1, 2]) { sum += n; continue outer; }
    for (const key in { a: 1 }) sum += key.length;
    while (sum < 5) sum++;
    do sum *= 2; while (false);
    for (let i = 0; i < 3; i++);
  `);
  expect([exports.sum, turns]).toEqual([10, 11]);
});

test('decorators and fields work as Cocos scripts expect', () => {
  const { exports } = run(`
    const property = (prototype: any, key: string) => { prototype[key] = 'decorated'; };
    export class Script { @property speed!: string; }
  `);
  expect(new exports.Script().speed).toBe('decorated');
});
