import fc from 'fast-check';
import { game, primitives, Quat, utils, Vec3 } from '@copra/core';
import {
  BoxCollider,
  CapsuleCollider,
  HingeConstraint,
  CylinderCollider,
  MeshCollider,
  PhysicsMaterial,
  SphereCollider,
} from '@copra/physics';
import {
  ball,
  bodyOf,
  box,
  crate,
  end,
  floor,
  listen,
  near,
  spawn,
  spin,
  start,
  step,
  v,
  velocity,
} from './support';

afterEach(end);

const material = (values) => Object.assign(new PhysicsMaterial(), values);
const withoutStay = (lines) => lines.filter((line) => !line.includes('Stay'));

describe('a lift', () => {
  const MOVES = {
    up: (t) => [0, 2 * t, 0],
    down: (t) => [0, t < 2 ? -0.75 * t * t : 3 - 3 * t, 0],
    slanted: (t) => [t, 1.5 * t, 0],
    swaying: (t) => [0, Math.sin(1.5 * t), 0],
  };
  /** The length of each frame: the display's, the next refresh after 1 / 60 s, or an uneven one. */
  const frames = fc.oneof(
    fc.constantFrom(20, 30, 50, 60, 75, 144, 165).map((hertz) => [1 / hertz]),
    fc
      .constantFrom(75, 144, 165)
      .map((hertz) =>
        Array.from(
          { length: 60 },
          (_, i) => (Math.ceil(((i + 1) * hertz) / 60) - Math.ceil((i * hertz) / 60)) / hertz,
        ),
      ),
    fc.array(
      fc.integer({ min: 4, max: 55 }).map((ms) => ms / 1000),
      { minLength: 9, maxLength: 20 },
    ),
  );

  test(
    'keeps its contact with its riders at any frame rate',
    () =>
      fc.assert(
        fc.asyncProperty(
          frames,
          fc.constantFrom(...Object.keys(MOVES)),
          fc.record({ maxSubSteps: fc.constantFrom(4, 1), interpolation: fc.boolean() }),
          async (times, move, options) => {
            await start(options);
            const lift = floor({ type: 'KINEMATIC' });
            const upright = { useGravity: true, angularFactor: v() };
            const riders = [
              spawn(CapsuleCollider, 'rider', { type: 'DYNAMIC', at: [3, 1, 0], body: upright }),
              crate('lower'),
              crate('upper', { at: [0, 1.5, 0] }),
            ];
            const heard = riders.map(listen);
            step(10);
            for (let frame = 0, time = 0; time < 6; frame++) {
              if (time < 3) heard.forEach((each) => each());
              const dt = times[frame % times.length];
              const [x, y, z] = MOVES[move]((time += dt));
              lift.node.setPosition(x, y - 0.5, z);
              step(1, dt);
            }
            const [events, height] = [
              heard.flatMap((each) => withoutStay(each())),
              riders[0].node.y - lift.node.y,
            ];
            game.end();
            expect(events).toEqual([]);
            expect(Math.abs(height - 1.5)).toBeLessThan(0.08);
          },
        ),
        { seed: 3, numRuns: 25, endOnFailure: true },
      ),
    120_000,
  );

  test('that pushes a crate sideways keeps that contact too', async () => {
    await start();
    floor();
    const pusher = box('pusher', { type: 'KINEMATIC', at: [-1, 0.6, 0] });
    crate('crate', { body: { angularFactor: v() } });
    const heard = listen(pusher);
    for (let frame = 0; frame < 300; frame++) {
      if (frame === 60) heard();
      const dt = (frame % 4 ? 1 : 2) / 75;
      pusher.node.x += 2 * dt;
      step(1, dt);
    }
    expect(heard()).toEqual(['CollisionStay crate']);
  });
});

describe('time and speed', () => {
  let physics;
  beforeEach(async () => (physics = await start()));

  test.each([15, 30, 144])('physics keeps real time at %d frames per second', (rate) => {
    const stone = ball('stone', { type: 'DYNAMIC' });
    bodyOf(stone).setLinearVelocity(v(1, 0, 0));
    step(3 * rate, 1 / rate);
    expect(stone.node.x).toBeCloseTo(3, 1);
  });

  test('a body falls freely in a world that is measured in pixels', () => {
    physics.gravity = v(0, -9800, 0);
    const stone = ball('stone', { type: 'DYNAMIC', radius: 20, body: { useGravity: true } });
    step(60);
    expect(velocity(stone).y).toBeCloseTo(-9800, 0);
  });

  test.each([40, 100, 5000])(
    'a free body keeps a spin of %d radians per second, and turns by it',
    (rate) => {
      const top = ball('top', { type: 'DYNAMIC' });
      bodyOf(top).setAngularVelocity(v(0, rate, 0));
      step(7);
      expect(spin(top).y / rate).toBeCloseTo(1, 3);
      expect(Math.abs(top.node.rotation.w)).toBeCloseTo(Math.abs(Math.cos((rate * 7) / 120)), 1);
    },
  );

  test.each([
    [0.1, 10],
    [0.05, 20],
    [0.5, 60],
  ])('a ball of radius %d that slides at %d rolls on at five sevenths of that', (radius, speed) => {
    floor({ size: v(900, 1, 900) });
    const stone = ball('stone', {
      type: 'DYNAMIC',
      at: [0, radius, 0],
      radius,
      body: { useGravity: true },
    });
    bodyOf(stone).setLinearVelocity(v(speed, 0, 0));
    step(240);
    expect(velocity(stone).x / speed).toBeCloseTo(5 / 7, 1);
    expect((-spin(stone).z * radius) / velocity(stone).x).toBeCloseTo(1, 1);
  });

  test('a motor turns a hinge at 200 radians per second, and a bounce beside it keeps its contacts', () => {
    const wheel = box('wheel', { type: 'DYNAMIC', at: [0, 9, 0] });
    const motor = { motorEnabled: true, motorVelocity: -12000, motorForceLimit: 1e4 };
    Object.assign(wheel.addComponent(HingeConstraint), motor);
    step(20);
    expect(spin(wheel).y).toBeCloseTo(200, 0);
    const sharedMaterial = material({ restitution: 1 });
    floor({ sharedMaterial });
    const stone = ball('stone', { type: 'DYNAMIC', at: [0, 0.62, 0], sharedMaterial });
    bodyOf(stone).setLinearVelocity(v(0, -5, 0));
    const impulses = [];
    stone.on('onCollisionEnter', (event) =>
      impulses.push(...event.contacts.map((each) => each.impulse)),
    );
    step(9);
    expect(impulses).toHaveLength(1);
    expect(impulses[0]).toBeGreaterThan(4);
  });

  test('a motor that is asked for too much keeps its top speed', () => {
    const wheel = box('wheel', { type: 'DYNAMIC' });
    const motor = { motorEnabled: true, motorVelocity: -1e5, motorForceLimit: 1e4 };
    Object.assign(wheel.addComponent(HingeConstraint), motor);
    step(10);
    expect(spin(wheel).y).toBeCloseTo(670, -1);
  });

  test.each([SphereCollider, CapsuleCollider, CylinderCollider])(
    'a rolling %p has no velocity into the floor, until a script gives it one',
    (Class) => {
      floor({ size: v(10, 1, 10) });
      const wheel = spawn(Class, 'wheel', {
        type: 'DYNAMIC',
        at: [-3, 0.5, 0.37],
        body: { useGravity: true },
      });
      wheel.node.setRotationFromEuler(90, 0, 0);
      bodyOf(wheel).setLinearVelocity(v(4, 0, 0));
      step(30);
      for (let frame = 0; frame < 30; frame++) {
        step();
        expect(Math.abs(velocity(wheel).y)).toBeLessThan(0.01);
      }
      step();
      bodyOf(wheel).applyImpulse(v(0, -0.05, 0));
      expect(velocity(wheel).y).toBeCloseTo(-0.05, 1.7);
      bodyOf(wheel).setLinearVelocity(v(1, -0.1, 0));
      expect(velocity(wheel)).toEqual(near(1, -0.1, 0, 5));
    },
  );

  test('tumbling boxes with a restitution of 1 gain no energy', () => {
    const sharedMaterial = material({ restitution: 1, friction: 0 });
    floor({ sharedMaterial, size: v(80, 1, 80) });
    const size = v(0.6, 2, 0.6);
    const inertia = v(4.36, 0.72, 4.36).multiplyScalar(1 / 12);
    const sticks = [0, 1, 2, 3, 4, 5].map((i) => {
      const stick = crate('stick', {
        at: [0.4 * (i % 2), 3 + 3 * (i % 2), 9 * (i >> 1)],
        size,
        sharedMaterial,
      });
      stick.node.setRotationFromEuler(17 * i, 40 * i, 10 + 11 * i);
      return stick;
    });
    const energyOf = (stick) => {
      const own = Vec3.transformQuat(
        v(),
        spin(stick),
        Quat.conjugate(new Quat(), stick.node.rotation),
      );
      return (
        10 * stick.node.y +
        (velocity(stick).lengthSqr() + own.clone().multiply(inertia).dot(own)) / 2
      );
    };
    const total = () => sticks.reduce((sum, stick) => sum + energyOf(stick), 0);
    let least = total();
    for (let frame = 0; frame < 300; frame++) {
      step();
      expect(total()).toBeLessThan(least + 1);
      least = Math.min(least, total());
    }
    expect(least).toBeGreaterThan(0.6 * 270);
  });

  test('a small body stays awake while it turns, and under the slowest motor', () => {
    const small = (y) =>
      box('small', { type: 'DYNAMIC', at: [0, y, 0], size: v(0.05, 0.05, 0.05) });
    const [free, driven, slow] = [small(0), small(1), small(2)];
    bodyOf(free).setAngularVelocity(v(0, 0.2, 0));
    bodyOf(slow).setAngularVelocity(v(0, 0.05, 0));
    const motor = { motorEnabled: true, motorVelocity: -1.2, motorForceLimit: 1 };
    Object.assign(driven.addComponent(HingeConstraint), motor);
    step(180);
    expect([free, driven, slow].map(spin)).toEqual([
      near(0, 0.2, 0),
      near(0, 0.02, 0),
      near(0, 0, 0),
    ]);
  });

  test('equal factors scale what contacts do', () => {
    const [heavy, plain] = [0, 3].map((x) => ball('ball', { type: 'DYNAMIC', at: [x, 0, 0] }));
    bodyOf(heavy).linearFactor = v(0.25, 0, 0.25);
    bodyOf(heavy).applyImpulse(v(20, 0, 0));
    step(60);
    expect([velocity(heavy), velocity(plain)]).toEqual([near(4, 0, 0, 0.5), near(4, 0, 0, 0.5)]);
  });
});

describe('a kinematic bat', () => {
  test(
    'hits a ball at any speed, however thin it is and whenever it arrives',
    () =>
      fc.assert(
        fc.asyncProperty(
          fc.constantFrom(20, 55, 120, 900),
          fc.constantFrom(0.1, 2),
          fc.integer({ min: 0, max: 40 }),
          fc.constantFrom(30, 60, 144),
          async (speed, thickness, gap, rate) => {
            await start();
            const at = [-0.6 - thickness / 2 - gap / 7, 0, 0];
            const bat = box('bat', { type: 'KINEMATIC', at, size: v(thickness, 2, 2) });
            const stone = ball('stone', { type: 'DYNAMIC' });
            const heard = listen(stone);
            step(40);
            for (let frame = 0; frame < rate / 2; frame++) {
              bat.node.x += speed / rate;
              step(1, 1 / rate);
            }
            const result = [velocity(stone).x / speed, heard()[0]];
            game.end();
            expect(result).toEqual([expect.closeTo(1, 1), 'CollisionEnter bat']);
          },
        ),
        { seed: 4, numRuns: 30, endOnFailure: true },
      ),
    120_000,
  );

  test.each([15, 30, 70])('that swings at %d radians per second hits a ball', async (rate) => {
    await start();
    const bat = box('bat', { type: 'KINEMATIC', size: v(4, 0.2, 0.2), center: v(2, 0, 0) });
    const stone = ball('stone', { type: 'DYNAMIC', radius: 0.15, at: [-1, 0, -3] });
    step();
    for (let angle = 0; angle < 4; angle += rate / 60) {
      bat.node.setRotationFromEuler(0, (angle * 180) / Math.PI, 0);
      step();
    }
    expect(velocity(stone).length() / (rate * Math.hypot(1, 3))).toBeGreaterThan(0.8);
  });

  test('that jumps in a long frame flings nobody', async () => {
    await start();
    const bat = box('bat', { type: 'KINEMATIC', at: [-5, 0, 0] });
    const stone = ball('stone', { type: 'DYNAMIC', at: [-2, 0, 0] });
    step();
    bat.node.x = 0;
    step(3, 0.2);
    expect(stone.node.x).toBe(-2);
  });

  test('that loses its solid collider while it moves stays with its node', async () => {
    await start();
    const bat = box('bat', { type: 'KINEMATIC' });
    const heard = listen(Object.assign(bat.addComponent(SphereCollider), { isTrigger: true }));
    box('far', { at: [5, 0, 0] });
    for (let frame = 0; frame < 60; frame++) {
      if (frame < 4) bat.node.x += 0.2;
      bat.enabled = frame < 3;
      step();
    }
    expect(heard()).toEqual([]);
  });

  test.each([false, true])('that jumps once flings nobody, with useCCD %s', async (useCCD) => {
    await start();
    const bat = box('bat', { type: 'KINEMATIC', at: [-30, 0, 0], body: { useCCD } });
    const stones = [-10, 0.9].map((x) => ball('stone', { type: 'DYNAMIC', at: [x, 0, 0] }));
    for (let frame = 0; frame < 30; frame++) {
      bat.node.x = frame === 10 ? 0 : bat.node.x - 2 / 60;
      step();
    }
    expect(stones[0].node.x).toBe(-10);
    expect(velocity(stones[1]).length()).toBeLessThan(1);
  });
});

describe('rolling and spinning friction', () => {
  const COCOS = { friction: 0.8, rollingFriction: 0.1, spinningFriction: 0.1 };
  const stoneOn = (options) => {
    floor({ size: v(400, 1, 400) });
    return ball('stone', {
      type: 'DYNAMIC',
      at: [0, 0.5, 0],
      body: { useGravity: true },
      ...options,
    });
  };

  test('slow a rolling ball evenly, until it sleeps', async () => {
    await start({ defaultMaterial: COCOS });
    const stone = stoneOn();
    bodyOf(stone).setLinearVelocity(v(5, 0, 0));
    bodyOf(stone).setAngularVelocity(v(0, 0, -10));
    step(60);
    expect(velocity(stone).x).toBeCloseTo(5 - (0.16 * 10) / (1.4 * 0.5), 0.5);
    step(150);
    expect(bodyOf(stone).isSleeping).toBe(true);
  });

  test.each([0, 0.6])(
    'stop a ball without rocking it, whose own friction is %d',
    async (friction) => {
      await start();
      const stone = stoneOn({
        sharedMaterial: material({ friction, rollingFriction: 1, spinningFriction: 1 }),
      });
      bodyOf(stone).allowSleep = false;
      bodyOf(stone).setAngularVelocity(v(0, 9, -6));
      step(120);
      expect([velocity(stone), spin(stone)]).toEqual([near(0, 0, 0), near(0, 0, 0)]);
    },
  );

  test('each act on their own axes only', async () => {
    await start({ defaultMaterial: { spinningFriction: 0.01 } });
    const stone = stoneOn();
    bodyOf(stone).setLinearVelocity(v(1, 0, 0));
    bodyOf(stone).setAngularVelocity(v(0, 5, -2));
    step(60);
    expect(spin(stone)).toEqual(near(0, 5 - 1.6, -2, 1));
  });

  test.each([
    [2, 0],
    [6, ((0.5 * (6 - 3.2)) / 1.4) * 9],
  ])('under a sideways pull of %d, let a ball roll %d units', async (pull, distance) => {
    await start({ defaultMaterial: COCOS, gravity: v(pull, -10, 0), allowSleep: false });
    const stone = stoneOn();
    step(180);
    expect(Math.abs(stone.node.x - distance)).toBeLessThan(0.01 + distance / 20);
  });
});

describe('useCCD', () => {
  beforeEach(() => start());
  const ice = material({ friction: 0 });
  const FLOORS = {
    box: () => floor({ size: v(400, 1, 400), sharedMaterial: ice }),
    tiles() {
      for (let x = -152; x < -20; x += 2)
        box('tile', { at: [x, -0.5, 0], size: v(2, 1, 4), sharedMaterial: ice });
    },
    mesh() {
      const grid = primitives.plane({
        width: 400,
        length: 400,
        widthSegments: 60,
        lengthSegments: 3,
      });
      spawn(MeshCollider, 'floor', { mesh: utils.createMesh(grid), sharedMaterial: ice });
    },
  };

  test.each(Object.keys(FLOORS))(
    'costs a box no distance on a %s floor, also after a drop',
    (kind) => {
      FLOORS[kind]();
      const sleds = [0.5, 1.5].map((y, i) =>
        crate('sled', { at: [-150, y, 2.2 * i - 1.1], body: { useCCD: true } }),
      );
      for (const sled of sleds) bodyOf(sled).setLinearVelocity(v(60, 0, 0));
      step(120);
      expect(sleds.map(({ node }) => node.x)).toEqual([
        expect.closeTo(-30, 0.5),
        expect.closeTo(-30, 0.5),
      ]);
    },
  );

  test('stops a sliding box at a wall of the mesh that it slides on', () => {
    const mesh = utils.createMesh(primitives.box({ width: 40, height: 6, length: 40 }));
    spawn(MeshCollider, 'room', { mesh, at: [0, 3, 0], sharedMaterial: ice });
    const sled = crate('sled', { body: { useCCD: true } });
    step(5);
    bodyOf(sled).setLinearVelocity(v(170, 0, 0));
    step(12);
    expect(sled.node.x).toBeCloseTo(19.1, 0);
  });

  test('keeps tumbling, bouncing bodies of any shape inside a room of thin walls', () => {
    const sharedMaterial = material({ restitution: 0.8 });
    for (const side of [-3, 3]) {
      box('wall', { at: [side, 0, 0], size: v(0.02, 9, 9), sharedMaterial });
      box('wall', { at: [0, side, 0], size: v(9, 0.02, 9), sharedMaterial });
      box('wall', { at: [0, 0, side], size: v(9, 9, 0.02), sharedMaterial });
    }
    const part = fc.noBias(fc.integer({ min: -300, max: 300 }));
    const shots = fc.sample(fc.tuple(part, part, part), { seed: 6, numRuns: 12 }).map((way, i) => {
      const Class = [SphereCollider, BoxCollider, CapsuleCollider][i % 3];
      const at = [i / 3 - 2, 0, 0];
      const shot = spawn(Class, 'shot', {
        type: 'DYNAMIC',
        at,
        sharedMaterial,
        body: { useCCD: true },
      });
      shot.node.setScale(0.2, 0.2, 0.2);
      bodyOf(shot).setLinearVelocity(v(...way));
      return shot.node;
    });
    step(60);
    expect(Math.max(...shots.flatMap(({ x, y, z }) => [x, y, z].map(Math.abs)))).toBeLessThan(3);
  });

  test('stops a body that a force fires within one step', () => {
    box('wall', { at: [3, 0, 0], size: v(0.05, 9, 9) });
    const shot = ball('shot', { type: 'DYNAMIC', radius: 0.1, body: { useCCD: true } });
    bodyOf(shot).applyForce(v(120_000, 0, 0));
    step(3);
    expect(shot.node.x).toBeLessThan(3);
  });

  test('does not change the path of any other body', async () => {
    const run = async (useCCD) => {
      game.end();
      await start();
      floor();
      box('wall', { at: [0, 2, 0], size: v(0.05, 5, 5) });
      const others = [100, 37, 9].map((speed, i) => {
        const shot = ball('shot', {
          type: 'DYNAMIC',
          radius: 0.05,
          at: [-5.3, 1 + i, 0],
          body: { useGravity: true },
        });
        bodyOf(shot).setLinearVelocity(v(speed, 0, 0));
        return shot;
      });
      bodyOf(ball('far', { type: 'DYNAMIC', at: [0, 99, 0], body: { useCCD } })).setLinearVelocity(
        v(99, 0, 0),
      );
      step(60);
      return others.map(({ node }) => node.position.clone());
    };
    const alone = await run(false);
    expect(alone[0].x).toBeGreaterThan(50);
    expect(await run(true)).toEqual(alone);
  });

  test.each([true, false])(
    'makes a kinematic body report what it crosses, in order (trigger: %s)',
    (isTrigger) => {
      const size = v(0.05, 5, 5);
      box('wall', { at: [0.3, 0, 0], size });
      box('gate', { isTrigger: true, size });
      const shot = ball('shot', {
        type: 'KINEMATIC',
        radius: 0.05,
        at: [-5.1, 0, 0],
        isTrigger,
        body: { useCCD: true },
      });
      const heard = listen(shot);
      const [point, normal] = [v(), v()];
      shot.on('onCollisionEnter', ({ contacts: [contact] }) => {
        contact.getWorldPointOnB(point);
        contact.getWorldNormalOnA(normal);
      });
      for (let frame = 0; frame < 9; frame++) {
        shot.node.x += 2;
        step();
      }
      const family = isTrigger ? 'Trigger' : 'Collision';
      expect(heard()).toEqual([
        'TriggerEnter gate',
        'TriggerExit gate',
        `${family}Enter wall`,
        `${family}Exit wall`,
      ]);
      if (!isTrigger) expect([point, normal]).toEqual([near(0.275, 0, 0), near(-1, 0, 0)]);
    },
  );
});

test('a kinematic blade with CCD reports what it swings through, and nothing beyond its tip', async () => {
  await start();
  const blade = box('blade', {
    type: 'KINEMATIC',
    body: { useCCD: true },
    size: v(4, 0.1, 0.1),
    center: v(2, 0, 0),
    isTrigger: true,
  });
  ball('near', { at: [3, 0, -1], radius: 0.1 });
  ball('far', { at: [4.2, 0, -1.4], radius: 0.1 });
  const heard = listen(blade);
  step(2);
  for (const angle of [40, 80, 120]) {
    blade.node.setRotationFromEuler(0, angle, 0);
    step();
  }
  expect(heard()).toEqual(['TriggerEnter near', 'TriggerExit near']);
});
