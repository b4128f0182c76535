import { garbageOutsideThree } from '../support/allocations.js';

export const browser = true;

const FRAMES = 1000;
const COUNT = 100;

/** A scene of moving boxes and sprites that all listen to the mouse, and a way to run its frames. */
async function steadyGame() {
  // Imported on its own so that it gets a file of its own, by which the profile can identify it.
  await import('three');
  const cc = await import('cc');
  const canvas = document.querySelector('canvas');
  await cc.createGame({ canvas, physics: false, render: { antialias: false } });
  cc.game.pause();
  const scene = new cc.Scene('steady');
  scene.globals.shadows.enabled = false;
  cc.director.runSceneImmediate(scene);
  const add = (Type) => Object.assign(new cc.Node(), { parent: scene }).addComponent(Type);
  add(cc.Camera).node.setPosition(0, 0, 20);

  let heard = 0;
  class Drift extends cc.Component {
    phase = Math.random();
    update(dt) {
      this.phase += dt;
      this.node.x += Math.sin(this.phase * 3) * 0.01;
    }
  }
  const mesh = cc.utils.createMesh(cc.primitives.box());
  for (let i = 0; i < COUNT; i++) {
    const [column, row] = [i % 10, Math.floor(i / 10)];
    const box = Object.assign(add(cc.MeshRenderer), { mesh }).node;
    box.setPosition(column * 1.2 - 11, row * 1.2 - 6, 0);
    const sprite = Object.assign(add(cc.Sprite), { spriteFrame: cc.SpriteFrame.white }).node;
    sprite.setContentSize(14, 20);
    sprite.setPosition(170 + column * 15, 20 + row * 22);
    for (const node of [box, sprite]) {
      node.addComponent(Drift);
      node.on('mousemove', () => heard++);
    }
  }

  const moves = Array.from(
    { length: 300 },
    (_, x) => new MouseEvent('mousemove', { clientX: 10 + x, clientY: 118 }),
  );
  return (frames) => {
    heard = 0;
    for (let i = 0; i < frames; i++) {
      canvas.dispatchEvent(moves[i % moves.length]);
      cc.game.step();
    }
    if (heard < frames / 4) throw new Error(`Only ${heard} mouse moves hit anything.`);
  };
}

export default [
  {
    name: 'Garbage of a frame outside three.js: 200 nodes moving, drawn and pointed at',
    unit: 'bytes',
    warmUp: 1,
    samples: 1,
    contenders: {
      async Copra() {
        const run = await steadyGame();
        run(FRAMES);
        return {
          async measure() {
            return (await garbageOutsideThree(() => run(FRAMES))) / FRAMES;
          },
        };
      },
    },
    targets: [{ atMost: 1000 }],
  },
];
