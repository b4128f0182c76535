import { jest } from '@jest/globals';
import * as cc from 'cc';
import { director, find, game } from 'cc';
import { createTestGame } from 'cc/testing';
import {
  asset,
  classIdOf,
  color,
  component,
  instance,
  node,
  prefab,
} from '../../../tools/fixtures';
import { scene, size, uuidOf, vec3, writeProject } from '../../../tools/fixtures';

const UI = 1 << 25;
const script = (name, body, before = '') => `
  import { _decorator, Color, Component, Node, Vec3 } from 'cc';
  const { ccclass, property } = _decorator;
  ${before}
  @ccclass('${name}') export class ${name} extends Component { ${body} }`;
const box = (name, position, width, parts = [], layer = UI) =>
  node(name, { position, layer }, [
    component('cc.UITransform', { _contentSize: size(width, width) }),
    ...parts,
  ]);

function canvas(children) {
  const camera = component('cc.Camera', { _projection: 0, _far: 2000, _visibility: UI });
  return box('Canvas', [0, 0, 0], 100, [
    component('cc.Canvas', { _cameraComponent: camera }),
    component('cc.Widget', { _alignFlags: 45 }),
    node('Camera', {}, [camera]),
    ...children,
  ]);
}

function menu() {
  const counter = node('Counter', {}, [
    component('assets/a/Same.ts'),
    component('assets/b/Same.ts'),
  ]);
  const click = {
    __type__: 'cc.ClickEvent',
    target: counter,
    _componentId: classIdOf('assets/b/Same.ts'),
    handler: 'add',
  };
  const button = () => component('cc.Button', { clickEvents: [{ ...click }] });
  return scene([
    counter,
    canvas([
      box('Play', [0, 0, 0], 100, [button(), box('Text', [0, 0, 0], 20)]),
      box('Under', [200, 0, 0], 50, [button()]),
      box('Cover', [200, 0, 0], 100, [component('cc.BlockInputEvents')]),
      box('Far', [5000, 0, 0], 100, [button()]),
      box('Unseen', [-200, 0, 0], 100, [button()], 1),
    ]),
  ]);
}

function data() {
  const friend = node('Friend');
  const fields = {
    speed: 7,
    oldName: 'kept',
    undeclared: 5,
    friend,
    tint: color(1, 2, 3),
    waves: [{ __type__: 'Wave', count: 4, at: vec3(1, 2, 3) }],
    lost: asset('assets/gone.png'),
  };
  return scene([
    node('Holder', {}, [component('assets/Data.ts', fields), friend]),
    node('Odd', {}, [
      component('assets/Gone.ts', { score: 12 }),
      component('cc.VideoPlayer'),
      component('cc.Camera', { _fov: 'wide', _near: 3 }),
    ]),
    instance('assets/door.prefab', [['Door', 'position', vec3(4, 5, 6)]]),
  ]);
}

const project = writeProject({
  'settings/v2/packages/project.json': {
    general: { designResolution: { width: 600, height: 400 } },
    layer: [{ name: 'Map', value: 4 }],
    physics: { gravity: { y: -3 } },
  },
  'assets/a/Same.ts': script('Same', 'total = 0; add() { this.total += 100; }'),
  'assets/b/Same.ts': script('Same', 'total = 0; add() { this.total++; }'),
  'assets/Data.ts': script(
    'Data',
    `@property speed = 1; @property absent = 2; undeclared = 0;
     @property({ formerlySerializedAs: 'oldName' }) newName = '';
     @property(Node) friend = null; @property(Color) tint = new Color();
     @property([Wave]) waves = []; @property lost = 'default';`,
    `@ccclass('Wave') class Wave { @property count = 0; @property at = new Vec3(); twice() { return 2 * this.count; } }`,
  ),
  'assets/Page.ts': script(
    'Page',
    `log = []; updates = 0;
     onLoad() {
       const start = Date.now();
       setTimeout(() => this.log.push('timeout ' + (Date.now() - start)), 500);
       const id = window.setInterval(() => this.log.push('interval') > 1 && clearInterval(id), 200);
       this.first = [Math.random(), new Date().toISOString()];
     }
     update() { this.updates++; }
     visit() { localStorage.setItem('visits', +localStorage.getItem('visits') + 1); return window.innerWidth; }
     waitBusily() { const end = Date.now() + 5; while (Date.now() < end); }
     request() { const r = new XMLHttpRequest(); r.onerror = () => this.log.push('offline'); r.open('GET', 'http://127.0.0.1:1/'); r.send(); }
     careless() { this.node.setPosition(NaN, 0); }`,
  ),
  'assets/door.prefab': prefab(node('Door')),
  'assets/menu.scene': menu(),
  'assets/data.scene': data(),
  'assets/page.scene': scene([node('Page', {}, [component('assets/Page.ts')])]),
});

let host;
let warnings;
const start = async (name, options) =>
  (host = await createTestGame({
    project,
    scene: name,
    physics: false,
    physics2d: false,
    ...options,
  }));
beforeEach(() => {
  warnings = [];
  jest.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
});
afterEach(() => {
  host?.end();
  jest.restoreAllMocks();
});

test('a project brings its settings and its likeliest scene, and the test game adds nothing', async () => {
  await start(undefined, { physics: 'builtin' });
  expect([host.scene.name, host.scene.children.map(({ name }) => name)]).toEqual([
    'menu',
    ['Counter', 'Canvas'],
  ]);
  expect([host.canvas.width, host.canvas.height, host.canvas.x]).toEqual([600, 400, 300]);
  expect([cc.Layers.Enum.Map, cc.PhysicsSystem.instance.gravity.y]).toEqual([4, -3]);
  expect(cc.PhysicsSystem.instance.maxSubSteps).toBe(1);
});

describe('restoring', () => {
  test('a script gets its declared fields, with references and nested classes', async () => {
    await start('data');
    const saved = find('Holder').getComponent('Data');
    expect(saved).toMatchObject({
      speed: 7,
      absent: 2,
      undeclared: 0,
      newName: 'kept',
      lost: null,
    });
    expect(saved.friend).toBe(find('Holder/Friend'));
    expect([saved.tint.b, saved.waves[0].twice(), saved.waves[0].at.length() > 3]).toEqual([
      3,
      8,
      true,
    ]);
    expect(find('Door').worldPosition).toEqual(cc.v3(4, 5, 6));
  });

  test('what cannot be used is reported once, by file and node, and the rest loads', async () => {
    await start('data');
    director.loadScene('data');
    await host.stepAsync();
    const [missing, lacking, camera] = find('Odd').components;
    expect([missing._$erialized.score, lacking._$erialized.__type__]).toEqual([
      12,
      'cc.VideoPlayer',
    ]);
    expect([camera.fov, camera.near]).toEqual([45, 3]);
    expect(warnings).toEqual([
      expect.stringMatching(/^assets\/data.scene: data\/Odd: the script \S+ is missing/),
      expect.stringMatching(/^assets\/data.scene: data\/Odd: Copra has no cc.VideoPlayer/),
      expect.stringMatching(/^assets\/data.scene: data\/Holder: the asset \S+ is missing/),
      expect.stringMatching(/^assets\/data.scene: data\/Odd: Camera.fov must be .* but got "wide"/),
    ]);
  });

  test('a click event finds its script by id, although another class has the same name', async () => {
    await start('menu');
    await host.tap(find('Canvas/Play'));
    await host.tap(find('Canvas/Play/Text'));
    expect(find('Counter').components.map(({ total }) => total)).toEqual([0, 2]);
  });
});

test.each([
  ['Under', 'it is covered by menu/Canvas/Cover'],
  ['Far', 'it is off screen'],
  ['Unseen', 'it is hidden, because no camera sees its layer'],
])('tapping %s fails, because %s', async (name, cause) => {
  await start('menu');
  await expect(host.tap(find(`Canvas/${name}`))).rejects.toThrow(
    `Cannot tap menu/Canvas/${name}: ${cause}.`,
  );
  find(`Canvas/${name}`).active = false;
  await expect(host.tap(find(`Canvas/${name}`))).rejects.toThrow('not active');
});

test('a second camera shows and picks the 2D nodes of its layer', async () => {
  await start('menu');
  const camera = new cc.Node().addComponent(cc.Camera);
  Object.assign(camera, {
    visibility: 1,
    projection: 0,
    orthoHeight: 200,
    far: 2000,
    priority: -1,
  });
  camera.node.setPosition(100, 200, 1000);
  host.scene.addChild(camera.node);
  find('Canvas/Play').active = false;
  await host.tap(300, 200);
  expect(find('Counter').components[1].total).toBe(1);
});

describe("scripts' surroundings", () => {
  const page = () => find('Page').getComponent('Page');

  test("their timers and their clock follow the game's frames, and a test keeps its own", async () => {
    await start('page');
    await new Promise((resolve) => setTimeout(resolve, 1));
    host.step(28);
    expect(page().log).toEqual(['interval', 'interval']);
    host.step(60);
    expect(page().log).toEqual(['interval', 'interval', 'timeout 500']);
    page().waitBusily();
  });

  test('a seed fixes Math.random and the date, until the game ends', async () => {
    const { random } = Math;
    const runs = [];
    for (const seed of [1, 1, 2]) {
      await start('page', { seed });
      runs.push(page().first);
      host.end();
    }
    expect(runs[1]).toEqual(runs[0]);
    expect(runs[2][0]).not.toBe(runs[0][0]);
    expect(Math.random).toBe(random);
  });

  test('localStorage is that of sys, and is empty in each game', async () => {
    for (let i = 0; i < 2; i++) {
      await start('page');
      expect([page().visit(), cc.sys.localStorage.getItem('visits')]).toEqual([600, '1']);
      host.end();
    }
  });

  test('a request fails as it does offline', async () => {
    await start('page');
    page().request();
    await host.stepAsync();
    expect(page().log).toEqual(['offline']);
  });

  test('game.pause stops updates, as it does in a browser', async () => {
    await start('page');
    game.pause();
    host.step(5);
    game.resume();
    host.step();
    expect(page().updates).toBe(2);
  });

  test('a careless call warns once, with the script and the node', async () => {
    await start('page');
    page().careless();
    page().careless();
    expect(warnings).toEqual([
      expect.stringMatching(/^assets\/Page.ts:\d+: page\/Page: position must be finite/),
    ]);
  });

  test("a destroyed script's node and objects become null", async () => {
    await start('page');
    const gone = page();
    gone.node.destroy();
    host.step();
    expect([gone.node, gone.log, gone.updates]).toEqual([null, null, 1]);
  });
});

test('scene and network are refused without a project', async () => {
  host = undefined;
  await expect(createTestGame({ scene: 'menu' })).rejects.toThrow("Add project: 'FOLDER'");
});

test('a saved asset of the wrong class keeps its uuid, and has no content', async () => {
  const wrong = asset('assets/data.json');
  const parts = [
    component('cc.MeshRenderer', { _mesh: wrong }),
    component('cc.Sprite', { _spriteFrame: wrong }),
    component('cc.Label', { _font: wrong, _string: 'text' }),
    component('cc.AudioSource', { _clip: wrong }),
  ];
  const project = writeProject({
    'assets/data.json': {},
    'assets/main.scene': scene(parts.map((part, i) => node(`Part${i}`, {}, [part]))),
  });
  host = await createTestGame({ project });
  await host.stepAsync(2);
  const { mesh } = find('Part0').getComponent(cc.MeshRenderer);
  expect([mesh.uuid, mesh.subMeshCount]).toEqual([uuidOf('assets/data.json'), 0]);
  expect(warnings).toContainEqual(expect.stringContaining('MeshRenderer.mesh must be a Mesh'));
});

test('a script can ask for the pointer lock and the full screen', async () => {
  const start = `start() {
    document.body.requestPointerLock();
    document.body.requestFullscreen().then(() => (this.node.name = 'Asked'));
  }`;
  const project = writeProject({
    'assets/Look.ts': script('Look', start),
    'assets/main.scene': scene([node('Look', {}, [component('assets/Look.ts')])]),
  });
  host = await createTestGame({ project });
  await host.stepAsync(2);
  expect(find('Asked')).not.toBeNull();
});
