import { launch } from '../../../tools/browser';
import { color, component, node, scene, size, writeProject } from '../../../tools/fixtures';
import { startDev } from '../../cli/src/commands/dev';

const UI = 1 << 25;
const box = (name, width, parts) =>
  node(name, { layer: UI }, [
    component('cc.UITransform', { _contentSize: size(width, 40) }),
    ...parts,
  ]);

let browser;
let server;
let tab;

beforeAll(async () => {
  const camera = component('cc.Camera', {
    _projection: 0,
    _far: 2000,
    _visibility: UI,
    _color: color(0, 0, 0),
  });
  const bar = component('cc.Sprite', {
    _sizeMode: 0,
    _color: color(255, 0, 0),
    _spriteFrame: { __uuid__: '7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941' },
  });
  const project = writeProject({
    'settings/v2/packages/project.json': {
      general: { designResolution: { width: 200, height: 200 } },
    },
    'assets/main.scene': scene([
      box('Canvas', 200, [
        component('cc.Canvas', { _cameraComponent: camera }),
        node('Camera', {}, [camera]),
        box('Mask', 80, [
          component('cc.Mask', { _type: 3 }),
          component('cc.Sprite', { _sizeMode: 0 }),
          box('Bar', 160, [bar]),
        ]),
      ]),
    ]),
  });
  [browser, server] = await Promise.all([launch(), startDev(project, { port: 0 })]);
  tab = await browser.open({ url: server.url, viewport: { width: 200, height: 200 } });
  await tab.page.waitForSelector('#copra-loading', { state: 'detached' });
  await tab.page.evaluate(() => {
    const canvas = cc.find('Canvas');
    const white = cc.find('Canvas/Mask/Bar').getComponent('cc.Sprite').spriteFrame;
    /** Positions are from the middle of the screen. */
    window.add = (type, x, y, properties, parent = canvas) => {
      const node = new cc.Node('Added');
      node.layer = canvas.layer;
      node.parent = parent;
      node.setPosition(x, y);
      node.setContentSize(20, 20);
      return Object.assign(node.addComponent(type), properties);
    };
    window.square = (x, y, color, parent) =>
      add(cc.Sprite, x, y, { sizeMode: 0, spriteFrame: white, color: new cc.Color(color) }, parent);
  });
}, 30_000);

afterEach(async () => {
  await tab.page.evaluate(() => {
    for (const node of cc.find('Canvas').children) if (node.name !== 'Camera') node.destroy();
  });
  expect(tab.errors.splice(0)).toEqual([]);
});

afterAll(() => Promise.all([browser.close(), server.close()]));

async function draw(script = () => {}) {
  await tab.page.evaluate(script);
  await tab.frames(2);
  return tab.screenshot();
}

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLACK = [0, 0, 0];

test('a sprite stencil hides nothing until it has a frame', async () => {
  const redColumns = (picture) => [30, 100, 170].filter((x) => picture.isNear(x, 100, RED));
  expect(redColumns(await draw())).toEqual([30, 100, 170]);
  const picture = await draw(() => {
    const spriteOf = (path) => cc.find(path).getComponent('cc.Sprite');
    spriteOf('Canvas/Mask').spriteFrame = spriteOf('Canvas/Mask/Bar').spriteFrame;
  });
  expect(redColumns(picture)).toEqual([100]);
});

test('a sprite stencil cuts at half alpha until a script assigns the threshold', async () => {
  const before = await draw(() => {
    window.mask = add(cc.Mask, 0, 0, { type: cc.Mask.Type.IMAGE_STENCIL });
    const _data = Uint8Array.of(255, 255, 255, 100);
    mask.subComp.sizeMode = 0;
    mask.spriteFrame = cc.SpriteFrame.createWithImage({ _data, width: 1, height: 1 });
    square(0, 0, '#ff0000', mask.node);
  });
  const after = await draw(() => void (mask.alphaThreshold = 0.2));
  expect([before.pixel(100, 100), after.pixel(100, 100)]).toEqual([BLACK, RED]);
});

test('each camera draws and picks the 2D nodes of the layers that it sees', async () => {
  let picture = await draw(() => {
    window.taps = 0;
    square(-40, -40, '#ff0000').node.on('touch-start', () => taps++);
    square(140, 0, '#ff0000', add(cc.Mask, 0, -80).node);
    square(-140, 0, '#ff0000');
    square(0, -40, '#00ff00').node.layer = 1;
    square(-80, -80, '#0000ff').node.layer = 2;
    cc.find('Canvas/Camera').getComponent(cc.Camera).visibility |= 2;
    // A map in the top right corner, at a quarter of the size.
    window.map = add(cc.Camera, 0, 0, {
      projection: 0,
      orthoHeight: 200,
      priority: 1,
      rect: new cc.Rect(0.5, 0.5, 0.5, 0.5),
      visibility: (1 << 25) | 1,
      clearColor: cc.Color.BLACK,
    });
    map.node.z = 100;
  });
  const onMain = (x, y) => picture.pixel(100 + x, 100 - y);
  const onMap = (x, y) => picture.pixel(150 + x / 4, 50 - y / 4);
  expect([onMain(-40, -40), onMap(-40, -40), onMap(-140, 0)]).toEqual([RED, RED, RED]);
  expect([onMain(0, -40), onMap(0, -40)]).toEqual([BLACK, GREEN]);
  expect([onMain(-80, -80), onMap(-80, -80)]).toEqual([[0, 0, 255], BLACK]);
  expect(onMap(140, -80)).toEqual(BLACK);
  await tab.page.mouse.click(60, 140);
  await tab.page.mouse.click(140, 60);
  picture = await draw(() => void (map.visibility = 1));
  expect([onMain(-40, -40), onMap(-40, -40), onMap(0, -40)]).toEqual([RED, BLACK, GREEN]);
  await tab.page.mouse.click(140, 60);
  expect(await tab.page.evaluate(() => taps)).toBe(2);
});

test('a stroke fades out inside its width, at any scale', async () => {
  const picture = await draw(() => {
    for (const scale of [1, 2]) {
      const pen = add(cc.Graphics, 40 * scale, 0, { strokeColor: cc.Color.RED });
      pen.node.setScale(scale, scale);
      pen.lineWidth = 4 / scale;
      pen.moveTo(-5, 0);
      pen.lineTo(5, 0);
      pen.stroke();
    }
  });
  for (const x of [140, 180]) {
    const profile = [97, 98, 99, 100, 101, 102].map((y) => picture.pixel(x, y)[0] / 255);
    expect(profile).toEqual([0, 0.5, 1, 1, 0.5, 0].map((share) => expect.closeTo(share, 1)));
  }
});

test('opacity and grey follow the rules of Cocos', async () => {
  const picture = await draw(() => {
    [100, 0].forEach((opacity, i) => {
      const pen = add(cc.Graphics, 0, 0, {}, add(cc.UIOpacity, 40 * i, 0, { opacity }).node);
      pen.fillRect(-10, -10, 20, 20);
    });
    const disabled = Object.assign(square(-40, 0, '#ff000080'), { enabled: false });
    square(0, 0, '#00ff00', disabled.node);
    square(-80, 0, '#ff0000').grayscale = true;
  });
  const colors = [100, 140, 60, 20].map((x) => picture.pixel(x, 100));
  expect(colors).toEqual([[255, 255, 255], BLACK, [0, 128, 0], RED]);
});

test('text makes room for its shadow, its slant and the space that ends its first line', async () => {
  const picture = await draw(() => {
    const shadow = { enableShadow: true, shadowBlur: 0, shadowOffset: new cc.Vec2(12, 0) };
    const style = { string: 'HH', fontSize: 20, lineHeight: 20, horizontalAlign: 2 };
    [{}, shadow, { string: 'HH HHHHHH' }, { isItalic: true }].forEach((properties, row) => {
      const overflow = cc.Label.Overflow.CLAMP;
      const label = add(cc.Label, 0, 80 - 40 * row, { ...style, overflow, ...properties });
      label.verticalAlign = 0;
      label.node.setContentSize(100, 20);
    });
    add(cc.Label, 0, -80, { ...style, ...shadow, shadowColor: cc.Color.RED });
  });
  const rightEdge = (row, channel = 1) => {
    let edge = 0;
    picture.count((color, x, y) => {
      if (color[channel] > 128 && Math.floor(y / 40) === row) edge = Math.max(edge, x + 1);
      return false;
    });
    return edge;
  };
  const [plain, shadowed, wrapped, italic] = [0, 1, 2, 3].map((row) => rightEdge(row));
  expect(plain - shadowed).toBe(12);
  expect(plain - wrapped).toBeGreaterThanOrEqual(5);
  expect(plain - italic).toBeGreaterThanOrEqual(1);
  // This node is as wide as its text, so the text and its shadow are squeezed into it.
  expect(rightEdge(4, 0)).toBeLessThanOrEqual(115);
  expect(rightEdge(4, 0) - rightEdge(4)).toBeGreaterThan(6);
});

test('particles keep their own alpha under a faded node', async () => {
  const picture = await draw(() => {
    const faded = add(cc.UIOpacity, 0, 0, { opacity: 50 }).node;
    const still = { speed: 0, speedVar: 0, tangentialAccel: 0, life: 1e6, totalParticles: 1 };
    const look = { spriteFrame: cc.SpriteFrame.white, startColor: cc.Color.RED };
    add(cc.ParticleSystem2D, 0, 0, { ...still, ...look, emissionRate: 1e6 }, faded);
  });
  expect(picture.pixel(100, 100)).toEqual(RED);
});
