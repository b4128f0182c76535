// Picking, as a pointer event does it: from a pixel to the top node that listens there.

const WIDTH = 800;
const HEIGHT = 600;
/** Every contender hits at this many points a turn, on which all have to agree. */
const COMPARED = 64;
/** Copra goes on to this many, since so few are over too soon to be timed. */
const MANY = 4096;

/** The same numbers for every contender. */
function randomFrom(seed) {
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

function scatter(count, seed) {
  const random = randomFrom(seed);
  return Array.from({ length: count }, () => ({ x: random() * WIDTH, y: random() * HEIGHT }));
}

/** Squares of this side cover the canvas about once, however many there are. */
const sideFor = (count) => Math.sqrt((WIDTH * HEIGHT) / count);

async function startCopra() {
  const core = await import('@copra/core');
  const { input, inputPlugin } = await import('@copra/input');
  await core.game.init({ plugins: [inputPlugin()] });
  const scene = new core.Scene('bench');
  core.director.runSceneImmediate(scene);
  const add = (name) => {
    const node = new core.Node(String(name));
    scene.addChild(node);
    return node;
  };
  return { ...core, input, add, hit: (x, y) => Number(input.pick(x, y)?.node.name ?? -1) };
}

const rectangles = {
  async Copra(count) {
    const { add, hit } = await startCopra();
    const nodes = scatter(count, 1).map(({ x, y }, i) => {
      const node = add(i);
      node.setContentSize(sideFor(count), sideFor(count));
      node.setPosition(x, y);
      node.on('touchstart', () => {});
      return node;
    });
    return { hit, move: (i, x, y) => nodes[i].setPosition(x, y), update() {} };
  },

  async Pixi(count) {
    globalThis.navigator ??= { userAgent: '' };
    const pixi = await import('pixi.js');
    await import('pixi.js/events');
    const stage = new pixi.Container({ isRenderGroup: true });
    const side = sideFor(count);
    const hitArea = new pixi.Rectangle(-side / 2, -side / 2, side, side);
    const nodes = scatter(count, 1).map(({ x, y }, i) =>
      stage.addChild(new pixi.Container({ label: String(i), eventMode: 'static', hitArea, x, y })),
    );
    const boundary = new pixi.EventBoundary(stage);
    // What its renderer does each frame, and its hit test relies on.
    const update = () => pixi.updateRenderGroupTransforms(stage.renderGroup, true);
    update();
    return {
      hit: (x, y) => Number(boundary.hitTest(x, y)?.label ?? -1),
      move: (i, x, y) => nodes[i].position.set(x, y),
      update,
    };
  },
};

/** Unit boxes, scattered through the view of a camera at z = 100. */
function boxPositions(count) {
  const random = randomFrom(3);
  return Array.from({ length: count }, () => [80, 60, 40].map((size) => (random() - 0.5) * size));
}

const meshes = {
  async Copra(count) {
    const { add, hit, Camera, primitives, utils } = await startCopra();
    const { MeshRenderer } = await import('@copra/render');
    add('camera').addComponent(Camera).node.setPosition(0, 0, 100);
    const mesh = utils.MeshUtils.createMesh(primitives.box());
    boxPositions(count).forEach((position, i) => {
      const node = add(i);
      node.setPosition(...position);
      node.addComponent(MeshRenderer).mesh = mesh;
      node.on('touchstart', () => {});
    });
    return { hit };
  },

  async three(count) {
    const THREE = await import('three');
    const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, 1, 1000);
    camera.position.z = 100;
    camera.updateMatrixWorld();
    const [geometry, material] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
    const boxes = boxPositions(count).map((position, i) => {
      const box = new THREE.Mesh(geometry, material);
      box.name = String(i);
      box.position.set(...position);
      box.updateMatrixWorld();
      return box;
    });
    const raycaster = new THREE.Raycaster();
    const pointer = new THREE.Vector2();
    return {
      hit(x, y) {
        raycaster.setFromCamera(pointer.set((2 * x) / WIDTH - 1, (2 * y) / HEIGHT - 1), camera);
        return Number(raycaster.intersectObjects(boxes, false)[0]?.object.name ?? -1);
      },
    };
  },
};

/** Each turn hits at new points, so that no contender finds the last turn's in its caches. */
const hitting = (create, count, hits) => async () => {
  const { hit } = await create(count);
  let turn = 0;
  let sum = 0;
  return {
    measure() {
      const points = scatter(hits, 7919 * ++turn);
      const start = performance.now();
      for (let i = 0; i < hits; i++) {
        const found = hit(points[i].x, points[i].y);
        if (i < COMPARED) sum += found;
      }
      return ((performance.now() - start) * 1000) / hits;
    },
    result: () => sum,
  };
};

const withoutResult = (contender) => async () => ({ measure: (await contender()).measure });

const movingThenHitting = (create, count) => async () => {
  const { hit, move, update } = await create(count);
  const places = scatter(count, 5);
  let turn = 0;
  let sum = 0;
  return {
    run() {
      turn++;
      for (let i = 0; i < count; i++) move(i, places[i].x + turn, places[i].y);
      update();
      sum += hit(WIDTH / 2, HEIGHT / 2);
    },
    result: () => sum,
  };
};

/** Times the delivery of one mouse move, after every rectangle has moved. */
const pointingAmongMovers = (count) => async () => {
  const { add, input } = await startCopra();
  const places = scatter(count, 5);
  const nodes = places.map((_, i) => {
    const node = add(i);
    node.setContentSize(sideFor(count), sideFor(count));
    node.on('mousemove', () => {});
    return node;
  });
  // Enough frames to include the periodic check for rectangles that have stopped.
  const points = scatter(128, 9);
  return {
    measure() {
      let total = 0;
      points.forEach(({ x, y }, frame) => {
        for (let i = 0; i < count; i++) nodes[i].setPosition(places[i].x + frame, places[i].y);
        const start = performance.now();
        input.emitter.mouse('move', x, y);
        input.server.pump();
        total += performance.now() - start;
      });
      return (total * 1000) / points.length;
    },
  };
};

/** A tap that passes through a whole stack of nodes. */
const tappingThrough = (count) => async () => {
  const { add, input } = await startCopra();
  for (let i = 0; i < count; i++) {
    const node = add(i);
    node.setContentSize(WIDTH, HEIGHT);
    node.on('touchstart', (event) => (event.preventSwallow = true));
  }
  return {
    run() {
      for (const action of ['start', 'end']) input.emitter.touch(action, { id: 0, x: 9, y: 9 });
      input.server.pump();
    },
  };
};

/** The garbage of one frame in which the pointer moves over a node that listens. */
const pointing = (press, move) => async () => {
  const { add, game, input } = await startCopra();
  const { GCProfiler } = await import('node:v8');
  const node = add('pad');
  node.setContentSize(2 * WIDTH, 2 * HEIGHT);
  for (const type of ['mousemove', 'touchmove']) node.on(type, () => {});
  press(input.emitter);
  const frames = 2000;
  return {
    measure() {
      const profiler = new GCProfiler();
      profiler.start();
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < frames; i++) {
        move(input.emitter, 100.5 + (i % 300), 200.25);
        game.step();
      }
      let bytes = process.memoryUsage().heapUsed - before;
      for (const { beforeGC, afterGC } of profiler.stop().statistics) {
        bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
      }
      return bytes / frames;
    },
  };
};

const moveMouse = (emitter, x, y) => emitter.mouse('move', x, y);
const pointers = {
  'Copra, hovering': pointing(() => {}, moveMouse),
  'Copra, a finger': pointing(
    (emitter) => emitter.touch('start', { id: 0, x: 100, y: 200 }),
    (emitter, x, y) => emitter.touch('move', { id: 0, x, y }),
  ),
  'Copra, a mouse drag': pointing((emitter) => emitter.mouse('down', 100, 200), moveMouse),
};

export default [
  {
    name: 'One hit among 10k still rectangles',
    unit: 'µs',
    contenders: {
      Copra: hitting(rectangles.Copra, 10_000, MANY),
      Pixi: hitting(rectangles.Pixi, 10_000, COMPARED),
    },
    targets: [{ against: ['Pixi'], atLeast: 100 }],
  },
  {
    name: 'Ten times the rectangles: one hit',
    unit: 'µs',
    contenders: {
      'Copra, 10k': withoutResult(hitting(rectangles.Copra, 10_000, MANY)),
      'Copra, 100k': withoutResult(hitting(rectangles.Copra, 100_000, MANY)),
    },
    targets: [{ of: 'Copra, 100k', against: ['Copra, 10k'], atMost: 3 }],
  },
  {
    name: 'One hit among 10k meshes',
    unit: 'µs',
    contenders: {
      Copra: hitting(meshes.Copra, 10_000, MANY),
      three: hitting(meshes.three, 10_000, COMPARED),
    },
    targets: [{ against: ['three'], atLeast: 30 }],
  },
  {
    name: 'Move 10k rectangles, then hit once',
    warmUp: 20,
    samples: 31,
    contenders: {
      Copra: movingThenHitting(rectangles.Copra, 10_000),
      Pixi: movingThenHitting(rectangles.Pixi, 10_000),
    },
    targets: [{ against: ['Pixi'], atLeast: 1 }],
  },
  {
    name: 'A pointer move while the rectangles move',
    unit: 'µs',
    samples: 5,
    contenders: {
      'Copra, 1k': pointingAmongMovers(1000),
      'Copra, 10k': pointingAmongMovers(10_000),
    },
    targets: [{ of: 'Copra, 10k', against: ['Copra, 1k'], atMost: 15 }],
  },
  {
    name: 'Ten times the stacked nodes that let a tap through',
    contenders: { 'Copra, 500': tappingThrough(500), 'Copra, 5k': tappingThrough(5000) },
    targets: [{ of: 'Copra, 5k', against: ['Copra, 500'], atMost: 15 }],
  },
  {
    name: 'Garbage of a frame with a moving pointer',
    unit: 'bytes',
    samples: 5,
    contenders: pointers,
    targets: Object.keys(pointers).map((of) => ({ of, atMost: 1000 })),
  },
];
