import { build } from '@copra/cli';
import { useBrowser } from '../../../tools/browser';
import {
  asset,
  component,
  node,
  png,
  prefab,
  scene,
  size,
  writeProject,
} from '../../../tools/fixtures';
import { useFolders, usePrinted } from './support';

usePrinted();
const open = useBrowser();
const newFolder = useFolders();

test("a failed download works on a retry, and scene switches free the GPU's objects", async () => {
  const layer = 1 << 25;
  const sprite = (path) => component('cc.Sprite', { _spriteFrame: asset(path, 'spriteFrame') });
  const level = (name) => {
    const box = { _contentSize: size(40, 40) };
    const cube = {
      _mesh: { __uuid__: '1263d74c-8167-4928-91a6-4e2672411f47@a804a' },
      _materials: [asset(`assets/${name}.mtl`)],
    };
    const saved = scene([
      node('Camera', { position: [0, 0, 9] }, [component('cc.Camera', { _visibility: -1 })]),
      node('Cube', {}, [component('cc.MeshRenderer', cube)]),
      node('Canvas', { layer }, [
        component('cc.UITransform', box),
        component('cc.Canvas'),
        node('A', { layer }, [component('cc.UITransform', box), sprite(`assets/${name}.png`)]),
        node('B', { layer }, [
          component('cc.UITransform'),
          component('cc.Label', { _string: name }),
        ]),
      ]),
    ]);
    Object.assign(saved[1], { autoReleaseAssets: true });
    return {
      [`assets/${name}.scene`]: saved,
      [`assets/${name}.png`]: png(name.length, 4),
      [`assets/${name}.mtl`]: {
        __type__: 'cc.Material',
        _effectAsset: { __uuid__: 'a3cd009f-0ab0-420d-9278-b9fdab939bbc' },
        _defines: [{ USE_TEXTURE: true }],
        _props: [{ mainTexture: asset(`assets/${name}.png`, 'texture') }],
      },
    };
  };
  const project = writeProject({
    ...level('main'),
    ...level('other'),
    'assets/use.ts': `import { director, resources } from 'cc';
      const settle = (start) => new Promise((end) => start((error) => end(error?.message ?? 'ok')));
      window.loadCoin = () => settle((done) => resources.load('coin', done));
      window.go = (name) => settle((done) => director.loadScene(name, done));`,
    'assets/coin.png': png(9, 9),
    'assets/resources/coin.prefab': prefab(node('Coin', {}, [sprite('assets/coin.png')])),
  });
  const out = newFolder();
  await build(project, { out });
  const countObjects = `window.alive = { Texture: 0, Buffer: 0, Program: 0 }; window.uploads = 0;
    for (const kind in alive) for (const [verb, step] of [['create', 1], ['delete', -1]]) {
      const { prototype } = WebGL2RenderingContext, original = prototype[verb + kind];
      prototype[verb + kind] = function (object) {
        alive[kind] += step;
        if (verb + kind === 'createTexture') uploads++;
        return original.call(this, object);
      };
    }`;
  const { page, frames, errors } = await open({
    folders: { '/game': out },
    url: '/game/',
    viewport: { width: 96, height: 64 },
    beforeLoad: (page) => page.addInitScript(countObjects),
  });
  await page.locator('#copra-loading').waitFor({ state: 'detached' });

  await page.route('**/assets/**', (route) => route.fulfill({ status: 503 }));
  expect(await page.evaluate('loadCoin()')).toMatch(/assets\/coin\.png.*503/);
  expect(await page.evaluate(`go('other')`)).toMatch(/assets\/other\..*503/);
  await page.unrouteAll();
  expect(await page.evaluate('loadCoin()')).toBe('ok');

  const counts = [];
  for (let round = 0; round < 10; round++) {
    for (const name of ['other', 'main']) {
      expect(await page.evaluate(`go('${name}')`)).toBe('ok');
      await frames(3);
    }
    counts.push(await page.evaluate('alive'));
  }
  expect(await page.evaluate('uploads')).toBeGreaterThan(20);
  expect(counts[9]).toEqual(counts[1]);
  expect(errors.filter((text) => !text.includes('503'))).toEqual([]);
});
