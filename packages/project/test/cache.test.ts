import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { jest } from '@jest/globals';
import { importProject } from '@copra/project';
import {
  file,
  instance,
  node,
  png,
  prefab,
  scene,
  writeFiles,
  writeProject,
} from '../../../tools/fixtures';

const DAY = 86_400_000;
const sharedCache = process.env.COPRA_CACHE;
let folder: string;

beforeEach(() => {
  process.env.COPRA_CACHE = join(writeProject({}), 'cache');
  folder = writeProject({
    'assets/inner.prefab': prefab(node('Inner')),
    'assets/outer.prefab': prefab(node('Outer', {}, [instance('assets/inner.prefab')])),
    'assets/main.scene': scene([instance('assets/outer.prefab'), instance('assets/later.prefab')]),
    'assets/other.scene': scene(),
    'assets/ui/a.png': png(2, 2),
    'assets/ui/all.pac': {},
  });
});

afterEach(() => {
  process.env.COPRA_CACHE = sharedCache;
  jest.restoreAllMocks();
});

async function convertedAfter(files: Parameters<typeof writeFiles>[1]): Promise<string[]> {
  await importProject(folder);
  writeFiles(folder, files);
  return (await importProject(folder)).converted;
}

const skipDays = (days: number) => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + days * DAY);

test('a second import converts nothing and gives the same project, and neither writes into it', async () => {
  const list = () => fs.readdirSync(folder, { recursive: true });
  const before = list();
  const first = await importProject(folder);
  expect(await importProject(folder)).toEqual({ ...first, converted: [] });
  expect(list()).toEqual(before);
});

test('an edit converts that file and the files that contain it', async () => {
  expect(await convertedAfter({ 'assets/inner.prefab': prefab(node('Innex')) })).toEqual([
    'assets/inner.prefab',
    'assets/main.scene',
    'assets/outer.prefab',
  ]);
});

test('a new file converts the files that were looking for it', async () => {
  const added = { 'assets/later.prefab': prefab(node('Later')), 'assets/ui/b.png': png(1, 1) };
  expect(await convertedAfter(added)).toEqual([
    'assets/later.prefab',
    'assets/main.scene',
    'assets/ui/all.pac',
    'assets/ui/b.png',
  ]);
  expect((await importProject(folder)).problems).toEqual([]);
});

test('an edit of a .meta counts, and saving the same content again does not', async () => {
  expect(await convertedAfter({ 'assets/other.scene': scene() })).toEqual([]);
  expect(await convertedAfter({ 'assets/other.scene': file(scene(), { ver: '1.1.27' }) })).toEqual([
    'assets/other.scene',
  ]);
});

test('an edit that keeps the size and the modification time is noticed', async () => {
  const path = join(folder, 'assets/note.txt');
  const write = async (text: string) => {
    fs.writeFileSync(path, text);
    fs.utimesSync(path, 1000, 1000);
    await new Promise((resolve) => setTimeout(resolve, 40));
    return (await importProject(folder)).converted;
  };
  await write('one');
  expect(await write('two')).toEqual(['assets/note.txt']);
});

test('a cache with lost files or a cut-off index repairs itself', async () => {
  const first = await importProject(folder);
  fs.rmSync(first.folder, { recursive: true });
  expect((await importProject(folder)).converted).toEqual(['assets/ui/a.png']);
  fs.truncateSync(join(dirname(first.folder), 'index.json'), 100);
  expect(await importProject(folder)).toEqual(first);
});

test('imports that run at once agree, and leave a whole cache', async () => {
  const [a, b] = await Promise.all([importProject(folder), importProject(folder)]);
  expect(a.manifest).toEqual(b.manifest);
  expect((await importProject(folder)).converted).toEqual([]);
});

test('an old version of a file stays while a game may still read it, and is deleted later', async () => {
  await convertedAfter({ 'assets/ui/a.png': png(3, 3) });
  const { folder: cache } = await importProject(folder);
  expect(fs.readdirSync(cache)).toHaveLength(2);
  skipDays(1);
  await convertedAfter({ 'assets/note.txt': '' });
  expect(fs.readdirSync(cache)).toHaveLength(1);
});

test('the imports of deleted and of long unused projects are deleted', async () => {
  const gone = writeProject({});
  const caches = [(await importProject(gone)).folder, (await importProject(folder)).folder];
  fs.rmSync(gone, { recursive: true });
  skipDays(1);
  await importProject(writeProject({}));
  expect(caches.map(fs.existsSync)).toEqual([false, true]);
  skipDays(30);
  const { folder: newest } = await importProject(writeProject({}));
  expect([...caches, newest].map(fs.existsSync)).toEqual([false, false, true]);
});

test('a cache folder that cannot be written is named, with the way out', async () => {
  process.env.COPRA_CACHE = join(folder, 'package.json');
  await expect(importProject(folder)).rejects.toThrow(/cannot write its cache.*Set COPRA_CACHE/);
});
