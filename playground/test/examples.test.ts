import { readdirSync } from 'node:fs';
import * as cc from 'cc';
import { createTestGame } from 'cc/testing';
import type { TestGame } from 'cc/testing';
import { launch, seedRandom } from '../src/sandbox/repeatable';

const IDS = readdirSync(new URL('../examples', import.meta.url)).map((file) => file.slice(0, -3));
const DESKTOP = { width: 720, height: 480 };
const PHONE = { width: 390, height: 700, pixelRatio: 2 };

let host: TestGame;
/** Each call of listeners so far: `type at Node`, and for physics `with Other`. */
let heard: string[];

afterEach(() => host.end());

async function open(id: string, { screen = DESKTOP, seed = 1 } = {}) {
  const example = await import(`../examples/${id}.ts`);
  host = await createTestGame({ ...example.options, screen });
  seedRandom(seed);
  await launch(example.default);
  heard = [];
  cc.observeEvents((source: any, type, event: any) => {
    const other = event?.otherCollider ? ` with ${event.otherCollider.node.name}` : '';
    heard.push(`${type} at ${(source.node ?? source).name ?? 'input'}${other}`);
  });
  host.step();
}

const scene = () => cc.director.getScene()!;
const find = (path: string) => cc.find(path)!;
const heardOf = (type: string) => heard.filter((line) => line.startsWith(type));
const texts = () =>
  scene()
    .getComponentsInChildren(cc.Label)
    .filter((label) => label.enabledInHierarchy)
    .map((label) => label.string);

/** The canvas pixel of a node, or of a point in its own space. */
function pointOf(target: string | cc.Node, x = 0, y = 0) {
  const node = typeof target === 'string' ? find(target) : target;
  const world = cc.v3(x, y).transformMat4(node.worldMatrix);
  const viewport = cc.view.getViewportRect();
  const pixel = node.getComponent(cc.UITransform)
    ? world.multiplyScalar(cc.view.getScaleX()).add3f(viewport.x, viewport.y, 0)
    : scene().getComponentInChildren(cc.Camera)!.worldToScreen(world);
  return { x: pixel.x, y: pixel.y };
}

function tap(target: string | cc.Node, offsetX = 0, offsetY = 0) {
  const { x, y } = pointOf(target, offsetX, offsetY);
  return host.tap(x, y);
}

async function press(code: string, frames = 0) {
  await host.key('down', code);
  host.step(frames);
  await host.key('up', code);
}

describe.each(IDS)('%s', (id) => {
  test('runs on a phone, with every control on the screen', async () => {
    await open(id, { screen: PHONE });
    host.step(20);
    for (const button of scene().getComponentsInChildren(cc.Button)) {
      if (button.node.parent!.parent!.getComponent(cc.Layout)) continue;
      const box = button.getComponent(cc.UITransform)!.getBoundingBoxToWorld();
      expect(cc.rect(0, 0, 480, 480).containsRect(box)).toBe(true);
    }
    expect(texts().join('')).not.toBe('');
  });
});

describe('the first scene', () => {
  test('is moving when it opens', async () => {
    await open('01-first-scene');
    const before = find('Boxes/Box 4').position.y;
    host.step(10);
    expect(find('Boxes/Box 4').position.y).toBeLessThan(before - 0.05);
  });

  test.each([1, 2, 3, 4, 5])(
    'a tap on falling box %i bubbles to its parent, and pushes it through the trigger',
    async (number) => {
      await open('01-first-scene', { seed: number, screen: number % 2 ? DESKTOP : PHONE });
      host.step(10);
      const box = find(`Boxes/Box ${number}`);
      await tap(box);
      expect(heardOf('touchstart')).toEqual([`touchstart at ${box.name}`, 'touchstart at Boxes']);
      expect(texts()).toContain(`touchstart: ${box.name} → Boxes`);

      host.step(60);
      expect(heardOf('onTrigger')).toEqual([
        `onTriggerEnter at Ring with ${box.name}`,
        `onTriggerExit at Ring with ${box.name}`,
      ]);
      expect(texts()).toContain(`onTriggerEnter: ${box.name}\nonTriggerExit: ${box.name}`);
      expect(box.worldPosition.z).toBeLessThan(find('Ring').worldPosition.z);
    },
  );

  test('left alone, it keeps the trigger quiet and the boxes few', async () => {
    await open('01-first-scene');
    host.step(20 * 60);
    expect(heardOf('onTrigger')).toEqual([]);
    expect(find('Boxes').children.length).toBeLessThan(15);
  });
});

test('propagation: the switches reorder and stop the route', async () => {
  await open('02-propagation');
  // This corner of A lies over B.
  const tapA = () => tap('Canvas/D/C/A', 60, -40);
  await tapA();
  expect(texts()).toContain('A target → C bubble → D bubble');
  await tap('Canvas/Capture/D');
  await tap('Canvas/Capture/C');
  await tap('Canvas/D/C/B');
  expect(texts()).toContain('D capture → C capture → B target');
  await tap('Canvas/Capture/C');
  await tap('Canvas/Stop/A');
  await tapA();
  expect(texts()).toContain('D capture → A target, stopped');
});

test.each(['Cube', 'Canvas/Blue card'])('mouse: %s hears all six events', async (path) => {
  await open('03-mouse');
  const node = find(path);
  const { x, y } = pointOf(node);
  await host.mouse('move', x, y);
  host.step(20);
  expect(node.scale.x).toBeCloseTo(1.15);
  await host.mouse('down', x, y);
  await host.mouse('up', x, y);
  expect(texts()).toContainEqual(expect.stringContaining(`${node.name} at `));
  const [before, forward] = [node.rotation.clone(), node.forward.clone()];
  await host.wheel(x, y, -100);
  expect(cc.toDegree(cc.Quat.angle(before, node.rotation))).toBeCloseTo(15);
  expect(node.forward.z).toBeCloseTo(forward.z);
  await host.mouse('move', 1, 1);
  host.step(20);
  expect(node.scale.x).toBeCloseTo(1);
  expect(heardOf('mouse')).toEqual(
    ['enter', 'move', 'down', 'up', 'wheel', 'leave'].map((it) => `mouse${it} at ${node.name}`),
  );
  await tap(node);
  expect(texts()).toContain(`${node.name}: a finger sends no mouse events`);
});

describe('touch', () => {
  /** Drags each disc 30 units down with a finger of its own, and returns how far each went. */
  async function drag(...names: string[]) {
    const discs = names.map((name) => find(`Canvas/Tray/${name}`));
    const before = discs.map((disc) => disc.worldPosition.y);
    const fingers = discs.map((disc, id) => ({ id, ...pointOf(disc) }));
    const moved = fingers.map((finger) => ({ ...finger, y: finger.y - 30 }));
    await host.touch('start', ...fingers);
    for (const finger of moved) await host.touch('move', finger);
    await host.touch('end', ...moved);
    return discs.map((disc, i) => Math.round(before[i] - disc.worldPosition.y));
  }

  beforeEach(() => open('04-touch'));

  test('each finger drags its own disc, and the tray keeps its size', async () => {
    expect(await drag('Coral', 'Amber', 'Blue')).toEqual([30, 30, 30]);
    expect(find('Canvas/Tray').scale.x).toBe(1);
  });

  test('a pinch zooms the tray, and a disc still follows its finger', async () => {
    const fingers = (span: number) =>
      [-span, span].map((x, id) => ({ id, ...pointOf('Canvas', x - 40, 0) }));
    await host.touch('start', ...fingers(100));
    await host.touch('move', ...fingers(70));
    await host.touch('end', ...fingers(70));
    expect(find('Canvas/Tray').scale.x).toBeCloseTo(0.7);
    expect(await drag('Coral')).toEqual([30]);
  });

  test.each([
    ['visible', [0, 0]],
    ['userInteractionEnabled', [0, 0]],
    ['touchEnabled', [30, 30]],
    ['multipleTouchEnabled', [30, 0]],
    ['W3C touch model', [30, 0]],
  ])('after switching %s, the discs inside and outside move by %j', async (name, moved) => {
    await tap(`Canvas/${name}`);
    expect(await drag('Coral', 'Blue')).toEqual(moved);
  });
});

describe('keyboard, motion and gamepad', () => {
  beforeEach(async () => {
    await open('05-keys-motion-gamepad');
    host.step(60);
  });

  test.each([
    ['a key', () => host.key('down', 'ArrowRight'), '↓ ARROW_RIGHT'],
    ['tilting', () => host.motion(5, 0, -8), 'x 0.50, y 0.00'],
    ['a stick', () => host.gamepad(0, { axes: [1, 0] }), 'x 1.00, y 0.00'],
  ])('%s rolls the ball to the right', async (_name, act, text) => {
    await act();
    host.step(180);
    expect(find('Ball').position.x).toBeGreaterThan(2);
    expect(find('Ball').position.x).toBeLessThan(3);
    expect(texts()).toContain(text);
  });

  test.each([
    ['Space', () => press('Space')],
    ['a tap', () => host.tap(10, 10)],
    ['the south button', () => host.gamepad(0, { buttons: { 0: 1 } })],
  ])('%s makes it hop', async (_name, act) => {
    await act();
    host.step(20);
    expect(find('Ball').position.y).toBeGreaterThan(1.2);
  });
});

test('the event server: beats follow the polled keys, and stop when unplugged', async () => {
  await open('06-event-server');
  let beats = 0;
  cc.input.server.addListener('beat', () => beats++);
  const countBeats = () => {
    beats = 0;
    host.step(120);
    return beats;
  };
  expect(countBeats()).toBe(8);
  await press('ArrowUp', 59);
  expect(texts()).toContain('480');
  expect(countBeats()).toBe(16);
  await press('Space');
  expect(countBeats()).toBe(0);

  await host.touch('start', { id: 0, ...pointOf('Canvas/ArrowDown') });
  host.step(200);
  expect(texts()).toContain('30');
  await host.text('椰子');
  expect(texts()).toContain('char: 椰子');
});

test('transforms: the parent carries the child, until it is detached', async () => {
  await open('07-transforms');
  const child = find('Parent/Child');
  host.step(134);
  expect(texts()).toContain('Child local   2.50  0.50  0.00\nChild world   0.00  0.50 -2.50');
  expect(heard).toContain('rotation-changed at Parent');
  expect(heard).not.toContain('position-changed at Parent');

  await tap('Canvas/move');
  await tap('Canvas/scale');
  await tap('Canvas/attached');
  expect(heard).toEqual(
    expect.arrayContaining(
      ['position-changed', 'scale-changed', 'child-removed'].map((type) => `${type} at Parent`),
    ),
  );
  const place = child.worldPosition.clone();
  host.step(30);
  expect(child.worldPosition.equals(place)).toBe(true);
  expect(child.position.equals(place)).toBe(true);
});

test('body types: every cell lights up but static on static, as collision and as trigger', async () => {
  await open('08-body-types');
  const count = (text: string) => texts().filter((each) => each === text).length;
  for (const kind of ['Collision', 'Trigger']) {
    host.step(94);
    expect(count(`on${kind}Enter`)).toBe(8);
    host.step(92);
    expect(count(`on${kind}Exit`)).toBe(8);
    expect(count('no event')).toBe(1);
    await tap('Canvas/isTrigger');
  }
});

test('CCD: fast balls pass the wall only without it, and slow ones never', async () => {
  await open('09-ccd');
  const through = () =>
    texts().flatMap(
      (text) => /^\d+ stopped, (\d+) through$/.exec(text)?.slice(1).map(Number) ?? [],
    );
  host.step(600);
  expect(through()[0]).toBeGreaterThan(10);
  expect(through()[1]).toBe(0);
  const tallies = texts().flatMap((text) => /^(\d+) stopped/.exec(text)?.[1] ?? []);
  expect(heardOf('onCollisionEnter')).toHaveLength(Number(tallies[0]) + Number(tallies[1]));
  expect(heardOf('through')).toHaveLength(through()[0]);
  await tap('Canvas/Speeds/Slow');
  host.step(600);
  expect(through()).toEqual([0, 0]);
});

test('the collision matrix: an edit applies to the balls that exist, and to new ones', async () => {
  await open('10-collision-matrix');
  const restingOn = (shelf: string) => {
    const names = new Set<string>();
    const collider = find(shelf).getComponent(cc.Collider)!;
    collider.on('onCollisionStay', (event) => names.add(event.otherCollider.node.name));
    host.step(60);
    collider.off('onCollisionStay');
    return [...names].sort();
  };
  host.step(120);
  expect(heardOf('onCollisionEnter')).toContain('onCollisionEnter at Blue shelf with Blue ball');
  expect(restingOn('Coral shelf')).toEqual(['Coral ball']);
  expect(restingOn('Blue shelf')).toEqual(['Blue ball']);

  await tap('Canvas/Matrix/Coral with Coral');
  expect(restingOn('Coral shelf')).toEqual([]);
  await tap('Canvas/Matrix/Amber with Coral');
  host.step(120);
  expect(restingOn('Coral shelf')).toEqual(['Amber ball']);
});

test('the scroll view: a tap clicks, and a drag from a button scrolls and cancels it', async () => {
  await open('11-scroll-view');
  const content = find('Canvas/List/View/Content');
  const button = content.children[4].getChildByName('Add')!;
  await tap(button);
  expect(texts()).toEqual(expect.arrayContaining(['click: 🍋 Lemon', '× 1']));

  const top = content.position.y;
  const { x, y } = pointOf(button);
  await host.touch('start', { id: 0, x, y });
  for (let i = 1; i <= 10; i++) await host.touch('move', { id: 0, x, y: y + i * 15 });
  await host.touch('end', { id: 0, x, y: y + 150 });
  expect(content.position.y).toBeGreaterThan(top + 100);
  expect(texts()).toEqual(expect.arrayContaining(['touchcancel: 🍋 Lemon', '× 1']));
});

test('ten thousand nodes: all of them move, and a tap picks the one under it', async () => {
  await open('12-ten-thousand');
  const cubes = find('Sea').children;
  const before = cubes.map((cube) => cube.position.y);
  host.step();
  expect(cubes.filter((cube, i) => cube.position.y !== before[i])).toHaveLength(10_000);
  await tap('Sea/Cube 7070', 0, 0.4);
  expect(texts()).toContain('touchstart: Cube 7070');
});

describe('Coconut Hop', () => {
  const score = () => Number(find('Canvas').getComponentInChildren(cc.Label)!.string);
  const isOver = () => find('Canvas/Menu').active;

  /** Plays, while `steer` is told how many metres to the right the next island is. */
  async function play(frames: number, steer: (gap: number) => Promise<void>) {
    const coconut = find('Coconut');
    for (let frame = 0; frame < frames && !isOver(); frame++) {
      const island = find(`Islands/Island ${Math.floor(-coconut.position.z / 4) + 1}`);
      await steer(island.position.x - coconut.position.x);
    }
  }

  beforeEach(() => open('13-coconut-hop'));

  test('waits at the menu, ends with a miss, keeps the best score and starts again', async () => {
    host.step(300);
    expect(find('Coconut').position.z).toBe(0);
    await tap('Canvas/Menu/Play');
    expect(isOver()).toBe(false);
    host.step(105);
    // The first islands are in line, so both landings are perfect.
    expect(score()).toBe(2 + 3);

    await press('ArrowLeft', 120);
    expect(isOver()).toBe(true);
    const first = score();
    expect(texts()).toContain(`You scored ${first}. Your best is ${first}.`);

    await press('Space');
    expect([isOver(), score()]).toEqual([false, 0]);
    await press('ArrowRight', 120);
    expect(texts()).toContain(`You scored 0. Your best is ${first}.`);
  });

  test('can be played by dragging for a minute, with gems, and leaves nothing behind', async () => {
    await press('Space');
    const finger = { id: 0, x: 360, y: 100 };
    await host.touch('start', finger);
    await play(3600, (gap) => {
      finger.x += cc.math.clamp(gap * 20, -8, 8);
      return host.touch('move', finger);
    });
    expect(isOver()).toBe(false);
    expect(heard).toContain('onTriggerEnter at Coconut with Gem');
    expect(score()).toBeGreaterThan(500);
    expect(find('Islands').children.length).toBeLessThan(60);
  });

  test('can be played by keys for a minute', async () => {
    await press('Space');
    let held = '';
    await play(3600, async (gap) => {
      const wanted = Math.abs(gap) < 0.4 ? '' : gap > 0 ? 'ArrowRight' : 'ArrowLeft';
      if (wanted === held) return host.step();
      await (held ? host.key('up', held) : host.key('down', wanted));
      held = held ? '' : wanted;
    });
    expect(isOver()).toBe(false);
  });

  test('can be played by tilting', async () => {
    await press('Space');
    await play(1200, (gap) => host.motion(cc.math.clamp(gap * 4, -4, 4), 0, -9));
    expect(isOver()).toBe(false);
    expect(score()).toBeGreaterThan(50);
  });
});

test('in clips and sound, each landing plays its note after the first tap', async () => {
  await open('15-clips-and-sound');
  host.step(40);
  expect(host.sounds).toEqual([]);
  await host.tap(100, 100);
  host.step(60);
  expect(new Set(host.sounds.map((sound) => sound.clip)).size).toBe(2);
  expect(find('Canvas/Pad 3').position.y).toBeLessThan(-115);
  await host.tap(100, 100);
  host.step(60);
  expect([host.sounds.length, texts()]).toEqual([6, ['Speed × 2']]);
});

describe('2D physics', () => {
  test('counts the balls in the cup, and a tap drops one more', async () => {
    await open('14-physics-2d');
    const count = () => Number(/\d+/.exec(texts()[0])![0]);
    host.step(600);
    const before = count();
    expect(before).toBeGreaterThan(2);
    await host.tap(DESKTOP.width / 2, 180);
    host.step(120);
    expect(count()).toBe(before + 1);
    expect(find('Canvas/Seesaw').position.y).toBeCloseTo(20, 0);
  });
});
