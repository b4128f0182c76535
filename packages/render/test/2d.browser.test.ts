import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importProject } from '@copra/project';
import { launch } from '../../../tools/browser';
import { uuidOf, writeProject } from '../../../tools/fixtures';
import { FLASH, MIXING, spriteEffect } from './effect-files';

const SIDE = 200;
const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const YELLOW = [255, 255, 0];
const LETTERS = { r: RED, g: GREEN, b: BLUE, y: YELLOW, w: WHITE, '.': BLACK };

const HALF_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
  <rect width="20" height="10" fill="rgb(200,100,50)"/></svg>`;

let browser;
let sharedTab;
let tab;
const run = (script, argument?) => tab.page.evaluate(script, argument);

beforeAll(async () => void (browser = await launch()));
afterAll(() => browser.close());

/** Starts a game. Opening a page is slow, so the tests share one unless they need other options. */
async function start(tabOptions?, gameOptions = {}) {
  const open = () =>
    browser.open({
      entry: 'packages/render/test/2d-page.js',
      viewport: { width: SIDE, height: SIDE },
      files: { '/half.svg': HALF_SVG, '/broken.png': 'not a picture' },
      ...tabOptions,
    });
  tab = tabOptions ? await open() : (sharedTab ??= await open());
  await tab.page.bringToFront();
  await run((options) => window.start(options), gameOptions);
}

/** Runs a script and a frame. Positions in the picture are the nodes': from the bottom left. */
async function draw(script = () => {}) {
  const result = await run(script);
  const cost = await run(() => step());
  const picture = await tab.screenshot();
  const at = (x, y) => picture.pixel(x, SIDE - 1 - y);
  const letterAt = (x, y) =>
    Object.keys(LETTERS).find((key) => String(LETTERS[key]) === String(at(x, y))) ?? '?';
  return {
    result,
    cost,
    at,
    /** The colours where the columns cross the rows, as letters. */
    grid: (xs, ys) => ys.map((y) => xs.map((x) => letterAt(x, y)).join('')),
    count: (matches) => picture.count((color, x, y) => matches(color, x, SIDE - y)),
    /** The bounds of the pixels that match, within a band of heights. */
    ink(bottom = 0, top = SIDE, matches = (color) => Math.max(...color) > 60) {
      const box = { left: SIDE, right: 0, bottom: SIDE, top: 0 };
      picture.count((color, x, down) => {
        const y = SIDE - 1 - down;
        if (y < bottom || y >= top || !matches(color)) return false;
        box.left = Math.min(box.left, x);
        box.right = Math.max(box.right, x + 1);
        box.bottom = Math.min(box.bottom, y);
        box.top = Math.max(box.top, y + 1);
        return true;
      });
      return box;
    },
  };
}

const is = (expected) => (color) => String(color) === String(expected);

function expectNear(actual, expected, tolerance = 1) {
  const snapped = actual.map((value, i) =>
    Math.abs(value - expected[i]) <= tolerance ? expected[i] : value,
  );
  expect(snapped).toEqual(expected);
}

afterEach(async () => {
  await (tab === sharedTab ? run(() => cc.game.end()) : tab.close());
  expect(tab.errors.splice(0)).toEqual([]);
  expect(tab.warnings.splice(0).filter((text) => /INVALID|THREE\./.test(text))).toEqual([]);
});

describe('sprites', () => {
  test('colours come out as given, and blend as in a browser', async () => {
    await start();
    const { at, ink } = await draw(() => {
      box(null, 20, 20, 20, 10, '#336699');
      sprite(null, 20, 60, 20, 20, { spriteFrame: art(['o']) });
      box(null, 100, 100, 200, 20, '#0000ff');
      box(null, 20, 100, 20, 20, '#ff000080');
      sprite(null, 60, 100, 20, 20, { spriteFrame: art(['h']) });
      sprite(null, 60, 60, 20, 20, { spriteFrame: art(['o']), color: new cc.Color(128, 255, 0) });
      sprite(null, 100, 60, 20, 20, { spriteFrame: art(['r']), grayscale: true });
      const smooth = art(['w.']);
      smooth.texture.setFilters(cc.Texture2D.Filter.LINEAR, cc.Texture2D.Filter.LINEAR);
      sprite(box(null, 100, 150, 100, 20, '#ffffff').node, 0, 0, 100, 20, { spriteFrame: smooth });
    });
    expect(ink(0, 40)).toEqual({ left: 10, right: 30, bottom: 15, top: 25 });
    expect(at(20, 20)).toEqual([0x33, 0x66, 0x99]);
    expect(at(20, 60)).toEqual([200, 100, 50]);
    expectNear(at(20, 100), [128, 0, 127]);
    expectNear(at(60, 100), [100, 50, 152]);
    expectNear(at(60, 60), [100, 100, 0]);
    expectNear(at(100, 60), [54, 54, 54]);
    // Filtering towards a transparent texel leaves no dark fringe.
    expectNear(at(100, 150), WHITE);
  });

  test('blend factors add, multiply, and take pictures that are premultiplied already', async () => {
    await start();
    const { at } = await draw(() => {
      const { ONE, ZERO, DST_COLOR } = cc.gfx.BlendFactor;
      box(null, 100, 20, 200, 20, '#204080');
      [
        { dstBlendFactor: ONE },
        { srcBlendFactor: DST_COLOR, dstBlendFactor: ZERO },
        { srcBlendFactor: ONE },
        {},
      ].forEach((factors, i) =>
        sprite(null, 20 + 40 * i, 20, 20, 20, { spriteFrame: art(['h']), ...factors }),
      );
    });
    expectNear(at(20, 20), [132, 114, 153]);
    expectNear(at(60, 20), [25, 25, 25]);
    expectNear(at(100, 20), [216, 132, 114]);
    expectNear(at(140, 20), [116, 82, 89]);
  });

  test('a picture loads from a data URL on a page that may connect to nothing', async () => {
    await start({});
    await run((svg) => {
      const policy = { httpEquiv: 'Content-Security-Policy', content: "connect-src 'none'" };
      document.head.append(Object.assign(document.createElement('meta'), policy));
      window.address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    }, HALF_SVG);
    const { at } = await draw(async () => {
      const spriteFrame = cc.SpriteFrame.fromTexture(await cc.loadTexture(address));
      sprite(null, 20, 20, 20, 20, { spriteFrame });
    });
    expectNear(at(20, 25), [200, 100, 50]);
  });

  test('regions, rotated, flipped and trimmed frames show upright and in place', async () => {
    await start();
    const { grid, ink } = await draw(() => {
      const { Rect, Size, Vec2 } = cc;
      const show = (x, spriteFrame) => sprite(null, x, 20, 20, 20, { spriteFrame });
      show(20, art(['www', 'wrg', 'wby'], { rect: new Rect(1, 1, 2, 2) }));
      show(60, art(['wbbr', 'wyyg', 'wwww'], { rect: new Rect(2, 0, 2, 2), isRotate: true }));
      show(100, Object.assign(art(['rg', 'by']), { flipUVX: true }));
      const trimmed = art(['ww'], { originalSize: new Size(4, 4), offset: new Vec2(1, -0.5) });
      sprite(null, 100, 100, 40, 40, { spriteFrame: trimmed, trim: false });
    });
    expect(grid([15, 25, 55, 65, 95, 105], [25, 15])).toEqual(['rgrggr', 'bybyyb']);
    expect(ink(50)).toEqual({ left: 100, right: 120, bottom: 90, top: 100 });
  });

  test('sliced sprites keep their borders, and tiled ones repeat from the bottom left', async () => {
    await start();
    const { grid } = await draw(() => {
      const insets = { borderLeft: 1, borderRight: 1, borderTop: 1, borderBottom: 1 };
      const { SLICED, TILED } = cc.Sprite.Type;
      sprite(null, 50, 50, 80, 40, {
        spriteFrame: art(['rgr', 'bwb', 'ryr'], insets),
        type: SLICED,
      });
      const tiled = sprite(null, 100, 100, 5, 3, { spriteFrame: art(['rg', 'by']), type: TILED });
      tiled.node.setAnchorPoint(0, 0);
      tiled.node.setScale(10, 10, 1);
    });
    expect(grid([9, 10, 11, 88, 89, 90], [69, 68, 31, 30])).toEqual([
      '.rggr.',
      '.bwwb.',
      '.bwwb.',
      '.ryyr.',
    ]);
    expect(grid([105, 115, 125, 135, 145, 155], [135, 125, 115, 105])).toEqual([
      '......',
      'bybyb.',
      'rgrgr.',
      'bybyb.',
    ]);
  });

  test('a long row of tiles keeps the size of each', async () => {
    await start();
    const { grid } = await draw(() => {
      sprite(null, 0, 20, 8000, 1, {
        spriteFrame: art(['rrgg']),
        type: cc.Sprite.Type.TILED,
      }).node.setScale(1, 10);
    });
    expect(grid([0, 1, 2, 3, 196, 197, 198, 199], [20])).toEqual(['rrggrrgg']);
  });

  test('a radial fill turns about the nearest point of the node, if its centre is outside', async () => {
    await start();
    const { grid } = await draw(() => {
      const fill = { type: 3, fillType: 2, fillStart: 0.45, fillRange: 0.1 };
      sprite(null, 100, 100, 100, 100, {
        spriteFrame: art(['r']),
        fillCenter: new cc.Vec2(3, 0.5),
        ...fill,
      });
    });
    expect(grid([60, 140], [120])).toEqual(['r.']);
  });

  test('filled sprites show a bar or a sector of their frame', async () => {
    await start();
    const { grid } = await draw(() => {
      const { HORIZONTAL, VERTICAL, RADIAL } = cc.Sprite.FillType;
      const fills = [
        [HORIZONTAL, 0, 0.5],
        [VERTICAL, 1, -0.5],
        [RADIAL, 0, 0.75],
        [RADIAL, 0.25, -0.25],
        [RADIAL, 0, 0],
      ];
      fills.forEach(([fillType, fillStart, fillRange], i) =>
        sprite(null, 20 + 40 * i, 20, 40, 20, {
          spriteFrame: art(['rg', 'by']),
          type: cc.Sprite.Type.FILLED,
          fillCenter: new cc.Vec2(0.5, 0.5),
          ...{ fillType, fillStart, fillRange },
        }),
      );
    });
    const columns = Array.from({ length: 10 }, (_, i) => 10 + 20 * i);
    expect(grid(columns, [25, 15])).toEqual(['r.rgrg.g..', 'b...b.....']);
  });

  test('edits to a frame, its pixels or its canvas reach the screen', async () => {
    await start();
    const before = await draw(() => {
      window.frame = art(['rg'], { rect: new cc.Rect(0, 0, 1, 1) });
      window.bytes = art(['r']);
      window.paper = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
      window.painted = cc.SpriteFrame.createWithImage(paper);
      window.late = new cc.SpriteFrame();
      [frame, bytes, painted, late].forEach((spriteFrame, i) =>
        sprite(null, 20 + 40 * i, 20, 20, 20, { spriteFrame }),
      );
    });
    expect(before.grid([20, 60, 100, 140], [20])).toEqual(['rr..']);
    const after = await draw(() => {
      frame.rect = new cc.Rect(1, 0, 1, 1);
      bytes.texture.uploadData(Uint8Array.of(0, 0, 255, 255));
      paper.width = 4;
      Object.assign(paper.getContext('2d'), { fillStyle: '#ff0' }).fillRect(0, 0, 4, 2);
      painted.texture.updateImage();
      late.texture = art(['w']).texture;
    });
    expect(after.grid([20, 60, 100, 140], [20])).toEqual(['gbyw']);
  });

  test('textures come from URLs, bitmaps and three.js, and failures name the URL', async () => {
    await start();
    const { result, at } = await draw(async () => {
      const progress = [];
      const loaded = await cc.loadTexture('/half.svg', (bytes) => progress.push(bytes));
      const adopted = new THREE.Texture(loaded.image.data);
      adopted.colorSpace = THREE.SRGBColorSpace;
      adopted.needsUpdate = true;
      const bitmap = await createImageBitmap(loaded.image.data);
      [loaded, cc.Texture2D.fromThree(adopted), cc.Texture2D.fromImage(bitmap)].forEach((each, i) =>
        sprite(null, 20 + 40 * i, 20, 20, 20, { spriteFrame: cc.SpriteFrame.fromTexture(each) }),
      );
      const failure = (url) => cc.loadTexture(url).catch((error) => error.message);
      return [progress.at(-1), await failure('/missing.png'), await failure('/broken.png')];
    });
    for (const x of [20, 60, 100]) {
      expectNear(at(x, 25), [200, 100, 50]);
      expect(at(x, 15)).toEqual(BLACK);
    }
    expect(result[0]).toBe(HALF_SVG.length);
    expect(result[1]).toMatch(/\/missing\.png.*404/);
    expect(result[2]).toMatch(/\/broken\.png.*not an image/);
    expect(tab.errors.splice(0)).toEqual([expect.stringContaining('404')]);
  });

  test('a three.js texture that is still loading shows when it arrives', async () => {
    await start();
    const { at } = await draw(
      () =>
        new Promise((done) => {
          const texture = new THREE.TextureLoader().load('/half.svg', () => done(null));
          const spriteFrame = cc.SpriteFrame.fromTexture(cc.Texture2D.fromThree(texture));
          add(null, 20, 20, 20, 20).addComponent(cc.Sprite).spriteFrame = spriteFrame;
          step();
        }),
    );
    expectNear(at(20, 25), [200, 100, 50]);
  });

  test('a three.js render target shows upright, in its colours', async () => {
    await start();
    const { at } = await draw(() => {
      const { renderer } = cc.renderSystem;
      const target = new THREE.WebGLRenderTarget(8, 8);
      const top = new THREE.Mesh(
        new THREE.PlaneGeometry(2, 1).translate(0, 0.5, -1),
        new THREE.MeshBasicMaterial({ color: '#c86432' }),
      );
      renderer.setRenderTarget(target);
      renderer.render(top, new THREE.OrthographicCamera());
      renderer.setRenderTarget(null);
      const spriteFrame = cc.SpriteFrame.fromTexture(cc.Texture2D.fromThree(target.texture));
      sprite(null, 20, 20, 20, 20, { spriteFrame });
    });
    expectNear(at(20, 25), [200, 100, 50], 2);
    expect(at(20, 15)).toEqual(BLACK);
  });
});

describe('the tree', () => {
  test('nested transforms, anchors and mirroring place a sprite, and follow changes', async () => {
    await start();
    const first = await draw(() => {
      window.outer = add(null, 100, 100, 0, 0);
      outer.angle = 90;
      const inner = add(outer, 20, 0, 0, 0);
      inner.setScale(2, -1, 1);
      window.leaf = box(inner, 5, 10, 10, 30, '#ffffff').node;
      leaf.setAnchorPoint(0, 0);
    });
    expect(first.ink()).toEqual({ left: 110, right: 140, bottom: 130, top: 150 });
    const second = await draw(() => {
      outer.angle = 0;
      leaf.setContentSize(20, 10);
    });
    expect(second.ink()).toEqual({ left: 130, right: 170, bottom: 80, top: 90 });
    const behindCamera = await draw(() => outer.setPosition(100, 100, 5000));
    expect(behindCamera.count(is(WHITE))).toBe(0);
    const back = await draw(() => outer.setPosition(100, 100, 0));
    expect(back.ink()).toEqual(second.ink());
  });

  test('after any edits, what is on top is what comes last in the tree', async () => {
    await start();
    const mismatches = await run(() => {
      let seed = 7;
      const random = (below) => (seed = (seed * 16807) % 2147483647) % below;
      const root = add(null, 100, 100, 0, 0);
      const frames = Array.from({ length: 12 }, () => art(['w']));
      let nodes = [];
      let made = 0;
      const any = () => nodes[random(nodes.length)] ?? root;
      const create = () => {
        const color = new cc.Color(++made, 255, 0);
        const spriteFrame = frames[random(frames.length)];
        nodes.push(sprite(random(2) ? root : any(), 0, 0, 9, 9, { spriteFrame, color }).node);
      };
      const edits = [
        create,
        create,
        (node) => node.setSiblingIndex(random(node.parent.children.length)),
        (node, other) => other.isChildOf(node) || (node.parent = other),
        (node) => (node.active = !node.active),
        (node) => (node.visible = !node.visible),
        (node) => node.children.length === 0 && node.destroy(),
      ];
      const topOf = (node) =>
        node.active && node.visible
          ? node.children.reduce(
              (top, child) => topOf(child) || top,
              node.getComponent(cc.Sprite)?.color.r ?? 0,
            )
          : 0;
      const gl = cc.renderSystem.renderer.getContext();
      const pixel = new Uint8Array(4);
      const wrong = [];
      for (let frame = 0; frame < 120; frame++) {
        if (nodes.length === 0) create();
        for (let i = 0; i < 3; i++) {
          nodes = nodes.filter((node) => cc.isValid(node, true));
          if (nodes.length > 0) edits[random(edits.length)](any(), any());
        }
        step();
        gl.readPixels(100, 100, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        if (pixel[0] !== topOf(root)) wrong.push([frame, pixel[0], topOf(root)]);
      }
      return wrong;
    });
    expect(mismatches).toEqual([]);
  });

  test('opacity and the alpha of a colour are inherited, and multiply', async () => {
    await start();
    const faded = await draw(() => {
      window.outer = add(null, 20, 20, 0, 0).addComponent(cc.UIOpacity);
      outer.opacity = 128;
      window.parentBox = box(outer.node, 0, 0, 20, 20, '#ffffff80');
      window.child = box(parentBox.node, 40, 0, 20, 20, '#ffffff').node;
      box(outer.node, 80, 0, 20, 20, '#ffffff');
    });
    expectNear(
      [20, 60, 100].map((x) => faded.at(x, 20)[0]),
      [64, 64, 128],
    );
    const restored = await draw(() => {
      outer.enabled = false;
      child.setParent(outer.node, true);
    });
    expectNear(
      [20, 60, 100].map((x) => restored.at(x, 20)[0]),
      [128, 255, 255],
    );
  });

  test("a Canvas's camera draws the layers that it sees, below screen space", async () => {
    await start();
    const first = await draw(() => {
      box(null, 110, 100, 10, 10, '#0000ff');
      const canvas = add(null, 0, 0, 0, 0).addComponent(cc.Canvas);
      window.camera = add(canvas.node, 0, 0, 0, 0).addComponent(cc.Camera);
      camera.clearFlags = cc.Camera.ClearFlag.DEPTH_ONLY;
      camera.visibility = cc.Layers.Enum.UI_2D;
      canvas.cameraComponent = camera;
      box(canvas.node, 0, 0, 40, 40, '#ff0000').node.layer = cc.Layers.Enum.UI_2D;
      box(canvas.node, -50, 0, 20, 20, '#00ff00').node.layer = cc.Layers.Enum.UI_3D;
    });
    expect(first.grid([50, 100, 110], [100])).toEqual(['.rb']);
    const second = await draw(() => void (camera.visibility = cc.Layers.Enum.UI_3D));
    expect(second.grid([50, 100, 110], [100])).toEqual(['g.b']);
  });
});

describe('labels', () => {
  test('text is aligned, wrapped, clamped and shrunk in its node', async () => {
    await start();
    const { ink, result } = await draw(() => {
      const { CLAMP, SHRINK, RESIZE_HEIGHT } = cc.Label.Overflow;
      const small = { string: 'HH', fontSize: 14, lineHeight: 14, overflow: CLAMP };
      label(null, 100, 180, 100, 40, { ...small, horizontalAlign: 0, verticalAlign: 0 });
      label(null, 100, 140, 100, 40, { ...small, horizontalAlign: 2, verticalAlign: 2 });
      label(null, 100, 105, 60, 20, { string: 'HHHHHHH', overflow: CLAMP, enableWrapText: false });
      const shrunk = label(null, 100, 75, 80, 30, {
        string: 'HHHHHHHH',
        overflow: SHRINK,
        enableWrapText: false,
      });
      const wrapped = label(null, 100, 30, 30, 5, {
        ...small,
        string: 'HH HH HH',
        overflow: RESIZE_HEIGHT,
      });
      step();
      return [shrunk.actualFontSize, wrapped.node.height];
    });
    expectNear([ink(160).left, ink(160).top], [51, 198], 2);
    expectNear([ink(120, 160).right, ink(120, 160).bottom], [149, 124], 2);
    expect(ink(90, 120)).toMatchObject({ bottom: 95, top: 115 });
    expect(ink(90, 120).left).toBeGreaterThanOrEqual(70);
    expect(ink(90, 120).right).toBeLessThanOrEqual(130);
    expectNear([ink(60, 90).left, ink(60, 90).right], [63, 137], 4);
    expect(result[0]).toBeLessThan(15);
    expect(result[1]).toBeCloseTo(3.26 * 14);
    expectNear([ink(0, 60).bottom, ink(0, 60).top], [11, 49], 2);
  });

  test('the outline, shadow and underline have their own colours and places', async () => {
    await start();
    const { ink, count } = await draw(() => {
      const style = { string: 'HI', fontSize: 60, color: new cc.Color(200, 100, 50) };
      const outline = label(null, 100, 160, 0, 0, style).addComponent(cc.LabelOutline);
      Object.assign(outline, { color: cc.Color.BLUE, width: 4 });
      window.lower = label(null, 100, 60, 0, 0, {
        ...style,
        ...{ enableShadow: true, shadowColor: cc.Color.GREEN, shadowBlur: 0 },
        shadowOffset: new cc.Vec2(5, -8),
      });
    });
    const text = ink(110, SIDE, is([200, 100, 50]));
    const outline = ink(110, SIDE, is(BLUE));
    expectNear([text.left - outline.left, outline.top - text.top], [4, 4]);
    const plain = ink(0, 110, is([200, 100, 50]));
    const shadow = ink(0, 110, is(GREEN));
    expectNear([shadow.right - plain.right, shadow.bottom - plain.bottom], [5, -8]);

    const styled = await draw(() => {
      Object.assign(lower, { isBold: true, isUnderline: true, color: cc.Color.RED });
    });
    expect(styled.ink(0, 110, is(RED)).bottom).toBeLessThan(plain.bottom - 4);
    expect(styled.count(is(RED))).toBeGreaterThan(
      1.3 * count((c, x, y) => y < 110 && c[0] === 200),
    );
  });

  test.each([
    ['a pixel ratio of 2', { deviceScaleFactor: 2 }, {}, 20, 1],
    ['a design scale of 2.5', undefined, { designResolution: { width: 80, height: 80 } }, 16, 1],
    ['a node scale of 4', undefined, {}, 10, 4],
  ])('text is as sharp at %s as at its own size', async (_, tabOptions, options, size, scale) => {
    const blurOf = ({ count }) =>
      count(([red]) => red > 30 && red < 225) / count(([red]) => red >= 225);
    const write = ([fontSize, scale, x]) =>
      void label(null, x, x, 0, 0, { string: 'HE', fontSize }).node.setScale(scale, scale, 1);
    await start(tabOptions, options);
    await run(write, [size, scale, 40.3]);
    // At 40 pixels, sharp letters have about one grey pixel to two white ones; stretched, over one.
    expect(blurOf(await draw())).toBeLessThan(0.6);
  });

  test('text in the 3D world stays sharp as the camera comes closer', async () => {
    await start();
    const far = await draw(() => {
      const canvas = add(null, 0, 0, 0, 0);
      window.camera = cc.director.getScene().getComponentInChildren(cc.Camera);
      camera.node.setPosition(0, 0, 20);
      const holder = new cc.Node().addComponent(cc.Canvas);
      Object.assign(holder, { alignCanvasWithScreen: false, cameraComponent: camera });
      holder.node.parent = canvas;
      label(holder.node, 0, 0, 0, 0, { string: 'HE' }).node.setScale(0.02, 0.02, 1);
    });
    const near = await draw(() => camera.node.setPosition(0, 0, 2));
    const { left, right } = near.ink();
    expect(right - left).toBeGreaterThan(7 * (far.ink().right - far.ink().left));
    expect(near.count(([red]) => red > 30 && red < 225)).toBeLessThan(0.4 * near.count(is(WHITE)));
  });

  test('a label is laid out again when a font arrives', async () => {
    await start();
    const widths = await run(async () => {
      const { node } = label(null, 100, 100, 0, 0, { string: 'iiii', fontFamily: 'Late 2P' });
      step();
      const before = node.width;
      const monospaced = ['Liberation Mono', 'DejaVu Sans Mono', 'Courier New'];
      const face = new FontFace('Late 2P', monospaced.map((name) => `local("${name}")`).join());
      document.fonts.add(await face.load());
      step();
      return [before, node.width];
    });
    expect(widths[1]).toBeGreaterThan(2 * widths[0]);
  });

  test('markup stays text, and emoji keep their colours', async () => {
    await start();
    const { at, ink, result } = await draw(() => {
      label(null, 100, 150, 0, 0, { string: '🟥', color: cc.Color.BLUE });
      label(null, 100, 50, 0, 0, { string: '<b></b>', fontSize: 20 });
      const theirs = new OffscreenCanvas(60, 60).getContext('2d');
      Object.assign(theirs, { font: '40px Arial', fillStyle: '#00f', textAlign: 'center' });
      theirs.fillText('🟥', 30, 45);
      const [red, green, blue, alpha] = theirs.getImageData(30, 30, 1, 1).data;
      return [red, green, blue].map((value) => (value * alpha) / 255);
    });
    expectNear(at(100, 150), result, 10);
    expect(ink(0, 100).right - ink(0, 100).left).toBeGreaterThan(60);
  });
});

describe('graphics', () => {
  test("fills, curves, joins and caps match the browser's own drawing", async () => {
    await start();
    const differences = await run(() => {
      const zigzag = (p) => {
        p.moveTo(30, 40);
        [
          [70, 150],
          [110, 50],
          [170, 90],
          [120, 160],
        ].forEach(([x, y]) => p.lineTo(x, y));
      };
      const polygon = (p, count, corner) => {
        for (let i = 0; i < count; i++) {
          const [radius, angle] = corner(i);
          p[i ? 'lineTo' : 'moveTo'](
            100 + radius * Math.cos(angle),
            100 + radius * Math.sin(angle),
          );
        }
      };
      const crossing = ['star', 'bowTie', 'twiceRound', 'ring', 'scribble'];
      const drawings = {
        zigzag,
        spike: (p) => (p.moveTo(30, 90), p.lineTo(160, 100), p.lineTo(30, 110)),
        closed: (p) => (
          zigzag(p),
          p.lineTo(60, 185),
          p.lineTo(15, 150),
          (p.close ?? p.closePath).call(p)
        ),
        curves(p) {
          p.moveTo(20, 30);
          p.bezierCurveTo(20, 220, 120, 180, 110, 110);
          p.quadraticCurveTo(100, 40, 180, 30);
        },
        star: (p) => polygon(p, 5, (i) => [80, (4 * Math.PI * i) / 5]),
        bowTie: (p) => polygon(p, 4, (i) => [80, [0.5, 3.6, 2.6, -0.5][i]]),
        twiceRound: (p) => polygon(p, 6, (i) => [80, (2 * Math.PI * i) / 3]),
        // Round the outside, in, and round the other way, which leaves a hole.
        ring: (p) =>
          polygon(p, 18, (i) => (i < 9 ? [80, (i * Math.PI) / 4] : [40, ((17 - i) * Math.PI) / 4])),
        scribble: (p) => polygon(p, 12, (i) => [30 + ((i * 37) % 60), i * i * 1.7]),
        rounded: (p) => p.roundRect(30.5, 40, 140, 100.25, 25),
        arc: (p) => p.arc(100, 100, 60, 0.5, 4, p instanceof cc.Graphics),
        ellipse: (p) => (p.ellipse(100, 100, 80, 30, 0, 0, 2 * Math.PI), p.closePath?.()),
      };
      const styles = [null, [14, 'miter', 'butt'], [14, 'round', 'round'], [14, 'bevel', 'square']];
      const ours = graphics(null, 0, 0, { strokeColor: cc.Color.WHITE });
      const theirs = new OffscreenCanvas(200, 200).getContext('2d', { willReadFrequently: true });
      const gl = cc.renderSystem.renderer.getContext();
      const pixels = new Uint8Array(200 * 200 * 4);
      const found = {};
      for (const [name, trace] of Object.entries(drawings)) {
        for (const style of styles) {
          if (style && crossing.includes(name)) continue;
          ours.clear();
          theirs.reset();
          trace(ours);
          trace(theirs);
          if (style) {
            [theirs.lineWidth, theirs.lineJoin, theirs.lineCap] = style;
            ours.lineWidth = style[0];
            ours.lineJoin = cc.Graphics.LineJoin[style[1].toUpperCase()];
            ours.lineCap = cc.Graphics.LineCap[style[2].toUpperCase()];
          }
          for (const pen of [ours, theirs]) pen[style ? 'stroke' : 'fill']();
          step();
          gl.readPixels(0, 0, 200, 200, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
          const { data } = theirs.getImageData(0, 0, 200, 200);
          let wrong = 0;
          for (let i = 0; i < data.length; i += 4)
            if (Math.abs(pixels[i] - data[i + 3]) > 100) wrong++;
          // The tips of the scribble's needles are a pixel too bold.
          if (wrong > (name === 'scribble' ? 10 : 6)) found[`${name} ${style}`] = wrong;
        }
      }
      return found;
    });
    expect(differences).toEqual({});
  });

  test('a translucent stroke blends once where it overlaps itself, and again over another', async () => {
    await start();
    const { at, count } = await draw(() => {
      const strokeColor = new cc.Color(0, 0, 255, 128);
      const mask = add(null, 0, 0, 320, 400).addComponent(cc.Mask).node;
      const pen = graphics(mask, 0, 0, { lineWidth: 12, strokeColor });
      const trace = (...points) =>
        points.forEach(([x, y], i) => pen[i ? 'lineTo' : 'moveTo'](x, y));
      trace([20, 120], [80, 180], [80, 120], [20, 180]);
      pen.stroke();
      trace([100, 150], [190, 150]);
      trace([130, 120], [130, 180]);
      pen.stroke();
      trace([20, 100], [60, 100], [60, 104], [30, 104]);
      pen.stroke();
      pen.circle(100, 100, 4);
      pen.stroke();
      trace([20, 40], [80, 40], [30, 40]);
      pen.stroke();
      trace([50, 20], [50, 60]);
      pen.stroke();
    });
    expect(count((color, x, y) => y > 80 && color[2] > 130)).toBe(0);
    const blues = [at(50, 150), at(130, 150), at(45, 102), at(100, 100), at(170, 150), at(50, 40)];
    expectNear(
      blues.map((color) => color[2]),
      [128, 128, 128, 128, 0, 192],
    );
  });

  test('a thin translucent stroke blends once where it crosses itself, and leaves no gap', async () => {
    await start();
    const { at, count } = await draw(() => {
      [0.5, 1, 1.5].forEach((lineWidth, row) => {
        const strokeColor = new cc.Color(0, 0, 255, 128);
        const pen = graphics(null, 0, 40.5 + 60 * row, { lineWidth, strokeColor });
        // The faint edges of these come first, and must not take the pixels of the long line.
        for (let x = 20.5; x < 180; x += 16.25) {
          pen.moveTo(x, -20);
          pen.lineTo(x + 3, 20);
        }
        pen.moveTo(10, 0);
        pen.lineTo(190, 0);
        pen.stroke();
      });
    });
    expect(count((color) => color[2] > 130)).toBe(0);
    expect(count((color, x, y) => y < 70 && color[2] > 80)).toBe(0);
    [64, 128, 128].forEach((full, row) => {
      const blues = Array.from({ length: 170 }, (_, x) => at(15 + x, 40 + 60 * row)[2]);
      expect(Math.min(...blues)).toBeGreaterThanOrEqual(full - 17);
    });
  });

  test('an opaque stroke blends once while it is faded, however many there are', async () => {
    await start();
    const solid = await draw(() => {
      const pen = graphics(null, 0, 0, { lineWidth: 30, strokeColor: cc.Color.WHITE });
      window.veil = pen.addComponent(cc.UIOpacity);
      for (let i = 200; i >= 0; i--) {
        const left = i === 0 ? 0 : -500;
        pen.moveTo(left + 30, 30);
        for (const [x, y] of [
          [170, 170],
          [170, 30],
          [30, 170],
        ])
          pen.lineTo(left + x, y);
        pen.stroke();
      }
    });
    expect(solid.cost.drawCalls).toBe(1);
    const faded = await draw(() => void (veil.opacity = 128));
    expectNear([faded.at(100, 100)[0], faded.at(60, 60)[0]], [128, 128]);
    expect(faded.count(([red]) => red > 130)).toBe(0);
  });

  test('edges are smooth at any scale, and a translucent corner is blended once', async () => {
    // A canvas keeps the antialiasing of its first game.
    await start({}, { render: { antialias: false } });
    const { at, count, ink } = await draw(() => {
      const disc = graphics(null, 50, 150);
      disc.circle(0, 0, 2);
      disc.fill();
      step();
      disc.node.setScale(20, 20, 1);
      const pen = graphics(null, 0, 0, {
        lineWidth: 10,
        strokeColor: new cc.Color(0, 0, 255, 128),
      });
      pen.rect(20, 20, 40, 40);
      pen.stroke();
      pen.fillColor = new cc.Color(200, 100, 50);
      pen.fillRect(120, 20, 30, 10);
    });
    const edge = count(([red], x, y) => y > 100 && red > 20 && red < 235);
    expect(edge).toBeGreaterThan(100);
    expect(edge).toBeLessThan(300);
    expectNear([count(([red], x, y) => y > 100 && red > 127)], [Math.round(Math.PI * 1600)], 40);
    expect([at(18, 18), at(22, 22), at(40, 20), at(40, 40)].map((color) => color[2])).toEqual([
      128, 128, 128, 0,
    ]);
    expect(ink(0, 100, is([200, 100, 50]))).toEqual({ left: 120, right: 150, bottom: 20, top: 30 });
  });
});

describe('masks', () => {
  test('each shape, inverted or nested, shows just the points that can be hit', async () => {
    await start();
    const outcomes = await run(() => {
      const { Type } = cc.Mask;
      const mask = (parent, x, y, type, inverted) => {
        const node = add(parent, x, y, 120, 80);
        const component = Object.assign(node.addComponent(cc.Mask), { type, inverted });
        node.angle = 20;
        if (type === Type.SPRITE_STENCIL) component.spriteFrame = cc.SpriteFrame.white;
        if (type === Type.GRAPHICS_STENCIL) {
          component.subComp.circle(-15, 0, 40);
          component.subComp.rect(0, -10, 70, 30);
          component.subComp.fill();
        }
        return node;
      };
      const gl = cc.renderSystem.renderer.getContext();
      const pixels = new Uint8Array(200 * 200 * 4);
      const found = [];
      for (let type = 0; type < 4; type++) {
        for (let inversions = 0; inversions < 4; inversions++) {
          const outer = mask(null, 90, 100, type, !!(inversions & 1));
          const inner = mask(outer, 30, 20, (type + 1) % 4, !!(inversions & 2));
          // The sibling comes after the inner mask has been undone, and is cut by the outer alone.
          const layers = [
            box(inner, 0, 0, 900, 900, '#ff0000'),
            box(outer, 0, 0, 900, 30, '#00ff00'),
          ];
          step();
          gl.readPixels(0, 0, 200, 200, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
          const [red, green] = layers.map((each) => each.getComponent(cc.UITransform));
          let shown = 0;
          let wrong = 0;
          for (let y = 2; y < 200; y += 5) {
            for (let x = 2; x < 200; x += 5) {
              const point = new cc.Vec2(x + 0.5, y + 0.5);
              const hit = green.hitTest(point) ? '0,255' : red.hitTest(point) ? '255,0' : '0,0';
              const color = pixels.subarray(4 * (200 * y + x), 4 * (200 * y + x) + 2);
              if (color[0] === 255) shown++;
              if (color.every((value) => value % 255 === 0) && String(color) !== hit) wrong++;
            }
          }
          found.push({ shows: shown > 5 && shown < 1400, agrees: wrong <= 8 });
          outer.destroy();
        }
      }
      return found;
    });
    expect(outcomes).toEqual(Array(16).fill({ shows: true, agrees: true }));
  });

  test('a sprite stencil cuts by alpha, is not shown, and spares what comes after', async () => {
    await start();
    const columns = [30, 70, 90, 110, 130, 170];
    const masked = await draw(() => {
      window.mask = add(null, 100, 100, 80, 40).addComponent(cc.Mask);
      mask.type = cc.Mask.Type.SPRITE_STENCIL;
      mask.subComp.sizeMode = cc.Sprite.SizeMode.CUSTOM;
      mask.spriteFrame = art(['g.hg']);
      box(mask.node, 0, 0, 160, 10, '#ff0000');
      box(null, 170, 100, 10, 10, '#0000ff');
    });
    expect(masked.grid(columns, [115, 100])).toEqual(['......', '.r.rrb']);
    const stricter = await draw(() => void (mask.alphaThreshold = 0.6));
    expect(stricter.grid(columns, [100])).toEqual(['.r..rb']);
    const off = await draw(() => void (mask.enabled = false));
    expect(off.grid(columns, [115, 100])).toEqual(['.g.?g.', 'rrrrrb']);
  });
});

describe('materials', () => {
  /** Gives the page `materialOf`, which makes a material of the imported effect. */
  async function startWith(text) {
    const project = await importProject(
      writeProject({ 'assets/own.effect': text, 'assets/mixing.chunk': MIXING }),
    );
    const { data, dataFile } = project.manifest.assets[uuidOf('assets/own.effect')];
    await start();
    await run(
      ({ techniques }) => {
        const effectAsset = Object.assign(new cc.EffectAsset('own'), { techniques });
        window.materialOf = (info = { effectAsset }) => {
          const material = new cc.Material();
          material.initialize(info);
          return material;
        };
      },
      data ?? JSON.parse(readFileSync(join(project.folder, dataFile), 'utf8')),
    );
  }

  test("a project's effect draws with its properties, textures and defines as they change", async () => {
    await startWith(FLASH);
    const first = await draw(() => {
      window.shared = materialOf();
      const spriteFrame = art(['r']);
      window.sprites = [spriteFrame, spriteFrame, cc.SpriteFrame.white, art(['h'])].map((each, i) =>
        sprite(null, 20 + 40 * i, 20, 20, 20, { spriteFrame: each, customMaterial: shared }),
      );
      box(null, 180, 20, 20, 20, '#00ff00');
    });
    expectNear(
      [20, 60, 100, 140, 180].flatMap((x) => first.at(x, 20)),
      [128, 0, 128, 128, 0, 128, 128, 128, 255, 50, 25, 77, ...GREEN],
    );
    expect(first.cost.drawCalls).toBe(4);
    const second = await draw(() => {
      sprites[0].material.setProperty('amount', 1);
      shared.setProperty('amount', 0);
      shared.setProperty('overlay', art(['y']).texture);
      shared.recompileShaders({ SWAP: true });
    });
    expect(second.grid([20, 60, 100], [20])).toEqual(['bgy']);
  });

  test('each pass of an effect is drawn, with its blend equation and its face culling', async () => {
    const subtracting = `
    - vert: sprite-vs:vert
      frag: sprite-fs:frag
      rasterizerState: { cullMode: none }
      depthStencilState: { depthTest: false, depthWrite: false }
      blendState: { targets: [{ blend: true, blendSrc: one, blendDst: one, blendEq: rev_sub }] }
      properties: { tint: { value: [1, 0, 0, 1] } }
}%`;
    const text = spriteEffect({
      properties: 'tint: { value: [1, 1, 0, 1] }',
      declarations: 'uniform Constants { vec4 tint; };',
      body: 'o *= tint;',
    });
    await startWith(text.replace('\n}%', subtracting));
    const { grid } = await draw(() => {
      box(null, 100, 20, 200, 20, '#ff00ff');
      const look = { spriteFrame: art(['w']), customMaterial: materialOf() };
      sprite(null, 20, 20, 20, 20, look);
      sprite(null, 60, 20, 20, 20, look).node.setScale(-1, 1);
      box(null, 100, 20, 20, 20, '#ff0000').node.setScale(-1, 1);
    });
    expect(grid([20, 60, 100], [20])).toEqual(['gbr']);
  });

  test('an effect that does not compile is reported once, and its sprites draw plainly', async () => {
    await startWith(spriteEffect({ body: 'o = unknown;' }));
    const { grid } = await draw(() => {
      for (const x of [20, 60])
        sprite(null, x, 20, 20, 20, { spriteFrame: art(['r']), customMaterial: materialOf() });
    });
    expect(grid([20, 60], [20])).toEqual(['rr']);
    expect(tab.warnings.filter((text) => /does not compile[^]*unknown/.test(text))).toHaveLength(1);
  });

  test('the built-in sprite effect takes blend states, grey and an alpha test', async () => {
    await startWith(FLASH);
    const { at } = await draw(() => {
      box(null, 100, 20, 200, 20, '#0000ff');
      [
        { states: { blendState: { targets: [{ blendDst: cc.gfx.BlendFactor.ONE }] } } },
        { defines: { IS_GRAY: true } },
      ].forEach((info, i) => {
        const customMaterial = materialOf({ effectName: 'builtin-sprite', ...info });
        sprite(null, 20 + 40 * i, 20, 20, 20, { spriteFrame: art(['r']), customMaterial });
      });
      const { material } = sprite(null, 100, 20, 20, 20, { spriteFrame: art(['h']) });
      material.recompileShaders({ USE_ALPHA_TEST: true });
      material.setProperty('alphaThreshold', 0.6);
    });
    expectNear(
      [20, 60, 100].flatMap((x) => at(x, 20)),
      [255, 0, 255, 54, 54, 54, ...BLUE],
    );
  });
});

describe('particles', () => {
  beforeEach(async () => {
    await start();
    await run(() => {
      /** One white particle, 10 wide, that rests at its node unless the fields say otherwise. */
      window.spark = (parent, x, y, fields) =>
        Object.assign(add(parent, x, y, 0, 0).addComponent(cc.ParticleSystem2D), {
          ...{ spriteFrame: art(['w']), totalParticles: 1, emissionRate: 1e6, life: 2 },
          ...{ startSize: 10, endSize: -1, endColor: cc.Color.WHITE, angleVar: 0 },
          ...{ speed: 0, speedVar: 0, tangentialAccel: 0 },
          ...fields,
        });
    });
  });
  const centerOf = ({ left, right, bottom, top }) => [(left + right) / 2, (bottom + top) / 2];
  const only = (channel) => (color) => color[channel] > 128;

  test('they fly and fall, or circle the emitter, and change colour and size', async () => {
    const { ink, at } = await draw(() => {
      const { RED, GREEN, BLUE, BLACK } = cc.Color;
      const gravity = new cc.Vec2(0, -80);
      spark(null, 20, 180, { angle: 0, speed: 100, gravity, startColor: RED, endColor: RED });
      const circling = { emitterMode: 1, angle: 0, rotatePerS: 90, startRadius: 20, endRadius: 60 };
      spark(null, 100, 100, { ...circling, startColor: GREEN, endColor: GREEN });
      spark(null, 30, 30, { startColor: BLUE, endColor: BLACK, endSize: 30 });
      for (let i = 1; i < 60; i++) step();
    });
    expectNear(centerOf(ink(0, SIDE, only(0))), [120, 140]);
    expectNear(centerOf(ink(0, SIDE, only(1))), [100, 60]);
    expect(ink(0, 50)).toEqual({ left: 20, right: 40, bottom: 20, top: 40 });
    expectNear(at(30, 30), [0, 0, 128]);
  });

  test('they stay in the world, move with the parent, or move with the node', async () => {
    const { ink } = await draw(() => {
      const parent = add(null, 0, 0, 0, 0);
      const systems = [0, 1, 2].map((positionType) =>
        spark(parent, 20, 20 + 40 * positionType, { positionType }),
      );
      step();
      parent.x += 50;
      for (const { node } of systems) node.x += 30;
    });
    expect([0, 40, 80].map((bottom) => centerOf(ink(bottom, bottom + 40))[0])).toEqual([
      20, 70, 100,
    ]);
  });

  test('a streak follows its node, fades towards its end, and goes when the node rests', async () => {
    const moving = await draw(() => {
      const streak = add(null, 20, 100, 0, 0).addComponent(cc.MotionStreak);
      Object.assign(streak, { texture: art(['w']).texture, stroke: 20, fadeTime: 0.5 });
      for (let i = 0; i < 40; i++, streak.node.x += 4) step();
    });
    expect(moving.ink(0, SIDE, (color) => color[0] > 0)).toMatchObject({
      right: 180,
      bottom: 90,
      top: 110,
    });
    expectNear(
      [50, 120, 178].map((x) => moving.at(x, 100)[0]),
      [0, 128, 252],
      3,
    );
    const rested = await draw(() => void Array.from({ length: 35 }, step));
    expect(rested.cost.drawCalls).toBe(0);
  });
});

describe('cost', () => {
  test('many loose pictures and labels share one draw call, and keep their edges and their edits', async () => {
    await start();
    const columns = [10, 19, 20, 29];
    const first = await draw(() => {
      window.loose = Array.from({ length: 80 }, (_, i) => art([i % 2 ? 'r' : 'g']));
      loose.forEach((spriteFrame, i) => {
        spriteFrame.texture.setFilters(cc.Texture2D.Filter.LINEAR, cc.Texture2D.Filter.LINEAR);
        sprite(null, 5 + 10 * (i % 20), 5 + 10 * Math.floor(i / 20), 10, 10, { spriteFrame });
        if (i % 4 === 0) window.text = label(null, 100, 150, 0, 0, { string: 'H' });
      });
    });
    expect(first.cost).toMatchObject({ drawCalls: 1, textures: 1 });
    expect(first.grid(columns, [0, 39])).toEqual(['rrgg', 'rrgg']);
    const edited = await draw(() => {
      loose[1].texture.uploadData(Uint8Array.of(0, 0, 255, 255));
      loose[2].texture.destroy();
      text.string = 'HHH';
    });
    expect(edited.cost).toMatchObject({ drawCalls: 1, images: 2 });
    expect(edited.grid(columns, [0, 39])).toEqual(['bb..', 'rrgg']);
    expect(edited.ink(100).left).toBeLessThan(first.ink(100).left - 20);
    const ended = await draw(() => cc.director.runSceneImmediate(new cc.Scene('next')));
    expect(ended.cost.textures).toBe(0);
  });

  test('of 1,000 labels in a masked list, only those that show are painted and drawn', async () => {
    await start();
    const first = await draw(() => {
      window.pane = add(null, 100, 100, 100, 140).addComponent(cc.Mask).node;
      window.list = add(pane, 0, 0, 0, 0);
      const style = { string: 'HH', fontSize: 12, lineHeight: 12 };
      window.rows = Array.from({ length: 1000 }, (_, i) =>
        label(list, 0, 60 - 20 * i, 0, 0, style),
      );
    });
    expect(first.cost.drawCalls).toBe(2);
    expect(first.cost.textures).toBeLessThanOrEqual(9);
    expect((await draw(() => void (rows[500].string = 'II'))).cost.images).toBe(0);
    const scrolled = await draw(() => list.setPosition(0, 2000));
    expect(scrolled.cost.images).toBeLessThanOrEqual(9);
    expect(scrolled.count(is(WHITE))).toBe(first.count(is(WHITE)));
    const widened = await draw(() => pane.setContentSize(100, 180));
    expect(widened.ink().bottom).toBeLessThan(first.ink().bottom - 15);
  });

  test('a picture off the screen is uploaded when it, or the camera, brings it into view', async () => {
    await start();
    const first = await draw(() => {
      const canvas = add(null, 0, 0, 0, 0).addComponent(cc.Canvas);
      window.camera = canvas.cameraComponent = add(canvas.node, 0, 0, 0, 0).addComponent(cc.Camera);
      window.near = sprite(canvas.node, 300, 0, 20, 20, { spriteFrame: art(['r']) }).node;
      sprite(canvas.node, 900, 0, 20, 20, { spriteFrame: art(['g']) });
    });
    expect(first.cost).toMatchObject({ drawCalls: 0, textures: 0 });
    expect((await draw(() => near.setPosition(0, 0))).grid([100], [100])).toEqual(['r']);
    expect((await draw(() => void (camera.node.x = 900))).grid([100], [100])).toEqual(['g']);
  });

  test('a texture leaves the GPU when it is destroyed, even while a sprite shows it', async () => {
    await start();
    const counts = await run(() => {
      const { spriteFrame } = sprite(null, 9, 9, 9, 9, { spriteFrame: art(['r']) });
      const before = step().textures;
      spriteFrame.texture.destroy();
      return [before, (step(), step().textures)];
    });
    expect(counts).toEqual([1, 0]);
  });

  test('sprites of one atlas are one draw call, and only what changed is uploaded', async () => {
    await start();
    const costs = await run(() => {
      const { texture } = art(['rg', 'by']);
      const frames = [0, 1].map((x) =>
        cc.SpriteFrame.fromTexture(texture, new cc.Rect(x, 0, 1, 1)),
      );
      const nodes = Array.from(
        { length: 10_000 },
        (_, i) => sprite(null, i % 200, i / 50, 1, 1, { spriteFrame: frames[i % 2] }).node,
      );
      const text = label(null, 50, 50, 0, 0, { string: '1' });
      const solid = new cc.Node();
      solid.parent = cc.director.getScene();
      step();
      const after = (change) => (change(), step());
      return {
        still: step(),
        sameValues: after(() => Object.assign(text, { string: '1', color: cc.Color.WHITE })),
        in3D: after(() => solid.setSiblingIndex(0)),
        two: after(() => [0, 9999].forEach((i) => nodes[i].setPosition(7, 7))),
        added: after(() => sprite(null, 9, 9, 1, 1, { spriteFrame: frames[0] })),
        labelMoved: after(() => text.node.setPosition(60, 60)),
        retyped: after(() => (text.string = '2')),
        all: after(() => nodes.forEach((node) => node.translate(cc.Vec3.RIGHT))),
      };
    });
    for (const idle of [costs.still, costs.sameValues, costs.in3D]) {
      expect(idle).toMatchObject({ bytes: 0, images: 0, drawCalls: 1 });
    }
    for (const small of [costs.two, costs.added, costs.labelMoved]) {
      expect(small.images).toBe(0);
      expect(small.bytes).toBeGreaterThan(0);
      expect(small.bytes).toBeLessThan(8000);
    }
    for (const cost of Object.values(costs)) expect(cost.uploadedBytes).toBe(cost.bytes);
    expect(costs.retyped.images).toBe(1);
    expect(costs.all).toMatchObject({ drawCalls: 1, images: 0 });
    expect(costs.all.bytes).toBeLessThan(10_100 * 4 * 8);
  });

  test('GPU memory is back where it began after 100 scene changes', async () => {
    await start();
    const [before, during, after] = await run(() => {
      const counts = () => (({ geometries, textures }) => ({ geometries, textures }))(step());
      const first = counts();
      let busy;
      for (let i = 0; i < 100; i++) {
        const frame = art(['r']);
        const { node } = sprite(null, 20, 20, 10, 10, { spriteFrame: frame });
        label(node.addComponent(cc.Mask).node, 0, 0, 0, 0, { string: `${i}` });
        graphics(null, 0, 0).fillRect(0, 0, 5, 5);
        busy = counts();
        cc.director.runSceneImmediate(new cc.Scene('next'));
      }
      return [first, busy, counts()];
    });
    expect(during).toEqual({ geometries: before.geometries + 1, textures: before.textures + 2 });
    expect(after).toEqual(before);
  });

  test('a texture stays on the GPU between uses, until its last sprite or the scene goes', async () => {
    await start();
    const costs = await run(() => {
      const frames = [art(['r']), art(['g']), art(['b'])];
      const [first, second] = [0, 0].map(() =>
        sprite(null, 9, 9, 9, 9, { spriteFrame: frames[0] }),
      );
      return [
        () => {},
        () => (first.spriteFrame = frames[1]),
        () => (first.spriteFrame = frames[2]),
        () => (first.spriteFrame = frames[1]),
        () => (first.node.active = false),
        () => (first.node.active = true),
        () => second.node.destroy(),
        () => cc.director.runSceneImmediate(new cc.Scene('next')),
      ].map((change) => (change(), step()));
    });
    expect(costs.map(({ textures }) => textures)).toEqual([1, 2, 3, 3, 3, 3, 2, 0]);
    expect(costs.map(({ images }) => images).slice(1)).toEqual([1, 1, 0, 0, 0, 0, 0]);
  });

  test('a restored context, and a second game, draw the same picture', async () => {
    await start();
    const first = await draw(() => {
      window.frame = art(['rg']);
      window.build = () => {
        sprite(null, 20, 20, 20, 20, { spriteFrame: frame });
        label(add(null, 100, 100, 40, 40).addComponent(cc.Mask).node, 0, 0, 0, 0, {
          string: 'HHH',
        });
      };
      build();
    });
    const restored = await draw(async () => {
      const { renderer } = cc.renderSystem;
      const extension = renderer.getContext().getExtension('WEBGL_lose_context');
      const event = (type) =>
        new Promise((done) => renderer.domElement.addEventListener(type, () => setTimeout(done)));
      extension.loseContext();
      await event('webglcontextlost');
      step();
      extension.restoreContext();
      await event('webglcontextrestored');
    });
    const again = await draw(async () => {
      cc.game.end();
      await window.start();
      build();
    });
    expect(first.count(is(WHITE))).toBeGreaterThan(100);
    for (const picture of [first, restored, again]) {
      expect(picture.grid([15, 25], [20])).toEqual(['rg']);
      expect(picture.count(is(WHITE))).toBe(first.count(is(WHITE)));
    }
  });
});
