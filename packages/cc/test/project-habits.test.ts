// What the scripts of real projects rely on, although no manual of Cocos recommends it.
import { importProject } from '@copra/project';
import { jest } from '@jest/globals';
import * as cc from 'cc';
import { director, find, instantiate, Node, Quat, UITransform } from 'cc';
import { createTestGame } from 'cc/testing';
import {
  asset,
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
      import { _decorator, Component, ImageAsset, resources, sp, TiledMap, VideoPlayer } from 'cc';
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

describe('the placeholder of what Copra lacks', () => {
  const kind = (importer, content = '') => file(content, { importer });

  test("a Spine skeleton keeps its animations' times, and calls its listeners", async () => {
    const skeleton = {
      events: { hit: { int: 7 } },
      animations: {
        idle: { bones: { root: { rotate: [{}, { time: 2 }] } } },
        attack: {
          bones: { root: { rotate: [{ time: 0.5 }] } },
          events: [{ name: 'hit', time: 0.25 }],
        },
      },
    };
    const hero = await play(
      `calls = [];
      start() {
        const body = this.getComponent(sp.Skeleton);
        this.calls.push(body.animation, body.findAnimation('jump'));
        body.findBone('root').rotation += 1;
        body.setEventListener((_, event) => this.calls.push(event.data.name, event.intValue));
        body.setCompleteListener((entry) => this.calls.push(entry.animation.name));
        resources.load('hero', sp.SkeletonData, (_, data) => {
          body.skeletonData = data;
          body.setAnimation(0, 'attack', false).timeScale = 2;
          body.addAnimation(0, 'idle', true);
        });
      }`,
      [
        component('sp.Skeleton', {
          _skeletonData: asset('assets/resources/hero.json'),
          defaultAnimation: 'idle',
        }),
      ],
      { 'assets/resources/hero.json': kind('spine-data', skeleton) },
    );
    await host.stepAsync(10);
    expect(hero.calls).toEqual(['idle', null, 'hit', 7]);
    await host.stepAsync(260);
    expect(hero.calls.slice(4)).toEqual(['attack', 'idle', 'idle']);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('Hero: Copra has no sp.Skeleton'));
    expect(instantiate(hero.node).getComponent('sp.Skeleton').defaultAnimation).toBe('idle');
  });

  test('a video ends at once, so that the game goes on after its intro', async () => {
    const hero = await play(
      `onLoad() { this.node.on(VideoPlayer.EventType.COMPLETED, () => (this.ends = (this.ends ?? 0) + 1)); }`,
      [component('cc.VideoPlayer', { _playOnAwake: true })],
    );
    expect(hero.ends).toBe(1);
  });

  test('a tile map has its layers, and any other saved component is found too', async () => {
    const hero = await play(
      `start() {
        this.tile = this.getComponent(TiledMap).getLayer('walls').getTileGIDAt(1, 1);
        this.getComponent(cc.ReflectionProbe).width = 2;
      }`,
      [
        component('cc.TiledMap'),
        component('cc.ReflectionProbe'),
        node('walls', {}, [component('cc.TiledLayer')]),
      ],
    );
    expect(hero.tile).toBe(0);
  });

  test('a camera with a render texture leaves the screen to the other cameras', async () => {
    const camera = component('cc.Camera', { _targetTexture: asset('assets/map.rt') });
    const hero = await play(
      `start() { this.node.on('touch-end', () => {}); }`,
      [
        component('cc.UITransform'),
        component('cc.Canvas', { _cameraComponent: camera }),
        node('Camera', {}, [camera]),
      ],
      { 'assets/map.rt': kind('render-texture') },
    );
    await expect(async () => host.tap(hero.node)).rejects.toThrow();
    find('Hero/Camera').getComponent(cc.Camera).targetTexture = null;
    await host.tap(hero.node);
  });
});

test('a script finds the old names that Cocos keeps outside its types', async () => {
  const hero = await play(
    `@_decorator.serializable @_decorator.tooltip('in metres') reach = 1;
    start() {
      const { node } = this;
      this.seen = [cc.v2(3, 4).mag(), cc.Vec3.sub(cc.v3(), cc.v3(3), cc.v3(1)).x, node.childrenCount];
      this.seen.push(node._children[0].name, cc.winSize.width > 0, cc.native.reflection);
      node.on(5, () => this.seen.push('five'));
      node.emit('5');
    }`,
    [node('Hat')],
  );
  expect(hero.seen).toEqual([5, 2, 1, 'Hat', true, undefined, 'five']);
  hero.reach = 3;
  expect(instantiate(hero.node).getComponent('Hero').reach).toBe(3);
});

test('a headless project finds a desktop browser, with key events and silent Web Audio', async () => {
  const hero = await play(`keys = [];
    async start() {
      window.addEventListener('keydown', (event) => this.keys.push(event.code, event.key));
      const context = new (window.AudioContext || window.webkitAudioContext)();
      context.createOscillator().frequency.setValueAtTime(440, context.currentTime);
      await context.resume().then(() => cc.screen.requestFullScreen());
      localStorage.best = 3;
      this.seen = [cc.sys.platform, Object.keys(localStorage)];
    }`);
  await host.key('down', 'KeyW');
  expect([hero.seen, hero.keys]).toEqual([
    ['DESKTOP_BROWSER', ['best']],
    ['KeyW', 'w'],
  ]);
});

test('stopAnimation holds the updates, and director.end destroys the scene', async () => {
  const hero = await play('frames = 0; update() { this.frames++; }');
  const { frames } = hero;
  director.stopAnimation();
  host.step(2);
  director.startAnimation();
  director.end();
  host.step();
  expect([hero.frames - frames, director.getScene()]).toEqual([1, null]);
});

test('fragmentText breaks at words, and builtinResMgr has the plain textures', async () => {
  await play('');
  const lines = cc.fragmentText('one two abcdefghij', 0, 7, (text) => text.length);
  expect(lines).toEqual(['one two', 'abcdefg', 'hij']);
  expect([...cc.builtinResMgr.get('black-texture').image.data]).toEqual([0, 0, 0, 255]);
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
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('music.mp3: The file is missing'));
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
