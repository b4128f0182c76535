import { readdirSync, readFileSync } from 'node:fs';
import { createTestGame } from 'cc/testing';
import { logTo, normalise } from './trace';

const folder = new URL('.', import.meta.url);

const files = ['v2', 'v3'].flatMap((version) =>
  readdirSync(new URL(version, folder))
    .filter((name) => name.endsWith('.trace.json'))
    .map((name) => `${version}/${name.replace('.trace.json', '')}`),
);

function optionsFor(file) {
  const builtin = file.includes('builtin');
  if (file.includes('2d')) {
    return {
      physics: false,
      physics2d: { backend: builtin ? 'builtin' : 'box2d', maxSubSteps: 1 },
    };
  }
  return {
    physics: { backend: builtin ? 'builtin' : 'rapier', maxSubSteps: 1 },
    strict: !file.includes('tolerance'),
  };
}

describe.each(files)('%s', (file) => {
  const { cases } = JSON.parse(readFileSync(new URL(`${file}.trace.json`, folder), 'utf8'));
  let scenarios;
  let game;

  beforeAll(async () => {
    scenarios = (await import(`./${file}`)).default;
  });
  afterEach(() => game?.end());

  test('has a trace for each of its scenarios', () => {
    expect(Object.keys(scenarios)).toEqual(Object.keys(cases));
  });

  test.each(Object.keys(cases))('%s', async (name) => {
    const lines = [];
    game = await createTestGame(optionsFor(file));
    await scenarios[name]({ ...game, log: logTo(lines) });
    expect(normalise(lines)).toEqual(normalise(cases[name]));
  });
});
