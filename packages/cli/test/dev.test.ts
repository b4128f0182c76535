import { rmSync } from 'node:fs';
import { get } from 'node:http';
import { startDev } from '@copra/cli';
import { importProject } from '@copra/project';
import { png, scene, writeFiles, writeProject } from '../../../tools/fixtures';
import { usePrinted } from './support';

const printed = usePrinted();
let project;
let dev;

afterAll(() => dev.close());

/** Unlike `fetch`, it sends the path and the Host header as they are. */
const statusOf = (path, headers = {}) =>
  new Promise((resolve) =>
    get(dev.url, { path, headers }, (response) => resolve(response.resume().statusCode)),
  );
const game = async () => (await fetch(`${dev.url}game.json`)).json();

test('the server says which scene it starts, and serves only the imported project', async () => {
  project = writeProject({
    'package.json': { name: '<b>Tom & Jerry</b>' },
    'assets/main.scene': scene(),
    'assets/a.png': png(2, 2),
  });
  dev = await startDev(project, { port: 0 });
  expect(printed()).toContain('assets/main.scene, because it is the only scene');
  expect(await (await fetch(dev.url)).text()).not.toContain('<b>');

  const { file } = Object.values((await game()).manifest.assets).find((record) => record.file);
  expect(await statusOf(`/files/${file}`)).toBe(200);
  for (const path of ['/package.json', '/assets/a.png', '/files/../index.json', '/files/'])
    expect([path, await statusOf(path)]).toEqual([path, 404]);
});

test("a request under another site's name is refused", async () => {
  expect(await statusOf('/game.json', { host: 'example.invalid' })).toBe(403);
  expect(await statusOf('/game.json', { host: 'localhost:1234' })).toBe(200);
});

test('a port in use is named', async () => {
  const { port } = new URL(dev.url);
  await expect(startDev(project, { port: Number(port) })).rejects.toThrow(
    `port ${port}: it is in use`,
  );
});

test('the server imports the project again if its cache is deleted', async () => {
  const { file } = Object.values((await game()).manifest.assets).find((record) => record.file);
  rmSync((await importProject(project)).folder, { recursive: true });
  while ((await statusOf(`/files/${file}`)) !== 200)
    await new Promise((resolve) => setTimeout(resolve, 200));
  expect(printed()).toContain('Reloaded.');
});

test('the server survives a broken scene, and picks up its repair and a new script', async () => {
  const until = async (isDone) => {
    while (!isDone(await game())) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  writeFiles(project, { 'assets/main.scene': '[{' });
  await until(({ error }) => error?.includes('assets/main.scene'));
  writeFiles(project, { 'assets/main.scene': scene(), 'assets/new/a.ts': 'export {}' });
  await until(({ scripts }) => scripts?.modules.length);
  expect((await game()).scripts.bundles).toEqual({ main: ['assets/new/a.ts'] });
});
