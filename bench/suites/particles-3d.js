import { garbageOutsideThree } from '../support/allocations.js';

export const browser = true;

const COUNT = 1000;
const FRAMES = 30;

/** A full system with noise and trails. The code that runs once per frame needs many frames to be compiled. */
async function Copra() {
  await import('three');
  const cc = await import('cc');
  const canvas = document.querySelector('canvas');
  await cc.createGame({ canvas, physics: false, render: { antialias: false } });
  cc.game.pause();
  const scene = new cc.Scene('sparks');
  cc.director.runSceneImmediate(scene);
  const add = (Type) => Object.assign(new cc.Node(), { parent: scene }).addComponent(Type);
  add(cc.Camera).node.z = 50;
  const system = add(cc.ParticleSystem);
  system.capacity = 20;
  system.rateOverTime.constant = 60 * COUNT;
  system.startLifetime.constant = 1000;
  system.startSizeX.constant = 0.01;
  system.trailModule.lifeTime.constant = 0.05;
  system.noiseModule.enable = system.trailModule.enable = true;
  const run = (frames) => {
    for (let i = 0; i < frames; i++) cc.game.step();
  };
  run(2000);
  system.capacity = COUNT;
  run(60);
  if (system.getParticleCount() !== COUNT) throw new Error('The system is not full.');
  return { measure: async () => (await garbageOutsideThree(() => run(FRAMES))) / FRAMES };
}

export default [
  {
    name: 'Garbage of a frame of 1,000 3D particles with noise and trails, outside three.js',
    unit: 'bytes',
    warmUp: 1,
    samples: 1,
    contenders: { Copra },
    targets: [{ atMost: 2000 }],
  },
];
