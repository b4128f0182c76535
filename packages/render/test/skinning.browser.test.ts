import { useBrowser } from '../../../tools/browser';
import { addBar } from './skinned-bar';

const open = useBrowser();
const RED = [255, 0, 0];
const BLACK = [0, 0, 0];

async function openStage() {
  const tab = await open({
    entry: 'packages/render/test/3d-page.ts',
    viewport: { width: 200, height: 150 },
  });
  await tab.page.evaluate(`window.addBar = ${addBar}; start()`);
  return async (change: () => unknown) => {
    await tab.page.evaluate(change);
    const stats = await tab.page.evaluate(() => step());
    const picture = await tab.screenshot();
    expect(tab.errors).toEqual([]);
    return { ...stats, at: (x: number, y: number) => picture.pixel(100 + x * 10, 75 - y * 10) };
  };
}

test('characters follow their own joints in one draw call, and are culled where they are', async () => {
  const after = await openStage();
  const bent = await after(() => {
    window.bar = addBar(cc, cc.director.getScene());
    bar.renderer.sharedMaterial = unlit([255, 0, 0]);
    bar.renderer.node.setPosition(100, 0, 0);
    window.copy = cc.instantiate(bar.root);
    copy.parent = bar.root.parent;
    copy.setPosition(-6, -6, 0);
    bar.arm.setPosition(5, 2, 0);
  });
  expect([bent.at(0, 1), bent.at(5, 3), bent.at(0, 3), bent.at(-6, -3)]).toEqual([
    RED,
    RED,
    BLACK,
    RED,
  ]);
  expect(bent.drawCalls).toBe(1);
  expect((await after(() => {})).uploadedBytes).toBe(0);
  const mirrored = await after(() => bar.root.setScale(-1, 1, 1));
  expect([mirrored.at(-5, 3), mirrored.at(5, 3)]).toEqual([RED, BLACK]);

  const gone = await after(() => {
    copy.destroy();
    bar.hip.setPosition(0, 50, 0);
  });
  expect(gone.drawCalls).toBe(0);
  expect((await after(() => bar.arm.setPosition(0, -50, 0))).at(0, 1)).toEqual(RED);
  const crowd = await after(() => {
    for (let i = 0; i < 200; i++) (copy = cc.instantiate(bar.root)).parent = bar.root.parent;
    copy.setPosition(7, 0, 0);
  });
  expect([crowd.at(0, 1), crowd.at(7, 1), crowd.drawCalls]).toEqual([RED, RED, 1]);
  expect(await after(() => void newScene())).toMatchObject({ textures: 0, geometries: 0 });
});

test("an alpha-tested quad's shadow follows its tilingOffset, and a destroyed mesh leaves the GPU", async () => {
  const after = await openStage();
  const shaded = await after(() => {
    box([0, 0, -5]).node.setScale(20, 20, 1);
    add(cc.DirectionalLight).node.setRotationFromEuler(0, -45, 0);
    window.leaf = material([255, 255, 255], { defines: { USE_ALPHA_TEST: true } });
    const _data = Uint8Array.of(255, 255, 255, 255, 0, 0, 0, 0);
    leaf.setProperty('mainTexture', cc.Texture2D.fromImage({ _data, width: 2, height: 1 }));
    leaf.setProperty('tilingOffset', new cc.Vec4(0, 0, 0.25, 0));
    window.quad = box([0, 0, 0], leaf);
    quad.mesh = cc.utils.createMesh(cc.primitives.quad());
  });
  expect(shaded.at(4, 0)[0]).toBeLessThan(shaded.at(4, 4)[0] - 30);
  const clear = await after(() => leaf.setProperty('tilingOffset', new cc.Vec4(0, 0, 0.75, 0)));
  expect(clear.at(4, 0)).toEqual(clear.at(4, 4).map((byte) => expect.closeTo(byte, -1)));
  expect((await after(() => void quad.mesh.destroy())).geometries).toBe(clear.geometries - 1);
});

test('a frame with moving joints and 2D nodes asks the GPU nothing', async () => {
  const after = await openStage();
  await after(() => {
    window.bar = addBar(cc, cc.director.getScene());
    const icon = new cc.Node().addComponent(cc.Sprite);
    icon.spriteFrame = cc.SpriteFrame.white;
    icon.node.parent = bar.root.parent;
  });
  await after(() => {
    WebGL2RenderingContext.prototype.getParameter = (name) => console.error(`Asked for ${name}.`);
    bar.arm.setPosition(5, 2, 0);
  });
});
