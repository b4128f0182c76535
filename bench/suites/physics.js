import { liveBytes } from '../support/heap.js';

const DT = 1 / 60;
const FRAMES = 10;

/** A place on a square grid, 3 apart. */
const cell = (i, count) => {
  const side = Math.ceil(Math.sqrt(count));
  return [3 * ((i % side) - side / 2), 3 * (Math.floor(i / side) - side / 2)];
};

// Each library builds the same scenes through these six functions. Boxes are unit cubes.

async function copra(backend = 'rapier') {
  const { director, game, Node, Scene, Vec3 } = await import('@copra/core');
  const { BoxCollider, ERigidBodyType, PhysicsMaterial, physicsPlugin, RigidBody } =
    await import('@copra/physics');
  await game.init({ plugins: [physicsPlugin({ backend })] });
  const scene = new Scene('bench');
  director.runSceneImmediate(scene);
  const ice = Object.assign(new PhysicsMaterial(), { friction: 0 });
  return {
    add(x, y, z, { type, size, trigger = false, sleeps = true, icy, hears, heard } = {}) {
      const node = new Node();
      node.setPosition(x, y, z);
      if (type) {
        const settings = { type: ERigidBodyType[type], allowSleep: sleeps };
        Object.assign(node.addComponent(RigidBody), settings, {
          linearDamping: 0,
          angularDamping: 0,
        });
      }
      const collider = node.addComponent(BoxCollider);
      collider.isTrigger = trigger;
      if (size) collider.size = new Vec3(...size);
      if (icy) collider.sharedMaterial = ice;
      if (hears) collider.on(hears, heard);
      scene.addChild(node);
      return node;
    },
    move: (node, x, y, z) => node.setPosition(x, y, z),
    launch(node, velocity, spin) {
      node.getComponent(RigidBody).setLinearVelocity(velocity);
      node.getComponent(RigidBody).setAngularVelocity(spin);
    },
    remove: (node) => node.destroy(),
    height: (node) => node.position.y,
    frame: () => director.tick(DT),
  };
}

/** `World.step` alone: it reads no pose, and hears no event. */
async function bareRapier() {
  const { default: R } = await import('@dimforge/rapier3d-compat');
  await R.init();
  const world = new R.World({ x: 0, y: -10, z: 0 });
  const descriptions = { DYNAMIC: 'dynamic', KINEMATIC: 'kinematicPositionBased' };
  return {
    add(x, y, z, { type, size = [1, 1, 1], trigger = false, sleeps = true, icy } = {}) {
      const description = R.RigidBodyDesc[descriptions[type] ?? 'fixed']();
      const body = world.createRigidBody(description.setTranslation(x, y, z).setCanSleep(sleeps));
      const shape = R.ColliderDesc.cuboid(...size.map((side) => side / 2)).setSensor(trigger);
      if (icy) shape.setFriction(0).setFrictionCombineRule(R.CoefficientCombineRule.Multiply);
      world.createCollider(shape.setActiveCollisionTypes(R.ActiveCollisionTypes.ALL), body);
      return body;
    },
    move: (body, x, y, z) => body.setTranslation({ x, y, z }, true),
    launch(body, velocity, spin) {
      body.setLinvel(velocity, true);
      body.setAngvel(spin, true);
    },
    remove: (body) => world.removeRigidBody(body),
    height: (body) => body.translation().y,
    frame: () => world.step(),
  };
}

const repeat = (times, work) => {
  for (let i = 0; i < times; i++) work();
};

function addBox(library, i, count, options) {
  const [x, z] = cell(i >> 2, count / 4);
  return library.add(x, 0.5 + (i % 4), z, { type: 'DYNAMIC', ...options });
}

/** Boxes in stacks of four on a floor. */
function stacks(library, count, options, tile = 400) {
  const reach = Math.floor(100 / tile);
  for (let x = -reach; x <= reach; x++) {
    for (let z = -reach; z <= reach; z++)
      library.add(x * tile, -0.5, z * tile, { size: [tile, 1, tile] });
  }
  const boxes = Array.from({ length: count }, (_, i) => addBox(library, i, count, options));
  return {
    boxes,
    run: () => repeat(FRAMES, library.frame),
    // Every box still stands on its own storey.
    result: () => boxes.reduce((sum, box) => sum + Math.floor(library.height(box)), 0),
  };
}

const resting = (library) =>
  stacks(library, 2000, { sleeps: false, hears: 'onCollisionEnter', heard() {} });

/** The stacks glide over ice, and each box spins against the one below it. */
function moving(library, tile) {
  const scene = stacks(library, 2000, { icy: true, hears: 'onCollisionEnter', heard() {} }, tile);
  scene.boxes.forEach((box, i) =>
    library.launch(box, { x: 1, y: 0, z: 0 }, { x: 0, y: i % 2 ? 1 : -1, z: 0 }),
  );
  return scene;
}

function asleep(library) {
  const scene = stacks(library, 10_000);
  repeat(50, library.frame);
  return scene;
}

/** Kinematic triggers that each sway inside a static box. */
function triggerPairs(library, count) {
  let frame = 0;
  const places = Array.from({ length: count }, (_, i) => cell(i, count));
  const movers = places.map(([x, z]) => {
    library.add(x, 0, z);
    return library.add(x, 0, z, {
      type: 'KINEMATIC',
      trigger: true,
      hears: 'onTriggerStay',
      heard() {},
    });
  });
  const sway = () => {
    const y = 0.5 * Math.sin(++frame / 10);
    for (let i = 0; i < count; i++) library.move(movers[i], places[i][0], y, places[i][1]);
    library.frame();
  };
  return { run: () => repeat(FRAMES, sway) };
}

const REMOVED = 200;

/** A frame in which the oldest boxes of a sleeping world are removed. Each turn puts them back. */
function removal(library, count) {
  const { boxes } = stacks(library, count);
  let next = 0;
  return {
    prepare() {
      for (let i = 0; i < count; i++) boxes[i] ??= addBox(library, i, count);
      repeat(40, library.frame);
    },
    run() {
      for (let i = 0; i < REMOVED; i++, next = (next + 1) % count) {
        library.remove(boxes[next]);
        boxes[next] = null;
      }
      library.frame();
    },
  };
}

/** How much memory, Rapier's included, 100k spawns and removals of touching boxes leave behind. */
function churn(library) {
  library.add(0, -0.5, 0, { size: [400, 1, 400] });
  const options = { type: 'DYNAMIC', hears: 'onCollisionExit', heard() {} };
  let boxes = [];
  const wave = () => {
    boxes.forEach(library.remove);
    boxes = Array.from({ length: 100 }, (_, i) => library.add(2 * i - 100, 0.5, 0, options));
    library.frame();
  };
  const bytes = () => liveBytes() + process.memoryUsage().external;
  return {
    measure() {
      repeat(100, wave);
      const before = bytes();
      repeat(1000, wave);
      return Math.max(bytes() - before, 0);
    },
  };
}

const besideRapier = (work) => ({
  Copra: async () => work(await copra()),
  'bare Rapier': async () => work(await bareRapier()),
});

/** Both are too large for the processor's caches, so their ratio shows only how the work grows. */
const PAIR_COUNTS = { '5k': 5000, '50k': 50_000 };

/** A small scene runs longer beforehand, or it would be timed before its code is optimised. */
function warmedUp(library, count) {
  const scene = triggerPairs(library, count);
  repeat(Math.floor(25_000 / count), scene.run);
  return scene;
}

const pairsOn = (name, open) =>
  Object.fromEntries(
    Object.entries(PAIR_COUNTS).map(([label, count]) => [
      `${name}, ${label}`,
      async () => warmedUp(await open(), count),
    ]),
  );

const tenTimesThePairs = (name, contenders) => ({
  name: `Ten times the pairs, on ${name}`,
  per: FRAMES,
  warmUp: 2,
  samples: 5,
  contenders,
  targets: [{ of: 'Copra, 50k', against: ['Copra, 5k'], atMost: 15 }],
});

export default [
  {
    name: 'A frame of 2,000 awake boxes with Enter listeners',
    per: FRAMES,
    warmUp: 3,
    contenders: besideRapier(moving),
    targets: [{ against: ['bare Rapier'], atMost: 1.4 }],
  },
  {
    name: 'A frame of 2,000 awake boxes that cross a floor of tiles',
    per: FRAMES,
    warmUp: 3,
    // Bare Rapier's boxes catch on the seams and fall over, so the results cannot be compared.
    contenders: besideRapier((library) => ({ run: moving(library, 8).run })),
    targets: [],
  },
  {
    name: 'A frame of 2,000 resting boxes that may not sleep',
    per: FRAMES,
    warmUp: 3,
    samples: 9,
    contenders: besideRapier(resting),
    targets: [{ against: ['bare Rapier'], atMost: 1.4 }],
  },
  {
    name: 'A frame of 10k sleeping boxes',
    per: FRAMES,
    contenders: besideRapier(asleep),
    targets: [{ against: ['bare Rapier'], atMost: 0.2 }],
  },
  {
    name: 'A frame of 2,000 moving trigger pairs with Stay listeners',
    per: FRAMES,
    contenders: besideRapier((library) => triggerPairs(library, 2000)),
    targets: [{ against: ['bare Rapier'], atMost: 2 }],
  },
  {
    name: 'Removing a body from a larger world',
    unit: 'µs',
    per: REMOVED,
    warmUp: 3,
    samples: 9,
    contenders: {
      'Copra, 1k': async () => removal(await copra(), 1000),
      'Copra, 10k': async () => removal(await copra(), 10_000),
    },
    targets: [{ of: 'Copra, 10k', against: ['Copra, 1k'], atMost: 1.5 }],
  },
  tenTimesThePairs('Rapier', { ...pairsOn('Copra', copra), ...pairsOn('bare Rapier', bareRapier) }),
  tenTimesThePairs(
    'the builtin back end',
    pairsOn('Copra', () => copra('builtin')),
  ),
  {
    name: 'Memory left by 100k spawns and removals',
    unit: 'bytes',
    warmUp: 0,
    samples: 1,
    contenders: { Copra: async () => churn(await copra()) },
    targets: [{ atMost: 1_000_000 }],
  },
];
