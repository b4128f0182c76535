import type { Rgb } from '../../tools/browser';
import { usePlayground } from './playground';
import type { Playground, PlaygroundOptions } from './playground';

declare const cc: any;

const openPlayground = usePlayground();
const TEAL: Rgb = [44, 197, 163];
const SLATE: Rgb = [38, 49, 71];
const CORAL: Rgb = [255, 122, 107];
const NIGHT: Rgb = [21, 27, 40];

let p: Playground;

afterEach(() => {
  // The software driver gives advice on speed when many frames come at once.
  const warnings = p.tab.warnings.filter((text) => !text.includes('(OpenGL, Performance,'));
  expect([...p.tab.errors, ...warnings]).toEqual([]);
});

/** Opens an example, paused after its first frame, and with the same random numbers every time. */
async function open(example: string, options: PlaygroundOptions = {}) {
  p = await openPlayground({
    example,
    beforeLoad: (page) =>
      page.addInitScript(() => {
        let state = 1;
        Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
      }),
    ...options,
  });
  await p.pause();
  await p.press('Restart');
  await p.running();
}

/** Runs frames. Only the last is rasterised, which is the slow part without a GPU. */
async function step(frames: number) {
  await p.scene.evaluate((frames) => {
    const gl = cc.renderSystem.renderer.getContext();
    let left = frames;
    cc.director.on(cc.Director.EVENT_BEFORE_DRAW, function skipPixels() {
      if (--left > 0) return gl.enable(gl.RASTERIZER_DISCARD);
      gl.disable(gl.RASTERIZER_DISCARD);
      cc.director.off(cc.Director.EVENT_BEFORE_DRAW, skipPixels);
    });
  }, frames);
  await p.step(frames);
}

const texts = (): Promise<string[]> =>
  p.scene.evaluate(() =>
    cc.director
      .getScene()
      .getComponentsInChildren(cc.Label)
      .filter((label: any) => label.enabledInHierarchy)
      .map((label: any) => label.string),
  );

const positionOf = (path: string) =>
  p.scene.evaluate((path) => {
    const { x, y, z } = cc.find(path).worldPosition;
    return { x, y, z };
  }, path);

/** The log's rows of these types, as `type: who received it`, and for physics `with Other`. */
async function logged(types: RegExp) {
  return (await p.log())
    .filter(({ type }) => types.test(type))
    .map(({ type, target, heardBy, detail }) =>
      type.startsWith('on') ? `${type}: ${target} ${detail}` : `${type}: ${heardBy.join(', ')}`,
    );
}

/** Names a colour of the palette by its hue, since light changes its brightness. */
function hueOf([red, green, blue]: Rgb) {
  const [low, high] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (high - low < 60) return high > 130 ? 'white' : 'dark';
  if (high === green) return 'teal';
  if (high === blue) return red > green ? 'violet' : 'blue';
  return green - blue > (red - blue) / 3 ? 'amber' : 'coral';
}

const hueAt = async (path: string, x = 0, y = 0) => hueOf(await p.colorOf(path, { x, y }));

/** How many pixels of a hue lie between two corners, which are in a node's own space. */
async function countHue(hue: string, path: string, [left, top, right, bottom]: number[]) {
  const from = await p.pointOf(path, { x: left, y: top });
  const to = await p.pointOf(path, { x: right, y: bottom });
  return (await p.tab.screenshot()).count(
    (color, x, y) => x >= from.x && x <= to.x && y >= from.y && y <= to.y && hueOf(color) === hue,
  );
}

test.each([
  ['a mouse', 'click', {}],
  ['a finger', 'tap', { hasTouch: true, viewport: { width: 390, height: 780 } }],
] as const)('%s sends a falling box through the trigger', async (_name, press, options) => {
  await open('01-first-scene', options);
  const box = 'Boxes/Box 4';
  const ring = [-120, 230, 120, 30];
  const caption = [-150, -180, 150, -235];
  const { y } = await positionOf(box);
  await step(10);
  expect((await positionOf(box)).y).toBeLessThan(y);
  expect(await hueAt(box)).toBe('violet');
  expect(await countHue('teal', 'Canvas', ring)).toBeGreaterThan(300);
  expect(await countHue('teal', 'Canvas', caption)).toBe(0);

  await p[press](box);
  await step(36);
  expect(await hueAt(box)).toBe('violet');
  expect((await positionOf(box)).z).toBeCloseTo((await positionOf('Ring')).z, 0);
  expect(await countHue('teal', 'Canvas', ring)).toBeLessThan(10);

  await step(20);
  expect(await countHue('teal', 'Canvas', ring)).toBeGreaterThan(300);
  expect(await countHue('teal', 'Canvas', caption)).toBeGreaterThan(200);
  expect(await texts()).toEqual([
    'onTriggerEnter: Box 4\nonTriggerExit: Box 4',
    'touchstart: Box 4 → Boxes',
  ]);
  expect(await logged(/^touchstart|^onTrigger/)).toEqual([
    'touchstart: Box 4 target, Boxes bubble',
    'onTriggerEnter: Ring with Box 4',
    'onTriggerExit: Ring with Box 4',
  ]);
});

test('propagation: switches make D capture and A stop the event', async () => {
  await open('02-propagation');
  const edge = { x: -30, y: 0 };
  expect(await p.colorOf('Canvas/D/C/A')).toEqual(CORAL);
  expect(await p.colorOf('Canvas/Capture/D', edge)).toEqual(SLATE);
  await p.click('Canvas/D/C/B');
  await p.click('Canvas/Capture/D');
  await p.click('Canvas/Stop/A');
  await p.click('Canvas/D/C/A');
  await step(20);
  expect(await p.colorOf('Canvas/Capture/D', edge)).toEqual(TEAL);
  expect(await hueAt('Canvas/D/C/A')).toBe('white');
  expect(await logged(/^touchstart/)).toEqual([
    'touchstart: B target, C bubble, D bubble',
    'touchstart: D target',
    'touchstart: A target',
    'touchstart: D capture, A target',
  ]);
  expect(await texts()).toContain('D capture → A target, stopped');
});

test('mouse: a mesh and a card receive the same events, and the hovered one grows', async () => {
  await open('03-mouse');
  const beside = await p.pointOf('Canvas/Blue card', { x: 65, y: 0 });
  expect((await p.tab.screenshot()).pixel(beside.x, beside.y)).toEqual(NIGHT);
  await p.click('Cube');
  await p.page.mouse.wheel(0, -100);
  await p.settle();
  await p.click('Canvas/Blue card');
  await step(15);
  expect(hueOf((await p.tab.screenshot()).pixel(beside.x, beside.y))).toBe('blue');
  expect(await hueAt('Cube')).toBe('coral');
  expect(new Set(await logged(/^mouse/))).toEqual(
    new Set([
      ...['enter', 'move', 'down', 'up', 'wheel', 'leave'].map((it) => `mouse${it}: Cube target`),
      ...['enter', 'move', 'down', 'up'].map((it) => `mouse${it}: Blue card target`),
    ]),
  );
});

test('touch: two fingers drag two discs, and then pinch the tray', async () => {
  await open('04-touch', { hasTouch: true });
  async function stroke(...strokes: [path: string, from: object, to: object][]) {
    const fingers = (end: 1 | 2) =>
      Promise.all(
        strokes.map(async (it, id) => ({ id, ...(await p.pointOf(it[0], it[end] as any)) })),
      );
    const [from, to] = [await fingers(1), await fingers(2)];
    await p.tab.touch('start', ...from);
    await p.tab.touch('move', ...to);
    await p.tab.touch('end');
    await step(2);
  }
  const [here, below] = [0, -110].map((y) => ({ x: 0, y }));
  await stroke(['Canvas/Tray/Coral', here, below], ['Canvas/Tray/Amber', here, below]);
  expect(await p.colorOf('Canvas/Tray', { x: -85, y: -60 })).toEqual(CORAL);
  expect(await hueAt('Canvas/Tray', 40, -75)).toBe('amber');

  const corner = { x: -190, y: 190 };
  expect(await p.colorOf('Canvas', corner)).toEqual(SLATE);
  await stroke(
    ['Canvas/Tray', { x: -120, y: 60 }, { x: -72, y: 60 }],
    ['Canvas/Tray', { x: 120, y: 60 }, { x: 72, y: 60 }],
  );
  expect(await p.colorOf('Canvas', corner)).toEqual(NIGHT);
  expect(await logged(/^touchend|pinch/)).toEqual(
    expect.arrayContaining([
      'touchend: Coral target',
      'touchend: Amber target',
      'gesture-pinch: Tray target',
    ]),
  );
});

test('keyboard and motion: a key rolls the ball one way, and the tilt pad the other', async () => {
  await open('05-keys-motion-gamepad');
  await p.click('Board');
  await p.page.keyboard.down('ArrowRight');
  await step(90);
  await p.page.keyboard.up('ArrowRight');
  const { x } = await positionOf('Ball');
  expect(x).toBeGreaterThan(0.2);
  expect(await hueAt('Ball')).toBe('amber');

  await p.press('Tilt');
  const pad = p.page.getByLabel(/^Tilt\. /);
  for (let i = 0; i < 8; i++) await pad.press('ArrowLeft');
  await step(120);
  expect((await positionOf('Ball')).x).toBeLessThan(x);
  expect(await logged(/^key(down|up)|^devicemotion$/)).toEqual(
    expect.arrayContaining(['keydown', 'keyup', 'devicemotion'].map((it) => `${it}: input global`)),
  );
});

test('the event server: beats light the pads, and typed and polled keys arrive', async () => {
  await open('06-event-server');
  await p.click('Canvas/Dial');
  await p.page.keyboard.type('hi');
  await p.page.keyboard.down('ArrowUp');
  await step(30);
  await p.page.keyboard.up('ArrowUp');
  expect(await texts()).toEqual(expect.arrayContaining(['char: hi', '360']));
  const padArea = (x: number) => [x - 40, 112, x + 40, 32];
  expect(await countHue('teal', 'Canvas/Dial', padArea(113))).toBeGreaterThan(
    2 * (await countHue('coral', 'Canvas/Dial', padArea(-113))),
  );

  await p.page.keyboard.press('Space');
  await step(2);
  expect(await p.colorOf('Canvas/plugged in', { x: -70, y: 0 })).toEqual(SLATE);
  expect(await logged(/^toggle/)).toHaveLength(1);
});

test('body types: eight cells light up as collisions, and again as triggers', async () => {
  await open('08-body-types');
  async function tileHues() {
    const types = ['STATIC', 'KINEMATIC', 'DYNAMIC'];
    const picture = await p.tab.screenshot();
    const hues = [];
    for (const cell of types.flatMap((ball) => types.map((block) => `${ball} on ${block}`))) {
      const { x, y } = await p.pointOf(`${cell}/Tile`, { x: -1.1, y: 1 });
      hues.push(hueOf(picture.pixel(x, y)));
    }
    return hues;
  }
  await step(90);
  expect(await tileHues()).toEqual(['dark', ...Array(8).fill('teal')]);
  await p.click('Canvas/isTrigger');
  await step(4);
  expect(await tileHues()).toEqual(['dark', ...Array(8).fill('violet')]);
  for (const type of [/^onCollisionEnter/, /^onCollisionExit/, /^onTriggerEnter/]) {
    expect((await logged(type)).length).toBeGreaterThanOrEqual(8);
  }
});

test('CCD: only the balls without it are seen beyond the wall', async () => {
  await open('09-ccd');
  await step(100);
  const beyond = [-2, 3.7, 2, 1.2];
  expect(await countHue('coral', 'Without CCD', beyond)).toBeGreaterThan(10);
  expect(await countHue('dark', 'With CCD', beyond)).toBeGreaterThan(1000);
  expect(await countHue('coral', 'With CCD', beyond)).toBe(0);
  expect(await countHue('teal', 'With CCD', [-2, 0.3, 2, -2.5])).toBeGreaterThan(10);
  expect(await texts()).toContain('4 stopped, 0 through');
  expect(await logged(/^onCollisionEnter/)).toContain('onCollisionEnter: Bullet with Wall');

  await p.click('Canvas/Speeds/Slow');
  await step(55);
  expect((await texts()).filter((text) => text === '1 stopped, 0 through')).toHaveLength(2);
});

test('the scroll view: a click adds a fruit, and a drag from the button scrolls instead', async () => {
  await open('11-scroll-view');
  const button = 'Canvas/List/View/Content/🍋 Lemon/Add';
  await p.click(button);
  const { x, y } = await p.pointOf(button);
  await p.page.mouse.down();
  await p.page.mouse.move(x, y - 80, { steps: 4 });
  await p.page.mouse.up();
  await step(10);
  expect((await p.pointOf(button)).y).toBeLessThan(y - 50);
  expect(await p.colorOf(button, { x: -34, y: 0 })).toEqual(TEAL);
  // The mask hides the rows that have gone up behind the heading.
  expect(await countHue('teal', 'Canvas', [125, 238, 200, 178])).toBe(0);
  expect(await logged(/^click/)).toHaveLength(1);
  expect(await texts()).toEqual(expect.arrayContaining(['× 1', 'touchcancel: 🍋 Lemon']));
});

test('ten thousand nodes: they take few draw calls, and a click picks one', async () => {
  await open('12-ten-thousand');
  const countCoral = () => countHue('coral', 'Canvas', [-240, 240, 240, -240]);
  expect(await countCoral()).toBe(0);
  const { x, y } = await p.pointOf('Sea/Cube 7575');
  await p.page.mouse.click(x, y);
  // A cube is only a few pixels wide, so a neighbour may be in front.
  const touches = (await p.log()).filter((row) => row.type === 'touchstart');
  expect(touches).toHaveLength(1);
  const picked = await p.pointOf(`Sea/${touches[0].target}`);
  expect(Math.hypot(picked.x - x, picked.y - y)).toBeLessThan(6);
  await step(4);
  expect(await countCoral()).toBeGreaterThan(10);
  expect(await p.scene.evaluate(() => cc.renderSystem.stats.drawCalls)).toBeLessThan(6);
});

test('Coconut Hop: play, score, miss and play again', async () => {
  await open('13-coconut-hop');
  const menuColor = () => p.colorOf('Canvas/Menu/Play', { x: -80, y: 0 });
  expect(await menuColor()).toEqual(TEAL);
  await p.click('Canvas/Menu/Play');
  await step(55);
  expect(await menuColor()).not.toEqual(TEAL);
  expect(await texts()).toEqual(['2', 'Perfect × 2']);

  await p.page.keyboard.down('ArrowLeft');
  await step(85);
  await p.page.keyboard.up('ArrowLeft');
  expect(await texts()).toContain('You scored 2. Your best is 2.');
  expect(await menuColor()).toEqual(TEAL);

  await p.page.keyboard.press('Space');
  await step(2);
  expect(await texts()).toEqual(['0', '']);
  expect(await hueAt('Islands/Island 1', 0.7, 0.15)).toBe('teal');
  expect(await logged(/^click/)).toHaveLength(1);
});
