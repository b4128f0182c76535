import { useBrowser } from '../../../../tools/browser';

const open = useBrowser();

test('debugDrawFlags shows the outline of a collider, and 0 hides it again', async () => {
  const tab = await open({ viewport: { width: 100, height: 100 } });
  await tab.page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    await cc.createGame({ canvas, physics: false, physics2d: 'box2d' });
    const scene = new cc.Scene('main');
    const node = new cc.Node('zone');
    const { width, height } = cc.view.getVisibleSize();
    node.setPosition(width / 2, height / 2);
    const collider = node.addComponent(cc.BoxCollider2D);
    Object.assign(collider, { sensor: true, size: cc.size(width / 2, height / 2) });
    scene.addChild(node);
    cc.director.runSceneImmediate(scene);
  });
  const redAtLeftEdge = async (flags) => {
    await tab.page.evaluate((value) => (cc.PhysicsSystem2D.instance.debugDrawFlags = value), flags);
    await tab.frames(2);
    const picture = await tab.screenshot();
    return Math.max(...[24, 25].map((x) => picture.pixel(x, 50)[0]));
  };
  const shown = await redAtLeftEdge(1);
  expect(shown - (await redAtLeftEdge(0))).toBeGreaterThan(60);
  expect(tab.errors).toEqual([]);
});
