import fc from 'fast-check';
import { director, game, Node, primitives, Quat, utils, Vec3 } from '@copra/core';
import {
  BoxCharacterController,
  BoxCollider,
  CapsuleCollider,
  ConeCollider,
  CylinderCollider,
  MeshCollider,
  PhysicsSystem,
  SphereCollider,
} from '@copra/physics';
import { bodyOf, box, crate, end, listen, near, spawn, start, step, v, velocity } from './support';

afterEach(end);

const cube = utils.createMesh(primitives.box());
/** Each with half its height. */
const SHAPES = {
  box: [BoxCollider, {}, 0.5],
  ball: [SphereCollider, {}, 0.5],
  capsule: [CapsuleCollider, {}, 1],
  cylinder: [CylinderCollider, {}, 1],
  cone: [ConeCollider, {}, 0.5],
  hull: [MeshCollider, { mesh: cube, convex: true }, 0.5],
};
/** A mesh of closed boxes, each given by its middle and its size. */
function meshOf(boxes) {
  const { positions, indices } = primitives.box();
  return utils.createMesh({
    positions: boxes.flatMap(([at, size]) => positions.map((n, i) => n * size[i % 3] + at[i % 3])),
    indices: boxes.flatMap((_, k) => indices.map((index) => index + (k * positions.length) / 3)),
  });
}
const TILES = {
  boxes: (at, size, parent) => box('tile', { at, size, parent }),
  kinematic: (at, size, parent) => box('tile', { at, size, parent, type: 'KINEMATIC' }),
  'one node': (at, size, parent) =>
    Object.assign(parent.addComponent(BoxCollider), { center: v(...at), size }),
  hulls: (at, size, parent) =>
    spawn(MeshCollider, 'tile', { at, parent, mesh: cube, convex: true }).node.setScale(size),
  triangles: (at, size, parent) =>
    spawn(MeshCollider, 'tile', { at, parent, mesh: cube }).node.setScale(size),
};
const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1000 })).map((n) => min + ((max - min) * n) / 1000);

/**
 * Drives a shape along the x of a turned frame, over a surface that is one piece or in tiles. Gravity
 * presses it onto that surface, which is a wall for a roll of 90 degrees.
 */
async function walk(
  { shape, tiles, tile, scale, speed, x, z, yaw, roll, twist, drop, turns },
  isTiled,
) {
  const physics = await start();
  const [Class, properties, height] = SHAPES[shape];
  const ground = new Node('ground');
  ground.setRotationFromEuler(roll, yaw, 0);
  director.getScene().addChild(ground);
  const toWorld = (vector) => Vec3.transformQuat(vector, vector, ground.rotation);
  const toLocal = (vector) =>
    Vec3.transformQuat(v(), vector, Quat.conjugate(new Quat(), ground.rotation));
  physics.gravity = toWorld(v(0, -10, 0));
  const frames = Math.min(Math.ceil((60 * (3 * tile + 1)) / speed), 90) + (drop ? 20 : 0);
  const [length, width] = [(speed * frames) / 60 + 2 * scale, 1.5 * scale];
  if (!isTiled) TILES[tiles]([length / 2, -0.5, 0], v(length + 8, 1, 8), ground);
  for (let i = -Math.ceil(width / tile); isTiled && (i - 1) * tile < length; i++) {
    for (let j = -Math.ceil(width / tile); j * tile < width; j++) {
      TILES[tiles]([i * tile, -0.5, (j + 0.5) * tile], v(tile, 1, tile), ground);
    }
  }
  const rolls = turns && shape === 'ball';
  const walker = spawn(Class, 'walker', {
    ...properties,
    type: 'DYNAMIC',
    body: { useGravity: true, angularFactor: rolls ? Vec3.ONE : Vec3.ZERO },
  });
  walker.node.setScale(scale, scale, scale);
  walker.node.setPosition(toWorld(v(x, height * scale + drop, z * scale)));
  walker.node.setRotation(Quat.rotateY(new Quat(), ground.rotation, twist));
  let [slowest, highest] = [Infinity, 0];
  for (let frame = 0; frame < frames; frame++) {
    bodyOf(walker).setLinearVelocity(toWorld(v(speed, toLocal(velocity(walker)).y, 0)));
    step();
    slowest = Math.min(slowest, toLocal(velocity(walker)).x);
    if (!drop) highest = Math.max(highest, toLocal(walker.node.position).y - height * scale);
  }
  const { x: distance, y } = toLocal(walker.node.position);
  game.end();
  return { distance, y, slowest, highest };
}

test.each(Object.keys(SHAPES))(
  'a %s crosses flush tiles as it crosses one piece',
  (shape) =>
    fc.assert(
      fc.asyncProperty(
        fc.record({
          shape: fc.constant(shape),
          tiles: fc.constantFrom(...Object.keys(TILES)),
          tile: fc.constantFrom(0.4, 1, 2, 4),
          scale: fc.constantFrom(1, 1, 0.3),
          speed: between(0.8, 10),
          x: fc.oneof(fc.constant(0), between(0, 0.3)),
          z: fc.oneof(fc.constant(0.5), between(-0.5, 0.5)),
          yaw: fc.constantFrom(0, 33),
          roll: fc.constantFrom(0, 0, 90, 20),
          twist: fc.oneof(fc.constant(0), between(0, 3)),
          drop: fc.constantFrom(0, 0, 0.3),
          turns: fc.boolean(),
        }),
        async (options) => {
          const [whole, tiled] = [await walk(options, false), await walk(options, true)];
          expect(Math.abs(tiled.distance - whole.distance)).toBeLessThan(0.03 * whole.distance);
          expect(tiled.slowest).toBeGreaterThan(whole.slowest - 0.15 * options.speed - 0.25);
          expect(tiled.highest).toBeLessThan(whole.highest + 0.003);
          expect(Math.abs(tiled.y - whole.y)).toBeLessThan(0.01);
        },
      ),
      { seed: 12 + shape.length, numRuns: 8, endOnFailure: true },
    ),
  120_000,
);

/** A floor from z = -3 to 0, and a wall behind it. */
const lane = (x, length) => [
  [
    [x, -0.5, -1.5],
    [length, 1, 3],
  ],
  [
    [x, 1, 0.5],
    [length, 4, 1],
  ],
];
const slab = (x, length, options) =>
  box('tile', { at: [x, -0.5, -1.6], size: v(length, 1, 3), ...options });
const wall = () => box('wall', { at: [0, 1, 0.5], size: v(40, 4, 1) });
const SEAM = 0.7;
/** Each lays a lane from tiles with the given middles. */
const LANES = {
  boxes: (xs) =>
    xs.flatMap((x) => lane(x, SEAM)).map(([at, size]) => box('tile', { at, size: v(...size) })),
  'meshes with a wall': (xs) =>
    xs.map((x) => spawn(MeshCollider, 'tile', { mesh: meshOf(lane(x, SEAM)) })),
  'the parts of one mesh': (xs) =>
    spawn(MeshCollider, 'lane', { mesh: meshOf(xs.flatMap((x) => lane(x, SEAM))) }),
  'hulls whose faces are not along their axes'(xs) {
    const { positions, indices } = primitives.box({ width: SEAM, height: 1, length: 3 });
    const turned = positions.map(
      (n, i) => [n, 0.8 * n - 0.6 * positions[i + 1], 0.6 * positions[i - 1] + 0.8 * n][i % 3],
    );
    const mesh = utils.createMesh({ positions: turned, indices });
    wall();
    for (const x of xs) {
      const { node } = spawn(MeshCollider, 'tile', { at: [x, -0.5, -1.6], mesh, convex: true });
      node.setRotationFromEuler((-Math.atan2(0.6, 0.8) * 180) / Math.PI, 0, 0);
    }
  },
  'crates and static boxes'(xs) {
    wall();
    box('ground', { at: [0, -1.5, 0], size: v(40, 1, 9) });
    const loose = { type: 'DYNAMIC', body: { useGravity: true, mass: 5 } };
    xs.forEach((x, i) => slab(x, SEAM, i % 3 ? loose : {}));
  },
};

test.each(Object.keys(LANES))('shapes slide along a wall over %s', async (name) => {
  const cases = Object.keys(SHAPES).flatMap((shape) => [
    [shape, 0],
    [shape, 35],
  ]);
  for (const [i, [shape, yaw]] of cases.entries()) {
    await start();
    LANES[name](Array.from({ length: 8 }, (_, i) => (i - 1) * SEAM));
    const [Class, properties, height] = SHAPES[shape];
    const angle = (yaw * Math.PI) / 180;
    const z = /box|hull/.test(shape) ? -(Math.cos(angle) + Math.sin(angle)) / 2 : -0.5;
    const body = { useGravity: true, angularFactor: v() };
    const walker = spawn(Class, shape, {
      ...properties,
      type: 'DYNAMIC',
      at: [0, height, z],
      body,
    });
    const speed = 2 + 0.17 * i;
    walker.material.friction = 0;
    walker.node.setRotationFromEuler(0, yaw, 0);
    step(10);
    for (let frame = 0; frame < 50; frame++) {
      bodyOf(walker).setLinearVelocity(v(speed, velocity(walker).y, 0.1));
      step();
      const { x, y, z } = velocity(walker);
      expect([shape, Math.max(speed - x, y, -z) < 0.1]).toEqual([shape, true]);
    }
    game.end();
  }
});

describe('on tiles', () => {
  beforeEach(() => start());
  const row = (count, place) => Array.from({ length: count }, (_, i) => box(`tile ${i}`, place(i)));
  const drive = (walker, push, frames) => {
    for (let frame = 0; frame < frames; frame++) {
      bodyOf(walker).setLinearVelocity(v(push.x, velocity(walker).y, push.z));
      step();
    }
  };

  test('a box that is pressed against a tiled wall slides along it and the tiled floor', () => {
    row(12, (i) => ({ at: [i - 1, -0.5, 0], size: v(1, 1, 4) }));
    row(12, (i) => ({ at: [i - 1.3, 1, 1], size: v(1, 2, 1) }));
    const walker = crate('walker', { body: { angularFactor: v() } });
    walker.material.friction = 0;
    drive(walker, v(4, 0, 2), 120);
    expect(walker.node.x).toBeCloseTo(8, 1);
  });

  test('a box that slides freely stops where it does on one piece, and falls asleep', () => {
    row(12, (i) => ({ at: [i - 1, -0.5, 0], size: v(1, 1, 3) }));
    box('floor', { at: [5, -0.5, 9], size: v(14, 1, 3) });
    const sleds = [0, 9].map((z) => crate('sled', { at: [0, 0.5, z] }));
    step(60);
    for (const sled of sleds) bodyOf(sled).setLinearVelocity(v(9, 0, 0));
    step(150);
    expect(sleds[0].node.x).toBeCloseTo(sleds[1].node.x, 1);
    expect(bodyOf(sleds[0]).isSleeping).toBe(true);
  });

  test('a step of two centimetres still stops a box, and a gap still lets it fall', () => {
    row(2, (i) => ({ at: [2 * i, 0.02 * i - 0.5, 0], size: v(2, 1, 2) }));
    row(2, (i) => ({ at: [5 * i, -0.5, 9], size: v(2, 1, 2) }));
    const [stopped, fallen] = [0, 9].map((z) =>
      crate('walker', { at: [0, 0.5, z], body: { angularFactor: v() } }),
    );
    drive(stopped, v(1), 90);
    drive(fallen, v(1), 150);
    expect(stopped.node.x).toBeCloseTo(0.5, 1);
    expect(fallen.node.y).toBeLessThan(-1);
  });

  test('nothing hops on mesh tiles that have a kerb, and the kerb still stops a ball', () => {
    const mesh = meshOf([
      [
        [0, -0.5, 0],
        [2, 1, 12],
      ],
      [
        [0, 0.5, 5.8],
        [2, 1, 0.4],
      ],
    ]);
    for (let i = 0; i < 8; i++) spawn(MeshCollider, 'tile', { at: [2 * i, 0, 0], mesh });
    const walkers = ['cylinder', 'capsule', 'ball'].map((name, i) => {
      const [Class, , height] = SHAPES[name];
      const body = { useGravity: true, angularFactor: name === 'ball' ? Vec3.ONE : v() };
      return [spawn(Class, name, { type: 'DYNAMIC', at: [0, height, 2 * i - 2], body }), height];
    });
    for (let frame = 0; frame < 80; frame++) {
      for (const [walker] of walkers) bodyOf(walker).setLinearVelocity(v(9, velocity(walker).y, 0));
      step();
      for (const [walker, height] of walkers) expect(walker.node.y).toBeLessThan(height + 0.002);
    }
    drive(walkers[2][0], v(0, 0, 5), 60);
    expect(walkers[2][0].node.z).toBeCloseTo(5.1, 0);
  });

  test('a box slides over the edges of a flat mesh', () => {
    const mesh = utils.createMesh(primitives.plane({ width: 20, length: 20 }));
    spawn(MeshCollider, 'floor', { mesh });
    const sleds = Array.from({ length: 12 }, (_, i) =>
      crate('sled', { at: [0.013 * i - 1, 0.5, 1.5 * i - 9], body: { angularFactor: v() } }),
    );
    for (const sled of sleds) {
      sled.material.friction = 0;
      bodyOf(sled).setLinearVelocity(v(2, 0, 0));
    }
    step(120);
    for (const sled of sleds) expect(velocity(sled).x).toBeCloseTo(2, 2);
  });

  test('a character controller keeps its speed and its height', () => {
    row(12, (i) => ({ at: [0.7 * i, -0.5, 0], size: v(0.7, 1, 4) }));
    const hero = spawn(BoxCharacterController, 'hero', { at: [0, 0.51, 0] });
    for (let frame = 1; frame <= 100; frame++) {
      hero.move(v(0.065, -0.02, 0));
      expect(hero.node.position).toMatchObject(near(0.065 * frame, 0.51, 0, 3));
    }
  });

  test('a box on the seam of two meshes is borne by each, and falls when they are gone', () => {
    const tiles = [0, 1].map((x) => spawn(MeshCollider, 'tile', { at: [x, -0.5, 0], mesh: cube }));
    const load = crate('load', { at: [0.5, 0.5, 0], body: { allowSleep: false } });
    let impulse = 0;
    step(20);
    load.on('onCollisionStay', ({ contacts }) => contacts.forEach((c) => (impulse += c.impulse)));
    step();
    impulse = 0;
    step();
    expect(impulse / (10 / 60)).toBeCloseTo(1, 1);
    for (const { node } of tiles) node.destroy();
    step(30);
    expect(load.node.y).toBeLessThan(0);
  });

  test.each(['boxes', 'hulls', 'triangles'])(
    'each of some %s gives one Enter and one Exit',
    (kind) => {
      for (let i = 0; i < 5; i++) TILES[kind]([2 * i, -0.5, 0], v(2, 1, 2));
      director.getScene().children.forEach((node, i) => (node.name = `tile ${i}`));
      const walker = crate('walker', { body: { angularFactor: v() } });
      const heard = listen(walker);
      drive(walker, v(2), 125);
      expect(heard().filter((line) => !line.includes('Stay'))).toEqual(
        ['Enter tile 0', 'Enter tile 1', 'Exit tile 0', 'Enter tile 2', 'Exit tile 1'].map(
          (line) => `Collision${line}`,
        ),
      );
    },
  );

  test('a loose tile hits a box that fell asleep at its edge', () => {
    const [, loose] = row(2, (i) => ({
      at: [1.003 * i, -0.5, 0],
      type: i ? 'DYNAMIC' : undefined,
    }));
    const sleeper = crate('sleeper', { at: [-0.2, 0.5, 0], body: { angularFactor: v() } });
    sleeper.material.friction = 0;
    drive(sleeper, v(1), 12);
    drive(sleeper, v(), 1);
    step(60);
    expect(bodyOf(sleeper).isSleeping).toBe(true);
    for (const way of [v(0, 2.2, 0), v(-2, 0, 0)]) {
      bodyOf(loose).setLinearVelocity(way);
      step(30);
    }
    expect(sleeper.node.x).toBeLessThan(-0.2);
  });

  test('tiles that scripts move under a box do not catch it', () => {
    PhysicsSystem.instance.defaultMaterial.friction = 0;
    const tiles = row(12, (i) => ({ at: [i, -0.5, 0], type: 'KINEMATIC' }));
    const runner = crate('runner');
    step(60);
    for (let frame = 0; frame < 120; frame++) {
      for (const { node } of tiles) node.x -= 4 / 60;
      step();
    }
    expect(runner.node.x).toBeCloseTo(0, 1);
  });
});
