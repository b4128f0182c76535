// The scenarios of input and of Cocos 2.x once more, in Chromium, through DOM events.
import { readdirSync, readFileSync } from 'node:fs';
import { launch } from '../tools/browser';
import { normalise } from './trace';

const folder = new URL('.', import.meta.url);
const files = [
  ...readdirSync(new URL('v2', folder))
    .filter((name) => name.endsWith('.trace.json'))
    .map((name) => `v2/${name.replace('.trace.json', '')}`),
  'v3/global-input',
  'v3/mouse',
  'v3/touch',
];

let browser;
let tab;
beforeAll(async () => {
  browser = await launch();
  tab = await browser.open({ entry: 'compat/browser-page.ts', hasTouch: true });
});
afterAll(() => browser?.close());

describe.each(files)('%s', (file) => {
  const { cases } = JSON.parse(readFileSync(new URL(`${file}.trace.json`, folder), 'utf8'));

  test.each(Object.keys(cases))('%s', async (name) => {
    const lines = await tab.page.evaluate((names) => window.runScenario(...names), [file, name]);
    expect(normalise(lines)).toEqual(normalise(cases[name]));
    expect(tab.errors.splice(0)).toEqual([]);
  });
});
