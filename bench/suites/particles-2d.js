import { garbageOutsideThree } from '../support/allocations.js';

export const browser = true;

const COUNT = 10_000;
const FRAMES = 30;

/** A full system whose particles keep dying and being born, and a way to run its frames. */
async function fountain(warmUpFrames) {
  await import('three');
  const cc = await import('cc');
  const canvas = document.querySelector('canvas');
  await cc.createGame({ canvas, physics: false, render: { antialias: false } });
  cc.game.pause();
  const scene = new cc.Scene('fountain');
  cc.director.runSceneImmediate(scene);
  const system = Object.assign(new cc.Node(), { parent: scene }).addComponent(cc.ParticleSystem2D);
  system.node.setPosition(160, 40);
  Object.assign(system, {
    spriteFrame: cc.SpriteFrame.createWithImage({
      _data: new Uint8Array(4).fill(255),
      width: 1,
      height: 1,
    }),
    totalParticles: 100,
    emissionRate: 2 * COUNT,
    lifeVar: 0.3,
    // They are small, so that the figure is not about filling pixels.
    startSize: 1,
    endSpin: 90,
    gravity: new cc.Vec2(0, -200),
  });
  const gl = canvas.getContext('webgl2');
  const waitForGpu = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const run = (frames) => {
    for (let i = 0; i < frames; i++) cc.game.step();
    if (system.particleCount < 0.95 * COUNT)
      throw new Error(`Only ${system.particleCount} are alive.`);
  };
  // The code that runs once per frame needs many frames to be compiled, and few particles will do.
  for (let i = 0; i < warmUpFrames; i++) cc.game.step();
  system.totalParticles = COUNT;
  run(40);
  waitForGpu();
  return { run, waitForGpu, stats: cc.renderSystem.stats };
}

function particleCase(name, unit, atMost, measure, samples = 1) {
  const Copra = async () => {
    const game = await fountain(unit === 'bytes' ? 2000 : 0);
    return { measure: () => measure(game) };
  };
  return { name, unit, warmUp: 1, samples, contenders: { Copra }, targets: [{ atMost }] };
}

function timeFrame({ run, waitForGpu }) {
  const began = performance.now();
  run(1);
  const time = performance.now() - began;
  waitForGpu();
  return time;
}

export default [
  particleCase('A frame of 10k 2D particles', 'ms', 4, timeFrame, 31),
  particleCase('Draw calls for 10k 2D particles', 'draw calls', 1, ({ stats }) => stats.drawCalls),
  particleCase(
    'Garbage of a frame of 10k 2D particles, outside three.js',
    'bytes',
    1000,
    async ({ run }) => (await garbageOutsideThree(() => run(FRAMES))) / FRAMES,
  ),
];
