import { jest } from '@jest/globals';
import {
  asset,
  classIdOf,
  component,
  file,
  node,
  png,
  prefab,
  scene,
  writeProject,
} from '../../../tools/fixtures';
import { check } from '../src/commands/check';

const script = (name: string, body = '', base = 'Component', imports = '') => `${imports}
  import { _decorator, Component } from 'cc';
  @_decorator.ccclass('${name}') export class ${name} extends ${base} { ${body} }
  throw new Error('check runs no script');`;

const click = (target: unknown, path: string, handler: string) => ({
  __type__: 'cc.ClickEvent',
  target,
  _componentId: path && classIdOf(path),
  handler,
});

async function run(files: Parameters<typeof writeProject>[0], json = false) {
  const log = jest.spyOn(console, 'log').mockImplementation(() => {});
  const status = await check(writeProject(files), { json });
  const output = log.mock.calls.join('\n');
  log.mockRestore();
  return { status, output };
}

async function linesOf(files: Parameters<typeof writeProject>[0]): Promise<string[]> {
  const { problems } = JSON.parse((await run(files, true)).output);
  return problems.map(({ kind, where, cause }) => `${kind} ${where}: ${cause}`);
}

test('a whole project passes, with a handler that its script inherits', async () => {
  const menu = node('Menu', {}, [component('assets/Menu.ts')]);
  const sprite = component('cc.Sprite', { _spriteFrame: asset('assets/a.png', 'spriteFrame') });
  const button = component('cc.Button', { clickEvents: [click(menu, 'assets/Menu.ts', 'close')] });
  expect(
    await run({
      'assets/a.png': png(1, 1),
      'assets/Panel.ts': script('Panel', 'close() {}'),
      'assets/Menu.ts': script('Menu', '', 'Panel', "import { Panel } from './Panel';"),
      'assets/main.scene': scene([menu, node('Close', {}, [sprite, button])]),
    }),
  ).toEqual({ status: 0, output: 'Checked 4 assets and 2 scripts. No problem affects the game.' });
});

test('each fault of a scene is listed with its node', async () => {
  const parts = [
    node('Picture', {}, [component('cc.Sprite', { _spriteFrame: { __uuid__: 'gone' } })]),
    node('Script', {}, [component('assets/Gone.ts')]),
    node('Spine', {}, [component('sp.Skeleton')]),
    node('Field', {}, [
      component('cc.UITransform', { _novel: 3, _switchedOff: null, _priority: 1 }),
    ]),
    node('Map', {}, [component('assets/Level.ts', { maps: [asset('assets/a.tmx')] })]),
  ];
  expect(
    await linesOf({
      'assets/a.tmx': file('', { importer: 'tiled-map' }),
      'assets/Level.ts': script('Level'),
      'assets/main.scene': scene([node('Root', {}, parts)]),
    }),
  ).toEqual([
    'unsupported undefined: Copra does not support tile maps.',
    'broken Root/Picture: Sprite.spriteFrame refers to the asset gone, which is not in the project.',
    `broken Root/Script: The script of the component ${classIdOf('assets/Gone.ts')} is not in the project.`,
    'unsupported Root/Spine: Copra lacks the component sp.Skeleton.',
    'unsupported Root/Field: Copra does not read UITransform.novel.',
  ]);
});

test('a click event that names nothing says what is absent', async () => {
  const menu = node('Menu', {}, [component('assets/Menu.ts')]);
  const clickEvents = [
    click(null, 'assets/Menu.ts', 'play'),
    click(menu, 'assets/Shop.ts', 'buy'),
    click(menu, 'assets/Menu.ts', 'quit'),
    click(menu, 'assets/Menu.ts', 'play'),
  ];
  expect(
    await linesOf({
      'assets/Menu.ts': script('Menu', 'play() {}\n// quit() {}\n'),
      'assets/Shop.ts': script('Shop', 'buy() {}'),
      'assets/main.scene': scene([
        menu,
        node('Play', {}, [component('cc.Button', { clickEvents })]),
      ]),
    }),
  ).toEqual([
    'broken Play: An entry of Button.clickEvents has no target node.',
    'broken Play: An entry of Button.clickEvents calls Shop, which is not on Menu.',
    'broken Play: An entry of Button.clickEvents calls Menu.quit, which does not exist.',
  ]);
});

test('syntax errors, lacking names and broken scenes fail the check', async () => {
  const { status, output } = await run({
    'assets/A.ts': 'let a = ;',
    'assets/B.ts': "import { TiledMap } from 'cc';\nnew TiledMap();",
    'assets/main.scene': '[',
  });
  expect(status).toBe(1);
  expect(output).toMatch(
    /assets\/A.ts\n {2}broken.*assets\/B.ts\n {2}lacking.*TiledMap.*main.scene\n.*cut off/s,
  );
  expect(output).toContain(
    'Found 3 problems in 3 files: 2 broken in the project, 1 lacking in Copra.',
  );
});

test('a fault in a file that the game never loads is listed, and passes', async () => {
  const nodes = [...'abcde'].map((name) => node(name, {}, [component('sp.Skeleton')]));
  const unused = prefab(node('Old', {}, nodes));
  const { status, output } = await run({
    'assets/old.prefab': unused,
    'assets/main.scene': scene(),
  });
  expect(status).toBe(0);
  expect(output).toContain('At Old/a, Old/b, Old/c and 2 more');
  expect((await run({ 'assets/resources/old.prefab': unused })).status).toBe(1);
});

test('a node that a field holds outside the tree is checked as a node', async () => {
  const spare = node('Spare', { position: [1, 2, 3] }, [component('cc.Terrain')]);
  const lines = await linesOf({
    'assets/Hero.ts': script('Hero'),
    'assets/main.scene': scene([node('Hero', {}, [component('assets/Hero.ts', { spare })])]),
  });
  expect(lines).toEqual(['unsupported Spare: Copra lacks the component cc.Terrain.']);
});

test('a member that a namespace of cc lacks is listed, and the empty native is not', async () => {
  const lines = await linesOf({
    'assets/a.ts': `import { geometry, native } from 'cc';
      export const uses = () => [new geometry.Ray(), new geometry.Frustum(), native.reflection, cc.winSize];`,
    'assets/main.scene': scene(),
  });
  expect(lines).toEqual([
    'unsupported line 2: The script uses geometry.Frustum, which Copra lacks.',
  ]);
});
