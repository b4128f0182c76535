import { createHash } from 'node:crypto';
import {
  Component,
  director,
  game,
  instantiate,
  Node,
  primitives,
  Quat,
  utils,
  Vec3,
} from '@copra/core';
import {
  BoxCollider,
  CapsuleCollider,
  ConeCollider,
  ConstantForce,
  CylinderCollider,
  EAxisDirection,
  ERigidBodyType,
  FixedConstraint,
  HingeConstraint,
  MeshCollider,
  PhysicsMaterial,
  PhysicsSystem,
  PlaneCollider,
  PointToPointConstraint,
  RigidBody,
  SimplexCollider,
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
  ray,
  spawn,
  spin,
  start,
  step,
  v,
  velocity,
  warnings,
} from './support';

afterEach(end);

const cubeMesh = () => utils.createMesh(primitives.box());

describe('a rigid body', () => {
  let physics;
  beforeEach(async () => (physics = await start()));

  test('gains speed 1 from one force of 60, however many steps follow', () => {
    const stone = ball('stone', { type: 'DYNAMIC' });
    physics.maxSubSteps = 5;
    bodyOf(stone).applyForce(v(60, 0, 0));
    step(2, 5 / 60);
    expect(velocity(stone)).toEqual(near(1, 0, 0, 4));
  });

  test('keeps the velocity and impulses that it was given before it was active', () => {
    const node = new Node();
    const body = Object.assign(node.addComponent(RigidBody), {
      mass: 2,
      useGravity: false,
      linearDamping: 0,
      angularDamping: 0,
    });
    const collider = node.addComponent(BoxCollider);
    body.setLinearVelocity(v(1, 0, 0));
    body.applyImpulse(v(0, 2, 0), v(0.5, 0, 0));
    body.applyForce(v(0, 0, 120));
    expect(velocity(collider)).toEqual(near(1, 1, 0));
    director.getScene().addChild(node);
    step();
    expect([velocity(collider), spin(collider)]).toEqual([near(1, 1, 1), near(0, 0, 3)]);
  });

  test("takes an impulse from a script's onLoad", () => {
    class Thrower extends Component {
      onLoad() {
        this.getComponent(RigidBody).applyImpulse(v(0, 0, 3));
      }
    }
    const node = new Node();
    node.addComponent(Thrower);
    const collider = node.addComponent(BoxCollider);
    Object.assign(node.addComponent(RigidBody), { useGravity: false, linearDamping: 0 });
    director.getScene().addChild(node);
    step();
    expect(velocity(collider)).toEqual(near(0, 0, 3));
  });

  test('has its own mass, whatever colliders it has', () => {
    const bare = ball('bare', { type: 'DYNAMIC', body: { mass: 4 }, enabled: false });
    const compound = box('compound', { type: 'DYNAMIC', body: { mass: 4 }, at: [20, 0, 0] });
    Object.assign(compound.addComponent(SphereCollider), {
      isTrigger: true,
      radius: 5,
      center: v(3, 0, 0),
    });
    for (const each of [bare, compound]) bodyOf(each).applyImpulse(v(0, 8, 0), v(0.5, 0, 0));
    expect([bare, compound].map(velocity)).toEqual([near(0, 2, 0), near(0, 2, 0)]);
    expect(spin(compound)).toEqual(near(0, 0, 6));
  });

  test('scales gravity and impulses by a fractional linearFactor, and warns of contacts', () => {
    const lines = warnings();
    const stone = crate('stone', { body: { linearFactor: v(0.25, 0.5, 1) } });
    bodyOf(stone).applyImpulse(v(4, 0, 4));
    step(60);
    expect(velocity(stone)).toEqual(near(1, -5, 4));
    expect(lines).toEqual([expect.stringMatching(/main\/stone.*unequal factors/)]);
  });

  test('loses the same share a second at any step length, and all at damping 1', () => {
    const [half, all] = [0.5, 1].map((linearDamping, i) =>
      ball('ball', { type: 'DYNAMIC', at: [0, 9 * i, 0], body: { linearDamping } }),
    );
    for (const each of [half, all]) bodyOf(each).setLinearVelocity(v(8, 0, 0));
    step(30);
    physics.fixedTimeStep = 1 / 20;
    step(30);
    expect([half, all].map(velocity)).toEqual([near(4, 0, 0), near(0, 0, 0)]);
  });

  test('is static while it is disabled, and once it is destroyed', () => {
    const stone = crate();
    step(10);
    bodyOf(stone).enabled = false;
    bodyOf(stone).applyImpulse(v(9, 0, 0));
    const { y } = stone.node.position;
    step(10);
    expect(stone.node.position.y).toBe(y);
    bodyOf(stone).enabled = true;
    step(6);
    expect(velocity(stone)).toEqual(near(0, -1, 0));
    bodyOf(stone).destroy();
    const last = stone.node.position.y;
    step(10);
    expect([stone.node.position.y, stone.attachedRigidBody]).toEqual([last, null]);
  });

  test.each([
    ['removing', (ground) => ground.node.destroy()],
    ['moving', (ground) => ground.node.setPosition(0, -3, 0)],
    ['shrinking', (ground) => (ground.size = v(2, 1, 2))],
    ['thinning', (ground) => (ground.size = v(40, 0, 40))],
    ['scaling', (ground) => ground.node.setScale(0.05, 1, 0.05)],
    ['offsetting', (ground) => (ground.center = v(0, -2, 0))],
  ])('wakes and falls on %s its support', (_, change) => {
    const ground = floor();
    const stack = [0.5, 1.5].map((y) => crate('crate', { at: [8, y, 0] }));
    step(90);
    expect(bodyOf(stack[1]).isSleeping).toBe(true);
    change(ground);
    step(40);
    expect(stack[1].node.position.y).toBeLessThan(1.1);
  });

  test.each(['STATIC', 'KINEMATIC'])(
    'is woken and pushed by a %s body that moves into it',
    (type) => {
      floor();
      const stone = crate();
      const ram = box('ram', { type, at: [-2, 0.6, 0] });
      step(90);
      for (let frame = 1; frame <= 120; frame++) {
        ram.node.setPosition(frame / 60 - 2, 0.6, 0);
        step();
      }
      expect(stone.node.position.x).toBeGreaterThan(0.8);
    },
  );

  test.each([10, 60, 240])('that may not sleep stays awake in every step at %d Hz', (rate) => {
    physics.fixedTimeStep = 1 / rate;
    floor();
    const body = bodyOf(crate('crate', { body: { allowSleep: false } }));
    for (let frame = 0; frame < 2 * rate; frame++) {
      step(1, 1 / rate);
      expect(body.isAwake).toBe(true);
    }
  });

  test('that is put to sleep on a moving body does not stop that one', () => {
    floor({ sharedMaterial: Object.assign(new PhysicsMaterial(), { friction: 0 }) });
    const sled = crate('sled', { size: v(4, 1, 4), body: { mass: 100 } });
    const rider = crate('rider', { at: [0, 1.5, 0] });
    for (const each of [sled, rider]) bodyOf(each).setLinearVelocity(v(2, 0, 0));
    step(10);
    bodyOf(rider).sleep();
    step(50);
    expect(sled.node.position.x).toBeCloseTo(2, 1);
  });

  test('stays asleep with the rest of its stack when all are put to sleep', () => {
    floor();
    const stack = [0.5, 1.5, 2.5].map((y) => bodyOf(crate('crate', { at: [0, y, 0] })));
    step(5);
    for (const body of stack) body.sleep();
    step(5);
    expect(stack.map((body) => body.isSleeping)).toEqual([true, true, true]);
  });

  test('that was put to sleep in the air is woken by a hit', () => {
    const target = crate('target');
    bodyOf(target).sleep();
    const stone = ball('stone', { type: 'DYNAMIC', at: [-2, 0.5, 0] });
    bodyOf(stone).setLinearVelocity(v(4, 0, 0));
    step(30);
    expect(velocity(target).x + velocity(stone).x).toBeCloseTo(4, 1);
    expect(target.node.position.y).toBeLessThan(0.4);
  });

  test('warns once that a mesh trigger is hollow', () => {
    const lines = warnings();
    for (let i = 0; i < 2; i++) {
      spawn(MeshCollider, 'room', { mesh: cubeMesh(), isTrigger: true });
    }
    step();
    expect(lines).toEqual([expect.stringMatching(/room.*convex/)]);
  });

  test('wakes when gravity changes', () => {
    floor();
    const stone = crate();
    step(90);
    physics.gravity = v(0, 10, 0);
    step(30);
    expect(stone.node.position.y).toBeGreaterThan(1.5);
  });

  test('hangs still if it is put to sleep before its first step', () => {
    const stone = crate();
    bodyOf(stone).sleep();
    step(20);
    expect([stone.node.position.y, bodyOf(stone).isSleeping]).toEqual([0.5, true]);
  });

  test('sleeps by its sleepThreshold, and never while the system forbids it', () => {
    const drift = (speed, sleepThreshold, y) => {
      const body = bodyOf(
        ball('ball', { type: 'DYNAMIC', at: [0, y, 0], body: { sleepThreshold } }),
      );
      body.setLinearVelocity(v(speed, 0, 0));
      return body;
    };
    const bodies = [drift(0.02, 0.01, 0), drift(0.5, 1, 5)];
    step(2);
    expect(bodies.map((body) => body.isSleepy)).toEqual([false, true]);
    step(90);
    expect(bodies.map((body) => body.isSleeping)).toEqual([false, true]);
    physics.allowSleep = false;
    step(90);
    expect(bodies.map((body) => body.isSleeping)).toEqual([false, false]);
  });

  test('with a high sleepThreshold does not stop the body that it rides', () => {
    floor({ sharedMaterial: Object.assign(new PhysicsMaterial(), { friction: 0 }) });
    const sled = crate('sled', { size: v(4, 1, 4), body: { allowSleep: false } });
    const rider = crate('rider', { at: [0, 1.5, 0], body: { sleepThreshold: 1 } });
    for (const each of [sled, rider]) bodyOf(each).setLinearVelocity(v(0.5, 0, 0));
    step(120);
    expect([sled.node.position.x, rider.node.position.x]).toEqual([
      expect.closeTo(1, 1),
      expect.closeTo(1, 1),
    ]);
  });

  test('moves in world space inside a turned, scaled parent and inside another body', () => {
    const parent = new Node();
    parent.setRTS(Quat.fromEuler(new Quat(), 0, 90, 0), v(5, 0, 0), v(2, 2, 2));
    director.getScene().addChild(parent);
    const inner = ball('inner', { type: 'DYNAMIC' });
    const outer = ball('outer', { type: 'DYNAMIC', parent });
    inner.node.setParent(outer.node);
    inner.node.setWorldPosition(0, 20, 0);
    bodyOf(outer).setLinearVelocity(v(3, 0, 0));
    bodyOf(outer).setAngularVelocity(v(0, 0, 2));
    bodyOf(inner).setLinearVelocity(v(0, 0, 1));
    step(60);
    expect([outer.node.worldPosition, inner.node.worldPosition]).toEqual([
      near(8, 0, 0),
      near(0, 20, 1),
    ]);
  });

  test('that sleeps inside a moving body is not dragged along', () => {
    const parent = ball('parent', { type: 'DYNAMIC' });
    const child = ball('child', { type: 'DYNAMIC', at: [0, 5, 0], parent: parent.node });
    bodyOf(parent).setLinearVelocity(v(6, 0, 0));
    step(120);
    expect(child.node.worldPosition).toEqual(near(0, 5, 0));
    expect(bodyOf(child).isSleeping).toBe(true);
  });

  test('obeys a transform listener that turns its node back', () => {
    const { node } = box('top', { type: 'DYNAMIC' });
    node.getComponent(RigidBody).setAngularVelocity(v(0, 1, 0));
    node.on(
      'rotation-changed',
      () => node.eulerAngles.y > 10 && node.setRotationFromEuler(0, 10, 0),
    );
    step(45);
    node.off('rotation-changed');
    step();
    expect(node.eulerAngles.y).toBeCloseTo(11, 0);
  });

  test("keeps its step when another node's transform listener changes its settings", () => {
    const bodies = [0, 5].map((y) => bodyOf(ball('ball', { type: 'DYNAMIC', at: [0, y, 0] })));
    bodies.forEach((body, i) => {
      body.setLinearVelocity(v(1, 0, 0));
      body.node.on('position-changed', () => {
        bodies[1 - i].mass++;
        bodies[1 - i].wakeUp();
      });
    });
    step(60);
    for (const { node } of bodies) expect(node.position.x).toBeCloseTo(1);
  });

  test.each(['setLinearVelocity', 'applyImpulse'])(
    'that was put to sleep is woken by %s before it is active',
    (push) => {
      const body = new Node('pooled').addComponent(RigidBody);
      body.sleep();
      body[push](v(6, 0, 0));
      director.getScene().addChild(body.node);
      step(10);
      expect(body.node.position.x).toBeCloseTo(1, 1);
    },
  );

  test.each(['applyImpulse', 'applyForce'])(
    'outlives the strongest %s on the lightest mass',
    (push) => {
      warnings();
      const body = bodyOf(ball('speck', { type: 'DYNAMIC', body: { mass: 1e-9 } }));
      body[push](v(1e12, 0, 0), v(0, 1e12, 0));
      step(3);
      body.clearState();
      body.node.setPosition(0, 0, 0);
      body.setLinearVelocity(v(1, 0, 0));
      step(60);
      expect(body.node.position).toEqual(near(1, 0, 0));
    },
  );

  test.each([undefined, 'DYNAMIC'])('of type %s hands its group and its mask to a copy', (type) => {
    const original = box('original', { type });
    original.setGroup(1 << 31);
    PhysicsSystem.instance.collisionMatrix[1 << 31] = 8;
    const copyOf = () => {
      const copy = instantiate(original.node);
      director.getScene().addChild(copy);
      return copy.getComponent(BoxCollider);
    };
    expect([copyOf().getGroup(), copyOf().getMask()]).toEqual([1 << 31, 8]);
    original.setMask(6);
    expect(copyOf().getMask()).toBe(6);
  });

  test('obeys a transform listener that clamps its node', () => {
    const stone = crate();
    stone.node.on('position-changed', () => stone.node.y < 0 && stone.node.setPosition(0, 0, 0));
    step(60);
    expect(stone.node.y).toBe(0);
    expect(physics.raycast(ray([-5, 0, 0], [1, 0, 0]))).toBe(true);
  });

  test('is copied by instantiate with its colliders and constraints', () => {
    const material = new PhysicsMaterial();
    const original = spawn(CapsuleCollider, 'original', {
      type: 'KINEMATIC',
      body: { mass: 3, group: 4, useCCD: true },
      radius: 2,
      direction: EAxisDirection.Z_AXIS,
      center: v(1, 2, 3),
      isTrigger: true,
      sharedMaterial: material,
    });
    Object.assign(original.addComponent(HingeConstraint), { pivotA: v(1, 0, 0), upperLimit: 30 });
    const copy = instantiate(original.node);
    director.getScene().addChild(copy);
    const capsule = copy.getComponent(CapsuleCollider);
    expect([capsule.radius, capsule.direction, capsule.isTrigger, capsule.getGroup()]).toEqual([
      2,
      2,
      true,
      4,
    ]);
    expect(capsule.sharedMaterial).toBe(material);
    expect(capsule.center).toEqual(original.center);
    expect(capsule.center).not.toBe(original.center);
    const body = capsule.attachedRigidBody;
    expect([body.node === copy, body.mass, body.type, body.useCCD]).toEqual([
      true,
      3,
      ERigidBodyType.KINEMATIC,
      true,
    ]);
    expect(copy.getComponent(HingeConstraint).upperLimit).toBe(30);
  });
});

describe('a kinematic platform', () => {
  const ride = (move, frames, dt) => {
    const platform = floor({ type: 'KINEMATIC' });
    const rider = crate('rider', { at: [3, 0.5, 0] });
    step(90);
    const heard = listen(rider);
    for (let frame = 1; frame <= frames; frame++) {
      move(platform.node, frame * dt);
      step(1, dt);
    }
    return { platform, rider, exits: heard().filter((line) => line.includes('Exit')) };
  };

  test.each([30, 60, 144])(
    'carries what stands on it at %d frames a second, and stops with it',
    async (rate) => {
      await start({ maxSubSteps: 2 });
      const { platform, rider, exits } = ride(
        (node, t) => node.setPosition(t, -0.5, 0),
        2 * rate,
        1 / rate,
      );
      expect(velocity(rider).x).toBeCloseTo(1, 1);
      expect(exits).toEqual([]);
      step(60);
      expect(rider.node.position).toEqual(near(5, 0.5, 0, 0.5));
      expect([velocity(platform), velocity(rider)]).toEqual([near(0, 0, 0), near(0, 0, 0)]);
    },
  );

  test('turns and lifts what stands on it', async () => {
    await start();
    const { rider } = ride(
      (node, t) => {
        node.setRotationFromEuler(0, 30 * t, 0);
        node.setPosition(0, t / 3 - 0.5, 0);
      },
      180,
      1 / 60,
    );
    expect(rider.node.position).toEqual(near(0, 1.5, -3, 0));
  });

  test('that jumps throws nothing', async () => {
    await start();
    const { rider } = ride((node) => node.setPosition(8, -0.5, 0), 5, 1 / 60);
    expect(rider.node.position).toEqual(near(3, 0.5, 0));
  });
});

describe('colliders and materials', () => {
  let physics;
  beforeEach(async () => (physics = await start()));

  test.each([
    ['a flat box', BoxCollider, { size: v(1, 0, 1) }, 0],
    ['a capsule without a cylinder', CapsuleCollider, { cylinderHeight: 0 }, 0.5],
    ['a capsule along x', CapsuleCollider, { radius: 0.3, direction: EAxisDirection.X_AXIS }, 0.3],
    [
      'a cylinder along z',
      CylinderCollider,
      { radius: 0.4, direction: EAxisDirection.Z_AXIS },
      0.4,
    ],
    ['a cone with a center', ConeCollider, { center: v(0, -0.2, 0) }, 0.7],
    ['a point', SimplexCollider, { shapeType: 1, vertex0: v(0, -0.3, 0) }, 0.3],
    [
      'a line',
      SimplexCollider,
      { shapeType: 2, vertex0: v(-1, -0.2, 0), vertex1: v(1, -0.2, 0) },
      0.2,
    ],
    ['a triangle', SimplexCollider, { shapeType: 3, center: v(-0.3, -0.4, -0.3) }, 0.4],
    ['a tetrahedron', SimplexCollider, { center: v(-0.25, -0.25, -0.25) }, 0.25],
    ['a convex mesh', MeshCollider, { mesh: cubeMesh(), convex: true }, 0.5],
    ['a triangle mesh', MeshCollider, { mesh: cubeMesh() }, 0.5],
  ])('%s rests at its own height, times its scale', (_, Class, properties, height) => {
    floor();
    const { node } = spawn(Class, 'shape', {
      type: 'DYNAMIC',
      body: { useGravity: true },
      at: [0, 2 * height + 0.1, 0],
      ...properties,
    });
    node.setScale(2, 2, 2);
    step(60);
    expect(node.position.y).toBeCloseTo(2 * height, 1);
  });

  test.each([
    ['a box', () => floor()],
    ['a plane', () => spawn(PlaneCollider, 'floor')],
    [
      'triangles',
      () => spawn(MeshCollider, 'floor', { mesh: utils.createMesh(primitives.plane()) }),
    ],
  ])('the contacts with %s carry the weight of what rests on it', (_, makeFloor) => {
    makeFloor();
    const stone = crate('stone', { body: { mass: 6 }, at: [0.2, 0.5, 0.1] });
    let contacts;
    step(15);
    stone.once('onCollisionEnter', (event) => {
      contacts = event.contacts.map((contact) => {
        const [point, normal] = [v(), v()];
        contact.getWorldPointOnB(point);
        contact.getWorldNormalOnA(normal);
        return { y: point.y, normal, impulse: contact.impulse };
      });
    });
    step();
    expect(contacts.length).toBeGreaterThanOrEqual(4);
    for (const contact of contacts)
      expect(contact).toMatchObject({ y: expect.closeTo(0, 1), normal: near(0, 1, 0) });
    expect(contacts.reduce((sum, { impulse }) => sum + impulse, 0)).toBeCloseTo((6 * 10) / 60, 1);
  });

  test('restitutions multiply', () => {
    const bouncy = (restitution) => Object.assign(new PhysicsMaterial(), { restitution });
    floor({ sharedMaterial: bouncy(0.5) });
    const stone = ball('stone', { type: 'DYNAMIC', at: [0, 1, 0], sharedMaterial: bouncy(0.8) });
    bodyOf(stone).setLinearVelocity(v(0, -5, 0));
    step(20);
    expect(velocity(stone).y).toBeCloseTo(2, 1);
  });

  test.each([
    ['its own material', (stone) => (stone.material.friction = 0)],
    ['the default material', () => (physics.defaultMaterial.friction = 0)],
    [
      'a new default material',
      () =>
        physics.setDefaultPhysicsMaterial(Object.assign(new PhysicsMaterial(), { friction: 0 })),
    ],
  ])('a body asleep on a slope slides when %s loses its friction', (_, change) => {
    physics.gravity = v(3, -10, 0);
    floor();
    const stone = crate();
    step(90);
    expect(bodyOf(stone).isSleeping).toBe(true);
    change(stone);
    step(60);
    expect(stone.node.position.x).toBeCloseTo(1.5, 0);
  });

  test('material gives a collider a copy of its own', () => {
    const shared = new PhysicsMaterial();
    const [a, b] = [box('a', { sharedMaterial: shared }), box('b', { sharedMaterial: shared })];
    a.material.friction = 0;
    expect([a.material.friction, b.sharedMaterial.friction]).toEqual([0, 0.6]);
  });

  test('ConstantForce gives the same speed at any frame rate', () => {
    const rocket = box('rocket', { type: 'DYNAMIC' });
    rocket.node.setRotationFromEuler(0, 90, 0);
    rocket.addComponent(ConstantForce).localForce = v(2, 0, 0);
    step(144, 1 / 144);
    expect(velocity(rocket)).toEqual(near(0, 0, -2));
  });
});

describe('constraints', () => {
  beforeEach(() => start());
  const hinged = (properties) => {
    const wheel = box('wheel', { type: 'DYNAMIC' });
    return [wheel, Object.assign(wheel.addComponent(HingeConstraint), properties)];
  };

  test('a motorVelocity of 120 turns a hinge at -2 radians a second, and a new one applies', () => {
    const [wheel, hinge] = hinged({ motorEnabled: true, motorVelocity: 120, motorForceLimit: 100 });
    step(30);
    expect(spin(wheel)).toEqual(near(0, -2, 0));
    hinge.motorVelocity = -60;
    step(30);
    expect(spin(wheel)).toEqual(near(0, 1, 0));
  });

  test('motorForceLimit is the largest torque', () => {
    const [wheel] = hinged({ motorEnabled: true, motorVelocity: -6000, motorForceLimit: 0.5 });
    step(60);
    expect(spin(wheel).y).toBeCloseTo(3, 1);
  });

  test('uneven limits hold counterclockwise from the rest position, also when changed', () => {
    const [wheel, hinge] = hinged({ limitEnabled: true, lowerLimit: -10, upperLimit: 70 });
    const force = wheel.addComponent(ConstantForce);
    const angleUnder = (torque) => {
      force.torque = v(0, torque, 0);
      step(120);
      return Math.round(wheel.node.eulerAngles.y);
    };
    expect([angleUnder(1), angleUnder(-1)]).toEqual([70, -10]);
    hinge.upperLimit = 30;
    expect(angleUnder(1)).toBe(30);
  });

  test('a constraint lets go when its other body is destroyed, and survives a change of type', () => {
    const hook = box('hook', { type: 'STATIC', at: [0, 3, 0] });
    const lamp = crate('lamp');
    lamp.addComponent(FixedConstraint).connectedBody = bodyOf(hook);
    step(60);
    bodyOf(hook).type = ERigidBodyType.KINEMATIC;
    step(60);
    hook.node.setPosition(0.5, 3, 0);
    step(60);
    expect(lamp.node.position).toEqual(near(0.5, 0.5, 0, 1));
    hook.node.destroy();
    step(60);
    expect(lamp.node.position.y).toBeLessThan(-3);
  });

  test('a constraint holds on to a disabled body, which is static, but not to a destroyed one', () => {
    const hook = box('hook', { type: 'DYNAMIC', at: [0, 3, 0] });
    const lamp = crate('lamp');
    lamp.addComponent(FixedConstraint).connectedBody = bodyOf(hook);
    bodyOf(hook).enabled = false;
    step(30);
    expect(lamp.node.position).toEqual(near(0, 0.5, 0, 1));
    bodyOf(hook).destroy();
    step(60);
    expect(lamp.node.position.y).toBeLessThan(-3);
  });

  test('pivots scale with their nodes, and a changed one applies', () => {
    const hook = box('hook', { type: 'STATIC', at: [0, 5, 0] });
    const lamp = crate('lamp', { at: [0, 1, 0], body: { linearDamping: 0.9 } });
    lamp.node.setScale(2, 2, 2);
    const joint = Object.assign(lamp.addComponent(PointToPointConstraint), {
      connectedBody: bodyOf(hook),
      pivotA: v(0, 2, 0),
    });
    step(60);
    expect(lamp.node.position).toEqual(near(0, 1, 0, 1));
    joint.pivotB = v(0, -1, 0);
    step(60);
    expect(lamp.node.position).toEqual(near(0, 0, 0, 1));
  });

  test('switching enableCollision ends and starts the contact', () => {
    const table = floor({ type: 'STATIC' });
    const vase = crate('vase', { at: [0, 0.49, 0] });
    const joint = Object.assign(vase.addComponent(FixedConstraint), {
      connectedBody: bodyOf(table),
    });
    const heard = listen(vase);
    for (const enableCollision of [true, false, true]) {
      joint.enableCollision = enableCollision;
      step();
    }
    expect(heard()).toEqual([
      'CollisionEnter floor',
      'CollisionExit floor',
      'CollisionEnter floor',
    ]);
  });
});

describe('60 Hz physics under 144 Hz frames, with interpolation', () => {
  const FRAME = 1 / 144;
  const runner = () => {
    const collider = ball('runner', { type: 'DYNAMIC' });
    bodyOf(collider).setLinearVelocity(v(6, 0, 0));
    return collider;
  };
  const strides = (node, frames, beforeFrame = () => {}) =>
    Array.from({ length: frames }, (_, frame) => {
      const from = node.position.x;
      beforeFrame(frame);
      step(1, FRAME);
      return node.position.x - from;
    });

  test('a steady body moves by equal steps, even while a script turns it', async () => {
    await start({ interpolation: true });
    const { node } = runner();
    step(6, FRAME);
    const turn = (frame) => node.setRotationFromEuler(0, frame, 0);
    for (const stride of [...strides(node, 30), ...strides(node, 30, turn)])
      expect(stride).toBeCloseTo(6 * FRAME, 4);
  });

  test('a teleport does not smear, in whichever frame it falls', async () => {
    await start({ interpolation: true });
    const { node } = runner();
    for (let jump = 1; jump <= 6; jump++) {
      step(7, FRAME);
      node.setPosition(0, 100 * jump, 0);
      step(1, FRAME);
      expect(node.position).toEqual(near(0.05, 100 * jump, 0, 0.9));
    }
  });

  test('the events and the poses that listeners see are those of 60 Hz', async () => {
    const stories = [];
    for (const [interpolation, rate] of [
      [false, 60],
      [true, 144],
    ]) {
      await start({ interpolation });
      const story = [];
      const { node } = runner();
      box('post', { type: 'KINEMATIC', at: [3, 3, 0] });
      for (const zone of [
        box('zone', { isTrigger: true, at: [3, 0, 0] }),
        box('hat', { isTrigger: true, parent: node, at: [0, 3, 0] }),
      ]) {
        for (const type of ['onTriggerEnter', 'onTriggerStay', 'onTriggerExit'])
          zone.on(type, () => story.push([zone.name, type, node.position.x]));
      }
      step(rate, 1 / rate);
      stories.push(story);
      game.end();
    }
    expect(stories[0].length).toBeGreaterThan(30);
    expect(stories[1]).toEqual(stories[0]);
  });
});

describe('bad input', () => {
  const line = () =>
    utils.createMesh({ positions: [0, 0, 0, 0.1, 0.2, 0.3, 0.3, 0.6, 0.9], indices: [0, 1, 2] });

  test('is refused with the path of the node, changes nothing, and the world goes on', async () => {
    const physics = await start();
    floor();
    const stone = crate('stone', { at: [0, 2, 0] });
    const body = bodyOf(stone);
    const other = (Class) => Object.assign(stone.addComponent(Class), { enabled: false });
    const assignments = [
      [
        stone,
        {
          size: [v(-1, 1, 1), v(0, 0, 1), v(NaN, 1, 1), null],
          center: [v(0, Infinity, 0)],
          sharedMaterial: [{}],
        },
      ],
      [
        body,
        {
          mass: [-1, NaN, Infinity, '2'],
          type: [3],
          group: [0.5, 2 ** 32, NaN],
          linearDamping: [-1],
          angularFactor: [v(NaN)],
          sleepThreshold: [-1],
        },
      ],
      [other(SphereCollider), { radius: [0, -1, 1e39] }],
      [other(CapsuleCollider), { cylinderHeight: [-1], height: [NaN], direction: [3] }],
      [other(CylinderCollider), { height: [0] }],
      [other(ConeCollider), { radius: [-1] }],
      [other(PlaneCollider), { normal: [v()], constant: [NaN] }],
      [other(MeshCollider), { mesh: [line(), utils.createMesh({ positions: [] }), 'cube'] }],
      [other(ConstantForce), { force: [v(NaN)] }],
      [
        other(HingeConstraint),
        {
          axis: [v()],
          pivotA: [v(NaN)],
          connectedBody: [body, stone],
          lowerLimit: [NaN],
          motorForceLimit: [-1],
        },
      ],
    ];
    for (const [component, properties] of assignments) {
      for (const [key, values] of Object.entries(properties)) {
        const before = String(component[key]);
        for (const value of values)
          expect(() => (component[key] = value)).toThrow(/^main\/stone: /);
        expect(String(component[key])).toBe(before);
      }
    }
    for (const method of [
      'applyForce',
      'applyLocalImpulse',
      'applyTorque',
      'setLinearVelocity',
      'setAngularVelocity',
    ]) {
      expect(() => body[method](v(NaN))).toThrow(`main/stone: RigidBody.${method}`);
    }
    expect(() => body.applyImpulse(v(1), v(Infinity))).toThrow('main/stone');
    expect(() => stone.setMask('all')).toThrow('32-bit mask');
    expect(() => (physics.gravity = v(NaN))).toThrow('gravity');
    expect(() => physics.step(0)).toThrow('fixedTimeStep');
    expect(() => (physics.maxSubSteps = 1.5)).toThrow('maxSubSteps');
    expect(() => (physics.defaultMaterial.friction = -1)).toThrow('friction');
    step(90);
    expect(stone.node.position).toEqual(near(0, 0.5, 0, 1));
  });

  test('that is written into a vector in place, or is too large, harms no bystander', async () => {
    const physics = await start();
    const lines = warnings();
    floor();
    const bystander = crate('bystander', { at: [0, 1, 0] });
    const [a, b, c, d] = [3, 6, 9, 12].map((x) => crate(`at ${x}`, { at: [x, 0.5, 0] }));
    step();
    a.size.x = NaN;
    a.center = v(0, 0.1, 0);
    b.node.setPosition(1e200, 0, 0);
    bodyOf(c).linearFactor.x = NaN;
    bodyOf(c).applyImpulse(v(1, 0, 0));
    bodyOf(d).mass = 1e-30;
    bodyOf(d).applyImpulse(v(1e12, 0, 0), v(0, 1e12, 0));
    physics.gravity.y = NaN;
    step(90);
    expect(bystander.node.position).toEqual(near(0, 0.5, 0, 1));
    expect(lines.join()).toMatch(/main\/at 3: a collider is off/);
    expect(lines.join()).toMatch(/main\/at 6: a collider is off/);
  });

  test('on a destroyed component is an error, but removing listeners is not', async () => {
    await start();
    const stone = crate('stone');
    const body = bodyOf(stone);
    step();
    stone.node.destroy();
    body.applyImpulse(v(1));
    step();
    for (const use of [
      () => body.applyImpulse(v(1)),
      () => body.getLinearVelocity(v()),
      () => (body.mass = 2),
      () => (stone.size = v(2, 2, 2)),
      () => stone.setGroup(2),
    ]) {
      expect(use).toThrow(/stone: .* destroyed/);
    }
    expect(() => stone.off('onTriggerEnter')).not.toThrow();
  });

  test('of mass 0 warns and becomes 0.0001', async () => {
    await start();
    const lines = warnings();
    const body = bodyOf(crate());
    body.mass = 0;
    expect([body.mass, lines.length]).toEqual([0.0001, 1]);
  });
});

describe('back ends', () => {
  test('builtin warns once for each thing that it lacks, and does nothing', async () => {
    const physics = await start({ backend: 'builtin' });
    const lines = warnings();
    const stone = crate('stone');
    for (let i = 0; i < 2; i++) {
      bodyOf(stone).applyImpulse(v(1));
      stone.addComponent(HingeConstraint);
      spawn(ConeCollider, 'cone');
      expect(physics.sweepSphere(ray([-5, 0, 0], [1, 0, 0]), 1)).toBe(false);
      step(5);
    }
    expect(lines).toEqual(
      [/applyImpulse/, /constraint/, /no cone colliders/, /Sweeping/].map((words) =>
        expect.stringMatching(words),
      ),
    );
    expect(stone.node.position).toEqual(v(0, 0.5, 0));
    expect([
      PhysicsSystem.PHYSICS_BUILTIN,
      PhysicsSystem.PHYSICS_RAPIER,
      PhysicsSystem.PHYSICS_NONE,
    ]).toEqual([true, false, false]);
  });

  test('a game without physics says why a trigger listener stays silent', async () => {
    await start(null);
    const lines = warnings();
    box('zone').on('onTriggerEnter', () => {});
    expect(lines).toEqual([expect.stringMatching(/main\/zone.*without physics/)]);
    expect(PhysicsSystem.PHYSICS_NONE).toBe(true);
  });

  test('a build of Rapier that is passed in is the one that runs', async () => {
    const build = (await import('@dimforge/rapier3d-compat')).default;
    let worlds = 0;
    class World extends build.World {
      constructor(gravity) {
        super(gravity);
        worlds++;
      }
    }
    await start({ rapier: { ...build, default: undefined, World } });
    const stone = crate();
    step(60);
    expect([worlds, velocity(stone)]).toEqual([1, near(0, -10, 0)]);
    game.end();
    await expect(start({ rapier: {} })).rejects.toThrow('a 3D build of Rapier');
  });

  test('spawning and removing leaves nothing behind in Rapier, stepped or not', async () => {
    const build = (await import('@dimforge/rapier3d-compat')).default;
    const worlds = [];
    class World extends build.World {
      constructor(gravity) {
        super(gravity);
        worlds.push(this);
      }
    }
    const physics = await start({ rapier: { ...build, default: undefined, World } });
    const ground = floor({ type: 'STATIC' });
    for (let wave = 0; wave < 20; wave++) {
      const stone = crate();
      stone.addComponent(HingeConstraint).connectedBody = bodyOf(ground);
      physics.raycast(ray([0, 9, 0], [0, -1, 0]));
      step(wave % 3);
      stone.size = v(2, 1, 2);
      physics.syncSceneToPhysics();
      stone.node.destroy();
    }
    step();
    const [{ bodies, colliders, impulseJoints }] = worlds;
    expect([bodies, colliders, impulseJoints].map((set) => set.raw.len())).toEqual([1, 1, 0]);
  });

  test('settings end with the game, and resetConfiguration brings back those it started with', async () => {
    const physics = await start({ gravity: v(0, -3, 0), defaultMaterial: { friction: 0.2 } });
    Object.assign(physics, { gravity: Vec3.ZERO, maxSubSteps: 9 });
    physics.resetConfiguration();
    expect([physics.gravity.y, physics.maxSubSteps, physics.defaultMaterial.friction]).toEqual([
      -3, 4, 0.2,
    ]);
    game.end();
    const next = await start();
    expect([next.gravity.y, next.defaultMaterial.friction]).toEqual([-10, 0.8]);
  });

  test('two runs of one scene give the same state hash, whatever is queried meanwhile', async () => {
    const run = async (isQueried, nudge = 0) => {
      const physics = await start();
      const hash = createHash('sha256');
      floor();
      const pile = Array.from({ length: 24 }, (_, i) =>
        (i % 2 ? ball : box)(`n${i}`, {
          type: 'DYNAMIC',
          body: { useGravity: true, useCCD: i % 5 === 0 },
          at: [Math.sin(i) + nudge * i, 1 + i * 0.7, Math.cos(i)],
        }),
      );
      for (const each of pile)
        each.on('onCollisionEnter', (event) => hash.update(event.otherCollider.name));
      for (let frame = 0; frame < 120; frame++) {
        if (frame % 30 === 29) pile.shift().node.destroy();
        if (isQueried) physics.sweepSphere(ray([0, 30, 0], [0, -1, 0]), 1);
        step();
      }
      for (const { node } of pile) hash.update(JSON.stringify([node.position, node.rotation]));
      game.end();
      return hash.digest('hex');
    };
    const first = await run(false);
    expect(await run(true)).toBe(first);
    expect(await run(false, 1e-4)).not.toBe(first);
  });
});

test('reading a velocity without a vector to write into names the node', async () => {
  await start();
  const body = bodyOf(crate());
  expect(() => body.getLinearVelocity()).toThrow(/main\/crate.*a vector to write into/);
  expect(() => body.getAngularVelocity(null)).toThrow(/main\/crate.*a vector to write into/);
});
