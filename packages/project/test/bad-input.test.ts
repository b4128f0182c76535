import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { instantiate } from 'cc';
import { importProject } from '@copra/project';
import {
  component,
  file,
  instance,
  node,
  prefab,
  scene,
  uuidOf,
  vec3,
  writeProject,
} from '../../../tools/fixtures';
import { load, loadScene, open, problemsOf, silenceWarnings } from './support';

const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const conflicted = (value: unknown) =>
  pretty(value).replace('\n', '\n<<<<<<< HEAD\n=======\n>>>>>>> other\n');

beforeEach(silenceWarnings);

test('a file that cannot be read is named with the cause and the line', async () => {
  expect(
    await problemsOf({
      'assets/a.scene': pretty(scene()).split('\n').slice(0, 5).join('\n'),
      'assets/b.scene': conflicted(scene()).replaceAll('\n', '\r\n'),
      'assets/c.prefab': '',
      'assets/d.prefab': scene(),
      'assets/e.prefab': '{\n"a": 1,\n}',
      'assets/f.prefab': '{\n"first": 1000,\n"second": NaN,\n"third": 3000\n}',
      'assets/g.json': '{ // A comment is fine.\n"a": 1 "b": 2 }',
      'settings/v2/packages/project.json': conflicted({ a: 1 }),
    }),
  ).toEqual([
    'settings/v2/packages/project.json: The file has an unresolved merge conflict at line 2.',
    'assets/a.scene: The file is cut off at line 5.',
    'assets/b.scene: The file has an unresolved merge conflict at line 2.',
    'assets/c.prefab: The file is empty.',
    'assets/d.prefab: The file is not a prefab: it has no root node.',
    expect.stringMatching(/^assets\/e.prefab: The file is not valid JSON at line 3: /),
    "assets/f.prefab: The file is not valid JSON at line 3: Unexpected token 'N'.",
    expect.stringMatching(
      /^assets\/g.json: The file is not valid JSON at line 2: invalid character/,
    ),
  ]);
});

test('a setting of the wrong type is reported', async () => {
  const general = { designResolution: { width: '750', height: null } };
  expect(await problemsOf({ 'settings/v2/packages/project.json': { general } })).toEqual([
    'settings/v2/packages/project.json: general.designResolution.width must be a number, but is "750".',
  ]);
});

test('a layer or a collision group with a bad bit is reported', async () => {
  const layer = [
    { name: 'Hero', value: 3 },
    { name: 'Map', value: 4 },
  ];
  const physics = { collisionGroups: [{ name: 'Wall', index: 32 }] };
  expect(await problemsOf({ 'settings/v2/packages/project.json': { layer, physics } })).toEqual([
    "settings/v2/packages/project.json: The layer 'Hero' must use one of bits 0 to 19.",
    "settings/v2/packages/project.json: The collision group 'Wall' must use one of bits 0 to 31.",
  ]);
});

test('a file whose .meta has a merge conflict keeps its uuid', async () => {
  const files = {
    'assets/a.txt': 'kept',
    'assets/a.txt.meta': conflicted({ uuid: uuidOf('assets/a.txt') }),
  };
  expect(await problemsOf(files)).toEqual([
    'assets/a.txt.meta: The file has an unresolved merge conflict at line 2.',
  ]);
  await open(files);
  expect((await load('assets/a.txt')).text).toBe('kept');
});

test('of two files with one uuid the first keeps it, and both load by path', async () => {
  const uuid = uuidOf('assets/resources/a.txt');
  const { problems, manifest } = await importProject(
    writeProject({ 'assets/resources/a.txt': 'a', 'assets/resources/b.txt': file('b', { uuid }) }),
  );
  expect(problems).toMatchObject([
    { file: 'assets/resources/b.txt.meta', cause: expect.stringContaining('a.txt.meta') },
  ]);
  const { a, b } = manifest.bundles.resources.paths;
  expect([a, manifest.assets[b[0]].source]).toEqual([[uuid], 'assets/resources/b.txt']);
});

test('an instance of a missing or broken prefab is an empty node with its name and position', async () => {
  const stub = instance('assets/gone.prefab', [
    ['root', '_name', 'Boss'],
    ['root', '_lpos', vec3(3, 0, 0)],
  ]);
  Object.assign(stub._prefab as object, { fileId: 'root' });
  const files = {
    'assets/cut.prefab': '[',
    'assets/main.scene': scene([node('Level', {}, [stub, instance('assets/cut.prefab')])]),
  };
  expect((await problemsOf(files)).slice(1)).toEqual([
    `assets/main.scene (Level/Boss): Its prefab ${uuidOf('assets/gone.prefab')} is not in the project.`,
    expect.stringMatching(/Level\/Missing Prefab.*assets\/cut.prefab cannot be used.*cut off/),
  ]);
  await open(files);
  expect((await loadScene('assets/main.scene')).getChildByPath('Level/Boss')!.position.x).toBe(3);
});

test('a prefab that contains itself is reported, and loads without the inner copy', async () => {
  const files = {
    'assets/a.prefab': prefab(node('A', {}, [instance('assets/b.prefab')])),
    'assets/b.prefab': prefab(node('B', {}, [instance('assets/a.prefab')])),
    'assets/c.prefab': prefab(node('C', {}, [instance('assets/c.prefab')])),
  };
  expect(await problemsOf(files)).toEqual([
    'assets/a.prefab: A prefab contains itself: assets/a.prefab > assets/b.prefab > assets/a.prefab.',
    'assets/b.prefab: A prefab contains itself: assets/b.prefab > assets/a.prefab > assets/b.prefab.',
    'assets/c.prefab (C/Missing Prefab): A prefab contains itself: assets/c.prefab > assets/c.prefab.',
  ]);
  await open(files);
  expect(
    instantiate(await load('assets/a.prefab')).getChildByPath('B/Missing Prefab').children,
  ).toEqual([]);
});

test('a node that lists its ancestor, a dangling index or a bad value loses only that', async () => {
  const child = node('Child');
  const parent = node('Parent', {}, [child]);
  Object.assign(child, {
    _children: [parent],
    _lpos: vec3(1, 'far' as any, 3),
    _components: [{ __id__: 99 }],
  });
  const files = { 'assets/main.scene': scene([parent]) };
  expect(await problemsOf(files)).toEqual([
    'assets/main.scene: It refers to object 99, which the file does not have.',
    'assets/main.scene (Parent/Child): A component is missing or is not a component.',
    'assets/main.scene (Parent/Child): A child is also listed in another place.',
    "assets/main.scene (Parent/Child): The node's _lpos.y is not a valid value.",
  ]);
  await open(files);
  expect(
    (await loadScene('assets/main.scene')).getChildByPath('Parent/Child')!.position,
  ).toMatchObject({ x: 1, y: 0, z: 3 });
});

describe('limits', () => {
  const chain = (depth: number) =>
    Array.from({ length: depth - 1 }).reduce(
      (inner: any) => node('N', {}, [inner]),
      node('N'),
    ) as any;
  const nestedPrefabs = (levels: number, copies: number) =>
    Object.fromEntries(
      Array.from({ length: levels }, (_, i) => {
        const inner = Array.from({ length: i ? copies : 0 }, () =>
          instance(`assets/${i - 1}.prefab`),
        );
        return [`assets/${i}.prefab`, prefab(node('N', {}, inner))];
      }),
    );

  test('nodes may be nested 1,000 deep', async () => {
    const files = {
      'assets/deep.scene': scene([chain(1000)]),
      'assets/deeper.scene': scene([chain(1001)]),
    };
    expect(await problemsOf(files)).toEqual([
      'assets/deeper.scene: Its nodes are nested more than 1000 deep, which is the limit.',
    ]);
    await open(files);
    expect((await loadScene('assets/deep.scene')).children).toHaveLength(1);
  });

  test('prefabs may be nested 64 deep', async () => {
    expect(await problemsOf(nestedPrefabs(66, 1))).toEqual([
      'assets/65.prefab: Prefabs are nested more than 64 deep, which is the limit.',
    ]);
  });

  test('prefabs that multiply to over a million objects are refused', async () => {
    expect(await problemsOf(nestedPrefabs(3, 1001))).toEqual([
      expect.stringMatching(/^assets\/2.prefab: .*more than 1,000,000 objects/),
    ]);
  });

  test('deep values, long arrays and large files are refused', async () => {
    const deep = pretty(scene([node('A', {}, [component('cc.Label', { _string: 'X' })])]));
    const folder = writeProject({
      'assets/big.bin': '',
      'assets/deep.scene': deep.replace('"X"', '['.repeat(50_000) + ']'.repeat(50_000)),
      'assets/list.prefab': prefab(node('A', {}, [component('cc.Button', { clickEvents: [] })])),
      'assets/long.scene': scene([
        instance('assets/list.prefab', [['A:cc.Button', 'clickEvents.length', 4e9]]),
      ]),
    });
    truncateSync(join(folder, 'assets/big.bin'), 501 * 2 ** 20);
    expect((await importProject(folder)).problems.map(({ cause }) => cause)).toEqual([
      'The file has 501 MB, and the limit is 500 MB.',
      'A value is nested more than 100 levels deep, which is the limit.',
      'An override makes an array of 4000000000 items, and the limit is 100,000.',
    ]);
  });
});
