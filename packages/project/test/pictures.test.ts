import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  BitmapFont,
  ImageAsset,
  Rect,
  resources,
  Size,
  Sprite,
  SpriteAtlas,
  SpriteFrame,
  Texture2D,
  Vec2,
} from 'cc';
import { importProject } from '@copra/project';
import {
  asset,
  component,
  file,
  node,
  png,
  scene,
  uuidOf,
  writeProject,
} from '../../../tools/fixtures';
import { load, loadScene, open, problemsOf, silenceWarnings } from './support';

const byPath = <T>(path: string, type: new () => T) =>
  new Promise<T>((resolve, reject) =>
    resources.load(path, type as any, (error, loaded) =>
      error ? reject(error) : resolve(loaded as T),
    ),
  );

/** 10 x 8, with a 4 x 2 block at (1, 2). */
const withMargins = png(10, 8, (x, y) => [0, 0, 0, x >= 1 && x < 5 && y >= 2 && y < 4 ? 255 : 0]);

test('a frame has the rectangle, offset, borders and pivot of its .meta', async () => {
  const userData = {
    ...{ trimType: 'custom', trimX: 1, trimY: 2, width: 6, height: 4, rawWidth: 10, rawHeight: 8 },
    ...{ offsetX: -1, borderTop: 1, borderLeft: 2, pivotY: 0, pixelsToUnit: 16 },
  };
  await open({ 'assets/coin.png': file(png(10, 8), { subMetas: { spriteFrame: { userData } } }) });
  const frame = await load<SpriteFrame>('assets/coin.png', 'spriteFrame');
  expect(frame).toMatchObject({
    name: 'coin',
    insetTop: 1,
    insetLeft: 2,
    insetRight: 0,
    pixelsToUnit: 16,
  });
  expect([frame.rect, frame.originalSize]).toEqual([new Rect(1, 2, 6, 4), new Size(10, 8)]);
  expect([frame.offset, frame.pivot]).toEqual([new Vec2(-1, 0), new Vec2(0.5, 0)]);
  expect(frame.texture).toBe(await load('assets/coin.png', 'texture'));
  expect(frame.texture.image).toBe(await load<ImageAsset>('assets/coin.png'));
});

test('a picture without a .meta gets a texture and a trimmed frame', async () => {
  await open({ 'assets/resources/新 coin.PNG': file(withMargins, false) });
  const frame = await byPath('新 coin/spriteFrame', SpriteFrame);
  expect([frame.rect, frame.offset]).toEqual([new Rect(1, 2, 4, 2), new Vec2(-2, 1)]);
  expect((await byPath('新 coin/texture', Texture2D)).width).toBe(10);
});

test('a picture that was replaced by one of another size is trimmed again', async () => {
  const userData = { trimType: 'auto', width: 64, height: 64, rawWidth: 64, rawHeight: 64 };
  await open({ 'assets/a.png': file(withMargins, { subMetas: { spriteFrame: { userData } } }) });
  expect((await load('assets/a.png', 'spriteFrame')).rect).toEqual(new Rect(1, 2, 4, 2));
});

test('a texture gets the filters and wrap modes of its .meta', async () => {
  const userData = {
    wrapModeS: 'mirrored-repeat',
    magfilter: 'nearest',
    mipfilter: 'linear',
    anisotropy: 8,
  };
  const { manifest } = await importProject(
    writeProject({ 'assets/a.png': file(png(2, 2), { subMetas: { texture: { userData } } }) }),
  );
  const { WrapMode, Filter } = Texture2D;
  expect(manifest.assets[uuidOf('assets/a.png', 'texture')].data).toMatchObject({
    wrap: [WrapMode.MIRRORED_REPEAT, WrapMode.CLAMP_TO_EDGE],
    filters: [Filter.LINEAR, Filter.NEAREST],
    mipFilter: Filter.LINEAR,
    anisotropy: 8,
  });
});

test('pictures are flipped as their .meta says, and TGA files become PNG', async () => {
  // One column, stored from the bottom up as BGRA: blue below red.
  const tga = Buffer.from([
    0,
    0,
    2,
    ...Array(9).fill(0),
    1,
    0,
    2,
    0,
    32,
    8,
    255,
    0,
    0,
    255,
    0,
    0,
    255,
    255,
  ]);
  const redOverBlue = png(1, 2, (_, y) => (y ? [0, 0, 255, 255] : [255, 0, 0, 255]));
  const { manifest, folder } = await importProject(
    writeProject({
      'assets/a.png': file(redOverBlue, {
        userData: { flipVertical: true, flipGreenChannel: true },
      }),
      'assets/b.tga': file(tga, { importer: 'image' }),
    }),
  );
  const bytesOf = (path: string) => readFileSync(join(folder, manifest.assets[uuidOf(path)].file!));
  expect(bytesOf('assets/a.png')).toEqual(
    png(1, 2, (_, y) => (y ? [255, 255, 0, 255] : [0, 255, 255, 255])),
  );
  expect(bytesOf('assets/b.tga')).toEqual(redOverBlue);
});

test('fixAlphaTransparencyArtifacts colours clear pixels, once a material could show them', async () => {
  const row = (...pixels) => png(pixels.length, 1, (x) => pixels[x]);
  const clear = [0, 0, 0, 0];
  const original = row([255, 0, 0, 255], clear, clear);
  const userData = { fixAlphaTransparencyArtifacts: true };
  const root = writeProject({
    'assets/fixed.png': file(original, { userData }),
    'assets/odd.png': file(Buffer.concat([original, Buffer.from('more')]), { userData }),
    'assets/plain.png': original,
  });
  const imported = async () => {
    const { manifest, folder } = await importProject(root);
    return ['fixed', 'plain', 'odd'].map((name) =>
      readFileSync(join(folder, manifest.assets[uuidOf(`assets/${name}.png`)].file!)),
    );
  };
  expect(await imported()).toEqual([original, original, expect.any(Buffer)]);
  writeFileSync(join(root, 'assets/new.mtl'), '{ "__type__": "cc.Material" }');
  const fixed = row([255, 0, 0, 255], [255, 0, 0, 0], clear);
  expect(await imported()).toEqual([fixed, original, expect.any(Buffer)]);
});

test("an atlas has its .meta's frames, which also load by path", async () => {
  const userData = { trimX: 2, width: 3, height: 5, rawWidth: 3, rawHeight: 5, rotated: true };
  await open({
    'assets/resources/ui.png': png(8, 8),
    'assets/resources/ui.plist': file('', {
      userData: { textureUuid: uuidOf('assets/resources/ui.png', 'texture') },
      subMetas: { ok: { importer: 'sprite-frame', userData } },
    }),
  });
  const atlas = await byPath('ui', SpriteAtlas);
  const frame = atlas.getSpriteFrame('ok')!;
  expect([frame.name, frame.rect, frame.rotated]).toEqual(['ok', new Rect(2, 0, 3, 5), true]);
  expect(await byPath('ui/ok', SpriteFrame)).toBe(frame);
  expect([atlas.getSpriteFrame('constructor'), atlas.getTexture()]).toEqual([null, frame.texture]);
});

test('an atlas without a .meta is read from its XML', async () => {
  const xml = `\ufeff<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict>
    <key>frames</key><dict><key>run_1.png</key><dict>
      <key>frame</key><string>{{1,2},{3,4}}</string><key>offset</key><string>{-1,0.5}</string>
      <key>rotated</key><true/><key>sourceSize</key><string>{5,5}</string></dict></dict>
    <key>metadata</key><dict><key>textureFileName</key><string>sheet.png</string></dict></dict></plist>`;
  await open({
    'assets/resources/sheet.png': file(png(8, 8), false),
    'assets/resources/hero.plist': file(xml, false),
  });
  const frame = (await byPath('hero', SpriteAtlas)).getSpriteFrame('run_1')!;
  expect([frame.rect, frame.offset, frame.originalSize]).toEqual([
    new Rect(1, 2, 3, 4),
    new Vec2(-1, 0.5),
    new Size(5, 5),
  ]);
  expect([frame.rotated, frame.texture.width]).toEqual([true, 8]);
});

test("an auto atlas has the frames below its folder, without another atlas's", async () => {
  const pictures = ['ui/a', 'ui/deep/b', 'ui/own/c', 'd'].map((name) => [
    `assets/${name}.png`,
    png(1, 1),
  ]);
  await open({
    'assets/ui/all.pac': {},
    'assets/ui/own/own.pac': {},
    ...Object.fromEntries(pictures),
  });
  const atlas = await load<SpriteAtlas>('assets/ui/all.pac');
  expect(atlas.getSpriteFrames().map((frame) => frame!.name)).toEqual(['a', 'b']);
});

test('a built-in picture is in the manifest only when it is used', async () => {
  const button = '20835ba4-6145-4fbc-a58a-051ce700aa3e';
  const sprite = component('cc.Sprite', { _spriteFrame: { __uuid__: `${button}@f9941` } });
  const folder = writeProject({ 'assets/main.scene': scene([node('A', {}, [sprite])]) });
  expect(Object.keys((await importProject(folder)).manifest.assets)).toHaveLength(4);
  await open(folder);
  const frame = (await loadScene('assets/main.scene')).getComponentInChildren(Sprite)!.spriteFrame!;
  expect([frame.rect, frame.insetLeft, frame.insetTop]).toEqual([new Rect(0, 0, 40, 40), 12, 12]);
});

test('a damaged or huge picture is named with the cause', async () => {
  const huge = png(1, 1);
  huge.writeUInt32BE(20_000, 16);
  expect(
    await problemsOf({
      'assets/cut.png': png(8, 8).subarray(0, 50),
      'assets/huge.png': huge,
      'assets/lfs.png': 'version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 5\n',
      'assets/text.png': 'hello',
    }),
  ).toEqual([
    'assets/cut.png: The picture is cut off.',
    'assets/huge.png: The picture is 20000 x 1, and the limit is 16384 x 16384.',
    expect.stringMatching(/^assets\/lfs.png: .*git lfs pull/),
    'assets/text.png: The file is damaged or is not a picture.',
  ]);
});

test('an unsupported asset is reported only when it is used, and its scene loads', async () => {
  const terrain = file('{}', { importer: 'terrain' });
  const user = component('cc.Sprite', { _spriteFrame: asset('assets/used.json') });
  const files = {
    'assets/used.json': terrain,
    'assets/unused.json': terrain,
    'assets/main.scene': scene([node('A', {}, [user])]),
  };
  expect(await problemsOf(files)).toEqual(['assets/used.json: Copra does not support terrain.']);
  silenceWarnings();
  await open(files);
  expect(
    (await loadScene('assets/main.scene')).getComponentInChildren(Sprite)!.spriteFrame,
  ).toBeNull();
});

test('a .meta counts even if its name differs in case, or if it lists no sub-assets yet', async () => {
  await open({
    'assets/Coin.png': file(withMargins, false),
    'assets/coin.png.meta': {
      importer: 'image',
      uuid: uuidOf('assets/coin.png'),
      userData: { type: 'sprite-frame' },
    },
  });
  expect((await load('assets/coin.png', 'spriteFrame')).rect).toEqual(new Rect(1, 2, 4, 2));
});

test.each([
  'info face="A b" size=-20\r\ncommon lineHeight=24\r\npage id=0 file="字 体.png"\r\n' +
    'chars count=1\r\nchar id=65   x=1 y=2 width=3 height=4 xoffset=-1 yoffset=6 xadvance=7\r\n',
  'info\tsize=20\rcommon\tlineHeight=24\rpage\tid=0 file="字 体.png"\r' +
    'char\tid=65 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=6 xadvance=7\runknown x=5\r',
  '<font><info size="20"/><common lineHeight="24"/><pages><page id="0" file="字 体.png"/></pages>' +
    '<char id="65" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="6" xadvance="7"/></font>',
])('a bitmap font without a .meta is read from its own file (%#)', async (text) => {
  await open({
    'assets/resources/font.fnt': file(text, false),
    'assets/resources/字 体.png': file(png(8, 8), false),
  });
  const font = await new Promise<BitmapFont>((resolve) =>
    resources.load('font', BitmapFont, (_, loaded) => resolve(loaded)),
  );
  expect([font.fontSize, font.fntConfig.commonHeight, font.spriteFrame.width]).toEqual([20, 24, 8]);
  expect(font.fntConfig.fontDefDictionary).toEqual({
    65: { rect: { x: 1, y: 2, width: 3, height: 4 }, xOffset: -1, yOffset: 6, xAdvance: 7 },
  });
});

test('a PSD becomes a PNG of its flat picture, without the white that it was blended with', async () => {
  const psd = [
    '38425053 0001 000000000000 0004 00000001 00000002 0008 0003', // 2 x 1, four channels of RGB
    '00000000 00000000 00000008 00000002 ffff 0000', // a negative count of layers means transparency
    '0001 0002 0003 0003 0003', // the packed length of each row
    'ffff 0100cc 0100cc 01ff33',
  ];
  const content = Buffer.from(psd.join('').replaceAll(' ', ''), 'hex');
  const { manifest, folder } = await importProject(
    writeProject({ 'assets/a.psd': file(content, { importer: 'image' }) }),
  );
  expect(readFileSync(join(folder, manifest.assets[uuidOf('assets/a.psd')].file!))).toEqual(
    png(2, 1, (x) => [255, 0, 0, x ? 51 : 255]),
  );
});
