import { jest } from '@jest/globals';
import {
  BoxCollider,
  Collider,
  Component,
  ERigidBodyType,
  Node,
  PhysicsSystem,
  RigidBody,
  SphereCollider,
  Vec3,
} from 'cc';
import { createTestGame } from 'cc/testing';

const TRIGGER = ['onTriggerEnter', 'onTriggerStay', 'onTriggerExit'];
const COLLISION = ['onCollisionEnter', 'onCollisionStay', 'onCollisionExit'];
const TYPES = ['STATIC', 'KINEMATIC', 'DYNAMIC'];
const TABLE = TYPES.flatMap((a) => TYPES.map((b) => [a, b, a !== 'STATIC' || b !== 'STATIC']));

let game;
afterEach(() => game.end());

function add(name, type, { isTrigger = false, x = 0, shape = BoxCollider, group = 1 } = {}) {
  const node = new Node(name);
  node.setPosition(x, 0, 0);
  if (type)
    Object.assign(node.addComponent(RigidBody), {
      type: ERigidBodyType[type],
      useGravity: false,
      group,
    });
  const collider = Object.assign(node.addComponent(shape), { isTrigger, name });
  game.scene.addChild(node);
  return collider;
}

/** The types that a collider hears, each run of one type counted once. */
function record(collider, types = [...TRIGGER, ...COLLISION]) {
  const heard = [];
  for (const type of types) collider.on(type, () => heard.at(-1) === type || heard.push(type));
  return heard;
}

/** Brings `visitor` against what stands at the origin and takes it away. Both have to hear the same. */
function visit(visitor, host, types) {
  const heard = [record(visitor, types), record(host, types)];
  for (const x of [9, 0.98, 9]) {
    visitor.node.setPosition(x, 0, 0);
    game.step(2);
  }
  expect(heard[1]).toEqual(heard[0]);
  return heard[0];
}

describe('with a physics engine', () => {
  beforeEach(async () => (game = await createTestGame()));

  describe('triggers and colliders', () => {
    test('isTrigger is false unless it is set', () => {
      expect(new Node().addComponent(BoxCollider).isTrigger).toBe(false);
    });

    test.each([
      ['a collider stops a rigid body', false],
      ['a trigger is ignored by the simulation', true],
    ])('%s', (_, isTrigger) => {
      add('wall', null, { isTrigger });
      const mover = add('mover', 'DYNAMIC', { x: -2 });
      mover.attachedRigidBody.setLinearVelocity(new Vec3(5, 0, 0));
      game.step(60);
      expect(mover.node.position.x > 1).toBe(isTrigger);
    });

    test('a collision carries points and normals, and a trigger event carries none', () => {
      const mover = add('mover', 'KINEMATIC', { x: 0.9, shape: SphereCollider });
      add('wall');
      add('zone', null, { isTrigger: true });
      const [point, normal] = [new Vec3(), new Vec3()];
      let hasContacts;
      mover.on('onTriggerEnter', (event) => (hasContacts = 'contacts' in event));
      mover.on('onCollisionEnter', ({ contacts: [contact] }) => {
        if (contact.isBodyA) contact.getWorldPointOnB(point);
        else contact.getWorldPointOnA(point);
        contact.getWorldNormalOnA(normal);
      });
      game.step();
      expect(hasContacts).toBe(false);
      expect(point.equals(new Vec3(0.5, 0, 0), 1e-3)).toBe(true);
      expect(normal.equals(Vec3.UNIT_X, 1e-3)).toBe(true);
    });
  });

  describe('trigger events', () => {
    test('Enter comes once at the start, Stay with every step inside, and Exit once at the end', () => {
      const zone = add('zone', null, { isTrigger: true });
      const player = add('player', 'KINEMATIC');
      const heard = [];
      for (const type of TRIGGER) zone.on(type, (event) => heard.push(event.type));
      game.step(4);
      player.node.setPosition(9, 0, 0);
      game.step(4);
      expect(heard).toEqual([0, 1, 1, 1, 2].map((phase) => TRIGGER[phase]));
    });

    test.each(TABLE)(
      'the trigger table: a %s collider in a %s trigger gives events: %s',
      (a, b, fires) => {
        expect(visit(add('a', a), add('b', b, { isTrigger: true }))).toEqual(fires ? TRIGGER : []);
      },
    );

    test('a trigger meets another trigger as it meets a collider', () => {
      expect(
        visit(add('a', 'KINEMATIC', { isTrigger: true }), add('b', null, { isTrigger: true })),
      ).toEqual(TRIGGER);
    });

    test('a rigid body without a collider gives no trigger event', () => {
      const heard = record(add('zone', null, { isTrigger: true }));
      game.scene.addChild(new Node().addComponent(RigidBody).node);
      game.step(3);
      expect(heard).toEqual([]);
    });

    test('one of the two has to be a trigger', () => {
      expect(visit(add('a', 'DYNAMIC'), add('b'), TRIGGER)).toEqual([]);
    });

    test('a collider without a rigid body counts as static', () => {
      expect(visit(add('a'), add('b', 'STATIC', { isTrigger: true }))).toEqual([]);
    });

    test('the example: a script listens to onTriggerStay on its BoxCollider', () => {
      class Sensor extends Component {
        heard = [];
        start() {
          this.node.getComponent(BoxCollider).on('onTriggerStay', this.onTriggerStay, this);
        }
        onTriggerStay(event) {
          this.heard.push(`${event.type} ${event.otherCollider.name}`);
        }
      }
      const sensor = add('zone', null, { isTrigger: true }).addComponent(Sensor);
      add('player', 'DYNAMIC');
      game.step(2);
      expect(sensor.heard).toEqual(['onTriggerStay player']);
    });
  });

  describe('collision events', () => {
    test.each(TABLE)(
      'the collision table: a %s and a %s collider give Enter, Stay and Exit: %s',
      (a, b, fires) => {
        expect(visit(add('a', a), add('b', b))).toEqual(fires ? COLLISION : []);
      },
    );

    test('both sides have to be colliders, not triggers', () => {
      expect(visit(add('a', 'DYNAMIC'), add('b', null, { isTrigger: true }), COLLISION)).toEqual(
        [],
      );
    });

    test('a rigid body without a collider gives no collision event', () => {
      const heard = record(add('wall'));
      game.scene.addChild(new Node().addComponent(RigidBody).node);
      game.step(3);
      expect(heard).toEqual([]);
    });

    test('the example: a script listens to onCollisionStay on whatever Collider it has', () => {
      class Bumper extends Component {
        heard = [];
        start() {
          this.node.getComponent(Collider).on('onCollisionStay', this.onCollision, this);
        }
        onCollision(event) {
          this.heard.push(`${event.type} ${event.otherCollider.name}`);
        }
      }
      const bumper = add('bumper', null, { shape: SphereCollider }).addComponent(Bumper);
      add('player', 'KINEMATIC', { x: 0.9 });
      game.step(2);
      expect(bumper.heard).toEqual(['onCollisionStay player']);
    });

    test('every collider on a node hears its collisions, and learns which one was touched', () => {
      const touched = add('touched');
      const far = Object.assign(touched.addComponent(SphereCollider), {
        center: new Vec3(0, 5, 0),
      });
      const selves = [];
      far.on('onCollisionEnter', (event) => selves.push(event.selfCollider.name));
      expect(visit(add('player', 'KINEMATIC'), far)).toEqual(COLLISION);
      expect(selves).toEqual(['touched']);
    });
  });

  describe('continuous collision detection', () => {
    test.each([
      ['a fast body can pass a wall between two steps', false],
      ['the example: with useCCD it hits the wall', true],
    ])('%s', (_, useCCD) => {
      const heard = record(add('wall'));
      const body = add('shot', 'DYNAMIC', { x: -7.5, shape: SphereCollider }).getComponent(
        RigidBody,
      );
      body.useCCD = useCCD;
      body.setLinearVelocity(new Vec3(300, 0, 0));
      game.step(5);
      expect([body.node.position.x < 0, heard.includes('onCollisionEnter')]).toEqual([
        useCCD,
        useCCD,
      ]);
    });

    test('the world is sampled sixty times a second, or as often as fixedTimeStep says', () => {
      let steps = 0;
      add('player', 'KINEMATIC');
      const zone = add('zone', null, { isTrigger: true });
      for (const type of TRIGGER) zone.on(type, () => steps++);
      game.step(120, 1 / 120);
      expect(steps).toBe(60);
      PhysicsSystem.instance.fixedTimeStep = 1 / 20;
      game.step(120, 1 / 120);
      expect(steps).toBe(80);
    });
  });

  describe('the rules for events', () => {
    test.each(TYPES)(
      'a %s body meets a bodiless collider and a bodiless trigger unless it is static',
      (type) => {
        const wall = add('wall');
        const zone = add('zone', null, { isTrigger: true });
        zone.enabled = false;
        const first = add('first', type);
        expect(visit(first, wall)).toEqual(type === 'STATIC' ? [] : COLLISION);
        first.enabled = wall.enabled = false;
        zone.enabled = true;
        expect(visit(add('second', type), zone)).toEqual(type === 'STATIC' ? [] : TRIGGER);
      },
    );

    test.each([false, true])('the collision matrix has to let the groups meet: %s', (isAllowed) => {
      if (isAllowed) Object.assign(PhysicsSystem.instance.collisionMatrix, { 2: 4, 4: 2 });
      expect(visit(add('a', 'DYNAMIC', { group: 2 }), add('b', 'STATIC', { group: 4 }))).toEqual(
        isAllowed ? COLLISION : [],
      );
    });
  });
});

describe('with the builtin engine', () => {
  beforeEach(async () => (game = await createTestGame({ physics: 'builtin' })));

  test('trigger events need no body that is not static', () => {
    expect(visit(add('a'), add('b', null, { isTrigger: true }), TRIGGER)).toEqual(TRIGGER);
  });

  test('one of the two still has to be a trigger', () => {
    expect(visit(add('a', 'DYNAMIC'), add('b'), TRIGGER)).toEqual([]);
  });

  test('there are no collision events, and a listener for one is told so', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    expect(visit(add('a', 'DYNAMIC'), add('b'), COLLISION)).toEqual([]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('builtin')]]);
    warn.mockRestore();
  });
});
