import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import * as cc from 'cc';
import { assetManager, director, instantiate, loader, resources } from 'cc';
import { createTestGame } from 'cc/testing';
import { importProject } from '@copra/project';
import { asset, component, file, node, png, prefab, scene } from '../../../tools/fixtures';
import { uuidOf, writeProject } from '../../../tools/fixtures';

const sprite = (path) => component('cc.Sprite', { _spriteFrame: asset(path, 'spriteFrame') });
const holding = (path) => component('assets/Holder.ts', { other: asset(path) });
const LONG_TEXT = 'A line that only this file has.\n'.repeat(200);

function releasing(saved) {
  saved.find((each) => each.__type__ === 'cc.Scene').autoReleaseAssets = true;
  return saved;
}

const project = writeProject({
  'assets/Holder.ts': `import { _decorator, Asset, Component } from 'cc';
    @_decorator.ccclass('Holder')
    export class Holder extends Component { @_decorator.property(Asset) other = null; }`,
  'assets/shared.png': png(8, 8),
  'assets/own.png': png(4, 4),
  'assets/story.txt': LONG_TEXT,
  'assets/table.json': [LONG_TEXT],
  'assets/table.scene': scene([node('Table', {}, [holding('assets/table.json')])]),
  'assets/resources/table.prefab': prefab(node('Table', {}, [holding('assets/table.json')])),
  'assets/main.scene': scene([node('Music', {}, [sprite('assets/own.png')]), node('Other')]),
  'assets/level.scene': releasing(scene([node('Wall', {}, [sprite('assets/own.png')])])),
  'assets/empty.scene': scene(),
  'assets/resources/a.prefab': prefab(node('A', {}, [sprite('assets/shared.png')])),
  'assets/resources/b.prefab': prefab(node('B', {}, [sprite('assets/shared.png')])),
  'assets/resources/book.prefab': prefab(node('Book', {}, [holding('assets/story.txt')])),
  'assets/resources/hen.prefab': prefab(node('Hen', {}, [holding('assets/resources/egg.prefab')])),
  'assets/resources/egg.prefab': prefab(node('Egg', {}, [holding('assets/resources/hen.prefab')])),
  'assets/resources/icons/金 币.png': png(16, 8),
  'assets/resources/icons/more/gem.png': png(2, 2),
  'assets/resources/levels.json': '\uFEFF{ "count": 3, "__uuid__": "not an asset" }',
  'assets/resources/loose.json': `{ // Creator takes JSON5.\n lives: [1, 2,], }`,
  'assets/resources/maps/first.level': 'walls: 墙',
  'assets/extra.meta': {
    ver: '1.2.0',
    importer: 'directory',
    uuid: uuidOf('assets/extra'),
    userData: { isBundle: true },
  },
  'assets/extra/Bonus.ts': 'window.bonusRuns = (window.bonusRuns ?? 0) + 1;',
  'assets/extra/bonus.scene': scene([node('Prize')]),
  'assets/extra/note.txt': file('hello'),
});

let host;
beforeEach(async () => {
  host = await createTestGame({ project, scene: 'empty', physics: false, physics2d: false });
});
afterEach(() => host.end());

const call = (owner, method, ...args) =>
  new Promise((resolve, reject) =>
    owner[method](...args, (error, result) => (error ? reject(error) : resolve(result))),
  );
const load = (...args) => call(resources, 'load', ...args);
const frameOf = ({ data }) => data.getComponent(cc.Sprite).spriteFrame;

async function cachedFile(text) {
  const { folder } = await importProject(project);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .find((each) => readFileSync(each, 'utf8') === text);
}

async function go(name) {
  expect(director.loadScene(name)).toBe(true);
  await host.stepAsync(2);
}

describe('loading', () => {
  test('the type chooses among the assets of one picture', async () => {
    expect(await load('icons/金 币')).toBeInstanceOf(cc.ImageAsset);
    const frame = await load('icons/金 币/spriteFrame', cc.SpriteFrame);
    expect([frame.width, frame.height]).toEqual([16, 8]);
    expect(await load('icons/金 币/texture', cc.Texture2D)).toBe(frame.texture);
    expect(resources.get('icons/金 币/spriteFrame')).toBe(frame);
  });

  test('a wrong path or type names the asset that was probably meant', async () => {
    await expect(load('icons/more/gem', cc.SpriteFrame)).rejects.toThrow(
      "The bundle resources has no SpriteFrame at 'icons/more/gem'. It has 'icons/more/gem/spriteFrame'.",
    );
    await expect(load('levels.json')).rejects.toThrow("It has 'levels'");
  });

  test('a callback comes after the call, also for an asset that is loaded', async () => {
    const { json } = await load('levels', cc.JsonAsset);
    expect(json).toEqual({ count: 3, __uuid__: 'not an asset' });
    const done = jest.fn();
    resources.load('levels', done);
    expect(done).not.toHaveBeenCalled();
    await host.stepAsync();
    expect(done).toHaveBeenCalledTimes(1);
  });

  test('loadDir gives all of a type below a folder, and its progress ends at the total', async () => {
    const steps = [];
    const frames = await call(resources, 'loadDir', 'icons', cc.SpriteFrame, (done, total) =>
      steps.push([done, total]),
    );
    expect(frames.map(({ width }) => width).sort()).toEqual([16, 2]);
    expect(steps).toEqual(steps.map((_, i) => [i + 1, steps.length]));
    expect(await call(resources, 'loadDir', 'icon')).toEqual([]);
  });

  test('preloading makes no asset', async () => {
    await call(resources, 'preload', ['a', 'b']);
    expect(resources.get('a')).toBeNull();
    expect((await load(['a', 'b'])).map(({ data }) => data.name)).toEqual(['A', 'B']);
  });

  test('loads finish in the order in which they began', async () => {
    const order = [];
    for (const path of ['book', 'levels', 'none', 'a'])
      resources.load(path, () => order.push(path));
    await host.stepAsync();
    expect(order).toEqual(['book', 'levels', 'none', 'a']);
  });

  test('a load whose dependency cannot be read calls back once, names it, and works on a retry', async () => {
    const path = await cachedFile(LONG_TEXT);
    renameSync(path, `${path}.away`);
    const done = jest.fn();
    resources.load('book', done);
    await host.stepAsync(3);
    renameSync(`${path}.away`, path);
    expect(done.mock.calls.map(([error]) => error.message)).toEqual([
      expect.stringContaining('Could not load assets/story.txt'),
    ]);
    expect(instantiate(await load('book')).getComponent('Holder').other.text).toBe(LONG_TEXT);
  });

  test('a dependency that arrives damaged fails a load until a retry, but does not stop a scene', async () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const path = await cachedFile(JSON.stringify([LONG_TEXT]));
    writeFileSync(path, '<html>Please log in</html>');
    await go('table');
    expect(cc.find('Table').getComponent('Holder').other).toBeNull();
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('Could not load assets/table.json'));
    await expect(load('table')).rejects.toThrow(/^Could not load assets\/table.json/);
    writeFileSync(path, JSON.stringify([LONG_TEXT]));
    expect((await load('table')).data.getComponent('Holder').other.json).toEqual([LONG_TEXT]);
    warn.mockRestore();
  });

  test('two prefabs may refer to each other, and are released together', async () => {
    const hen = await load('hen');
    const egg = hen.data.getComponent('Holder').other;
    expect(instantiate(egg).getComponent('Holder').other).toBe(hen);
    hen.addRef().decRef();
    host.step(2);
    expect([hen.isValid, egg.isValid]).toEqual([false, false]);
  });

  test("a bundle's scripts run once, when it loads, and its scenes become known", async () => {
    const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
    expect([director.loadScene('bonus'), assetManager.getBundle('extra')]).toEqual([false, null]);
    logged.mockRestore();
    const bundle = await call(assetManager, 'loadBundle', 'extra');
    expect(await call(assetManager, 'loadBundle', 'https://example.test/remote/extra')).toBe(
      bundle,
    );
    expect(globalThis.bonusRuns).toBe(1);
    expect((await call(bundle, 'load', 'note')).text).toBe('hello');
    director.runScene(await call(bundle, 'loadScene', 'bonus'));
    host.step();
    expect([host.scene.name, host.scene.children[0].name]).toEqual(['bonus', 'Prize']);
    await expect(call(assetManager, 'loadBundle', 'other')).rejects.toThrow("no bundle 'other'");
  });

  test('a JSON file may have comments and trailing commas', async () => {
    expect((await load('loose')).json).toEqual({ lives: [1, 2] });
  });

  test('a file of no known kind is read as text', async () => {
    const level = await call(loader, 'loadRes', 'maps/first', null);
    expect([level._file, level._nativeAsset]).toEqual(['walls: 墙', 'walls: 墙']);
    const remote = await call(assetManager, 'loadRemote', 'data:,walls', { ext: '.level' });
    expect(remote._nativeAsset).toBe('walls');
  });

  test('loadRemote reads a data URL, and the network is refused', async () => {
    const url = `data:application/json,${encodeURIComponent('{"name":"金"}')}`;
    expect((await call(assetManager, 'loadRemote', url)).json).toEqual({ name: '金' });
    const warned = jest.spyOn(console, 'warn').mockImplementation(() => {});
    await expect(call(assetManager, 'loadRemote', 'http://127.0.0.1:1/a.png')).rejects.toThrow(
      'Failed to fetch',
    );
    expect(warned.mock.calls[0][0]).toContain('network: true');
    warned.mockRestore();
  });

  test("loadAny takes addresses and the project's assets in one list", async () => {
    const list = [uuidOf('assets/story.txt'), { url: 'data:text/plain,hi' }, { path: 'a' }];
    const [story, remote, a] = await call(assetManager, 'loadAny', list);
    expect([story.text, remote.text, a.data.name]).toEqual([LONG_TEXT, 'hi', 'A']);
  });

  test('a load of a type that Copra lacks fails, although another asset has that path', async () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    await expect(load('icons/more/gem', globalThis.cc.sp.SkeletonData)).rejects.toThrow(
      'has no sp.SkeletonData',
    );
    warn.mockRestore();
  });

  test("a library finds no real WebSocket in Node's own globals either", async () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const original = globalThis.WebSocket;
    const real = jest.fn();
    host.end();
    globalThis.WebSocket = real as never;
    host = await createTestGame({ project, scene: false, physics: false, physics2d: false });
    const socket = new WebSocket('ws://example.invalid');
    socket.onerror = jest.fn();
    await host.stepAsync();
    host.end();
    const restored = globalThis.WebSocket;
    globalThis.WebSocket = original;
    warn.mockRestore();
    expect(socket.onerror).toHaveBeenCalledTimes(1);
    expect(real).not.toHaveBeenCalled();
    expect(restored).toBe(real);
  });

  test("the old loader takes a path with its file's ending", async () => {
    const levels = await call(loader, 'loadRes', 'levels.json', cc.JsonAsset);
    expect([levels.json.count, loader.getRes('levels')]).toEqual([3, levels]);
  });

  test('the old loader releases a marked asset with the next scene', async () => {
    const loaded = await call(loader, 'loadRes', 'a');
    loader.setAutoRelease(loaded, true);
    await go('main');
    await host.stepAsync(2);
    expect(loaded.isValid).toBe(false);
  });

  test('a load of a game that has ended never calls back', async () => {
    const done = jest.fn();
    resources.load('a', done);
    host.end();
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(done).not.toHaveBeenCalled();
  });
});

describe('releasing', () => {
  test('releasing one prefab leaves another that shares its texture whole', async () => {
    const [a, b] = await load(['a', 'b']);
    const frame = frameOf(a);
    const { texture } = frame;
    resources.release('a');
    host.step(2);
    expect([a.isValid, frameOf(b) === frame, frame.isValid, texture.isValid]).toEqual([
      false,
      true,
      true,
      true,
    ]);
    assetManager.releaseAsset(b);
    host.step(2);
    expect([frame.isValid, texture.isValid, assetManager.assets.count]).toEqual([false, false, 0]);
    expect(frameOf(await load('a')).isValid).toBe(true);
  });

  test('an asset stays while it has a reference, also one that is taken again in the same frame', async () => {
    const a = (await load('a')).addRef();
    assetManager.releaseUnusedAssets();
    a.decRef().addRef();
    host.step(2);
    expect(a.isValid).toBe(true);
    a.decRef();
    host.step(2);
    expect([a.isValid, resources.get('a')]).toEqual([false, null]);
  });

  test('a scene with autoReleaseAssets frees what the next scene does not use', async () => {
    await go('level');
    const frame = host.scene.getComponentInChildren(cc.Sprite).spriteFrame;
    await go('level');
    expect(frame.isValid).toBe(true);
    await go('empty');
    expect([frame.isValid, assetManager.assets.count]).toEqual([false, 0]);
  });

  test('a persistent node keeps its assets, and replaces its twin when its scene comes again', async () => {
    await go('main');
    const music = cc.find('Music');
    director.addPersistRootNode(music);
    for (const name of ['level', 'empty', 'main']) await go(name);
    expect(host.scene.children).toEqual([music, cc.find('Other')]);
    expect(music.getComponent(cc.Sprite).spriteFrame.isValid).toBe(true);
  });

  test('ten switches there and back leave the same assets with the same counts', async () => {
    const counts = [];
    for (let i = 0; i < 10; i++) {
      await go('level');
      await go('main');
      const now = [];
      assetManager.assets.forEach((each, uuid) => now.push(`${uuid} ${each.refCount}`));
      counts.push(now.sort().join());
    }
    expect(new Set(counts).size).toBe(1);
  });

  test('game.restart drops persistent nodes and runs the first scene again', async () => {
    await go('main');
    const music = cc.find('Music');
    director.addPersistRootNode(music);
    await cc.game.restart();
    expect([host.scene.name, music.isValid]).toEqual(['empty', false]);
  });
});
