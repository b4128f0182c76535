import { instantiate, director } from '@copra/core';
import {
  ConfigurableConstraint,
  ConstantForce,
  EConstraintMode,
  EDriverMode,
  FixedConstraint,
} from '@copra/physics';
import {
  ball,
  bodyOf,
  box,
  crate,
  end,
  floor,
  near,
  spin,
  start,
  step,
  v,
  velocity,
} from './support';

beforeEach(() => start());
afterEach(end);

const { FREE, LIMITED, LOCKED } = EConstraintMode;

describe('a ConfigurableConstraint', () => {
  let part, joint, push;
  beforeEach(() => {
    part = box('part', { type: 'DYNAMIC' });
    push = part.addComponent(ConstantForce);
    joint = Object.assign(part.addComponent(ConfigurableConstraint), {
      axis: v(1, 0, 0),
      secondaryAxis: v(0, 1, 0),
    });
    Object.assign(joint.linearLimitSettings, { xMotion: LOCKED, yMotion: LOCKED, zMotion: LOCKED });
    Object.assign(joint.angularLimitSettings, {
      twistMotion: LOCKED,
      swingMotion1: LOCKED,
      swingMotion2: LOCKED,
    });
  });

  test('locks, frees and limits moves along its own axes, also when changed', () => {
    Object.assign(joint, { axis: v(0, 0, 1), secondaryAxis: v(1, 0, 0) });
    push.force = v(2, 2, 2);
    step(30);
    expect(part.node.position).toEqual(near(0, 0, 0));
    Object.assign(joint.linearLimitSettings, {
      xMotion: FREE,
      yMotion: LIMITED,
      lower: v(0, -1, 0),
      upper: v(0, 0.5, 0),
    });
    step(60);
    expect(part.node.position).toEqual(near(0.5, 0, 1, 1));
  });

  test.each([
    ['twistMotion', 'twistExtent', 'x'],
    ['swingMotion1', 'swingExtent1', 'y'],
    ['swingMotion2', 'swingExtent2', 'z'],
  ])('limits %s to half of %s each way', (motion, extent, axis) => {
    Object.assign(joint.angularLimitSettings, { [motion]: LIMITED, [extent]: 80 });
    for (const sign of [1, -1]) {
      push.torque = v(sign, sign, sign);
      step(90);
      expect(part.node.eulerAngles).toEqual({
        ...near(0, 0, 0, 0),
        [axis]: expect.closeTo(40 * sign, 0),
      });
    }
  });

  test('drives at a velocity, with no more than its strength', () => {
    joint.linearLimitSettings.yMotion = joint.angularLimitSettings.twistMotion = FREE;
    Object.assign(joint.linearDriverSettings, {
      yDrive: EDriverMode.INDUCTION,
      targetVelocity: v(0, 9, 0),
      strength: 2,
    });
    Object.assign(joint.angularDriverSettings, {
      twistDrive: EDriverMode.INDUCTION,
      targetVelocity: v(90, 0, 0),
      strength: 99,
    });
    step(60);
    expect([velocity(part), spin(part)]).toEqual([near(0, 2, 0, 1), near(Math.PI / 2, 0, 0)]);
  });

  test('drives a servo to its target at its speed, and holds it there', () => {
    joint.linearLimitSettings.xMotion = joint.angularLimitSettings.swingMotion1 = FREE;
    const servo = EDriverMode.SERVO;
    Object.assign(joint.linearDriverSettings, {
      xDrive: servo,
      targetPosition: v(-2, 0, 0),
      targetVelocity: v(1, 0, 0),
      strength: 99,
    });
    Object.assign(joint.angularDriverSettings, {
      swingDrive1: servo,
      targetOrientation: v(0, 50, 0),
      strength: 99,
    });
    push.force = v(5, 0, 0);
    step(60);
    expect(part.node.x).toBeCloseTo(-1, 1);
    step(120);
    expect([part.node.x, part.node.eulerAngles.y]).toEqual([
      expect.closeTo(-2),
      expect.closeTo(50, 0),
    ]);
  });

  test('bounces off a limit by its restitution', () => {
    Object.assign(joint.linearLimitSettings, {
      xMotion: LIMITED,
      lower: v(-9, 0, 0),
      upper: v(1, 0, 0),
      restitution: 0.5,
    });
    bodyOf(part).setLinearVelocity(v(4, 0, 0));
    step(40);
    expect(velocity(part).x).toBeCloseTo(-2, 1);
  });

  test('stretches a soft limit by the force over its stiffness', () => {
    Object.assign(joint.linearLimitSettings, {
      xMotion: LIMITED,
      upper: v(1, 0, 0),
      enableSoftConstraint: true,
      stiffness: 20,
      damping: 8,
    });
    push.force = v(10, 0, 0);
    step(240);
    expect(part.node.x).toBeCloseTo(1.5, 1);
  });

  test.each([
    [false, 0],
    [true, 3],
  ])('with autoPivotB %s holds its body at x = %d', (autoPivotB, x) => {
    part.node.x = 3;
    const base = box('base', { type: 'STATIC' });
    Object.assign(joint, { autoPivotB, connectedBody: bodyOf(base), enableCollision: false });
    step(60);
    expect(part.node.x).toBeCloseTo(x, 1);
  });

  test('gives a copy settings of its own', () => {
    const copy = instantiate(part.node);
    copy.y = 5;
    director.getScene().addChild(copy);
    step();
    copy.getComponent(ConfigurableConstraint).linearLimitSettings.xMotion = FREE;
    for (const node of [part.node, copy]) node.getComponent(ConstantForce).force = v(2, 2, 0);
    step(60);
    expect([part.node.position, copy.position]).toEqual([near(0, 0, 0), near(1, 5, 0, 1)]);
  });
});

describe('a breakable constraint', () => {
  const weld = (part, other, limits) =>
    Object.assign(
      part.addComponent(FixedConstraint),
      { connectedBody: other && bodyOf(other) },
      limits,
    );

  test.each([
    [27, true],
    [60, false],
  ])('with breakForce %d under a chain that weighs 30 breaks: %s', (breakForce, breaks) => {
    const links = [0, -2, -4].map((y) =>
      crate('link', { at: [0, y, 0], body: { linearDamping: 0.3 } }),
    );
    weld(links[0], null, { breakForce });
    weld(links[1], links[0], { breakForce: 45 });
    weld(links[2], links[1]);
    step(60);
    expect(links[0].node.y < -1).toBe(breaks);
    expect(links[0].node.y - links[2].node.y).toBeCloseTo(4, 1);
  });

  test.each([
    [27, true],
    [60, false],
  ])('with breakTorque %d under a lever with a torque of 30 breaks: %s', (breakTorque, breaks) => {
    const [root, tip] = [0, 3].map((x) => crate('part', { at: [x, 0, 0] }));
    weld(tip, root);
    weld(root, null, { breakTorque });
    step(60);
    expect(root.node.y < -1).toBe(breaks);
  });

  test('carries no weight that the floor carries, breaks under a hit, and holds when enabled again', () => {
    floor();
    const post = crate('post');
    const joint = weld(post, null, { breakForce: 100 });
    const hit = (speed) => {
      const stone = ball('stone', { type: 'DYNAMIC', at: [post.node.x - 1.2, 0.6, 0] });
      bodyOf(stone).setLinearVelocity(v(speed, 0, 0));
      step(90);
      stone.node.destroy();
      return post.node.x;
    };
    expect(hit(1)).toBeCloseTo(0);
    expect(hit(5)).toBeCloseTo(0, 0);
    const x = hit(5);
    expect(x).toBeGreaterThan(0.2);
    joint.enabled = false;
    Object.assign(joint, { enabled: true, breakForce: 1e4 });
    expect(hit(5)).toBeCloseTo(x, 1);
  });

  test('does not break in free fall', () => {
    const [a, b] = [0, 2].map((x) => crate('part', { at: [x, 0, 0] }));
    weld(a, b, { breakForce: 0.5, breakTorque: 0.5 });
    step(60);
    bodyOf(a).applyImpulse(v(-0.005, 0, 0));
    step(120);
    expect(b.node.x - a.node.x).toBeCloseTo(2, 3);
  });
});
