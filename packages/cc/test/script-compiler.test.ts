import { renameSync } from 'node:fs';
import { jest } from '@jest/globals';
import { Component, find, js, macro } from 'cc';
import { createTestGame } from 'cc/testing';
import { component, file, node, scene, uuidOf, writeProject } from '../../../tools/fixtures';

let host;
let errors;
let warn;
/** What the scripts gave to `note`. */
let notes;

beforeEach(() => {
  [errors, notes] = [[], []];
  globalThis.note = (...values) => notes.push(...values);
  warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
});
afterEach(async () => {
  await host?.end();
  warn.mockRestore();
});

const start = async (project) =>
  (host = await createTestGame({ project, physics: false, onError: (it) => errors.push(it) }));
const play = (files) => start(writeProject({ 'assets/main.scene': scene(), ...files }));
const settings = (script) => ({ 'settings/v2/packages/project.json': { script } });

const HEAD = `import { _decorator, Component } from 'cc'; const { ccclass, property } = _decorator;`;

test('plugin scripts run first, then every module by its path, and again for each game', async () => {
  const plugin = (code, dependencies = []) =>
    file(code, { userData: { isPlugin: true, loadPluginInWeb: true, dependencies } });
  const project = writeProject({
    'assets/main.scene': scene(),
    'assets/b.ts': `note('b');`,
    'assets/a.ts': `note('a', libraryName, LIMIT, shout()); import './c';`,
    'assets/c.ts': `note('c'); export {};`,
    'assets/first.js': plugin(`note(libraryName, typeof module, typeof cc.Node);`, [
      uuidOf('assets/z.js'),
    ]),
    'assets/z.js': plugin(
      `var libraryName = 'z'; const LIMIT = 3; function shout() { return '!'; }`,
    ),
  });
  const once = ['z', 'undefined', 'function', 'c', 'a', 'z', 3, '!', 'b'];
  await (await start(project)).end();
  await start(project);
  expect([notes, errors]).toEqual([[...once, ...once], []]);
});

test('a script that throws or does not compile costs only itself', async () => {
  await play({
    'assets/a.ts': `${HEAD} import Bad, { helper } from './bad'; import { early } from './throws';
      @ccclass('A') export class A extends Component { @property(Bad) bad = null; use() { helper(); } }
      note(early);`,
    'assets/bad.ts': `export default class Bad {}\r\nexport function helper( {\r\nreturn 1 +; }`,
    'assets/merged.ts': `let a;\n<<<<<<< HEAD\na = 1;\n=======\na = 2;\n>>>>>>> other\n`,
    'assets/throws.ts': `\uFEFFexport const early = 1;\ninterface Unused {}\n\nthrow new Error('no');`,
    'assets/z.ts': `note('z');`,
  });
  expect(notes).toEqual([1, 'z']);
  expect(errors.map(String)).toEqual([
    expect.stringMatching(/^SyntaxError: assets\/bad\.ts:3: /),
    'Error: no',
    'SyntaxError: assets/merged.ts:2: It has an unresolved merge conflict',
  ]);
  expect(errors[1].stack).toContain('assets/throws.ts:4:7');
  expect(() => new (js.getClassByName('A'))().use()).toThrow(
    /helper of assets\/bad\.ts, which failed/,
  );
});

test('a stack names the source line, also in a path with spaces and Chinese', async () => {
  const path = 'assets/我的 脚本 (旧)/Boom.ts';
  await play({
    [path]: `${HEAD}\ntype Unused = 1;\n@ccclass('Boom') export class Boom extends Component {\n\n  start() {\n    null.x;\n  }\n}`,
    'assets/main.scene': scene([node('A', {}, [component(path)])]),
  });
  host.step();
  expect(errors[0].stack).toContain(`${path}:6:`);
});

test('imports resolve as in Cocos', async () => {
  await play({
    ...settings({ importMap: 'project://import-map.json' }),
    'import-map.json': { imports: { '@lib/': './assets/lib/', engine: './shared/engine.ts' } },
    'shared/engine.ts': `export { Vec3 } from 'cc';`,
    'assets/lib/index.ts': `export const enum Side { Left = 4 } export { Shape } from './types';`,
    'assets/lib/types.ts': `export interface Shape {} export const mapped = 'mapped';`,
    'assets/old.js': `undeclared = 1; exports.__esModule = true; exports.default = 'inner'; this.x = 2;`,
    'node_modules/esm/package.json': { type: 'module', exports: { import: './main.js' } },
    'node_modules/esm/main.js': `import inner from 'common'; export default inner + 1;`,
    'node_modules/common/index.js': `try { require('fs'); } catch { module.exports = 41; }`,
    'assets/main.ts': `
      import { Side, Shape } from './lib'; import { mapped } from '@lib/types';
      import * as types from 'db://assets/lib/types'; import old from './old.js';
      import answer from 'esm'; import { Vec3 } from 'engine'; import { EDITOR } from 'cc/env';
      import { OnlyAType } from './nowhere';
      let shape: Shape & OnlyAType;
      note(Side.Left, mapped, types.mapped, old.default, old.x, answer, Vec3 === cc.Vec3, EDITOR, CC_EDITOR);
      import('./lib/types').then((module) => note(module === types || module.mapped));`,
  });
  await host.stepAsync();
  expect(errors).toEqual([]);
  expect(notes).toEqual([4, 'mapped', 'mapped', 'inner', 2, 42, true, false, false, 'mapped']);
});

test('in an import cycle, a class is undefined until its script has run', async () => {
  const script = (own, other) => `${HEAD} import { ${other} } from './${other}';
    note(typeof ${other});
    @ccclass export class ${own} extends Component {
      static self = ${own}; @property(${other}) other = null; later() { return ${other}; }
    }`;
  await play({
    'assets/A.ts': script('A', 'B'),
    'assets/B.ts': script('B', 'A'),
    'assets/main.scene': scene([
      node('N', {}, [component('assets/A.ts'), component('assets/B.ts')]),
    ]),
  });
  const [a, b] = find('N').getComponents(Component);
  expect([notes, errors]).toEqual([['undefined', 'function'], []]);
  expect([a.constructor.name, js.getClassName(b), b.later()]).toEqual(['A', 'B', a.constructor]);
});

test.each([
  [true, true, [undefined, undefined, 1, 0]],
  [true, false, [1, undefined, 1, 0]],
  [false, true, [undefined, undefined, 1, 1]],
  [false, false, [1, undefined, 1, 1]],
])(
  'fields follow useDefineForClassFields: %s and allowDeclareFields: %s',
  async (useDefineForClassFields, allowDeclareFields, expected) => {
    await play({
      ...settings({ useDefineForClassFields, allowDeclareFields }),
      'assets/a.ts': `${HEAD} let sets = 0;
        class Base { plain = 1; decorated = 1; declared = 1; set accessor(_) { sets++; } }
        class Sub extends Base {
          plain!: number
          @property decorated: number; declare declared: number; accessor = 1;
        }
        const { plain, decorated, declared } = new Sub();
        note(plain, decorated, declared, sets);`,
    });
    expect([notes, errors]).toEqual([expected, []]);
  },
);

test('an assignment to a constant throws only when it runs', async () => {
  await play({ 'assets/a.ts': `const x = 1; export function never() { x = 2; } note(x);` });
  expect([notes, errors]).toEqual([[1], []]);
});

test('a name that Copra lacks fails only where it is used, and the message says so', async () => {
  await play({
    'assets/Hero.ts': `${HEAD} import { gfx, sp, GFXDevice } from 'cc'; import { ad } from 'ads-sdk';
      class Custom extends GFXDevice {} class Other extends gfx.Swapchain {}
      cc.shared = cc.shared || 'own';
      @ccclass('Hero') export class Hero extends Component {
        @property(sp.Skeleton) body = null;
        @property({ type: [sp.SkeletonData] }) skins = [];
        uses = [() => sp.spine.go(), () => new Custom(), () => cc.dragonBones.x + 1, () => ad.show()];
        start() { note(this.getComponent(sp.Skeleton), cc.shared); }
      }`,
    'assets/main.scene': scene([node('Hero', {}, [component('assets/Hero.ts')])]),
  });
  host.step();
  expect([notes, errors]).toEqual([[null, 'own'], []]);
  const { uses } = find('Hero').getComponent('Hero');
  expect(uses[0]).toThrow('uses sp.spine.go, which Copra lacks');
  expect(uses[1]).toThrow('uses GFXDevice, which Copra lacks');
  expect(uses[2]).toThrow('uses dragonBones.x, which Copra lacks');
  expect(uses[3]).toThrow("assets/Hero.ts imports 'ads-sdk', which was not found");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('sp.Skeleton, which Copra lacks'));
});

test('imports resolve in folders whose names have # or %', async () => {
  const project = writeProject({
    'assets/main.scene': scene(),
    'assets/a.ts': `import { b } from './C#/b'; import { c } from 'db://assets/C#/c'; note(b, c);`,
    'assets/C#/b.ts': `export const b = 1;`,
    'assets/C#/c.ts': `export const c = 2;`,
  });
  renameSync(project, `${project} #1 100%`);
  await start(`${project} #1 100%`);
  expect([notes, errors]).toEqual([[1, 2], []]);
});

test('an import that differs from its script only in case gets that one module', async () => {
  await play({
    'assets/a.ts': `import { b } from './util/Shared'; import { b as c } from './Util/shared';
      note(b === c);`,
    'assets/Util/shared.ts': `note('ran'); export const b = {};`,
  });
  expect([notes, errors]).toEqual([['ran', true], []]);
});

test('a script may await outside a function, and its importers wait for it', async () => {
  await play({
    'assets/a.ts': `import { level } from './z/config'; note(level);`,
    'assets/Late.ts': `${HEAD} await new Promise((done) => setTimeout(done, 500));
      @ccclass('Late') export class Late extends Component { async start() { note(await 'started'); } }`,
    'assets/fails.ts': `await 0;\nthrow new Error('no');`,
    'assets/z/base.ts': `export const base = (await Promise.resolve({ value: 2 })).value;`,
    'assets/z/config.ts': `import { base } from './base'; export const level = base + await 1;`,
    'assets/main.scene': scene([node('A', {}, [component('assets/Late.ts')])]),
  });
  await host.stepAsync();
  expect(notes).toEqual([3, 'started']);
  expect(errors.map(({ stack }) => stack)).toEqual([expect.stringContaining('assets/fails.ts:2')]);
});

test("the project's own macros are in macro and in cc/userland/macro", async () => {
  await play({
    'settings/v2/packages/engine.json': { macroCustom: [{ key: 'CHEATS', value: true }] },
    'assets/a.ts': `import { CHEATS } from 'cc/userland/macro'; note(CHEATS, cc.macro.CHEATS);`,
  });
  await host.end();
  expect([notes, errors, macro.CHEATS]).toEqual([[true, true], [], undefined]);
});

test('a script and a package can import JSON', async () => {
  await play({
    'node_modules/words/index.js': `module.exports = require('./list.json').length;`,
    'node_modules/words/list.json': ['a', 'b'],
    'assets/levels.json': '\uFEFF{ "count": 3 }',
    'assets/a.ts': `import levels, { count } from './levels.json'; import words from 'words';
      note(levels, count, words);`,
  });
  expect([notes, errors]).toEqual([[{ count: 3 }, 3, 2], []]);
});

test('a component without a name has that of its file, and survives undefined arguments', async () => {
  await play({
    'assets/Coin.ts': `${HEAD} let inACycle;
      @ccclass @_decorator.requireComponent(inACycle) @_decorator.executionOrder(inACycle)
      export default class NewClass extends Component {}
      note(!!new cc.Node().addComponent(NewClass).getComponent('Coin'));`,
  });
  expect([notes, errors]).toEqual([[true], []]);
});

test('the game is inited after all scripts, and before the first scene', async () => {
  await play({
    'assets/a.ts': `import { director, game, Game } from 'cc';
      game.once(Game.EVENT_GAME_INITED, () => note('inited', director.getScene()));
      game.onPostProjectInitDelegate.add(async () => note(await 'delegate'));`,
    'assets/b.ts': `note('b');`,
  });
  expect([notes, errors]).toEqual([['b', 'delegate', 'inited', null], []]);
});

test("a bundle's script runs at the start if a scene outside that bundle uses it", async () => {
  await play({
    'assets/extra/': { isBundle: true },
    'assets/extra/Later.ts': `note('later');`,
    'assets/extra/Coin.ts': `${HEAD} @ccclass('Coin') export class Coin extends Component { onLoad() { note('coin'); } }`,
    'assets/main.scene': scene([node('Coin', {}, [component('assets/extra/Coin.ts')])]),
  });
  expect([notes, errors]).toEqual([['coin'], []]);
});

test('what a package switches off for browsers is an empty module', async () => {
  await play({
    'node_modules/lib/package.json': { browser: { fs: false, './node.js': false } },
    'node_modules/lib/node.js': `throw new Error('only for Node');`,
    'node_modules/lib/index.js': `module.exports = [require('fs'), require('./node.js')];`,
    'assets/a.ts': `import parts from 'lib'; note(...parts);`,
  });
  expect([notes, errors]).toEqual([[{}, {}], []]);
});
