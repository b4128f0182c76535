import { useBrowser } from '../../../tools/browser';

const open = useBrowser();
const start = (options) =>
  open({
    entry: 'packages/render/test/three-app-page.ts',
    viewport: { width: 200, height: 200 },
    ...options,
  });

async function drag({ page }, x, y) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 15, y);
  await page.mouse.up();
  return page.evaluate(() => [
    app.log.splice(0),
    Math.abs(app.controls.getAzimuthalAngle()) > 0.01,
  ]);
}

test('the app keeps its picture, the HUD is on top, and a taken press does not turn the camera', async () => {
  const tab = await start({ deviceScaleFactor: 2 });
  const picture = await tab.screenshot();
  const at = (x, y) => picture.pixel(x, y);
  const [background, crate, floor, badge] = [at(20, 20), at(100, 100), at(100, 155), at(20, 180)];
  expect([background, crate, floor, badge]).toEqual([
    [0, 0, 255],
    [0, 255, 0],
    [0, 0, 0],
    [255, 255, 0],
  ]);
  await tab.page.evaluate(() => {
    app.scene.background = null;
    app.renderer.setClearColor('#00ffff');
    app.run(2);
  });
  expect((await tab.screenshot()).pixel(20, 20)).toEqual([255, 255, 0]);
  expect(await drag(tab, 100, 100)).toEqual([['crate', 'group, from crate'], false]);
  expect(await drag(tab, 20, 180)).toEqual([['badge'], false]);
  await tab.page.evaluate(() => (app.renderer.domElement.style.cssText = 'width: 100px'));
  await tab.frames(2);
  await tab.page.evaluate(() => app.run(1));
  expect(await drag(tab, 50, 50)).toEqual([['crate', 'group, from crate'], false]);
  await tab.page.evaluate(() => app.crate.layers.set(1));
  expect(await drag(tab, 50, 50)).toEqual([[], true]);
  expect(tab.errors).toEqual([]);
});

test('a body moves its object, and changes pass in both directions', async () => {
  const tab = await start();
  const results = await tab.page.evaluate(() => {
    const { copra, crate, group, floor, scene, run, log } = app;
    const node = copra.bind(crate);
    group.position.y = 1;
    app.drop();
    run(120);
    const landed = [log.slice(), +crate.position.y.toFixed(1)];
    scene.attach(crate);
    crate.position.x = 3;
    run(1);
    const moved = [node.parent === copra.bind(scene), +node.worldPosition.x.toFixed(1)];
    node.active = false;
    run(1);
    const isHidden = !crate.visible;
    node.destroy();
    run(1);
    const isRemoved = crate.parent === null;
    copra.end();
    run(1);
    return [landed, moved, isHidden, isRemoved, floor.parent === scene, app.renderer.autoClear];
  });
  expect(results).toEqual([[['hit floor'], -4], [true, 3], true, true, true, true]);
  expect((await tab.screenshot()).pixel(20, 180)).toEqual([0, 0, 255]);
  expect(tab.errors).toEqual([]);
});

test('the game survives a NaN, a copy, a pause and a scene change', async () => {
  const tab = await start();
  const isBound = await tab.page.evaluate(() => {
    const { copra, crate, floor, group, scene, run, core } = app;
    const node = copra.bind(crate);
    copra.bind(floor);
    floor.position.x = NaN;
    core.instantiate(node).destroy();
    const badge = copra.scene.getChildByName('badge');
    badge.removeFromParent();
    core.director.runSceneImmediate(new core.Scene('next'));
    copra.scene.addChild(badge);
    run(1);
    scene.attach(crate);
    copra.unbind(group);
    const isMoved = node.parent === copra.bind(scene);
    node.x = 5;
    run(2);
    core.game.pause();
    run(1);
    return isMoved && node.activeInHierarchy && copra.bind(crate) === node;
  });
  const picture = await tab.screenshot();
  expect([isBound, picture.pixel(150, 100), picture.pixel(20, 180)]).toEqual([
    true,
    [0, 255, 0],
    [255, 255, 0],
  ]);
  await tab.page.evaluate(() => app.core.game.resume());
  expect(await drag(tab, 150, 100)).toEqual([['crate'], false]);
  expect(tab.errors).toEqual([]);
});
