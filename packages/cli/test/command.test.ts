import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProject } from '@copra/cli';
import { director, find, Label } from 'cc';
import { createTestGame } from 'cc/testing';
import '../../../tools/fixtures';
import { root } from '../../../tools/lib/shell.js';
import { contentsOf, useFolders, usePrinted } from './support';

usePrinted();
const newFolder = useFolders();

const COPRA = ['tools/node_modules/tsx/dist/cli.mjs', 'packages/cli/src/main.ts'];
const copra = (...args) =>
  spawnSync(process.execPath, [...COPRA, ...args], { cwd: root, encoding: 'utf8' });

test('a wrong call exits with 2, and a folder that is no project with 1', () => {
  expect(copra('dev', '--port', '80x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('whole number from 0 to 65535'),
  });
  expect(copra('dev', newFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^[^\n]* is not a Cocos Creator project[^\n]*\n$/),
  });
});

test('a new project plays from its menu until the game is lost', async () => {
  const project = join(newFolder(), 'my game');
  await createProject(project);
  expect(JSON.parse(contentsOf(project)['package.json']).name).toBe('my game');

  const host = await createTestGame({ project, seed: 1, physics: false });
  await host.tap(find('Canvas/Play'));
  await host.stepAsync(180);
  expect(find('Canvas/Score').getComponent(Label).string).toBe('1');
  await host.key('down', 'ArrowLeft');
  await host.stepAsync(600);
  expect(director.getScene().name).toBe('menu');
  expect(find('Canvas/Best').getComponent(Label).string).toMatch(/^Best score: [1-9]/);
  await host.end();
});

test('new keeps a package.json, and writes nothing if another file is in the way', async () => {
  const [installed, taken] = [newFolder(), newFolder()];
  writeFileSync(join(installed, 'package.json'), '{"mine":true}');
  await createProject(installed);
  expect(contentsOf(installed)).toMatchObject({
    'package.json': '{"mine":true}',
    'assets/scenes/menu.scene': expect.any(String),
  });

  mkdirSync(join(taken, 'test'));
  await expect(createProject(taken)).rejects.toThrow('already has test');
  expect(contentsOf(taken)).toEqual({});
});
