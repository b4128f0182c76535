import { useBrowser } from '../../../tools/browser';

const open = useBrowser();

/** One white particle, 2 units wide, that leaves the origin along +x. A unit is 10 pixels. */
async function afterOneSecond(change) {
  const tab = await open({ viewport: { width: 200, height: 200 } });
  await tab.page.evaluate(async (source) => {
    const game = await cc.createGame({ canvas: document.querySelector('canvas'), physics: false });
    game.pause();
    const scene = new cc.Scene();
    const camera = new cc.Node().addComponent(cc.Camera);
    Object.assign(camera, { projection: 0, orthoHeight: 10, clearColor: cc.Color.BLACK });
    camera.node.z = 50;
    const system = new cc.Node().addComponent(cc.ParticleSystem);
    system.node.setRotationFromEuler(0, -90, 0);
    const picture = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const paint = (left, right) => {
      const context = picture.getContext('2d');
      [left, right].forEach((fill, i) =>
        Object.assign(context, { fillStyle: fill }).fillRect(4 * i, 0, 4, 8),
      );
      const material = new cc.Material();
      material.initialize({ effectName: 'builtin-particle' });
      material.setProperty('mainTexture', cc.SpriteFrame.createWithImage(picture).texture);
      system.sharedMaterials = [material, material];
    };
    paint('#fff', '#fff');
    system.bursts = [new cc.Burst()];
    system.bursts[0].count.constant = 1;
    system.rateOverTime.constant = 0;
    system.startSizeX.constant = 2;
    (0, eval)(source)(system, paint);
    for (const node of [camera.node, system.node]) scene.addChild(node);
    cc.director.runSceneImmediate(scene);
    for (let i = 0; i < 10; i++) cc.director.tick(0.1);
  }, String(change));
  const picture = await tab.screenshot();
  expect(tab.errors).toEqual([]);
  return (x, y) => picture.pixel(100 + 10 * x, 100 - 10 * y);
}

const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];

test('a particle moves at its speed, falls, and takes its colour and size from the modules', async () => {
  const at = await afterOneSecond((system) => {
    system.gravityModifier.constant = 1;
    system.colorOverLifetimeModule.enable = system.sizeOvertimeModule.enable = true;
    system.colorOverLifetimeModule.color.color = cc.color(255, 0, 0, 255);
    system.sizeOvertimeModule.size.constant = 2;
  });
  expect([at(5, -5.4), at(6.7, -5.4), at(7.3, -5.4), at(5, 0)]).toEqual([
    [255, 0, 0],
    [255, 0, 0],
    BLACK,
    BLACK,
  ]);
});

test('a stretched particle lies along its velocity, and a sheet shows one of its pictures', async () => {
  const at = await afterOneSecond((system, paint) => {
    paint('#f00', '#0f0');
    system.renderer.renderMode = 1;
    Object.assign(system.textureAnimationModule, {
      enable: true,
      numTilesX: 2,
      numTilesY: 1,
      cycleCount: 1,
    });
    system.textureAnimationModule.startFrame.constant = 1;
  });
  expect([at(2.5, 0), at(7, 0), at(1, 0), at(5, 1.3)]).toEqual([
    [0, 255, 0],
    [0, 255, 0],
    BLACK,
    BLACK,
  ]);
});

test('a trail follows its particle, and fades from its end', async () => {
  const at = await afterOneSecond((system) => {
    Object.assign(system.trailModule, { enable: true, widthFromParticle: false });
    system.trailModule.widthRatio.constant = 0.6;
    system.trailModule.lifeTime.constant = 0.55;
  });
  expect([at(3, 0), at(3, 0.6), at(1.5, 0)]).toEqual([WHITE, BLACK, BLACK]);
});

test('a shape spreads particles, and in world space they stay behind', async () => {
  const at = await afterOneSecond((system) => {
    system.node.setRotationFromEuler(0, 0, 0);
    system.simulationSpace = 0;
    system.bursts[0].count.constant = 100;
    system.startSpeed.constant = 2;
    Object.assign(system.shapeModule, {
      enable: true,
      shapeType: 1,
      radius: 3,
      radiusThickness: 0,
      arc: 180,
    });
    system.scheduleOnce(() => (system.node.x = 100), 0.3);
  });
  expect([at(0, 5), at(0, 0), at(0, -5)]).toEqual([WHITE, BLACK, BLACK]);
});
