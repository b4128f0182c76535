import fc from 'fast-check';
import {
  Component,
  director,
  game,
  geometry,
  Node,
  primitives,
  Quat,
  utils,
  Vec3,
} from '@copra/core';
import { hitShapes, lineSources } from '@copra/core/internal';
import {
  BoxCollider,
  CapsuleCollider,
  ConeCollider,
  CylinderCollider,
  EPhysicsDrawFlags,
  HingeConstraint,
  MeshCollider,
  PhysicsSystem,
  PlaneCollider,
  SphereCollider,
} from '@copra/physics';
import { ball, bodyOf, box, crate, end, floor, near, ray, spawn, start, step, v } from './support';

afterEach(end);

const EAST = ray([0, 0, 0], [1, 0, 0]);
const names = (hits) => hits.map((hit) => hit.collider.name);

describe.each(['rapier', 'builtin'])('rays on %s', (backend) => {
  let physics;
  beforeEach(async () => (physics = await start({ backend })));

  test('a raycast in start, before any step, hits a collider that was just added', () => {
    let found;
    class Scout extends Component {
      start() {
        box('target', { at: [5, 0, 0] });
        found = physics.raycastClosest(EAST) && physics.raycastClosestResult.distance;
      }
    }
    director.getScene().addChild(new Node().addComponent(Scout).node);
    step();
    expect(found).toBe(4.5);
  });

  test('a moved collider is found after syncSceneToPhysics, a resized or re-enabled one at once', () => {
    const target = box('target', { at: [5, 0, 0] });
    const distance = () => physics.raycastClosest(EAST) && physics.raycastClosestResult.distance;
    step();
    target.node.setPosition(8, 0, 0);
    physics.syncSceneToPhysics();
    expect(distance()).toBe(7.5);
    target.size = v(4, 1, 1);
    expect(distance()).toBe(6);
    target.enabled = false;
    expect(distance()).toBe(false);
    target.enabled = true;
    expect(distance()).toBe(6);
  });

  test('hits come nearest first, in world units whatever the length of the direction', () => {
    for (const x of [9, 3, 12, 6]) ball(`at ${x}`, { at: [x, 0, 0] });
    physics.raycast(ray([0, 0, 0], [40, 0, 0]), -1, Infinity);
    const kept = physics.raycastResults.map((hit) => hit.clone());
    physics.raycast(ray([20, 0, 0], [-1, 0, 0]));
    expect(kept.map((hit) => hit.distance)).toEqual([2.5, 5.5, 8.5, 11.5]);
  });

  test('a line strip measures along its segments, and names the one that hit', () => {
    box('first', { at: [4, 3, 0] });
    box('second', { at: [1, 6, 0] });
    const strip = [v(), v(4, 0, 0), v(4, 0, 0), v(4, 6, 0), v(-4, 6, 0)];
    expect(physics.lineStripCast(strip)).toBe(true);
    expect(
      physics.lineStripCastResults.map((hit) => [hit.collider.name, hit.id, hit.distance]),
    ).toEqual([
      ['first', 2, 6.5],
      ['second', 3, 12.5],
    ]);
    expect(physics.lineStripCastClosest(strip, -1, 6)).toBe(false);
    expect(
      physics.lineStripCastClosest(strip) && physics.lineStripCastClosestResult.clone().id,
    ).toBe(2);
  });

  test('a query with a bad ray, mask, distance or size is refused', () => {
    expect(() => physics.raycast(ray([NaN, 0, 0], [1, 0, 0]))).toThrow('origin');
    expect(() => physics.raycast(ray([0, 0, 0], [0, 0, 0]))).toThrow('direction');
    expect(() => physics.raycast(EAST, 0.5)).toThrow('mask');
    expect(() => physics.raycast(EAST, -1, NaN)).toThrow('maxDistance');
    expect(() => physics.lineStripCast(null)).toThrow('an array of points');
    expect(() => physics.sweepSphere(EAST, -1)).toThrow('radius');
    expect(() => physics.sweepBox(EAST, v(1, -1, 1), Quat.IDENTITY)).toThrow('halfExtent');
    expect(() => physics.sweepCapsule(EAST, 1, 1, new Quat(0, 0, 0, 0))).toThrow('orientation');
  });
});

const number = (min, max) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000 + 1e-4);
const triple = (min, max) => fc.tuple(number(min, max), number(min, max), number(min, max));

test('among many colliders that move, come and go, a ray finds just those on its way', async () => {
  const physics = await start({ backend: 'builtin' });
  const balls = fc
    .sample(triple(-12, 12), { seed: 1, numRuns: 300, unbiased: true })
    .map((at, i) => ball(`${i}`, { at, radius: 0.3 + (i % 7) / 4 }));
  let hits = 0;
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(299), triple(-12, 12), fc.boolean())),
      triple(-8, 8),
      (changes, through) => {
        for (const [i, at, enabled] of changes)
          Object.assign(balls[i], { enabled }).node.setPosition(...at);
        step();
        const along = geometry.Ray.fromPoints(new geometry.Ray(), v(40, 30, 20), v(...through));
        const distanceTo = ({ node: { position: p }, radius }) =>
          geometry.intersect.raySphere(along, new geometry.Sphere(p.x, p.y, p.z, radius));
        const expected = balls
          .filter((each) => each.enabled && distanceTo(each) > 0)
          .sort((a, b) => distanceTo(a) - distanceTo(b));
        physics.raycast(along);
        expect(names(physics.raycastResults)).toEqual(expected.map((each) => each.name));
        expect(
          physics.raycastClosest(along) ? physics.raycastClosestResult.collider.name : undefined,
        ).toBe(expected[0]?.name);
        hits += expected.length;
      },
    ),
    { seed: 2, numRuns: 60, unbiased: true },
  );
  expect(hits).toBeGreaterThan(60);
});

test('a ray finds the outermost of many colliders that each enclose the one before', async () => {
  const physics = await start({ backend: 'builtin' });
  const count = 15_000;
  for (let i = 1; i <= count; i++) ball(`${i}`, { radius: i });
  expect(physics.raycast(ray([-2 * count, 0, 0], [1, 0, 0]))).toBe(true);
  expect(physics.raycastResults).toHaveLength(count);
  expect(physics.raycastResults[0].collider.name).toBe(`${count}`);
});

describe('on Rapier', () => {
  let physics;
  beforeEach(async () => (physics = await start()));
  const mesh = utils.createMesh(primitives.cone(0.5, 1, { radialSegments: 5 }));

  test.each([
    ['box', BoxCollider, {}],
    ['sphere', SphereCollider, {}],
    ['capsule', CapsuleCollider, { direction: 0 }],
    ['cylinder', CylinderCollider, { direction: 2 }],
    ['cone', ConeCollider, { direction: 0 }],
    ['mesh', MeshCollider, { mesh }],
    ['convex mesh', MeshCollider, { mesh, convex: true }],
    ['plane', PlaneCollider, { normal: v(1, 2, 0), constant: 0.3 }],
  ])(
    'a ray, a pointer and a tiny swept sphere meet a turned, scaled %s at one point',
    (name, Class, properties) => {
      const collider = spawn(Class, name, {
        at: [1, 2, 3],
        center: v(0.2, -0.1, 0.1),
        ...properties,
      });
      const [pickable] = hitShapes.items;
      let hits = 0;
      fc.assert(
        fc.property(
          triple(-180, 180),
          triple(1, 3),
          fc.boolean(),
          triple(-0.5, 0.5),
          triple(-180, 180),
          (angles, [x, y, z], isMirrored, [dx, dy, dz], view) => {
            collider.node.setRotationFromEuler(...angles);
            collider.node.setScale(isMirrored ? -x : x, y, z);
            step();
            const from = Vec3.transformQuat(
              v(),
              v(0, 0, 8),
              Quat.fromEuler(new Quat(), ...view),
            ).add3f(1, 2, 3);
            const along = geometry.Ray.fromPoints(
              new geometry.Ray(),
              from,
              v(1 + dx, 2 + dy, 3 + dz),
            );
            const isSwept =
              physics.sweepSphereClosest(along, 1e-3, -1, 20) &&
              physics.sweepCastClosestResult.closestHitFraction > 0;
            const isHit = physics.raycastClosest(along, -1, 20);
            const { hitPoint, hitNormal, distance } = physics.raycastClosestResult;
            const normal = v();
            expect(isHit).toBe(isSwept);
            expect(pickable.__intersectRay(along, 20, normal)).toBeCloseTo(
              isHit ? distance : -1,
              3,
            );
            if (!isHit) return;
            hits++;
            expect(Vec3.distance(hitPoint, physics.sweepCastClosestResult.hitPoint)).toBeLessThan(
              0.05,
            );
            expect(hitNormal.dot(physics.sweepCastClosestResult.hitNormal)).toBeGreaterThan(0.95);
            expect(hitNormal.dot(normal)).toBeCloseTo(1, 3);
            const { center, halfExtents } = collider.worldBounds;
            for (const axis of 'xyz')
              expect(Math.abs(hitPoint[axis] - center[axis])).toBeLessThan(
                halfExtents[axis] + 1e-4,
              );
            expect(Vec3.distance(hitPoint, collider.boundingSphere.center)).toBeLessThan(
              collider.boundingSphere.radius + 1e-4,
            );
          },
        ),
        { seed: 3, numRuns: 40, unbiased: true },
      );
      expect(hits).toBeGreaterThan(10);
    },
  );

  test('rays and sweeps find moving bodies where their nodes are', () => {
    const stone = box('stone', { type: 'DYNAMIC', at: [5, 0, 0] });
    const paddle = box('paddle', { type: 'KINEMATIC', at: [20, 0, 0] });
    bodyOf(stone).setLinearVelocity(v(30, 0, 0));
    for (let frame = 1; frame <= 5; frame++) {
      paddle.node.setPosition(20 + frame / 2, 0, 0);
      step();
      const faces = [stone, paddle].map(({ node }) => near(node.position.x - 0.5, 0, 0));
      physics.raycast(EAST);
      physics.sweepSphere(EAST, 0.1);
      expect(physics.raycastResults.map((hit) => hit.hitPoint)).toEqual(faces);
      expect(physics.sweepCastResults.map((hit) => hit.hitPoint)).toEqual(faces);
    }
  });

  test('a sweep sees a collider before its first step, and takes the orientation and the mask', () => {
    box('high', { at: [5, 2, 0] }).setGroup(1 << 31);
    const flat = Quat.fromEuler(new Quat(), 90, 0, 0);
    expect(physics.sweepCapsule(EAST, 0.2, 4, Quat.IDENTITY, 1 << 31)).toBe(true);
    expect(physics.sweepCapsule(EAST, 0.2, 4, Quat.IDENTITY, 1 << 15)).toBe(false);
    expect(physics.sweepCapsule(EAST, 0.2, 4, flat)).toBe(false);
  });

  test('worldBounds includes the rotated and scaled center', () => {
    const collider = box('box', { center: v(1, 0, 0) });
    collider.node.setRTS(Quat.fromEuler(new Quat(), 0, 0, 90), v(10, 0, 0), v(3, 1, 1));
    expect(collider.worldBounds).toMatchObject({
      center: near(10, 3, 0),
      halfExtents: near(0.5, 1.5, 0.5),
    });
  });

  test('debugDrawFlags choose the lines, which end with the game', () => {
    floor();
    crate().addComponent(HingeConstraint);
    step(5);
    const linesFor = (flags) => {
      const lines = [];
      PhysicsSystem.instance.debugDrawFlags = flags;
      for (const source of lineSources.items)
        source.writeLines({ addLine: (from, to) => lines.push([from.clone(), to.clone()]) });
      return lines;
    };
    const { NONE, WIRE_FRAME, AABB, CONSTRAINT, CONTACT } = EPhysicsDrawFlags;
    expect(
      [NONE, WIRE_FRAME, AABB, CONSTRAINT, CONTACT].map((flags) => linesFor(flags).length),
    ).toEqual([0, 24, 24, 4, 16]);
    expect(linesFor(WIRE_FRAME)).toContainEqual([near(-0.5, 1, 0.5), near(0.5, 1, 0.5)]);
    game.end();
    expect(linesFor(WIRE_FRAME)).toEqual([]);
  });
});
