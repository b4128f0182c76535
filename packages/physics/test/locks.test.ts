import { Quat } from '@copra/core';
import { BoxCollider, CapsuleCollider, HingeConstraint, SphereCollider } from '@copra/physics';
import { bodyOf, crate, end, floor, near, spawn, spin, start, step, v, velocity } from './support';

beforeEach(() => start());
afterEach(end);

const sideways = { useGravity: true, linearFactor: v(1, 1, 0) };

test.each([
  ['box', BoxCollider, 0.5, v()],
  ['box that may topple', BoxCollider, 0.5, v(0, 0, 1)],
  ['capsule', CapsuleCollider, 1, v()],
  ['ball', SphereCollider, 0.5, v(0, 0, 1)],
  ['ball with two free turns', SphereCollider, 0.5, v(0, 1, 1)],
])(
  'a %s has the same friction with a locked z as without',
  (name, Class, height, angularFactor) => {
    floor();
    const [free, locked] = [{ useGravity: true }, sideways].map((body, i) =>
      spawn(Class, name, {
        type: 'DYNAMIC',
        at: [0, height, 5 * i],
        body: { ...body, angularFactor },
      }),
    );
    step(10);
    for (const each of [free, locked]) bodyOf(each).setLinearVelocity(v(8, 0, 0));
    step(40);
    expect(velocity(free).x).toBeLessThan(7);
    expect(velocity(locked)).toMatchObject(near(velocity(free).x, velocity(free).y, 0, 1));
    expect(spin(locked)).toMatchObject(near(0, 0, spin(free).z, 1));
    expect(locked.node.z).toBe(5);
  },
);

test('a body with locked moves and turns rests on a slope, keeps its rotation, and sleeps', () => {
  floor().node.setRotationFromEuler(0, 0, 20);
  const hero = crate('hero', { at: [0, 1, 0], body: { ...sideways, angularFactor: v() } });
  step();
  hero.node.setRotationFromEuler(0, 70, 0);
  const rotation = hero.node.rotation.clone();
  step(150);
  expect(Math.abs(hero.node.x)).toBeLessThan(0.3);
  expect(Quat.equals(hero.node.rotation, rotation, 1e-5)).toBe(true);
  expect(bodyOf(hero).isSleeping).toBe(true);
});

test('a script can still spin such a body about a locked axis', () => {
  const coin = crate('coin', { body: { ...sideways, angularFactor: v() } });
  step();
  bodyOf(coin).setAngularVelocity(v(0, 1, 0));
  step(30);
  expect(coin.node.eulerAngles.y).toBeCloseTo(90 / Math.PI, 0);
});

test.each([
  [1, v(1, 1, 0), v(1, 1, 1)],
  [1, v(1, 1, 0), v(0, 0, 1)],
  [2, v(1, 1, 1), v(0, 0, 1)],
  [2, v(1, 1, 0), v(0, 0, 1)],
])(
  '%i hinged links swing with the factors %j and %j as without',
  (count, linearFactor, angularFactor) => {
    const [free, locked] = [[], []];
    for (const links of [free, locked]) {
      for (let i = 0; i < count; i++) {
        const connectedBody = i > 0 ? bodyOf(links[i - 1]) : null;
        const link = (links[i] = crate('link', { at: [2 + 2 * i, 0, 0] }));
        link.setMask(0);
        const settings = { pivotA: v(-2, 0, 0), axis: v(0, 0, 1), connectedBody };
        Object.assign(link.node.addComponent(HingeConstraint), settings);
      }
    }
    step();
    for (const link of locked) Object.assign(bodyOf(link), { linearFactor, angularFactor });
    step(60);
    const { x, y } = free.at(-1).node.position;
    expect(y).toBeLessThan(-1);
    expect(locked.at(-1).node.position).toMatchObject(near(x, y, 0, 1));
  },
);

test.each([
  [v(0, 1, 0), 0, v(1, 1, 0)],
  [v(0, 1, 0), 30, v(1, 1, 0)],
  [v(0, 0, 1), 30, v(1, 1, 0)],
  [v(0, 0, 1), 30, v(1, 1, 1)],
])(
  'two boxes with a hinge about %j at %i degrees keep their friction and the locks of %j',
  (axis, yaw, linearFactor) => {
    floor();
    const body = { linearFactor, angularFactor: v(0, 0, 1) };
    const sleds = [0, 2].map((x) => crate('sled', { at: [x, 0.5, 0], body }));
    sleds[1].node.setRotationFromEuler(0, yaw, 0);
    const settings = { axis, pivotB: v(2, 0, 0), connectedBody: bodyOf(sleds[0]) };
    Object.assign(sleds[1].node.addComponent(HingeConstraint), settings);
    step(10);
    for (const { node } of sleds) node.z = 3;
    for (const sled of sleds) bodyOf(sled).setLinearVelocity(v(6, 0, 0));
    step(30);
    for (const sled of sleds) expect(velocity(sled)).toMatchObject(near(2.8, 0, 0, 1));
    expect(sleds[1].node.z).toBeCloseTo(3, 2);
    expect(sleds[1].node.eulerAngles.y).toBeCloseTo(yaw, 0);
  },
);

test.each([0.5, 3])('a vertical factor of %d changes the fall, but not friction or a push', (y) => {
  floor();
  const body = { linearFactor: v(1, y, 1), angularFactor: v() };
  const sled = crate('sled', { body });
  const [pushed, pusher] = [body, {}].map((each, i) =>
    spawn(SphereCollider, 'ball', { type: 'DYNAMIC', at: [-2 * i, 9, 0], body: each }),
  );
  const stone = crate('stone', { at: [0, 50, 9], body });
  step(10);
  for (const each of [sled, pusher]) bodyOf(each).setLinearVelocity(v(6, 0, 0));
  step(30);
  expect(velocity(stone).y).toBeCloseTo((-10 * y * 40) / 60, 2);
  expect(velocity(sled).x).toBeCloseTo(2.8, 1);
  expect(velocity(pushed).x).toBeCloseTo(3, 0);
});
