import { appendFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '@copra/cli';
import {
  asset,
  component,
  file,
  node,
  png,
  scene,
  uuidOf,
  writeFiles,
  writeProject,
} from '../../../tools/fixtures';
import { contentsOf, useFolders, usePrinted } from './support';

const printed = usePrinted();
const newFolder = useFolders();

async function built(files) {
  const out = newFolder();
  const status = await build(writeProject({ 'assets/main.scene': scene(), ...files }), { out });
  const contents = contentsOf(out);
  const engine = Object.entries(contents).find(([path]) => path.startsWith('engine-'))[1];
  return { status, contents, engine, all: Object.values(contents).join() };
}

test('a 2D game gets only the classes, libraries and assets that it reaches', async () => {
  const sprite = component('cc.Sprite', { _spriteFrame: asset('assets/used.png', 'spriteFrame') });
  const { status, contents, engine, all } = await built({
    'assets/main.scene': scene([node('A', {}, [sprite])]),
    'assets/used.png': png(3, 3),
    'assets/unused.png': png(5, 5),
    'assets/resources/words.txt': 'loaded by path',
    'assets/a.ts': `import * as all from 'cc'; import whole, { BoxCollider, Layout } from 'cc';
      let typeOnly: Layout;
      export const use = (n) => [all.Slider, whole.Widget, cc.Graphics, n.addComponent('cc.Toggle'), n.getComponent(BoxCollider)];`,
  });
  expect(status).toBe(0);
  for (const name of ['Sprite', 'Slider', 'Graphics', 'Toggle', 'Widget', 'BoxCollider'])
    expect(engine.includes(`"cc.${name}"`)).toBe(true);
  for (const name of ['ScrollView', 'MeshRenderer', 'RigidBody2D'])
    expect([name, engine.includes(`"cc.${name}"`)]).toEqual([name, false]);
  const holds = (bytes) => all.includes(bytes.toString('latin1'));
  expect([png(3, 3), png(5, 5), 'loaded by path'].map(holds)).toEqual([true, false, true]);
  expect(contents['licenses.txt']).toMatch(/^Copra .*\bmitt /s);
  expect(contents['licenses.txt']).not.toMatch(/^(three|planck|@dimforge)\b/m);
  expect(printed()).toMatch(/The game's scripts .* kB.*Copra .* kB.*Pictures/s);
});

test("a body brings Rapier's WASM as a file, and a computed class name keeps every class", async () => {
  const { contents, engine } = await built({
    'assets/main.scene': scene([node('A', {}, [component('cc.RigidBody')])]),
    'assets/a.ts': `\nexport const add = (node, kind) => node.addComponent('cc.' + kind);`,
  });
  const [, wasm] = Object.entries(contents).find(([path]) => path.endsWith('.wasm'));
  expect(WebAssembly.validate(Buffer.from(wasm, 'latin1'))).toBe(true);
  expect([engine.includes('AGFzbQ'), engine.includes('"cc.ScrollView"')]).toEqual([false, true]);
  expect(printed()).toContain('because assets/a.ts:2 computes the name of a class');
});

test('pictures that the same scenes need are downloaded together', async () => {
  const sizes = [1, 2, 3, 4, 5];
  const level = (...used) =>
    scene(
      used.map((size) =>
        node('A', {}, [
          component('cc.Sprite', { _spriteFrame: asset(`assets/${size}.png`, 'spriteFrame') }),
        ]),
      ),
    );
  const { contents } = await built({
    ...Object.fromEntries(sizes.map((size) => [`assets/${size}.png`, png(size, size)])),
    'assets/main.scene': level(1),
    'assets/a.scene': level(1, 2, 3, 4, 5),
    'assets/b.scene': level(2, 3),
  });
  const groups = Object.values(contents)
    .map((text) => sizes.filter((size) => text.includes(png(size, size).toString('latin1'))))
    .filter((group) => group.length > 0);
  expect(groups.sort()).toEqual([[1], [2, 3], [4, 5]]);
});

test('a file that scripts fetch from its nativeUrl is not joined with others', async () => {
  const { contents } = await built({
    'assets/main.scene': scene([
      node('A', {}, [component('assets/A.ts', { files: [asset('assets/maps.zip')] })]),
    ]),
    'assets/A.ts': '',
    'assets/maps.zip': 'all maps',
  });
  const path = Object.keys(contents).find((each) => each.endsWith('.zip'));
  expect(contents[path]).toBe('all maps');
});

test("a build replaces its own files, and never changes the user's", async () => {
  const project = writeProject({ 'assets/main.scene': scene(), 'assets/a.ts': 'console.log(1)' });
  const out = newFolder();
  writeFileSync(join(out, 'notes.txt'), 'mine');
  await build(project, { out });
  const first = contentsOf(out);

  writeFiles(project, { 'assets/a.ts': 'console.log(2' });
  expect(await build(project, { out })).toBe(1);
  expect(printed()).toContain('assets/a.ts (line 1): The script does not compile');
  const second = contentsOf(out);
  expect(Object.keys(first).filter((path) => !(path in second))).toEqual([
    expect.stringMatching(/^game-\w+\.js$/),
  ]);
  expect(second['notes.txt']).toBe('mine');

  appendFileSync(join(out, 'index.html'), '<!-- my edit -->');
  const edited = contentsOf(out);
  await expect(build(project, { out })).rejects.toThrow(/index\.html was not made by copra build/);
  expect(contentsOf(out)).toEqual(edited);
});

test("a build does not write into the project's assets", async () => {
  const project = writeProject({ 'assets/main.scene': scene() });
  const link = join(newFolder(), 'link');
  symlinkSync(project, link, 'junction');
  for (const out of [project, join(project, 'assets/web'), link])
    await expect(build(project, { out })).rejects.toThrow("the project's assets folder");
});

test('a build names a dangling reference, and only a broken file that the game uses fails it', async () => {
  const sprite = component('cc.Sprite', { _spriteFrame: asset('assets/gone.png', 'spriteFrame') });
  const { status } = await built({
    'assets/main.scene': scene([node('A', {}, [sprite])]),
    'assets/unused.prefab': '[{',
    'assets/a.ts': `export const advice = 'Call require("x") first.';`,
  });
  expect(printed()).toContain('assets/main.scene (A): Sprite.spriteFrame refers to the asset');
  expect(printed()).toContain('assets/unused.prefab: The file is cut off');
  expect(status).toBe(0);
});

test('a plugin script that a browser would refuse is named with its line', async () => {
  const plugin = (code) => file(code, { userData: { isPlugin: true } });
  const { status } = await built({
    'assets/twice.js': plugin('let a;\nlet a;'),
    'assets/module.js': plugin('export const b = 1;'),
  });
  expect(printed()).toContain('assets/twice.js (line 2): The script does not compile');
  expect(printed()).toContain('assets/module.js (line 1): The script does not compile');
  expect(status).toBe(1);
});

test("a body that a script's own helper adds brings its back end", async () => {
  const { engine } = await built({
    'assets/a.ts': `import { RigidBody2D } from 'cc';
      export const bodyOf = (owner) => owner.getComponentOrAdd(RigidBody2D);`,
  });
  expect(engine).toContain('physics2d:"box2d"');
});

test('two files with a uuid that the game uses fail the build', async () => {
  const sprite = component('cc.Sprite', { _spriteFrame: asset('assets/a.png', 'spriteFrame') });
  const { status } = await built({
    'assets/main.scene': scene([node('A', {}, [sprite])]),
    'assets/a.png': png(2, 2),
    'assets/b.png': file(png(3, 3), { uuid: uuidOf('assets/a.png') }),
  });
  expect(printed()).toContain('assets/b.png.meta: It has the same uuid as assets/a.png.meta');
  expect(status).toBe(1);
});

test.each(['.copra-build', 'assets'])("the user's own file %s stops a build", async (name) => {
  const out = newFolder();
  writeFileSync(join(out, name), 'mine');
  const project = writeProject({ 'assets/main.scene': scene() });
  await expect(build(project, { out })).rejects.toThrow(`${name} was not made by copra build`);
  expect(contentsOf(out)).toEqual({ [name]: 'mine' });
});
