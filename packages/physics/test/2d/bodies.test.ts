import { DistanceJoint2D, HingeJoint2D, instantiate, PhysicsSystem2D, RigidBody2D } from 'cc';
import { SliderJoint2D, SpringJoint2D, v2, Vec2 } from 'cc';
import { add, Animated, Dynamic, end, host, Kinematic, pointsOf, record } from './support';
import { rounded, seeded, start, Static } from './support';

const FALLING = { type: Dynamic, body: { gravityScale: 1 } };

beforeEach(() => start());
afterEach(end);

describe('a sleeping body', () => {
  let crate;

  beforeEach(() => {
    crate = add('crate', 0, 0, { type: Dynamic });
    host.step(40);
    expect(crate.body.isAwake()).toBe(false);
  });

  test('is reported when a script moves it into a still sensor', () => {
    const events = record(add('zone', 300, 0, { type: Static, sensor: true }));
    crate.node.setPosition(300, 0);
    host.step();
    expect(events).toEqual(['begin crate']);
  });

  test('is reported when a static sensor passes over it, and sleeps on', () => {
    const zone = add('zone', 300, 0, { type: Static, sensor: true });
    const events = record(zone);
    for (const x of [300, 0, 0, -300]) {
      zone.node.setPosition(x, 0);
      host.step();
    }
    expect([events, crate.body.isAwake()]).toEqual([['begin crate', 'end crate'], false]);
  });

  test('sleeps on if its node is written but does not move', () => {
    crate.node.setPosition(9, 9);
    crate.node.setPosition(0, 0);
    host.step();
    expect(crate.body.isAwake()).toBe(false);
  });

  test('wakes for good when the system forbids sleep', () => {
    PhysicsSystem2D.instance.allowSleep = false;
    host.step(60);
    expect(crate.body.isAwake()).toBe(true);
  });
});

test.each([
  ['moved', (floor) => floor.node.setPosition(0, -900)],
  ['disabled', (floor) => (floor.enabled = false)],
  ['regrouped', (floor) => (floor.group = 2)],
])('a whole sleeping stack falls when its floor is %s', (_, change) => {
  const floor = add('floor', 0, -16, { type: Static, size: [200, 32] });
  const stack = [16, 49, 82].map((y) => add('crate', 0, y, FALLING));
  host.step(120);
  expect(stack.some(({ body }) => body.isAwake())).toBe(false);
  change(floor);
  host.step(60);
  expect(stack[2].node.position.y).toBeLessThan(-50);
});

test('linearVelocity copies the vector that it is given', () => {
  const { body } = add('crate', 0, 0, FALLING);
  body.linearVelocity = Vec2.ZERO;
  host.step(6);
  expect(body.linearVelocity.y).toBeCloseTo(-1);
  expect(Vec2.ZERO.y).toBe(0);
});

test('a body that becomes Animated follows its node', () => {
  const crate = add('crate', 50, 50, { type: Dynamic });
  host.step(60);
  crate.body.type = Animated;
  crate.node.setPosition(200, 50);
  host.step(10);
  expect(rounded(crate.node.position)).toEqual([200, 50]);
  expect(PhysicsSystem2D.instance.testPoint(v2(200, 50))).toEqual([crate]);
});

test('an impulse to the centre does not spin a body with an offset collider', () => {
  const { body } = add('crate', 0, 0, { type: Dynamic, offset: v2(64, 0) });
  body.applyLinearImpulseToCenter(v2(0, 3), true);
  expect([body.linearVelocity.y, body.angularVelocity]).toEqual([3, 0]);
});

test('a copy keeps the flags that are saved under their own names', () => {
  const { node } = add('shot', 0, 0, { type: Dynamic, body: { bullet: true } });
  const copy = instantiate(node).getComponent(RigidBody2D);
  expect([copy.bullet, copy.enabledContactListener]).toEqual([true, true]);
});

describe('seams between tiles', () => {
  test.each([
    ['an upright box', { fixedRotation: true }, {}],
    ['a free box', {}, {}],
    ['a circle', {}, { radius: 16 }],
  ])('neither stop nor lift %s', (_, body, shape) => {
    for (let i = -2; i < 62; i++) add('tile', i * 32, -16, { type: i % 3 ? Static : undefined });
    for (const speed of [0.7, 3, 7.3, 19]) {
      // A heavy body that starts flush with the floor sinks into it.
      const options = { type: Dynamic, body: { gravityScale: 5, ...body }, friction: 0, ...shape };
      const { node, body: slider } = add('slider', 0, 15.5, options);
      host.step(2);
      slider.linearVelocity = v2(speed, 0);
      for (let frame = 0; frame < 150; frame++) {
        host.step();
        expect(node.position.y).toBeLessThan(17);
      }
      expect(slider.linearVelocity.x / speed).toBeCloseTo(1, 1);
      node.destroy();
    }
  });

  test('do not catch a box that slides over resting crates', () => {
    add('ground', 320, -48, { size: [800, 32] });
    const body = { gravityScale: 1 };
    for (let i = -1; i < 14; i++) add('crate', i * 32.5, -16, { type: Dynamic, body });
    const upright = { gravityScale: 3, fixedRotation: true };
    const slider = add('slider', 0, 16, { type: Dynamic, body: upright, friction: 0 });
    host.step(60);
    slider.body.linearVelocity = v2(4, 0);
    host.step(150);
    expect(slider.body.linearVelocity.x).toBeCloseTo(4, 1);
  });

  test('do not catch a box that slides down a wall while it is pressed against it', () => {
    for (let i = 0; i < 20; i++) add('tile', 32, -i * 32);
    const body = { gravityScale: 1, fixedRotation: true };
    const crate = add('crate', 0.5, 0, { type: Dynamic, body, friction: 0 });
    for (let frame = 0; frame < 90; frame++) {
      crate.body.linearVelocity = v2(8, crate.body.linearVelocity.y);
      host.step();
    }
    expect(crate.body.linearVelocity.y).toBeCloseTo(-15, 0);
  });

  test('leave a low step solid', () => {
    for (let i = 0; i < 6; i++) add('tile', i * 32, i < 3 ? -16 : -12);
    const body = { gravityScale: 1, fixedRotation: true, linearVelocity: v2(4, 0) };
    const crate = add('crate', 0, 16.5, { type: Dynamic, body, friction: 0 });
    host.step(90);
    expect(rounded(crate.node.position)[0]).toBeLessThanOrEqual(64);
  });
});

test('the same input gives the same result, bit for bit', async () => {
  const play = async () => {
    end();
    await start();
    const random = seeded(7);
    const cup = pointsOf([
      [-200, 300],
      [-200, 0],
      [200, 0],
      [200, 300],
      [150, 40],
      [-150, 40],
    ]);
    add('cup', 0, 0, { points: cup });
    const events = [];
    const pile = Array.from({ length: 25 }, (_, i) => {
      const shape = i % 2 ? { radius: 12 } : {};
      const each = add(`${i}`, random() * 200 - 100, 80 + i * 20, { ...FALLING, ...shape });
      events.push(record(each));
      return each;
    });
    for (let frame = 0; frame < 20; frame++) {
      pile[Math.floor(random() * 25)].body.applyLinearImpulseToCenter(v2(0, 4), true);
      host.step(8);
    }
    return [events.map((each) => [...each]), pile.map(({ node }) => [node.x, node.y, node.angle])];
  };
  expect(await play()).toEqual(await play());
});

describe('a live joint', () => {
  function join(type, properties, x = 0) {
    const post = add('post', 0, 0, { type: Kinematic });
    const { body } = add('arm', x, 0, { type: Dynamic, body: { linearDamping: 2 } });
    const joint = Object.assign(post.addComponent(type), { connectedBody: body }, properties);
    host.step(60);
    return { joint, body };
  }

  test.each([
    [DistanceJoint2D, 'maxLength'],
    [SpringJoint2D, 'distance'],
  ])('takes a new length in pixels (%#)', (type, key) => {
    const { joint, body } = join(type, {}, 200);
    joint[key] = 100;
    host.step(120);
    expect(rounded(body.node.position)).toEqual([100, 0]);
  });

  test('takes a hinge limit at once', () => {
    const { joint, body } = join(HingeJoint2D, { lowerAngle: -20, upperAngle: 20 });
    joint.enableLimit = true;
    body.angularVelocity = 2;
    host.step(60);
    expect(Math.abs(body.node.angle - 20)).toBeLessThan(3);
  });

  test('takes a slider motor at once', () => {
    const { joint, body } = join(SliderJoint2D, { motorSpeed: 2 }, 64);
    joint.enableMotor = true;
    host.step(10);
    expect(body.linearVelocity.x).toBeCloseTo(2);
  });

  test('goes with its connected body', () => {
    const { joint, body } = join(HingeJoint2D, {});
    joint.body.type = Dynamic;
    body.node.destroy();
    host.step();
    joint.apply();
    joint.body.linearVelocity = v2(1, 0);
    host.step(60);
    expect(rounded(joint.node.position)).toEqual([32, 0]);
  });
});

test.each([
  ['gravity', () => (PhysicsSystem2D.instance.gravity = v2(0, -320)), 1],
  ['gravityScale', (body) => (body.gravityScale = 1), 0],
])('a sleeping body falls when its %s changes', (_name, change, gravityScale) => {
  if (gravityScale) PhysicsSystem2D.instance.gravity = v2(0, 0);
  const { body, node } = add('crate', 0, 0, { type: Dynamic, body: { gravityScale } });
  host.step(60);
  expect(body.isAwake()).toBe(false);
  change(body);
  host.step(30);
  expect(node.y).toBeLessThan(-30);
});
