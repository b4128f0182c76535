import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project, tarballs } from '../../tools/install/project';
import { readJson } from '../../tools/lib/shell.js';
import { usePlayground } from './playground';

const openPlayground = usePlayground();
const project = new Project();
afterAll(() => project.remove());

test("a downloaded test passes in a user's project, and fails once the script is changed", async () => {
  const source = readFileSync(new URL('fixtures/drop.ts', import.meta.url), 'utf8');
  const playground = await openPlayground({ source, deviceScaleFactor: 1.25, saveData: false });
  // The recording is made in a frame that has warmed up, which must not change what happens.
  await playground.prepared();
  await playground.record(async () => {
    await playground.click('Outer/Inner');
    await playground.click('Box');
    await playground.page.keyboard.press('a');
    await playground.page.getByText('onTriggerExit').waitFor();
  });
  const name = await playground.downloadTest(project.path);
  await playground.tab.close();

  const { devDependencies } = readJson('tools/package.json');
  const tools = ['jest', 'ts-jest', 'typescript'].map((it) => `${it}@${devDependencies[it]}`);
  project.install(...tarballs(), ...tools);
  const text = readFileSync(join(project.path, name), 'utf8');
  const runJest = (contents) => {
    writeFileSync(join(project.path, name), contents);
    return project.run('node', 'node_modules/jest/bin/jest.js', '--no-colors', name);
  };
  expect(text).toContain('onTriggerEnter at Gate with Box');
  expect(runJest(text)).toContain('1 passed');
  expect(() => runJest(text.replace('+= dt', '+= 2 * dt'))).toThrow('1 failed');
  expect(() => runJest(text.replace("=== 'touchend'", "=== 'touchstart'"))).toThrow('1 failed');
});
