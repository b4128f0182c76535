const DT = 1 / 60;
const FRAMES = 10;

const repeat = (times, work) => {
  for (let i = 0; i < times; i++) work();
};

// Both libraries build the same scenes. Lengths are in metres, and a box is one metre wide.

async function copra(backend = 'box2d') {
  const { director, game, Node, Scene, Size } = await import('@copra/core');
  const { BoxCollider2D, Contact2DType, ERigidBody2DType, physics2dPlugin, RigidBody2D } =
    await import('@copra/physics/2d');
  const collisionMatrix = { 1: 4, 2: 2 };
  await game.init({ plugins: [physics2dPlugin({ backend, collisionMatrix })] });
  const scene = new Scene('bench');
  director.runSceneImmediate(scene);
  return {
    add(x, y, { type, width = 1, allowSleep = true, group = 1, listener } = {}) {
      const node = new Node();
      node.setPosition(x * 32, y * 32);
      if (type) {
        const settings = { type: ERigidBody2DType[type], enabledContactListener: !!listener };
        Object.assign(node.addComponent(RigidBody2D), settings, { allowSleep });
      }
      const collider = node.addComponent(BoxCollider2D);
      Object.assign(collider, { group, size: new Size(width * 32, 32) });
      if (listener) for (const type of Object.values(Contact2DType)) collider.on(type, listener);
      scene.addChild(node);
      return node;
    },
    height: (node) => node.position.y / 32,
    frame: () => director.tick(DT),
  };
}

/** `World.step` alone: it reads no pose, and has no listener. */
async function barePlanck() {
  // planck is a dependency of the physics package.
  const { BoxShape, World } =
    await import('../../packages/physics/node_modules/planck/dist/planck.mjs');
  const world = new World({ gravity: { x: 0, y: -10 } });
  return {
    add(x, y, { type = 'Static', width = 1, allowSleep = true } = {}) {
      const body = world.createBody({ type: type.toLowerCase(), position: { x, y }, allowSleep });
      body.createFixture(new BoxShape(width / 2, 0.5), { density: 1, friction: 0.2 });
      return body;
    },
    height: (body) => body.getPosition().y,
    frame: () => world.step(DT, 10, 10),
  };
}

/** Awake boxes in stacks of four on a floor, each with a listener for all four events. */
function stacks(library, count) {
  library.add(0, -0.5, { width: 400 });
  const options = { type: 'Dynamic', allowSleep: false, listener() {} };
  const boxes = Array.from({ length: count }, (_, i) =>
    library.add((i >> 2) * 2 - 100, 0.5 + (i % 4), options),
  );
  repeat(60, library.frame);
  return {
    run: () => repeat(FRAMES, library.frame),
    // Every box still stands on its own storey.
    result: () => boxes.reduce((sum, box) => sum + Math.floor(library.height(box)), 0),
  };
}

/** Adds 2,500 tiles, half of them with a body, and a sleeping box on each. */
function withIdle(library) {
  for (let i = 0; i < 2500; i++) {
    const [x, y] = [(i % 50) * 2, 20 + Math.floor(i / 50) * 4];
    library.add(x, y, { type: i % 2 ? 'Static' : undefined });
    library.add(x, y + 1.015, { type: 'Dynamic' });
  }
  return library;
}

/** Bullets that fly up through a field of 100 swaying targets. */
async function bullets(count) {
  const library = await copra('builtin');
  const targets = Array.from({ length: 100 }, (_, i) =>
    library.add((i % 10) * 6, Math.floor(i / 10) * 6, { group: 4, listener() {} }),
  );
  const shots = Array.from({ length: count }, (_, i) =>
    library.add((i * 0.618 * 60) % 60, (i / count) * 60, { group: 2, width: 0.25 }),
  );
  let frame = 0;
  return {
    run: () =>
      repeat(FRAMES, () => {
        const sway = Math.sin(frame++ / 10);
        for (const node of targets) node.setPosition(node.x + sway, node.y);
        for (const node of shots) node.setPosition(node.x, (node.y + 10) % 1920);
        library.frame();
      }),
  };
}

export default [
  {
    name: 'A 2D step of 200 awake boxes with listeners',
    per: FRAMES,
    contenders: {
      Copra: async () => stacks(await copra(), 200),
      'bare planck': async () => stacks(await barePlanck(), 200),
    },
    targets: [{ against: ['bare planck'], atMost: 1.25 }],
  },
  {
    name: 'A 2D step of 40 awake boxes beside 5,000 sleeping or static colliders',
    per: FRAMES,
    warmUp: 20,
    contenders: {
      Copra: async () => stacks(withIdle(await copra()), 40),
      'Copra without the 5,000': async () => stacks(await copra(), 40),
      'bare planck': async () => stacks(withIdle(await barePlanck()), 40),
    },
    targets: [{ against: ['Copra without the 5,000'], atMost: 1.25 }],
  },
  {
    name: 'A builtin 2D frame of 2,000 moving bullets and 100 targets',
    per: FRAMES,
    warmUp: 20,
    contenders: {
      Copra: () => bullets(2000),
      'Copra with 500 bullets': () => bullets(500),
    },
    // Linear time is four times as long. The rest allows for caches.
    targets: [{ against: ['Copra with 500 bullets'], atMost: 4.5 }],
  },
];
