import { jest } from '@jest/globals';
import {
  Camera,
  Canvas,
  Component,
  definePlugin,
  Director,
  director,
  find,
  Game,
  game,
  HeadlessPlatform,
  js,
  Layers,
  macro,
  misc,
  Node,
  ResolutionPolicy,
  Scene,
  screen,
  sys,
  v3,
  view,
} from '@copra/core';
import { expectClose } from './running-scene';

afterEach(() => {
  game.end();
  jest.restoreAllMocks();
});

/** A display whose frames the test gives by hand. */
class Display extends HeadlessPlatform {
  now = 1000;
  waiting = null;
  requestFrame(callback) {
    this.waiting = callback;
  }
  cancelFrame() {
    this.waiting = null;
  }
  show(frames, hertz) {
    for (let i = 0; i < frames; i++) {
      const callback = this.waiting;
      this.waiting = null;
      this.now += 1000 / hertz;
      callback?.(this.now);
    }
  }
}

async function start(config = {}) {
  const platform = new Display();
  await game.init({ platform, ...config });
  director.runSceneImmediate(new Scene('main'));
  game.run();
  return platform;
}

describe('game', () => {
  test.each([
    [60, 60, 60],
    [59.94, 60, 60],
    [144, 60, 60],
    [120, 60, 60],
    [60, 30, 30],
    [144, 144, 144],
  ])(
    'a %d Hz display at frame rate %d gives %d frames a second',
    async (hertz, frameRate, expected) => {
      const display = await start({ frameRate });
      display.show(Math.round(hertz * 10), hertz);
      expect(Math.abs(director.getTotalFrames() / 10 - expected)).toBeLessThan(expected * 0.03);
      expect(game.totalTime / 1000).toBeCloseTo(10, 1);
    },
  );

  test('a hidden page runs no frames, and the time away is not counted', async () => {
    const display = await start();
    const log = [];
    for (const type of [Game.EVENT_HIDE, Game.EVENT_SHOW]) game.on(type, () => log.push(type));
    display.show(1, 60);
    display.setHidden(true);
    display.show(100, 1);
    display.setHidden(false);
    display.show(1, 60);
    expect(log).toEqual([Game.EVENT_HIDE, Game.EVENT_SHOW]);
    expect([director.getTotalFrames(), game.deltaTime]).toEqual([2, expect.closeTo(1 / 60)]);
  });

  test('a stall counts as a quarter of a second at most', async () => {
    (await start()).show(2, 0.1);
    expect(game.deltaTime).toBe(0.25);
  });

  test('pause stops the loop, and step still runs a frame', async () => {
    const display = await start();
    game.pause();
    display.show(5, 60);
    game.step();
    game.resume();
    display.show(2, 60);
    expect(director.getTotalFrames()).toBe(3);
  });

  test('without a display it runs on the real clock', async () => {
    await game.init();
    game.run();
    await new Promise((resolve) => director.once(Director.EVENT_END_FRAME, resolve));
    expect(director.getTotalFrames()).toBe(1);
  });

  test('end resets the global state', async () => {
    await start({ designResolution: { width: 100, height: 100 }, frameRate: 30 });
    const scene = director.getScene();
    for (const source of [director, game, view, screen]) source.on('ping', () => {});
    director.pause();
    director.multipleTouchEnabled = false;
    Layers.addLayer('Water', 3);
    sys.localStorage.setItem('score', 1);
    game.end();
    expect([director, game, view, screen].some((each) => each.hasEventListener('ping'))).toBe(
      false,
    );
    expect([scene.isValid, director.getScene(), director.isPaused()]).toEqual([false, null, false]);
    expect([macro.ENABLE_MULTI_TOUCH, game.frameRate, Layers.nameToLayer('Water')]).toEqual([
      true,
      60,
      -1,
    ]);
    expect([view.getDesignResolutionSize().width, sys.localStorage.getItem('score')]).toEqual([
      800,
      null,
    ]);
  });

  test('end from inside a frame lets the frame finish', async () => {
    const log = [];
    const plugin = definePlugin({
      name: 'log',
      setUp: () => ({ draw: () => log.push('draw'), dispose: () => log.push('dispose') }),
    });
    const display = await start({ plugins: [plugin] });
    director.once(Director.EVENT_BEFORE_UPDATE, () => game.end());
    display.show(3, 60);
    expect([log, game.inited]).toEqual([['draw', 'dispose'], false]);
  });

  test('a plugin that fails releases the others, and the game can start afterwards', async () => {
    const dispose = jest.fn();
    const good = definePlugin({ name: 'good', setUp: () => ({ dispose }) });
    const bad = definePlugin({ name: 'bad', setUp: () => Promise.reject(new Error('no luck')) });
    await expect(game.init({ plugins: [good, bad] })).rejects.toThrow('no luck');
    expect(dispose).toHaveBeenCalledTimes(1);
    await game.init();
    await expect(game.init()).rejects.toThrow(/running already/);
    expect(game.inited).toBe(true);
  });

  test('a plugin or a node from a second copy of core is refused, with the cause', async () => {
    let other;
    await jest.isolateModulesAsync(async () => void (other = await import('@copra/core')));
    const plugin = other.definePlugin({ name: 'foreign', setUp: () => ({}) });
    await expect(game.init({ plugins: [plugin] })).rejects.toThrow(/Two copies of @copra\/core/);
    expect(() => director.runSceneImmediate(new other.Scene())).toThrow(/Two copies/);
    expect(() => new Node().addComponent(other.Component)).toThrow(/Two copies/);
  });

  test.each([
    { frameRate: 0 },
    { designResolution: { width: NaN, height: 1 } },
    { plugins: [() => {}] },
  ])('a bad config is refused (%#)', async (config) => {
    await expect(game.init(config)).rejects.toThrow(/must be/);
    expect(game.inited).toBe(false);
  });
});

describe('scenes', () => {
  test('loadScene builds a registered scene after the frame, and carries persistent nodes over', async () => {
    await start();
    const log = [];
    class Probe extends Component {
      onLoad = () => log.push(`load ${this.node.name}`);
      onDestroy = () => log.push(`destroy ${this.node.name}`);
    }
    const add = (scene, name) =>
      Object.assign(new Node(name), { parent: scene }).addComponent(Probe).node;
    add(director.getScene(), 'old');
    director.addPersistRootNode(add(director.getScene(), 'music'));
    director.registerScene('level', (scene) => add(scene, 'new'));
    for (const type of [Director.EVENT_BEFORE_SCENE_LOADING, Director.EVENT_AFTER_SCENE_LAUNCH]) {
      director.on(type, () => log.push(type));
    }
    log.length = 0;
    expect(director.loadScene('level', (_, scene) => log.push(`launched ${scene.name}`))).toBe(
      true,
    );
    expect(director.getScene().name).toBe('main');
    game.step();
    expect(log).toEqual([
      Director.EVENT_BEFORE_SCENE_LOADING,
      'destroy old',
      'load new',
      'launched level',
      Director.EVENT_AFTER_SCENE_LAUNCH,
    ]);
    expect(find('music').activeInHierarchy).toBe(true);
  });

  test('a builder may be async, and one that fails leaves the running scene', async () => {
    await start();
    director.registerScene('broken', async () => Promise.reject(new Error('no model')));
    director.registerScene('slow', async (scene) =>
      scene.addChild(await Promise.resolve(new Node('late'))),
    );
    const load = async (name) => {
      let outcome;
      director.loadScene(name, (error) => (outcome = error));
      game.step();
      await new Promise((resolve) => setTimeout(resolve));
      game.step();
      return [outcome, director.getScene().name];
    };
    expect(await load('broken')).toEqual([new Error('no model'), 'main']);
    expect(await load('slow')).toEqual([null, 'slow']);
    expect(find('late')).not.toBeNull();
  });

  test('an unknown scene name is an error that says what to do', async () => {
    await start();
    const error = jest.spyOn(console, 'error').mockImplementation(() => {});
    expect(director.loadScene('nowhere')).toBe(false);
    expect(error).toHaveBeenCalledWith(expect.stringMatching(/'nowhere'.*registerScene/));
  });

  test('runScene waits for the end of the frame, and a scene cannot run twice', async () => {
    await start();
    const first = director.getScene();
    director.runScene(new Scene('next'));
    expect(director.getScene()).toBe(first);
    game.step();
    expect(() => director.runScene(first)).toThrow(/main: a scene is destroyed when another runs/);
    expect(director.getScene().name).toBe('next');
  });
});

describe('view', () => {
  test.each([
    ['EXACT_FIT', [2, 1.5], [0, 0, 400, 400]],
    ['NO_BORDER', [2, 2], [0, 50, 400, 300]],
    ['SHOW_ALL', [1.5, 1.5], [0, 0, 400, 400]],
    ['FIXED_HEIGHT', [1.5, 1.5], [0, 0, 800 / 1.5, 400]],
    ['FIXED_WIDTH', [2, 2], [0, 0, 400, 300]],
  ])(
    '%s fits 400 × 400 to 800 × 600, and a Canvas follows',
    async (policy, scale, [x, y, width, height]) => {
      await start();
      const canvas = Object.assign(new Node(), { parent: director.getScene() }).addComponent(
        Canvas,
      );
      canvas.cameraComponent = Object.assign(new Node(), { parent: canvas.node }).addComponent(
        Camera,
      );
      view.setDesignResolutionSize(400, 400, ResolutionPolicy[policy]);
      expect([view.getScaleX(), view.getScaleY()]).toEqual(scale);
      expectClose(view.getVisibleOrigin(), { x, y });
      expectClose(view.getVisibleSize(), { width, height });
      expectClose(canvas.node.contentSize, { width, height });
      const pixel = canvas.cameraComponent.worldToScreen(v3(10, 10).add(canvas.node.worldPosition));
      expectClose(pixel, { x: 400 + 10 * scale[0], y: 300 + 10 * scale[1] });
    },
  );

  test("a camera's conversions follow each change to its parent, its fields and the screen", async () => {
    const display = await start();
    const rig = Object.assign(new Node(), { parent: director.getScene() });
    const camera = Object.assign(new Node(), { parent: rig }).addComponent(Camera);
    camera.projection = Camera.ProjectionType.ORTHO;
    const changes = [
      () => {},
      () => (rig.x = 1),
      () => (rig.angle = 180),
      () => (camera.orthoHeight = 5),
      () => (camera.rect.width = 0.5),
      () => display.resize(400, 600),
      () => (camera.node.parent = director.getScene()),
      () => (camera.enabled = false),
      () => (camera.node.x = 1),
    ];
    const pixels = changes.map((change) => {
      change();
      return Math.round(camera.worldToScreen(v3()).x);
    });
    expect(pixels).toEqual([400, 370, 430, 460, 260, 160, 100, 100, 40]);
  });

  test('a resize is announced, and the pixel ratio is capped', async () => {
    const display = await start();
    const log = [];
    view.on('canvas-resize', () => log.push('view'));
    screen.on('window-resize', (width, height) => log.push([width, height]));
    screen.on('orientation-change', () => log.push('turned'));
    display.resize(300, 500, 3);
    expect(log).toEqual(['view', [600, 1000], 'turned']);
    expect([screen.devicePixelRatio, view.getVisibleSize().width]).toEqual([2, 300]);
  });
});

test('the small helpers do as Cocos scripts expect', () => {
  const list = [1, 2, 3, 4];
  js.array.fastRemove(list, 1);
  expect([js.array.remove(list, 2), list]).toEqual([true, [4, 3]]);
  expect(js.formatStr('%s of %d', 'one', 2, 'more')).toBe('one of 2 more');
  expect([js.addon({ a: 1 }, { a: 2, b: 2 }), js.mixin({ a: 1 }, { a: 2 })]).toEqual([
    { a: 1, b: 2 },
    { a: 2 },
  ]);
  expect([js.isChildClassOf(Camera, Component), js.getSuper(Camera)]).toEqual([true, Component]);
  expect([misc.clampf(5, 0, 2), misc.degreesToRadians(180)]).toEqual([2, Math.PI]);
  expect([macro.KEY.a, macro.KEY.num3, macro.KEY.f2, macro.KEY[7]]).toEqual([65, 99, 113, 55]);
  expect([sys.isBrowser, sys.isMobile, sys.platform]).toEqual([false, false, sys.Platform.UNKNOWN]);
});
