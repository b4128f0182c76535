// What the scripts of real projects rely on, although no manual of Cocos recommends it.
import { importProject } from '@copra/project';
import { jest } from '@jest/globals';
import * as cc from 'cc';
import { director, find, instantiate, Node, Quat, UITransform } from 'cc';
import { createTestGame } from 'cc/testing';
import {
  component,
  file,
  instance,
  node,
  prefab,
  scene,
  writeProject,
} from '../../../tools/fixtures';

let host;
let project;
let warn;
beforeEach(() => (warn = jest.spyOn(console, 'warn').mockImplementation(() => {})));
afterEach(() => {
  host.end();
  warn.mockRestore();
});

/** Plays a scene whose node Hero has a script with this body, and returns that component. */
async function play(body, parts = [], files = {}) {
  project = writeProject({
    'assets/Hero.ts': `
      import { _decorator, Component, ImageAsset, resources, sp } from 'cc';
      const { ccclass, property } = _decorator;
      @ccclass('Hero') export class Hero extends Component { ${body} }`,
    'assets/main.scene': scene([node('Hero', {}, [component('assets/Hero.ts'), ...parts])]),
    ...files,
  });
  host = await createTestGame({ project });
  await host.stepAsync(3);
  return find('Hero').getComponent('Hero');
}

test('a quaternion of zeros resets a rotation', async () => {
  const hero = (await play('')).node;
  const zero = new Quat(0, 0, 0, 0);
  for (const reset of [() => hero.setRotation(zero), () => hero.setWorldRotation(zero)]) {
    hero.angle = 40;
    reset();
    expect(hero.angle).toBeCloseTo(0);
  }
});

test("a timer's callback has the window as its this", async () => {
  const hero = await play(`start() {
    const hero = this;
    setTimeout(function () { hero.isWindow = this === window; });
  }`);
  expect(hero.isWindow).toBe(true);
});

test("a script finds the browser's screen, session storage, Node class and canvas", async () => {
  const hero = await play(`
    @property(Node) notImported = null;
    start() {
      sessionStorage.setItem('level', 2);
      const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 4 });
      const context = canvas.getContext('2d');
      context.fillStyle = context.createLinearGradient(0, 0, 8, 0);
      context.fillRect(0, 0, 8, 4);
      this.seen = [
        screen.width === window.innerWidth,
        sessionStorage.getItem('level'),
        localStorage.getItem('level'),
        context.getImageData(0, 0, 8, 4).data.length,
        new ImageAsset(canvas).width,
      ];
    }`);
  expect(hero.seen).toEqual([true, '2', null, 128, 8]);
});

test('the placeholder of a Spine skeleton is found and ignores commands, with a warning', async () => {
  const hero = await play(
    `start() {
      this.getComponent(sp.Skeleton).setAnimation(0, 'run', true);
      this.getComponent('sp.Skeleton').setCompleteListener(() => {});
      this.wentOn = true;
    }`,
    [component('sp.Skeleton', { defaultSkin: 'red' })],
  );
  expect(hero.wentOn).toBe(true);
  expect(warn.mock.calls.filter((call) => /methods do nothing/.test(call.join()))).toHaveLength(1);
  const copy = instantiate(hero.node).getComponent('sp.Skeleton');
  expect(copy._$erialized.defaultSkin).toBe('red');
});

test('a sound in resources of which only the .meta is left loads as silence', async () => {
  const hero = await play(
    `start() { resources.load('music', (_, clip) => (this.clip = clip)); }`,
    [],
    {
      'assets/resources/music.mp3.meta': { importer: 'audio-clip', uuid: 'music-1', ver: '1.0.0' },
    },
  );
  expect(hero.clip.getDuration()).toBe(1);
  const { problems } = await importProject(project);
  expect(problems).toMatchObject([{ kind: 'broken', file: 'assets/resources/music.mp3' }]);
});

test('UITransform.priority orders siblings, also those that come later', async () => {
  const parent = (await play('')).node;
  const add = (name, priority) => {
    const child = new Node(name);
    child.addComponent(UITransform).priority = priority;
    child.parent = parent;
  };
  const order = () => (host.step(), parent.children.map(({ name }) => name).join(''));
  add('a', 2);
  add('b', -1);
  expect(order()).toBe('ba');
  add('c', 0);
  expect(order()).toBe('bca');
});

test('scheduleUpdate updates a plain object until it is unscheduled', async () => {
  await play('');
  const target = { update: jest.fn() };
  director.getScheduler().scheduleUpdate(target, 0, false);
  host.step(4);
  director.getScheduler().unscheduleUpdate(target);
  host.step(2);
  expect(target.update).toHaveBeenCalledTimes(3);
});

test('bezier and Enum.getList give the values of their definitions', async () => {
  await play('');
  expect([0, 0.5, 1].map((t) => cc.bezier(1, 2, 4, 8, t))).toEqual([1, 3.375, 8]);
  expect(cc.Enum.getList(cc.Enum({ B: 1, A: 0 }))).toEqual([
    { name: 'A', value: 0 },
    { name: 'B', value: 1 },
  ]);
});

test('a perspective camera with a near plane of 0 sees beyond its far plane', async () => {
  const camera = component('cc.Camera', { _near: 0, _far: 1, _visibility: 1 << 30 });
  const hero = await play('', [
    component('cc.UITransform'),
    component('cc.Canvas', { _cameraComponent: camera }),
    node('Camera', {}, [camera]),
  ]);
  const touched = jest.fn();
  hero.node.on(Node.EventType.TOUCH_END, touched);
  await host.tap(hero.node);
  expect(touched).toHaveBeenCalledTimes(1);
});

test('a scene without a script is not taken for the first scene', async () => {
  await play('', [], { 'assets/splash.scene': scene([node('Empty')]) });
  expect(director.getScene().name).toBe('main');
});

test('a scene that only its own script loads again may be the first scene', async () => {
  await play(`again() { cc.director.loadScene('main'); }`, [], {
    'assets/Other.ts': `import { _decorator, Component } from 'cc';
      @_decorator.ccclass('Other') export class Other extends Component {}`,
    'assets/scene.scene': scene([node('Other', {}, [component('assets/Other.ts')])]),
  });
  expect(director.getScene().name).toBe('main');
});

test("an old override of a LabelOutline's width reaches the Label", async () => {
  const outline = component('cc.LabelOutline', { _width: 2 });
  const title = node('Title', {}, [component('cc.UITransform'), component('cc.Label'), outline]);
  const files = { 'assets/Title.prefab': file(prefab(title), { ver: '1.1.40' }) };
  await play(
    '',
    [instance('assets/Title.prefab', [['Title:cc.LabelOutline', '_width', 5]])],
    files,
  );
  expect(find('Hero/Title').getComponent(cc.Label).outlineWidth).toBe(5);
});
