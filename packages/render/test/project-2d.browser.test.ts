import { useBrowser } from '../../../tools/browser';
import { color, component, node, scene, size, writeProject } from '../../../tools/fixtures';
import { startDev } from '../../cli/src/commands/dev';

const open = useBrowser();
const UI = 1 << 25;
const box = (name, width, parts) =>
  node(name, { layer: UI }, [
    component('cc.UITransform', { _contentSize: size(width, 40) }),
    ...parts,
  ]);

test('in a project, a sprite stencil hides nothing until it has a frame', async () => {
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
  const server = await startDev(project, { port: 0 });
  try {
    const tab = await open({ url: server.url, viewport: { width: 200, height: 200 } });
    await tab.page.waitForSelector('#copra-loading', { state: 'detached' });
    const redColumns = async () => {
      await tab.frames(2);
      const picture = await tab.screenshot();
      return [30, 100, 170].filter((x) => picture.isNear(x, 100, [255, 0, 0]));
    };
    expect(await redColumns()).toEqual([30, 100, 170]);
    await tab.page.evaluate(() => {
      const spriteOf = (path) => cc.find(path).getComponent('cc.Sprite');
      spriteOf('Canvas/Mask').spriteFrame = spriteOf('Canvas/Mask/Bar').spriteFrame;
    });
    expect(await redColumns()).toEqual([100]);
  } finally {
    await server.close();
  }
});
