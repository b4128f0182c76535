import { HingeJoint2D, PhysicsGroup, PhysicsSystem, PhysicsSystem2D, Size, v2 } from 'cc';
import { add, BEGIN_CONTACT, Dynamic, end, host, rounded, start, warnings } from './support';

afterEach(end);

test('a game without 2D physics says once how to switch it on', async () => {
  await start(false);
  const lines = warnings();
  const crate = add('crate', 0, 0, { type: Dynamic });
  crate.body.applyForceToCenter(v2(1, 0), true);
  expect(PhysicsSystem2D.instance.testPoint(v2())).toEqual([]);
  expect(lines).toEqual([expect.stringMatching(/^main\/crate: .*physics2d: 'box2d'/)]);
});

test('the options are in metres, and leave the 3D matrix alone', async () => {
  const groups = { collisionGroups: ['SHOT'], collisionPairs: [['SHOT', 'DEFAULT']] };
  await start({ gravity: { x: 1, y: -20 }, maxSubSteps: 2, ...groups }, { physics: 'builtin' });
  const { gravity, maxSubSteps, collisionMatrix } = PhysicsSystem2D.instance;
  expect([rounded(gravity), maxSubSteps, PhysicsGroup.SHOT]).toEqual([[32, -640], 2, 2]);
  expect([collisionMatrix[1], PhysicsSystem.instance.collisionMatrix[1]]).toEqual([3, 1]);
});

test('what a script sets before the game starts wins over the options, for one game', async () => {
  const physics = PhysicsSystem2D.instance;
  let contacts = 0;
  physics.gravity = v2(0, 64);
  physics.collisionMatrix[2] = 2;
  physics.on(BEGIN_CONTACT, () => contacts++);
  const results = [];
  for (let games = 0; games < 2; games++) {
    await start({ gravity: { x: 0, y: -10 } });
    add('wall', 0, 0, { group: 2, sensor: true });
    const { body } = add('crate', 0, 0, { type: Dynamic, group: 2, body: { gravityScale: 1 } });
    host.step(60);
    results.push([
      physics === PhysicsSystem2D.instance,
      Math.round(body.linearVelocity.y),
      contacts,
    ]);
    end();
  }
  expect(results).toEqual([
    [true, 2, 1],
    [true, -10, 1],
  ]);
});

test('a game that steps by itself gets moved nodes', async () => {
  await start({ autoSimulation: false });
  const { node } = add('crate', 0, 0, { type: Dynamic, body: { linearVelocity: v2(1, 0) } });
  host.step(10);
  PhysicsSystem2D.instance.step(0.5);
  expect(node.position.x).toBe(16);
});

describe('a value that is not finite', () => {
  const misuses = (bad) => [
    ({ body }) => (body.linearVelocity = v2(bad, 0)),
    ({ body }) => (body.angularVelocity = bad),
    ({ body }) => (body.gravityScale = bad),
    ({ body }) => (body.linearDamping = bad),
    ({ body }) => body.applyForce(v2(1, 1), v2(bad, 0), true),
    ({ body }) => body.applyLinearImpulseToCenter(v2(0, bad), true),
    ({ body }) => body.applyTorque(bad, true),
    (box) => (box.size = new Size(bad, 1)),
    (box) => (box.offset = v2(bad, 1)),
    (box) => (box.density = bad),
    (box) => (box.friction = bad),
    (box) => (box.addComponent(HingeJoint2D).motorSpeed = bad),
    () => (PhysicsSystem2D.instance.gravity = v2(0, bad)),
    () => (PhysicsSystem2D.instance.fixedTimeStep = bad),
    () => PhysicsSystem2D.instance.raycast(v2(), v2(bad, 0)),
    () => PhysicsSystem2D.instance.testPoint(v2(bad, 0)),
  ];

  test.each([NaN, Infinity])('is refused in a strict game: %s', async (bad) => {
    await start();
    const box = add('box', 0, 0, { type: Dynamic });
    for (const misuse of misuses(bad)) expect(() => misuse(box)).toThrow(/2D\.\w+ must be/);
  });

  test.each([NaN, Infinity, -1e300])('never spoils a tolerant game: %s', async (bad) => {
    await start('box2d', { strict: false });
    const lines = warnings();
    add('floor', 0, -32, { size: [4000, 32] });
    const inPlace = [
      (box) => (box.size.width = bad),
      (box) => (box.addComponent(HingeJoint2D).anchor = v2(bad, 0)),
    ];
    for (const misuse of [...misuses(bad), ...inPlace]) {
      const box = add('box', 0, 0, { type: Dynamic, body: { gravityScale: 1 } });
      misuse(box);
      box.apply();
      host.step(3);
      const { x, y } = box.body.linearVelocity;
      expect(Number.isFinite(x + y + box.node.x + box.node.y + box.node.angle)).toBe(true);
      box.node.destroy();
    }
    expect(lines.length).toBeGreaterThan(15);
    expect(lines.join()).not.toMatch(/no longer finite/);
  });

  test('does not come from a body that is scaled to nothing', async () => {
    await start();
    add('floor', 0, -32, { size: [400, 32] });
    const all = [{}, { radius: 9 }].map((shape) =>
      add('pop', 0, 0, { type: Dynamic, body: { gravityScale: 1 }, offset: v2(3, 0), ...shape }),
    );
    for (const scale of [0, 1e-9, 0.01, 1]) {
      for (const { node } of all) node.setScale(scale, scale);
      host.step(15);
    }
    for (const { node } of all) expect(node.position.length()).toBeLessThan(100);
  });
});
