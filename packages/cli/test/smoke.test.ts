import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { jest } from '@jest/globals';
import { createTestGame } from 'cc/testing';
import { component, node, scene, size, writeProject } from '../../../tools/fixtures';
import { smoke } from '../src/commands/smoke';

const UI = 1 << 25;

/** A tiny button leads to a level in which the third press of J runs `onThirdPress`. */
function projectWith(onThirdPress, more) {
  const camera = component('cc.Camera', { _projection: 0, _far: 2000, _visibility: UI });
  const button = node('Play', { position: [150, 90, 0], layer: UI }, [
    component('cc.UITransform', { _contentSize: size(3, 3) }),
    component('assets/Menu.ts'),
  ]);
  return writeProject({
    'assets/Menu.ts': `import { _decorator, Component, director } from 'cc';
      @_decorator.ccclass('Menu') export class Menu extends Component {
        onLoad() { console.log('noise'); this.node.on('touch-end', () => director.loadScene('level')); }
      }`,
    'assets/Hero.ts': `import { _decorator, Component, game, input, KeyCode } from 'cc';
      @_decorator.ccclass('Hero') export class Hero extends Component {
        presses = 0;
        onLoad() { input.on('keydown', (e) => e.keyCode === KeyCode.KEY_J && ++this.presses === 3 && this.third(), this); }
        third() { ${onThirdPress} }
      }`,
    'assets/menu.scene': scene([
      node('Canvas', {}, [
        component('cc.UITransform'),
        component('cc.Canvas', { _cameraComponent: camera }),
        node('Camera', {}, [camera]),
        button,
      ]),
    ]),
    'assets/level.scene': scene([node('Hero', {}, [component('assets/Hero.ts')])]),
    ...more,
  });
}

let project;
afterEach(() => {
  jest.restoreAllMocks();
});

async function run(onThirdPress, options = {}, more = {}) {
  project = projectWith(onThirdPress, more);
  const printed = jest.spyOn(console, 'log').mockImplementation(() => {});
  const status = await smoke(project, { seconds: 15, seed: 5, json: true, ...options });
  expect(printed).toHaveBeenCalledTimes(1);
  return { status, ...JSON.parse(printed.mock.calls[0][0]) };
}

test('it finds a tiny button, and says which scenes it reached', async () => {
  expect(await run('')).toMatchObject({
    status: 0,
    ok: true,
    scenes: ['menu', 'level'],
    failures: [],
  });
});

test('a failure comes with its source line, and with a recording that replays it', async () => {
  const {
    status,
    failures,
    recordingFile,
    scene: first,
  } = await run('throw new Error(`at ${Math.random()} ${Date.now()}`);');
  expect([status, failures.length]).toEqual([1, 1]);
  expect(failures[0].stack).toMatch(/assets[\\/]Hero.ts:5/);
  const host = await createTestGame({ project, scene: first, seed: 5 });
  const replay = host.replayAsync(readFileSync(recordingFile, 'utf8'));
  await expect(replay).rejects.toThrow(failures[0].message.replace('Error: ', ''));
  host.end();
  rmSync(dirname(recordingFile), { recursive: true });
});

test('a game that ends itself ends the run, without a failure', async () => {
  const { status, seconds } = await run('game.end();');
  expect([status, seconds < 15]).toEqual([0, true]);
});

test('an endless loop is stopped at its line, also if the script catches the error', async () => {
  const loops = 'for (;;) try { outer: do continue outer; while (true); } catch {}';
  const { status, failures, recordingFile } = await run(loops, { frameLimit: 0.05 });
  expect([status, failures.length]).toEqual([1, 1]);
  expect(failures[0].stack).toMatch(/seems to be endless.*\n.*assets[\\/]Hero.ts:5/);
  rmSync(dirname(recordingFile), { recursive: true });
});

test('a broken file fails the run only if the game needs it', async () => {
  const short = { seconds: 0.1 };
  const unused = await run('', short, { 'assets/old.prefab': '[{' });
  jest.restoreAllMocks();
  const needed = await run('', short, { 'assets/resources/coin.prefab': '[{' });
  expect([unused.status, needed.status]).toEqual([0, 1]);
  expect(needed.brokenFiles).toEqual(['assets/resources/coin.prefab']);
});
