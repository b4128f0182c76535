import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  Color,
  Graphics,
  ImageAsset,
  instantiate,
  Label,
  LabelOutline,
  LabelShadow,
  Layout,
  loadTexture,
  Mask,
  Node,
  Rect,
  Size,
  Sprite,
  SpriteFrame,
  Texture2D,
  UIOpacity,
  UISkew,
  UITransform,
  Vec2,
  Vec3,
  Widget,
} from 'cc';
import { createTestGame } from 'cc/testing';
import fc from 'fast-check';
import { DataTexture, NearestFilter, SRGBColorSpace } from 'three';

let host;
beforeEach(async () => void (host = await createTestGame({ physics: false })));
afterEach(() => host.end());

function add(type, properties = {}, width = 100, height = 100, parent = host.canvas) {
  const node = new Node('Thing');
  node.parent = parent;
  node.setContentSize(width, height);
  return Object.assign(node.addComponent(type), properties);
}

const blank = (width, height) => SpriteFrame.createWithImage({ _data: null, width, height });
const sizeOf = ({ node }) => [node.width, node.height];

describe('textures', () => {
  const bytes = (...parts) =>
    Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1' as never)));
  const dataUrl = (file) => `data:application/octet-stream;base64,${file.toString('base64')}`;
  const PNG = bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', [0, 0, 1, 44, 0, 0, 0, 20]);
  const riff = (kind, ...rest) => bytes('RIFF\0\0\0\0WEBPVP8', kind, '\0\0\0\0', ...rest);

  test.each([
    ['PNG', PNG],
    ['GIF', bytes('GIF89a', [44, 1, 20, 0])],
    ['JPEG', bytes([255, 216, 255, 224, 0, 4, 0, 0, 255, 194, 0, 17, 8, 0, 20, 1, 44])],
    ['lossy WebP', riff(' ', [0, 0, 0, 157, 1, 42, 44, 1, 20, 0])],
    ['lossless WebP', riff('L', [47, 43, 193, 4, 0, 0, 0, 0, 0, 0])],
    ['extended WebP', riff('X', [0, 0, 0, 0, 43, 1, 0, 19, 0, 0])],
    ['SVG', Buffer.from('\ufeff<?xml version="1.0"?>\r\n<svg\r\nwidth="300px" height="20"/>')],
  ])('headless, a file in %s gives a texture of its size', async (_, file) => {
    const progress = [];
    const texture = await loadTexture(dataUrl(file), (...figures) => progress.push(figures));
    expect([texture.width, texture.height, texture.image.data]).toEqual([300, 20, null]);
    expect(progress.at(-1)).toEqual([file.length, file.length]);
  });

  test('headless, a path is read from disk, and a failure names it and the cause', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'copra-'));
    const files = { 'good.png': PNG, 'short.png': PNG.subarray(0, 18), 'page.png': '<html>' };
    for (const [name, file] of Object.entries(files)) writeFileSync(join(folder, name), file);
    const load = (name) => loadTexture(join(folder, name));
    try {
      expect((await load('good.png')).image.url).toBe(join(folder, 'good.png'));
      await expect(load('short.png')).rejects.toThrow(/short\.png: the file is damaged/);
      await expect(load('page.png')).rejects.toThrow(
        /page\.png: the file is damaged, or not an image/,
      );
      await expect(load('none.png')).rejects.toThrow(/none\.png: ENOENT/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  test('pixels of the wrong length are refused, and the old ones stay', () => {
    const texture = Texture2D.fromImage({ _data: new Uint8Array(16), width: 2, height: 2 });
    const { image } = texture;
    expect(() => texture.uploadData(new Uint8Array(15))).toThrow(/16 bytes, but got 15/);
    expect(() => new ImageAsset({ _data: null, width: 1e6, height: 1 })).toThrow(/up to 16384/);
    expect(texture.image).toBe(image);
  });

  test('what is neither an image nor a typed array of pixels is refused', () => {
    expect(() => Texture2D.fromImage({ width: 2, height: 2 })).toThrow(/_data/);
    const source = { _data: new ArrayBuffer(4), width: 1, height: 1 };
    expect(() => Texture2D.fromImage(source)).toThrow(/typed array of 4 bytes.*ArrayBuffer/);
  });

  test("a texture's three.js form is one object, which follows its pixels and settings", () => {
    const texture = new Texture2D();
    const three = texture.toThree();
    texture.reset({ width: 2, height: 1, format: Texture2D.PixelFormat.RGB888 });
    texture.uploadData(Uint8Array.of(1, 2, 3, 4, 5, 6));
    texture.setFilters(Texture2D.Filter.NEAREST, Texture2D.Filter.NEAREST);
    expect(texture.toThree()).toBe(three);
    expect(three).toMatchObject({
      flipY: false,
      colorSpace: SRGBColorSpace,
      magFilter: NearestFilter,
    });
    expect([...three.image.data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
  });

  test('a wrapped three.js texture keeps its identity, and is disposed of with its wrapper', () => {
    const three = new DataTexture(new Uint8Array(24), 3, 2);
    let disposed = false;
    three.addEventListener('dispose', () => (disposed = true));
    const texture = Texture2D.fromThree(three);
    texture.setWrapMode(Texture2D.WrapMode.REPEAT, Texture2D.WrapMode.REPEAT);
    expect([texture.toThree(), texture.width, texture.height, disposed]).toEqual([
      three,
      3,
      2,
      false,
    ]);
    texture.destroy();
    host.step();
    expect(disposed).toBe(true);
  });

  test('a frame covers its texture until it is given a region, and refuses a bad one whole', () => {
    const frame = blank(64, 32);
    expect([frame.rect, frame.originalSize]).toEqual([new Rect(0, 0, 64, 32), new Size(64, 32)]);
    frame.reset({ rect: new Rect(40, 0, 30, 20), isRotate: true, borderTop: 3 });
    expect(frame.checkRect(frame.texture)).toBe(true);
    expect(() => frame.reset({ rect: new Rect(), borderLeft: -1 })).toThrow(/insets must be/);
    expect(frame.clone()).toMatchObject({
      rect: new Rect(40, 0, 30, 20),
      rotated: true,
      insetTop: 3,
    });
    frame.reset({}, true);
    expect(frame).toMatchObject({ rect: new Rect(0, 0, 64, 32), rotated: false, insetTop: 0 });
  });
});

describe('sprites', () => {
  test('the white frame is made anew once it or its texture is destroyed', () => {
    for (const doomed of [() => SpriteFrame.white, () => SpriteFrame.white.texture]) {
      const old = SpriteFrame.white;
      doomed().destroy();
      expect(SpriteFrame.white).not.toBe(old);
    }
    expect(SpriteFrame.white).toBe(SpriteFrame.white);
  });

  test('the size mode says which size a frame gives the node', () => {
    const frame = blank(64, 32);
    frame.originalSize = new Size(70, 40);
    const sprite = add(Sprite, { spriteFrame: frame });
    expect(sizeOf(sprite)).toEqual([64, 32]);
    sprite.sizeMode = Sprite.SizeMode.RAW;
    expect(sizeOf(sprite)).toEqual([70, 40]);
    Object.assign(sprite, { sizeMode: Sprite.SizeMode.CUSTOM, spriteFrame: blank(5, 5) });
    expect(sizeOf(sprite)).toEqual([70, 40]);
    expect(sizeOf(add(Sprite, { spriteFrame: SpriteFrame.white }))).toEqual([100, 100]);
  });

  test('a colour is copied, and each change emits color-changed', () => {
    const sprite = add(Sprite);
    const heard = [];
    sprite.node.on(Node.EventType.COLOR_CHANGED, (color) => heard.push(color.r));
    const color = new Color(1, 2, 3);
    sprite.color = color;
    sprite.color = color;
    color.r = 9;
    expect(sprite.color.r).toBe(1);
    sprite.color.r = 5;
    Object.assign(sprite, { color: sprite.color });
    expect(heard).toEqual([1, 5]);
  });
});

test.each(
  [
    [Sprite, 'type', 7],
    [Sprite, 'fillRange', NaN],
    [Sprite, 'spriteFrame', new Texture2D()],
    [Sprite, 'color', '#ffffff'],
    [Label, 'fontSize', -1],
    [Label, 'font', 'Arial'],
    [Label, 'overflow', 'CLAMP'],
    [Label, 'shadowOffset', null],
    [Graphics, 'lineWidth', Infinity],
    [UIOpacity, 'opacity', undefined],
    [Mask, 'type', 4],
  ].map(([type, name, value]) => [`${type.name}.${name}`, type, name, value]),
)('a bad %s is refused with the path, and changes nothing', (label, type, name, value) => {
  const component = add(type);
  const before = component[name];
  expect(() => (component[name] = value)).toThrow(`Canvas/Thing: ${label} must be`);
  expect(component[name]).toBe(before);
});

test('instantiate copies the properties of each 2D component, and shares the assets', () => {
  const frame = blank(8, 8);
  const { node } = add(Sprite, { spriteFrame: frame, color: Color.RED, fillRange: 0.5 });
  node.addComponent(UIOpacity).opacity = 300;
  add(Label, { string: 'Hi', outlineColor: Color.BLUE }, 9, 9, node).addComponent(LabelOutline);
  add(Mask, { type: Mask.Type.GRAPHICS_STENCIL, inverted: true }, 9, 9, node);
  const copy = instantiate(node);
  copy.parent = host.canvas;
  expect(copy.getComponent(Sprite)).toMatchObject({ color: Color.RED, fillRange: 0.5 });
  expect(copy.getComponent(Sprite).spriteFrame).toBe(frame);
  expect(copy.getComponent(UIOpacity).opacity).toBe(255);
  expect(copy.getComponentInChildren(Label)).toMatchObject({ string: 'Hi', enableOutline: true });
  expect(copy.getComponentInChildren(LabelOutline).color).toEqual(Color.BLUE);
  expect(copy.getComponentInChildren(Mask).subComp.node).toBe(copy.children[1]);
});

describe('labels', () => {
  const { CLAMP, SHRINK, RESIZE_HEIGHT } = Label.Overflow;

  /** How many lines the text takes at a width, in characters of 10 units. */
  function linesOf(string, width) {
    const label = add(
      Label,
      { string, fontSize: 10, lineHeight: 10, overflow: RESIZE_HEIGHT },
      width,
    );
    label.updateRenderData();
    return Math.floor(label.node.height / 10);
  }

  test('a label sizes its node once a frame, as Cocos does, with room for its outline', () => {
    const label = add(Label, { string: '漢字' });
    let resized = 0;
    label.node.on(Node.EventType.SIZE_CHANGED, () => resized++);
    Object.assign(label, { string: '漢字漢\r\n字', fontSize: 20 });
    host.step(2);
    expect([...sizeOf(label), resized]).toEqual([60, expect.closeTo(90.4), 1]);
    label.addComponent(LabelOutline).width = 3;
    host.step();
    expect(sizeOf(label)).toEqual([66, expect.closeTo(96.4)]);
  });

  test('the order of assignments does not lose a size that was given', () => {
    const label = add(Label, { string: 'Some text', overflow: CLAMP }, 30, 20);
    host.step();
    expect(sizeOf(label)).toEqual([30, 20]);
  });

  test('any value is shown as text, and null as nothing', () => {
    expect(add(Label, { string: 42 }).string).toBe('42');
    const empty = add(Label, { string: null });
    host.step();
    expect([empty.string, empty.node.width]).toEqual(['', 0]);
  });

  test.each([
    ['at spaces', 'aaaa aaaa aaaa', 40, 3],
    ['after hyphens', 'aaaa-aaaa-aaaa', 45, 3],
    ['inside a word that is too long', 'aaaaaaaaaa', 25, 3],
    ['between CJK characters', '漢字かな한글', 20, 3],
    ['never before closing punctuation', '漢字。漢字', 20, 3],
    ['never after an opening bracket', '漢「字漢', 20, 3],
    ['never inside an emoji', '👨‍👩‍👧‍👦🇯🇵👍🏽', 10, 3],
    ['never at a no-break space', 'aa aaa\u00a0aa', 35, 2],
    ['at each newline', 'a\n\na\r\n', 100, 4],
  ])('lines break %s', (_, text, width, lines) => {
    expect(linesOf(text, width)).toBe(lines);
  });

  test('a shrinking label takes the largest size at which its text fits', () => {
    const sizes = fc.tuple(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 20, max: 300 }));
    const property = fc.property(sizes, ([length, width]) => {
      const properties = { string: '字'.repeat(length), overflow: SHRINK, enableWrapText: false };
      const label = add(Label, properties, width, 30);
      label.updateRenderData();
      expect(label.actualFontSize).toBe(Math.min(30, Math.floor(width / length)));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test('a shrinking label keeps its words whole, unless that would halve its size', () => {
    const sizeOf = (string) => {
      const label = add(Label, { string, overflow: SHRINK }, 110, 400);
      label.updateRenderData();
      return label.actualFontSize;
    };
    expect(sizeOf(`a ${'a'.repeat(8)}`)).toBe(24);
    expect(sizeOf('a'.repeat(20))).toBe(40);
  });

  test('layouts and widgets agree with their labels within the frame', () => {
    const layout = add(
      Layout,
      { type: Layout.Type.VERTICAL, resizeMode: Layout.ResizeMode.CONTAINER },
      80,
    );
    const label = add(Label, { string: '字字字字', overflow: RESIZE_HEIGHT }, 500, 1, layout.node);
    Object.assign(label.addComponent(Widget), {
      isAlignLeft: true,
      isAlignRight: true,
      left: 0,
      right: 0,
    });
    host.step();
    expect(layout.node.height).toBeCloseTo(90.4);
  });

  test('LabelOutline and LabelShadow switch their effects on the label', () => {
    const shadow = add(LabelShadow, { blur: 5, offset: new Vec2(1, -1) });
    const label = shadow.getComponent(Label);
    expect(label).toMatchObject({
      enableShadow: true,
      shadowBlur: 5,
      shadowOffset: new Vec2(1, -1),
    });
    shadow.enabled = false;
    expect(label.enableShadow).toBe(false);
  });
});

describe('masks', () => {
  /** A mask in the middle of the screen, and which points of a large child can be hit. */
  function masked(properties) {
    const mask = add(Mask, properties);
    const child = new Node();
    child.parent = mask.node;
    child.setContentSize(500, 500);
    const ui = child.getComponent(UITransform);
    const hits = (...points) => points.map(([x, y]) => ui.isHit(new Vec2(400 + x, 300 + y)));
    return { mask, child, hits };
  }

  test('a touch reaches a child only where the mask shows it', async () => {
    const { mask, child } = masked({ type: Mask.Type.GRAPHICS_ELLIPSE });
    const heard = [];
    child.on(Node.EventType.TOUCH_START, (event) => heard.push(event.getLocationX()));
    for (const inverted of [false, true]) {
      mask.inverted = inverted;
      for (const offset of [30, 45]) {
        const touch = { id: 0, x: 400 + offset, y: 300 + offset };
        await host.touch('start', touch);
        await host.touch('end', touch);
      }
    }
    expect(heard).toEqual([430, 445]);
  });

  test("a rectangular mask follows its node's size, and stops with the component", () => {
    const { mask, hits } = masked({});
    expect(hits([0, 0], [49, 49], [60, 0])).toEqual([true, true, false]);
    mask.node.setContentSize(200, 0);
    expect(hits([0, 0], [300, 0])).toEqual([false, false]);
    mask.node.setContentSize(200, 20);
    expect([mask.isHit(new Vec2(460, 300)), ...hits([0, 20])]).toEqual([true, false]);
    mask.enabled = false;
    expect(hits([0, 20])).toEqual([true]);
  });

  test('a Graphics stencil is hit where it is filled or stroked', () => {
    const { mask, hits } = masked({ type: Mask.Type.GRAPHICS_STENCIL });
    const pen = mask.subComp;
    expect(hits([0, 0])).toEqual([false]);
    pen.moveTo(0, 0);
    [
      [80, 0],
      [80, 20],
      [20, 20],
      [20, 80],
      [0, 80],
    ].forEach(([x, y]) => pen.lineTo(x, y));
    pen.fill();
    pen.lineWidth = 10;
    pen.circle(-100, 0, 30);
    pen.stroke();
    expect(hits([70, 10], [30, 30], [-100, 0], [-100, 33])).toEqual([true, false, false, true]);
    expect(() => pen.lineTo(1, NaN)).toThrow(/Thing: Each argument of Graphics.lineTo/);
    pen.clear();
    expect(hits([70, 10])).toEqual([false]);
  });

  test('a mask removes the stencil that it added, and no other', () => {
    const { mask } = masked({ type: Mask.Type.GRAPHICS_STENCIL });
    const own = mask.addComponent(Sprite);
    mask.type = Mask.Type.SPRITE_STENCIL;
    expect(mask.subComp).toBe(own);
    mask.type = Mask.Type.GRAPHICS_RECT;
    host.step();
    expect([mask.getComponent(Graphics), own.isValid, mask.subComp]).toEqual([null, true, null]);
    expect(() => (mask.spriteFrame = SpriteFrame.white)).toThrow(/SPRITE_STENCIL/);
  });
});

describe('UISkew', () => {
  // The world positions are those that a game built by Creator 3.8.6 reports.
  test.each([
    [false, [19.047, 36.127]],
    [true, [16.553, 26.944]],
  ])('with rotational %s, it slants the descendants until it is disabled', (rotational, place) => {
    const skew = add(UISkew, { rotational, x: 20, y: 10 }, 40, 40, host.scene);
    skew.node.angle = 30;
    skew.node.setScale(2, 1);
    const child = new Node();
    child.parent = skew.node;
    child.setPosition(10, 20);
    const copy = instantiate(skew.node);
    copy.parent = host.scene;
    for (const { worldPosition } of [child, copy.children[0]]) {
      expect([worldPosition.x, worldPosition.y]).toEqual(place.map((each) => expect.closeTo(each)));
    }
    const back = skew.node.inverseTransformPoint(new Vec3(), child.worldPosition);
    expect([back.x, back.y]).toEqual([expect.closeTo(10), expect.closeTo(20)]);
    skew.enabled = false;
    expect(child.worldPosition.x).toBeCloseTo(7.32);
  });

  test('touches follow the slanted rectangle, also while the node moves', async () => {
    const skew = add(UISkew, {}, 20, 100);
    let taps = 0;
    skew.node.on('touch-start', () => taps++);
    skew.setSkew(new Vec2(60, 0));
    for (let x = 0; x < 4; x++) {
      skew.node.setPosition(x, 0);
      await host.tap(400 + 78, 300 + 45);
    }
    await host.tap(400, 300 + 45);
    expect(taps).toBe(4);
  });
});
