import fc from 'fast-check';
import { director, game, instantiate, Node } from '@copra/core';
import { BoxCharacterController, CapsuleCharacterController, PhysicsSystem } from '@copra/physics';
import {
  ball,
  bodyOf,
  box,
  end,
  floor,
  listen,
  near,
  ray,
  start,
  step,
  v,
  warnings,
} from './support';

afterEach(end);

describe.each([
  ['a box', BoxCharacterController, 0.5],
  ['a capsule', CapsuleCharacterController, 1],
])('%s character controller', (_, Class, halfHeight) => {
  let hero;
  function addHero(x = 0, y = 0, z = 0) {
    const node = new Node('hero');
    node.setPosition(x, y + halfHeight + 0.01, z);
    director.getScene().addChild(node);
    return node.addComponent(Class);
  }
  const feet = () => v(hero.node.x, hero.node.y - halfHeight, hero.node.z);
  function walk(x, z, frames) {
    for (let frame = 0; frame < frames; frame++) {
      hero.move(v(x / 60, -3 / 60, z / 60));
      step();
    }
  }
  function addSlope(degrees) {
    const slope = box('slope', { at: [2, 0, 0], size: v(40, 1, 9), center: v(20, -0.5, 0) });
    slope.node.setRotationFromEuler(0, 0, degrees);
  }
  beforeEach(async () => {
    await start();
    hero = addHero();
  });

  test('falls to the ground, stays its skin width above it, and leaves it in a jump', () => {
    floor();
    hero.move(v(0, 3, 0));
    expect([hero.isGrounded, hero.velocity]).toEqual([false, near(0, 180, 0)]);
    hero.move(v(0, -50, 0));
    expect([hero.isGrounded, feet()]).toEqual([true, near(0, 0.01, 0)]);
    hero.move(v(1, 0, 0));
    expect([hero.isGrounded, feet()]).toEqual([true, near(1, 0.01, 0)]);
  });

  test('crosses tiles, slides along a wall and stops in a corner', () => {
    for (let x = -1; x < 9; x++) box('tile', { at: [x, -0.5, 0], size: v(1, 1, 9) });
    for (let x = -1; x < 9; x++) box('wall', { at: [x, 1, 1.5], size: v(1, 2, 1) });
    box('end', { at: [8, 1, 0], size: v(1, 2, 9) });
    walk(3, 2, 60);
    expect(feet()).toEqual(near(3, 0.01, 0.49, 1));
    walk(3, 2, 120);
    expect(feet()).toEqual(near(6.99, 0.01, 0.49, 1));
  });

  test.each([
    [0.2, 0.5, true],
    [0.45, 0.5, true],
    [0.45, 6, true],
    [0.55, 2, false],
  ])('at a step of height %d and a speed of %d climbs: %s', (height, speed, climbs) => {
    floor();
    box('step', { at: [6, height / 2, 0], size: v(10, height, 9) });
    walk(speed, 0, 180 / speed);
    expect(feet()).toEqual(climbs ? near(3, height, 0, 0.5) : near(0.49, 0, 0, 1));
  });

  test.each([
    [30, true],
    [60, false],
  ])('at a slope of %d degrees climbs and stands: %s', (degrees, climbs) => {
    floor();
    addSlope(degrees);
    walk(3, 0, 120);
    const { x, y } = feet();
    walk(0, 0, 30);
    expect([y > 1, y < 0.1]).toEqual([climbs, !climbs]);
    expect([hero.isGrounded, feet().x]).toEqual([true, expect.closeTo(x, 1)]);
  });

  test('slides down a steep slope', () => {
    floor();
    addSlope(60);
    hero.centerWorldPosition = v(3, 5, 0);
    walk(0, 0, 180);
    expect(feet().y).toBeLessThan(0.05);
  });

  test('follows its node, with its center and scale, and steps out of what it is put into', () => {
    floor();
    hero.center = v(0, halfHeight, 0);
    hero.node.setScale(2, 2, 2);
    hero.node.setRotationFromEuler(0, 45, 0);
    hero.node.setPosition(5, -0.2, 0);
    hero.move(v());
    expect([hero.node.position, hero.centerWorldPosition]).toEqual([
      near(5, 0.01, 0),
      near(5, 2 * halfHeight + 0.01, 0),
    ]);
    expect(hero.node.eulerAngles.y).toBeCloseTo(45);
  });

  test('reports each collider that it ran into once, after the step', () => {
    const wall = box('wall', { at: [3, 1, 0], size: v(1, 9, 9) });
    const hits = [];
    hero.on('onControllerColliderHit', (hit) => {
      hits.push([
        hit.controller === hero,
        hit.collider === wall && hit.otherCollider === wall,
        hit.worldPosition.x,
        hit.worldNormal.clone(),
        hit.motionLength,
      ]);
    });
    hero.move(v(5, 0, 0));
    hero.move(v(5, 0, 0));
    expect(hits).toEqual([]);
    step(2);
    expect(hits).toEqual([[true, true, expect.closeTo(2.5), near(-1, 0, 0), 5]]);
  });

  test('and a trigger both receive the controller events, and no others', () => {
    floor();
    const zone = box('zone', { isTrigger: true, at: [2, 0.5, 0] });
    const [plain, heard] = [listen(zone), new Set()];
    for (const type of ['Enter', 'Stay', 'Exit'].map((phase) => `onControllerTrigger${phase}`)) {
      for (const side of [zone, hero]) {
        side.on(type, ({ collider, characterController }) => {
          if (collider === zone && characterController === hero)
            heard.add(`${side.node.name} ${type.slice(19)}`);
        });
      }
    }
    walk(4, 0, 60);
    expect([heard.size, plain()]).toEqual([6, []]);
  });

  test('blocks dynamic bodies and other controllers, obeys its mask, and is not hit by rays', () => {
    const stone = ball('stone', { type: 'DYNAMIC', at: [-3, halfHeight, 0] });
    bodyOf(stone).setLinearVelocity(v(5, 0, 0));
    step(60);
    expect(stone.node.x).toBeLessThan(-0.9);
    expect(PhysicsSystem.instance.raycast(ray([0, 9, 0], [0, -1, 0]))).toBe(false);
    const other = instantiate(hero.node).getComponent(Class);
    other.node.x = 3;
    director.getScene().addChild(other.node);
    hero.move(v(9, 0, 0));
    expect(hero.node.x).toBeCloseTo(1.99);
    hero.setMask(0);
    hero.move(v(9, 0, 0));
    expect(hero.node.x).toBeCloseTo(10.99);
  });

  test('never leaves a closed room, however it is moved', () => {
    const part = fc.integer({ min: -400, max: 400 }).map((n) => n / 100);
    for (const side of [-1, 1]) {
      box('wall', { at: [3 * side, 2, 0], size: v(0.02, 9, 9) });
      box('wall', { at: [0, 2, 3 * side], size: v(9, 9, 0.02) });
      box('wall', { at: [0, 2 + 2 * side, 0], size: v(9, 0.02, 9) });
    }
    box('rock', { at: [2, 0, 2], size: v(2, 2, 2) }).node.setRotationFromEuler(20, 30, 40);
    fc.assert(
      fc.property(part, part, part, fc.constantFrom(0.03, 1), (x, y, z, scale) => {
        hero.move(v(x, y, z).multiplyScalar(scale));
        const { node } = hero;
        expect(Math.max(Math.abs(node.x), Math.abs(node.z))).toBeLessThan(2.5);
        expect(Math.abs(node.y - 2)).toBeLessThan(2 - halfHeight);
      }),
      { seed: 8, numRuns: 400, endOnFailure: true },
    );
  });

  test('warns and stays where it is on the builtin back end', async () => {
    game.end();
    await start({ backend: 'builtin' });
    const lines = warnings();
    hero = addHero();
    hero.move(v(1, 0, 0));
    expect([hero.node.x, lines]).toEqual([0, [expect.stringMatching(/hero.*move does nothing/)]]);
  });
});
