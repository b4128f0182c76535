import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ResolutionPolicy } from 'cc';
import { chooseScene, importProject } from '@copra/project';
import {
  component,
  file,
  node,
  png,
  scene,
  size,
  uuidOf,
  writeProject,
} from '../../../tools/fixtures';
import { load, open } from './support';

const SETTINGS = 'settings/v2/packages/project.json';
const imported = (files: Parameters<typeof writeProject>[0]) => importProject(writeProject(files));

describe('settings', () => {
  test('the keys that are not saved get their defaults, even inside a vector', async () => {
    const { manifest } = await imported({
      'assets/ice.pmtl': { __type__: 'cc.PhysicsMaterial', _restitution: 0.5 },
      [SETTINGS]: {
        general: { designResolution: { width: 720, height: 1280, fitHeight: true } },
        layer: [{ name: 'Enemy', value: 8 }],
        physics: {
          gravity: { x: 1 },
          collisionMatrix: { 1: 3 },
          defaultMaterial: uuidOf('assets/ice.pmtl'),
        },
      },
      'settings/v2/packages/engine.json': {
        macroConfig: { ENABLE_MULTI_TOUCH: false },
        modules: {
          configs: { defaultConfig: { includeModules: ['physics-cannon', 'physics-2d-builtin'] } },
        },
      },
    });
    expect(manifest.settings).toMatchObject({
      designResolution: { width: 720, height: 1280, policy: ResolutionPolicy.SHOW_ALL },
      layers: [{ name: 'Enemy', bit: 3 }],
      macros: { ENABLE_MULTI_TOUCH: false },
      physics: {
        ...{
          backend: 'rapier',
          physicsEngine: 'cannon.js',
          backend2d: 'builtin',
          fixedTimeStep: 1 / 60,
        },
        gravity: { x: 1, y: -10, z: 0 },
        collisionMatrix: { 0: 1, 1: 3 },
        defaultMaterial: { friction: 0.6, restitution: 0.5 },
      },
    });
  });

  test('without a saved resolution, the Canvas gives it', async () => {
    const parts = [
      component('cc.UITransform', { _contentSize: size(960, 640) }),
      component('cc.Canvas'),
    ];
    const { manifest } = await imported({
      'assets/main.scene': scene([node('Canvas', {}, parts)]),
    });
    expect(manifest.settings.designResolution).toEqual({
      width: 960,
      height: 640,
      policy: ResolutionPolicy.FIXED_WIDTH,
    });
  });
});

describe('files', () => {
  test('a bundle has load paths without extensions, and its own scenes', async () => {
    const { manifest } = await imported({
      'assets/dlc/': { isBundle: true, bundleName: 'extra', priority: 3 },
      'assets/dlc/a.b/pic.png': png(1, 1),
      'assets/dlc/level.scene': scene(),
      'assets/resources/constructor.json': {},
      'assets/resources/constructor.txt': '',
      'assets/main.scene': scene(),
    });
    const { main, extra, resources } = manifest.bundles;
    expect(Object.keys(extra.paths)).toEqual([
      'a.b/pic',
      'a.b/pic/texture',
      'a.b/pic/spriteFrame',
      'level',
    ]);
    expect([extra.priority, resources.priority]).toEqual([3, 8]);
    expect(resources.paths.constructor).toHaveLength(2);
    expect([main, extra].map(({ scenes }) => Object.keys(scenes))).toEqual([
      ['assets/main.scene'],
      ['assets/dlc/level.scene'],
    ]);
  });

  test('scripts are listed with their class id, bundle and kind', async () => {
    const plugin = (userData: object) => file('', { userData: { isPlugin: true, ...userData } });
    const { scripts, scriptSettings } = await importProject(
      writeProject({
        'assets/A.ts': file('', { uuid: '20835ba4-6145-4fbc-a58a-051ce700aa3e' }),
        'assets/native.js': plugin({ loadPluginInWeb: false }),
        'assets/resources/lib.js': plugin({ dependencies: ['first'] }),
        'assets/types.d.ts': '',
        'extensions/kit/assets/B.ts': '',
        'extensions/kit/package.json': {
          name: 'tools',
          contributions: { 'asset-db': { mount: { path: './assets' } } },
        },
      }),
    );
    expect(scripts).toMatchObject([
      { path: 'assets/A.ts', classId: '20835ukYUVPvKWKBRznAKo+', bundle: 'main' },
      { path: 'assets/resources/lib.js', bundle: 'resources', plugin: { dependencies: ['first'] } },
      { path: 'extensions/kit/assets/B.ts' },
    ]);
    expect(scriptSettings.mounts).toEqual({ assets: 'assets', tools: 'extensions/kit/assets' });
  });

  test('JSON, text and bytes arrive unchanged, whether they are small or large', async () => {
    const json = { __uuid__: 'not an asset', __type__: 'cc.Vec2', text: '你好' };
    await open({
      'assets/small.json': `\ufeff${JSON.stringify(json)}\r\n`,
      'assets/large.json': Array(100).fill(json),
      'assets/wide.txt': Buffer.from('\ufeff你好\r\n', 'utf16le'),
      'assets/data.bin': Uint8Array.of(1, 2, 3),
    });
    expect((await load('assets/small.json')).json).toEqual(json);
    expect((await load('assets/large.json')).json).toEqual(Array(100).fill(json));
    expect((await load('assets/wide.txt')).text).toBe('你好\r\n');
    expect([...new Uint8Array((await load('assets/data.bin')).buffer())]).toEqual([1, 2, 3]);
  });

  test('hidden files, a .meta without its file and a link to a parent folder add nothing', async () => {
    const folder = writeProject({
      'assets/.DS_Store': 'x',
      'assets/gone.txt': '',
      'assets/a/kept.txt': '',
    });
    rmSync(join(folder, 'assets/gone.txt'));
    symlinkSync(join(folder, 'assets'), join(folder, 'assets/a/up'), 'junction');
    expect(await importProject(folder)).toMatchObject({
      converted: ['assets/a/kept.txt'],
      problems: [],
    });
  });

  test('a folder that is no 3.x project is refused with the cause', async () => {
    const folder = writeProject({ 'old/project.json': {}, 'old/assets/main.fire': '[]' });
    mkdirSync(join(folder, 'docs'));
    await expect(importProject(join(folder, 'old'))).rejects.toThrow(
      'is a Cocos Creator 2.x project',
    );
    await expect(importProject(join(folder, 'docs'))).rejects.toThrow(
      `no assets folder. Did you mean ${folder}?`,
    );
    await expect(importProject(join(folder, 'nothing'))).rejects.toThrow('does not exist');
    await expect(importProject(join(folder, 'package.json'))).rejects.toThrow('is a file');
  });
});

describe('the first scene', () => {
  const withScenes = (names: string[], others = {}) =>
    imported({
      ...Object.fromEntries(names.map((name) => [`assets/${name}.scene`, scene()])),
      ...others,
    });

  test('is found by its name or its path, and a wrong name lists the scenes', async () => {
    const project = await withScenes(['a/level', 'b/level', 'sublevel']);
    const wanted = ['level', 'b/level', 'assets\\b\\level.scene', 'db://assets/b/level.scene'];
    expect(wanted.map((name) => chooseScene(project, name).path[7])).toEqual([...'abbb']);
    expect(() => chooseScene(project, 'evel')).toThrow(/no scene "evel".*assets\/sublevel.scene/s);
  });

  test('is the recorded one, unless that is gone', async () => {
    const recording = (uuid: string) => ({
      'profiles/v2/packages/preview.json': { general: { start_scene: uuid } },
    });
    expect(
      chooseScene(await withScenes(['menu', 'z'], recording(uuidOf('assets/z.scene')))).path,
    ).toBe('assets/z.scene');
    expect(chooseScene(await withScenes(['menu', 'z'], recording('gone'))).path).toBe(
      'assets/menu.scene',
    );
  });

  test('is otherwise the one that no script loads', async () => {
    const project = await withScenes(['a', 'b'], {
      'assets/A.ts': "load();\ndirector.loadScene('a');\n// loadScene('b')",
    });
    expect(chooseScene(project)).toMatchObject({
      path: 'assets/b.scene',
      reason: 'no script loads it',
    });
  });

  test('names the cause if its file is broken', async () => {
    const project = await withScenes(['a'], { 'assets/b.scene': '[{' });
    expect(() => chooseScene(project, 'b')).toThrow(
      'assets/b.scene: The file is cut off at line 1.',
    );
  });
});
