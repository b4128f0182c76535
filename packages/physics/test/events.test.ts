import fc from 'fast-check';
import {
  Component,
  director,
  Director,
  game,
  isValid,
  Node,
  primitives,
  Scene,
  utils,
} from '@copra/core';
import {
  BoxCollider,
  CapsuleCollider,
  ConeCollider,
  Constraint,
  CylinderCollider,
  ERigidBodyType,
  FixedConstraint,
  HingeConstraint,
  MeshCollider,
  PhysicsGroup,
  physicsPlugin,
  PhysicsSystem,
  PlaneCollider,
  RigidBody,
  SphereCollider,
} from '@copra/physics';
import {
  ball,
  bodyOf,
  box,
  crate,
  end,
  EVENTS,
  floor,
  listen,
  near,
  ray,
  spawn,
  start,
  step,
  v,
  velocity,
  warnings,
} from './support';

afterEach(end);

describe.each(['rapier', 'builtin'])('triggers on %s', (backend) => {
  let zone, player;
  beforeEach(async () => {
    await start({ backend });
    warnings();
    zone = box('zone', { isTrigger: true, size: v(4, 4, 4) });
    player = box('player', { type: 'KINEMATIC' });
  });

  test('the survivor of a destroyed collider gets one Exit, and can read its name', () => {
    const heard = listen(zone);
    step(2);
    heard();
    player.node.destroy();
    step(3);
    expect(heard()).toEqual(['TriggerExit player']);
  });

  test('a destroyed collider gets its own Exit, and then lets go of its listeners', () => {
    const heard = listen(player);
    step();
    player.node.destroy();
    step();
    expect(heard()).toEqual(['TriggerEnter zone', 'TriggerExit zone']);
    expect(player.hasEventListener('onTriggerExit')).toBe(false);
  });

  test('a change of scene ends the overlaps of a node that persists', () => {
    const heard = listen(player);
    director.addPersistRootNode(player.node);
    step();
    director.runSceneImmediate(new Scene('next'));
    step(2);
    expect(heard()).toEqual(['TriggerEnter zone', 'TriggerExit zone']);
  });

  test('a node that is pooled and reused within a frame gives Exit, then Enter', () => {
    const heard = listen(zone);
    step();
    player.node.active = false;
    player.node.active = true;
    step();
    expect(heard()).toEqual(['TriggerEnter player', 'TriggerExit player', 'TriggerEnter player']);
  });

  test('resizing, regrouping and retyping keep an overlap that still holds', () => {
    const heard = listen(zone);
    step();
    heard();
    zone.size = v(5, 5, 5);
    step();
    player.addGroup(1 << 20);
    step();
    bodyOf(player).type = ERigidBodyType.DYNAMIC;
    step();
    expect(heard()).toEqual(['TriggerStay player']);
  });

  test('an overlap that nobody listened to gives Enter to its first listener', () => {
    step(60);
    const heard = listen(zone);
    step(2);
    expect(heard()).toEqual(['TriggerEnter player', 'TriggerStay player']);
  });

  test('a collider scaled to zero acts as disabled', () => {
    const heard = listen(zone);
    step();
    player.node.setScale(0, 0, 0);
    step(2);
    expect(PhysicsSystem.instance.raycast(ray([-9, 0, 0], [1, 0, 0]), -1, 99, false)).toBe(false);
    player.node.setScale(1, 1, 1);
    step();
    expect(heard()).toEqual(['TriggerEnter player', 'TriggerExit player', 'TriggerEnter player']);
  });

  test('two players that reach a coin in one step both enter, and only the first finds it active', () => {
    box('rival', { type: 'KINEMATIC', at: [1.5, 0, 0] });
    const heard = listen(zone);
    const wasActive = [];
    zone.on('onTriggerEnter', () => {
      wasActive.push(zone.node.activeInHierarchy);
      zone.node.destroy();
    });
    step(3);
    expect(wasActive).toEqual([true, false]);
    expect(heard().map((line) => line.split(' ')[0].slice(7))).toEqual([
      'Enter',
      'Exit',
      'Enter',
      'Exit',
    ]);
  });

  /** A script that listens from onEnable to onDisable. */
  function addScript(node, collider) {
    const log = [];
    const listeners = EVENTS.map((type) => [type, () => type.endsWith('Stay') || log.push(type)]);
    node.addComponent(
      class extends Component {
        onEnable() {
          for (const each of listeners) collider.on(...each);
        }
        onDisable() {
          for (const each of listeners) collider.off(...each);
          log.push('onDisable');
        }
      },
    );
    return log;
  }
  const LAST_EVENTS = ['onTriggerEnter', 'onTriggerExit', 'onDisable'];

  test.each([
    ['deactivated', (node) => (node.active = false)],
    ['destroyed', (node) => node.destroy()],
    ['detached', (node) => node.removeFromParent()],
  ])('scripts on and above a %s node receive its Exit before onDisable', (_, remove) => {
    const parent = new Node();
    director.getScene().addChild(parent);
    zone.node.parent = parent;
    const logs = [addScript(parent, zone), addScript(zone.node, zone)];
    const survivor = listen(player);
    step(2);
    remove(parent);
    expect(logs).toEqual([LAST_EVENTS, LAST_EVENTS]);
    step(2);
    expect(survivor()).toEqual(['TriggerEnter zone', 'TriggerStay zone', 'TriggerExit zone']);
  });

  test('a listener that deactivates its node lets later listeners receive Enter before Exit', () => {
    zone.on('onTriggerEnter', () => (zone.node.active = false));
    const log = addScript(zone.node, zone);
    step(2);
    expect(log).toEqual(LAST_EVENTS);
  });

  test('a script receives the Exit of a collider that was disabled just before its node', () => {
    const log = addScript(zone.node, zone);
    step(2);
    zone.enabled = false;
    zone.node.active = false;
    expect(log).toEqual(LAST_EVENTS);
  });

  test('a trigger receives Enter for both colliders of a node that the first Enter removes', () => {
    player.addComponent(BoxCollider).isTrigger = true;
    const heard = listen(zone);
    for (const each of player.getComponents(BoxCollider)) {
      each.on('onTriggerEnter', () => player.node.removeFromParent());
    }
    step(2);
    expect(heard().filter((line) => line.includes('Enter'))).toHaveLength(2);
  });

  test('a listener that throws costs no other its event', () => {
    zone.on('onTriggerEnter', () => {
      throw new Error('broken script');
    });
    const heard = [listen(zone), listen(player)];
    expect(() => step()).toThrow('broken script');
    expect(heard.map((each) => each())).toEqual([['TriggerEnter player'], ['TriggerEnter zone']]);
  });

  test('a listener may end the game', () => {
    zone.on('onTriggerEnter', () => game.end());
    player.on('onTriggerEnter', () => PhysicsSystem.instance.raycast(ray([0, 9, 0], [0, -1, 0])));
    PhysicsSystem.instance.maxSubSteps = 3;
    step(1, 3 / 60);
    expect(game.inited).toBe(false);
  });

  test('a visit that falls between two calls of emitEvents gives Enter and Exit', () => {
    const physics = PhysicsSystem.instance;
    const heard = listen(zone);
    physics.step(1 / 60);
    player.node.setPosition(20, 0, 0);
    physics.step(1 / 60);
    physics.emitEvents();
    physics.emitEvents();
    expect(heard()).toEqual(['TriggerEnter player', 'TriggerExit player']);
  });

  test('a trigger that appears around, or is moved onto, a sleeping body hears it', () => {
    ball('sleeper', { type: 'DYNAMIC', at: [30, 0, 0] });
    box('statue', { type: 'KINEMATIC', at: [60, 0, 0] });
    step(90);
    const trap = box('trap', { isTrigger: true, at: [30, 0, 0] });
    const heard = listen(trap);
    step();
    trap.node.setPosition(60, 0, 0);
    step();
    expect(heard()).toEqual(['TriggerEnter sleeper', 'TriggerExit sleeper', 'TriggerEnter statue']);
  });
});

describe('collisions', () => {
  beforeEach(() => start());

  test('flipping isTrigger gives Exit, then Enter of the other kind', () => {
    const door = box('door');
    const heard = listen(ball('player', { type: 'KINEMATIC', at: [0.7, 0, 0] }));
    step();
    door.isTrigger = true;
    step();
    door.isTrigger = false;
    step();
    expect(heard()).toEqual([
      'CollisionEnter door',
      'CollisionExit door',
      'TriggerEnter door',
      'TriggerExit door',
      'CollisionEnter door',
    ]);
  });

  test('Enter waits for real touch, and Exit comes with the first gap', () => {
    floor();
    const lift = box('lift', { type: 'KINEMATIC', at: [0, 0.51, 0] });
    const heard = listen(lift);
    const heardAt = (y) => {
      lift.node.setPosition(0, y, 0);
      step();
      return heard();
    };
    expect([0.51, 0.499, 0.51].map(heardAt)).toEqual([
      [],
      ['CollisionEnter floor'],
      ['CollisionExit floor'],
    ]);
  });

  test.each([
    ['pushed up', (stone) => bodyOf(stone).setLinearVelocity(v(0, 0.3, 0))],
    ['moved up', (stone) => stone.node.setPosition(0, 0.51, 0)],
    ['left by its floor', (_, ground) => ground.node.setPosition(0, -0.51, 0)],
  ])('a body that has long stood still gives Exit within a centimetre of being %s', (_, part) => {
    const ground = floor();
    const stone = box('stone', { type: 'DYNAMIC', at: [0, 0.5, 0], body: { allowSleep: false } });
    const heard = listen(stone);
    step(60);
    expect(heard()).toEqual(['CollisionEnter floor', 'CollisionStay floor']);
    part(stone, ground);
    step(2);
    expect(heard()).toContain('CollisionExit floor');
  });

  test('a body that has long stood near a wall gives Enter when it creeps up to it', () => {
    box('wall', { at: [1.02, 0, 0] });
    const stone = box('stone', { type: 'DYNAMIC', body: { allowSleep: false } });
    let enteredAt;
    stone.on('onCollisionEnter', () => (enteredAt = stone.node.position.x));
    step(60);
    bodyOf(stone).setLinearVelocity(v(0.06, 0, 0));
    step(40);
    expect(enteredAt).toBeCloseTo(0.02, 2);
  });

  test.each([1, -1])(
    'a box slides over the seams of a mesh without tripping, on side %d',
    (side) => {
      const grid = primitives.plane({
        width: 20,
        length: 20,
        widthSegments: 20,
        lengthSegments: 20,
      });
      spawn(MeshCollider, 'ground', { mesh: utils.createMesh(grid) }).material.friction = 0;
      PhysicsSystem.instance.gravity = v(0, -10 * side, 0);
      const sled = crate('sled', { at: [-8, 0.5 * side, 0.3] });
      const heard = listen(sled);
      step(5);
      bodyOf(sled).setLinearVelocity(v(3, 0, 0));
      step(180);
      expect(heard()).toEqual(['CollisionEnter ground', 'CollisionStay ground']);
      expect(sled.node.position).toEqual(near(1, 0.5 * side, 0.3, 1));
    },
  );

  test('a stack comes to rest without a single Exit', () => {
    floor();
    const stack = [0, 1, 2, 3, 4].map((i) => crate(`crate${i}`, { at: [0, 0.5 + i, 0] }));
    const heard = stack.map(listen);
    step(240);
    expect(heard.flatMap((each) => each()).filter((line) => line.includes('Exit'))).toEqual([]);
    expect(stack.every((each) => bodyOf(each).isSleeping)).toBe(true);
  });

  test('a collider that heard the Enter of another on its node gets the Exit, though disabled', () => {
    floor();
    const foot = crate('foot');
    const head = Object.assign(foot.addComponent(SphereCollider), { center: v(0, 2, 0) });
    const heard = listen(head);
    step();
    head.enabled = false;
    step(2);
    foot.node.setPosition(0, 9, 0);
    step();
    expect(heard()).toEqual(['CollisionEnter floor', 'CollisionExit floor']);
  });

  test('the wall can read the contacts after the bullet destroyed itself', () => {
    const wall = box('wall', { at: [3, 0, 0] });
    const bullet = ball('bullet', { type: 'DYNAMIC', at: [1.9, 0, 0] });
    const points = [];
    for (const collider of [wall, bullet]) {
      collider.on('onCollisionEnter', (event) => {
        bullet.node.destroy();
        const [contact] = event.contacts;
        points.push(v());
        if (contact.isBodyA === (collider === wall)) contact.getWorldPointOnA(points.at(-1));
        else contact.getWorldPointOnB(points.at(-1));
      });
    }
    bodyOf(bullet).setLinearVelocity(v(2, 0, 0));
    step(10);
    expect(points).toEqual([near(2.5, 0, 0), near(2.5, 0, 0)]);
  });

  test('impulses, raycasts, spawning and deactivating all work inside a listener', () => {
    const ground = floor();
    const stone = crate('stone');
    const other = crate('other', { at: [5, 0.5, 0] });
    const found = [];
    stone.once('onCollisionEnter', () => {
      const physics = PhysicsSystem.instance;
      bodyOf(stone).applyImpulse(v(0, 8, 0));
      box('spawned', { at: [10, 0.5, 0] });
      other.node.active = false;
      physics.raycast(ray([2, 0.5, 0], [1, 0, 0]));
      found.push(...physics.raycastResults.map((hit) => hit.collider.name));
    });
    step(20);
    expect(found).toEqual(['spawned']);
    expect(stone.node.position.y).toBeGreaterThan(2);
    expect(ground.isValid).toBe(true);
  });

  test('listeners run after each substep, between the two events of the director', () => {
    const heard = [];
    PhysicsSystem.instance.maxSubSteps = 3;
    floor();
    const stone = crate('stone', { at: [5, 0.5, 0] });
    for (const type of EVENTS) stone.on(type, () => heard.push(type));
    director.on(Director.EVENT_BEFORE_PHYSICS, () => heard.push('before'));
    director.on(Director.EVENT_AFTER_PHYSICS, () => heard.push('after'));
    step(1, 3 / 60);
    expect(heard).toEqual([
      'before',
      'onCollisionEnter',
      'onCollisionStay',
      'onCollisionStay',
      'after',
    ]);
  });

  test('a listener goes with the component that is its target', () => {
    floor();
    const script = new Node().addComponent(Component);
    const stone = crate();
    stone.on('onCollisionStay', () => {}, script);
    expect([stone.needCollisionEvent, stone.needTriggerEvent]).toEqual([true, false]);
    script.destroy();
    expect(stone.needCollisionEvent).toBe(false);
  });

  test('a misspelled event type is refused with the right spelling', () => {
    expect(() => box('zone').on('triggerenter', () => {})).toThrow(/main\/zone.*'onTriggerEnter'/);
  });
});

describe('continuous collision detection', () => {
  beforeEach(() => start());
  const shot = (name, x, speed, body = {}) => {
    const collider = ball(name, {
      type: 'DYNAMIC',
      at: [x, 0, 0],
      radius: 0.1,
      body: { useCCD: true, ...body },
    });
    bodyOf(collider).setLinearVelocity(v(speed, 0, 0));
    return collider;
  };
  const sheet = (name, x, options) => box(name, { at: [x, 0, 0], size: v(0.05, 9, 9), ...options });
  const offsets = [0, 0.7, 1.9, 2.5, 3.3, 4.6];
  const withoutStay = (lines) => lines.filter((line) => !line.includes('Stay'));

  test.each([undefined, 'KINEMATIC', 'DYNAMIC'])(
    'a thin trigger with body %s gives Enter, then Exit',
    (type) => {
      const heard = listen(sheet('gate', 0, { isTrigger: true, type }));
      for (const offset of [...offsets, 0.1]) {
        const bullet = shot('shot', -10 - offset, 300);
        step(6);
        expect(withoutStay(heard())).toEqual(['TriggerEnter shot', 'TriggerExit shot']);
        bullet.node.destroy();
      }
    },
  );

  test.each([undefined, 'KINEMATIC'])(
    'nothing behind a wall with body %s hears the shot it stopped',
    (type) => {
      const front = listen(sheet('front', -0.5, { isTrigger: true }));
      const wall = listen(sheet('wall', 0, { type }));
      const behind = [listen(sheet('behind', 0.5, { isTrigger: true })), listen(sheet('far', 1))];
      for (const offset of offsets) {
        const bullet = shot('shot', -10 - offset, 300);
        step(6);
        expect(bullet.node.position.x).toBeLessThan(0);
        bullet.node.destroy();
        step();
        expect(front()[0]).toBe('TriggerEnter shot');
        expect(wall()[0]).toBe('CollisionEnter shot');
        expect(behind.flatMap((each) => each())).toEqual([]);
      }
    },
  );

  test.each([-300, -40, 0])(
    'two bodies with CCD hit each other, the second at speed %d',
    (speed) => {
      for (const offset of offsets) {
        const [a, b] = [shot('a', -10 - offset, 300), shot('b', 10, speed)];
        const heard = listen(a);
        step(8);
        expect(heard()[0]).toBe('CollisionEnter b');
        expect(a.node.position.x).toBeLessThan(b.node.position.x);
        expect(velocity(a).x + velocity(b).x).toBeCloseTo(300 + speed, 0);
        for (const each of [a, b]) each.node.destroy();
      }
    },
  );

  test('two bodies with CCD that narrowly miss hear nothing and fly on', () => {
    const [a, b] = [shot('a', -12, 300), shot('b', 10, -300)];
    b.node.setPosition(10, 0.25, 0);
    const heard = listen(a);
    step(8);
    expect(heard()).toEqual([]);
    expect(velocity(a)).toEqual(near(300, 0, 0));
  });

  test('two bouncy bodies with CCD swap their speeds', () => {
    const [a, b] = [shot('a', -12, 300), shot('b', 0, 0)];
    for (const each of [a, b]) each.material.restitution = 1;
    const heard = listen(a);
    step(6);
    expect([velocity(a), velocity(b)]).toEqual([near(0, 0, 0, -1), near(300, 0, 0, -1)]);
    expect(withoutStay(heard())).toEqual(['CollisionEnter b', 'CollisionExit b']);
  });

  test.each([
    [true, false],
    [false, true],
    [true, true],
  ])('two bodies with CCD that cross give Enter, then Exit (triggers: %s, %s)', (...triggers) => {
    const gate = sheet('gate', 0, { type: 'DYNAMIC', body: { useCCD: true } });
    gate.isTrigger = triggers[0];
    const heard = listen(gate);
    for (const offset of offsets) {
      const bullet = Object.assign(shot('shot', -10 - offset, 300), { isTrigger: triggers[1] });
      step(6);
      expect(withoutStay(heard())).toEqual(['TriggerEnter shot', 'TriggerExit shot']);
      bullet.node.destroy();
    }
  });

  test('a trigger with CCD behind a wall does not hear the shot that the wall stopped', () => {
    sheet('wall', 0);
    const heard = listen(
      sheet('gate', 1, { isTrigger: true, type: 'DYNAMIC', body: { useCCD: true } }),
    );
    shot('shot', -12, 300);
    step(6);
    expect(heard()).toEqual([]);
  });

  test.each([undefined, 'KINEMATIC', 'DYNAMIC'])(
    'a shot does not poke through a paper wall with body %s into the trigger behind it',
    (type) => {
      const wall = listen(sheet('wall', 0, { type, body: { mass: 1e6 }, size: v(0.02, 9, 9) }));
      const behind = listen(sheet('behind', 0.045, { isTrigger: true }));
      shot('shot', -12, 390);
      step(6);
      expect([wall()[0], behind()]).toEqual(['CollisionEnter shot', []]);
    },
  );

  test('two bodies with CCD that bounce head on do not reach past where they met', () => {
    const [a, b] = [shot('a', -12, 300), shot('b', 12, -300)];
    for (const each of [a, b]) each.material.restitution = 1;
    for (const x of [-0.05, 0.05]) sheet(x < 0 ? 'left' : 'right', x, { isTrigger: true });
    const [heardByA, heardByB] = [listen(a), listen(b)];
    step(6);
    const enters = (lines) => lines.filter((line) => line.includes('Enter')).sort();
    expect(enters(heardByA())).toEqual(['CollisionEnter b', 'TriggerEnter left']);
    expect(enters(heardByB())).toEqual(['CollisionEnter a', 'TriggerEnter right']);
  });

  test('a trigger with CCD hears the thin wall that it flies through', () => {
    sheet('wall', 0);
    const bullet = Object.assign(shot('shot', -12.5, 300), { isTrigger: true });
    const heard = listen(bullet);
    step(6);
    expect(heard()).toEqual(['TriggerEnter wall', 'TriggerExit wall']);
  });

  test.each([1, -1])(
    'a body with CCD hears in order all that it crosses in one step, heading %d',
    (way) => {
      for (const x of [0, 1, -1]) sheet(`gate ${x}`, x, { isTrigger: true });
      const heard = listen(shot('shot', -12.5 * way, 300 * way));
      step(6);
      expect(heard()).toEqual(
        [-way, 0, way].flatMap((x) => [`TriggerEnter gate ${x}`, `TriggerExit gate ${x}`]),
      );
    },
  );

  test('a body with CCD does not sink into a plane', () => {
    spawn(PlaneCollider, 'wall', { normal: v(-1, 0, 0) });
    const bullet = shot('shot', -12, 300);
    for (let i = 0; i < 8; i++) {
      step();
      expect(bullet.node.position.x).toBeLessThan(-0.05);
    }
  });

  test('CCD tells the high groups apart, for walls and triggers', () => {
    const bullet = shot('shot', -12, 300);
    const heard = listen(bullet);
    bullet.setGroup(1 << 20);
    bullet.setMask(1 << 21);
    const others = [
      sheet('foreign wall', 0),
      sheet('foreign gate', 1, { isTrigger: true }),
      sheet('gate', 2, { isTrigger: true }),
    ];
    for (const each of others) {
      each.setGroup(1 << (each.name === 'gate' ? 21 : 22));
      each.setMask(-1);
    }
    step(6);
    expect(heard()).toEqual(['TriggerEnter gate', 'TriggerExit gate']);
  });

  test('a fast body tunnels again once it stops using CCD', () => {
    sheet('wall', 0);
    const bullet = shot('shot', -12.5, 300);
    step();
    bodyOf(bullet).useCCD = false;
    step(5);
    expect(bullet.node.position.x).toBeGreaterThan(10);
  });
});

describe('groups', () => {
  test('groups can be named at start-up, and paired by name, until the game ends', async () => {
    const physics = await start({
      collisionGroups: ['PLAYER', { name: 'BOSS', index: 31 }, { name: 'COIN', index: 1 }],
      collisionPairs: [
        ['PLAYER', 'BOSS'],
        ['PLAYER', 'DEFAULT'],
      ],
    });
    expect(PhysicsGroup).toMatchObject({
      DEFAULT: 1,
      COIN: 2,
      PLAYER: 4,
      BOSS: 1 << 31,
      4: 'PLAYER',
    });
    const member = (name, options) =>
      box(name, { type: 'KINEMATIC', body: { group: physics.getGroupByName(name) }, ...options });
    const heard = listen(member('PLAYER', { isTrigger: true }));
    ['BOSS', 'COIN', 'DEFAULT'].forEach((name) => member(name));
    step();
    expect(heard().sort()).toEqual(['TriggerEnter BOSS', 'TriggerEnter DEFAULT']);
    expect(() => physics.getGroupByName('ENEMY')).toThrow(/one of DEFAULT, .*"ENEMY"/);
    game.end();
    expect(PhysicsGroup).toEqual({ DEFAULT: 1, 1: 'DEFAULT' });
    expect(PhysicsSystem.instance.collisionMatrix[4]).toBe(0);
  });

  test("the matrix is taken in the shape of Cocos's project settings", async () => {
    const { collisionMatrix } = await start({
      collisionGroups: [
        { index: 1, name: 'A' },
        { index: 2, name: 'B' },
      ],
      collisionMatrix: { 0: 3, 1: 5, 2: 2 },
    });
    expect([1, 2, 4, 8].map((group) => collisionMatrix[group])).toEqual([3, 5, 2, 0]);
  });

  test('a signed and an unsigned key name the same row', async () => {
    const { collisionMatrix } = await start();
    collisionMatrix[1 << 31] |= 4;
    collisionMatrix[2 ** 31] |= 8;
    expect(box('a', { type: 'STATIC', body: { group: 1 << 31 } }).getMask()).toBe(12);
  });

  test('a mask that is set before the node is active is kept', async () => {
    await start();
    const node = new Node();
    const collider = node.addComponent(BoxCollider);
    collider.setGroup(8);
    collider.setMask(6);
    const body = node.addComponent(RigidBody);
    director.getScene().addChild(node);
    expect([body.group, body.getMask()]).toEqual([8, 6]);
  });

  test('regrouping a sleeping body lets it fall through its floor', async () => {
    await start();
    floor();
    const sleeper = crate();
    step(90);
    sleeper.setMask(0);
    step(30);
    expect(sleeper.node.position.y).toBeLessThan(0);
  });

  test.each([
    [{ backend: 'bullet' }, /'rapier' or 'builtin', but got "bullet"/],
    [{ collisionPairs: [['A', 'DEFAULT']] }, /one of DEFAULT, but got "A"/],
    [{ collisionGroups: [{ name: 'A', index: 32 }] }, /from 0 to 31/],
    [{ collisionGroups: ['A', 'A'] }, /used once/],
    [{ collisionMatrix: { 64: 1 } }, /index \(0 to 31\)/],
    [{ collisionMatrix: { 0: 0.5 } }, /32-bit mask/],
    [{ fixedTimeStep: 60 }, /write 1 \/ 60/],
    [{ gravity: { x: 0, y: NaN, z: 0 } }, /gravity/],
  ])('the options %j are refused', (options, message) => {
    expect(() => physicsPlugin(options)).toThrow(message);
  });
});

describe('under any series of changes', () => {
  const COUNT = 6;
  const CLASSES = [BoxCollider, SphereCollider, CapsuleCollider];
  const ALL_CLASSES = [...CLASSES, ConeCollider, MeshCollider, CylinderCollider, PlaneCollider];
  const mesh = utils.createMesh(primitives.box());
  const GROUPS = [1, 2, 1 << 15, 1 << 16, 1 << 31, 1 | (1 << 30)];
  const TYPES = [ERigidBodyType.DYNAMIC, ERigidBodyType.KINEMATIC, ERigidBodyType.STATIC];
  const pick = (list, n) => list[n % list.length];
  const spot = (n) => [(n % 4) * 0.8, ((n >> 2) % 2) * 0.8, 0];

  const ACTIONS = {
    move: ({ node }, n) => node.setPosition(...spot(n)),
    leave: ({ node }, n) => node.setPosition(20 + 5 * n, 0, 0),
    turn: ({ node }, n) => node.setRotationFromEuler(0, 0, n * 15),
    scale: ({ node }, n) =>
      node.setScale(
        ...pick(
          [
            [0, 0, 0],
            [1, 1, 1],
            [2, 1, 1],
            [-1, 1, 1],
            [0.4, 0.4, 0.4],
          ],
          n,
        ),
      ),
    resize: (collider, n) => (collider.center = v(0, (n % 3) * 0.4, 0)),
    enable: (collider, n) => (collider.enabled = n % 3 > 0),
    activate: ({ node }, n) => (node.active = n % 3 > 0),
    trigger: (collider) => (collider.isTrigger = !collider.isTrigger),
    group: (collider, n) => collider.setGroup(pick(GROUPS, n)),
    mask: (collider, n) => collider.setMask(n % 2 ? -1 : pick(GROUPS, n >> 1)),
    type: (collider, n) => bodyOf(collider) && (bodyOf(collider).type = pick(TYPES, n)),
    body: (collider, n) => bodyOf(collider) && (bodyOf(collider).enabled = n % 2 > 0),
    ccd: (collider, n) => bodyOf(collider) && (bodyOf(collider).useCCD = n % 2 > 0),
    push: (collider, n) => bodyOf(collider)?.applyImpulse(v(n * 9 - 100, 0, 0)),
    sleep: (collider) => bodyOf(collider)?.sleep(),
    cast: () => PhysicsSystem.instance.sweepSphere(ray([-9, 0, 0], [1, 0, 0]), 0.3),
    stepByHand: () => PhysicsSystem.instance.step(1 / 60),
    join: (collider, n) => {
      if (!isValid(collider.node, true) || !isValid(bodyOf(collider), true)) return;
      const others = director
        .getScene()
        .getComponentsInChildren(RigidBody)
        .filter((body) => body.node !== collider.node);
      Object.assign(collider.addComponent(n % 2 ? HingeConstraint : FixedConstraint), {
        connectedBody: pick(others, n),
        enableCollision: n % 3 > 0,
      });
    },
    unjoin: (collider) => collider.getComponent(Constraint)?.destroy(),
    dropBody: (collider) => bodyOf(collider)?.destroy(),
    dropCollider: (collider) => collider.destroy(),
    destroy: ({ node }) => node.destroy(),
  };
  const action = (names) => fc.tuple(fc.constantFrom(...names), fc.nat(COUNT - 1), fc.nat(23));

  /** Plays frames of actions. `inside` are played by listeners, one for each event. */
  async function play(backend, frames, inside, { create, afterFrame }) {
    await start({ backend });
    const colliders = Array.from({ length: COUNT }, (_, i) => create(i));
    const act = ([name, i, n]) => {
      if (!colliders[i].isValid) colliders[i] = create(i);
      ACTIONS[name](colliders[i], n);
    };
    const waiting = [...inside];
    create.onEvent = () => waiting.length > 0 && act(waiting.pop());
    try {
      for (const actions of frames) {
        actions.forEach(act);
        step();
        afterFrame?.(colliders);
      }
      waiting.length = 0;
      director.getScene().destroyAllChildren();
      step();
    } finally {
      game.end();
    }
  }

  test.each(['rapier', 'builtin'])(
    "each pair's events on %s are Enter, Stays, Exit",
    async (backend) => {
      const any = action(Object.keys(ACTIONS));
      let exits = 0;
      warnings();
      await fc.assert(
        fc.asyncProperty(
          fc.array(fc.array(any, { maxLength: 3 }), { minLength: 20, maxLength: 30 }),
          fc.array(any, { minLength: 20, maxLength: 40 }),
          async (frames, inside) => {
            const open = new Map();
            let made = 0;
            const create = (i) => {
              const type = pick(['DYNAMIC', 'KINEMATIC', undefined, 'DYNAMIC'], i);
              const collider = spawn(pick(ALL_CLASSES, made), `c${made++}`, {
                mesh,
                convex: i % 2 > 0,
                type,
                at: spot(i),
                isTrigger: i % 2 > 0,
              });
              collider.setMask(-1);
              for (const name of EVENTS) {
                collider.on(name, ({ selfCollider, otherCollider, contacts }) => {
                  const key = `${selfCollider.name} hears ${otherCollider.name}`;
                  const [, family, phase] = /on(Trigger|Collision)(.*)/.exec(name);
                  if (open.get(key) !== (phase === 'Enter' ? undefined : family))
                    throw new Error(`${key}: ${name} out of turn`);
                  if (phase === 'Exit' && contacts?.length)
                    throw new Error(`${key}: contacts in an Exit`);
                  if (phase === 'Exit') exits += Number(open.delete(key));
                  else open.set(key, family);
                  create.onEvent();
                });
              }
              return collider;
            };
            await play(backend, frames, inside, { create });
            expect([...open]).toEqual([]);
          },
        ),
        { seed: 5, numRuns: 40 },
      );
      expect(exits).toBeGreaterThan(200);
    },
  );

  test('both back ends agree on clear overlaps', async () => {
    const names = ['move', 'leave', 'enable', 'activate', 'group', 'mask', 'resize', 'destroy'];
    // Spots lie 0.8 and 0.4 apart, and no two of these shapes graze at such a distance.
    const sizes = [
      { size: v(0.9, 0.9, 0.9) },
      { radius: 0.47 },
      { radius: 0.43, cylinderHeight: 0.5 },
    ];
    let overlaps = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(action(names), { maxLength: 2 }), { minLength: 45, maxLength: 60 }),
        async (frames) => {
          const stories = [];
          for (const backend of ['rapier', 'builtin']) {
            const story = [];
            const open = new Set();
            const create = (i) => {
              const collider = spawn(pick(CLASSES, i), `c${i}`, {
                type: i % 2 ? 'KINEMATIC' : 'DYNAMIC',
                at: spot(i),
                isTrigger: true,
                ...pick(sizes, i),
              });
              collider.setMask(-1);
              collider.on('onTriggerEnter', (event) =>
                open.add(`c${i} ${event.otherCollider.name}`),
              );
              collider.on('onTriggerExit', (event) =>
                open.delete(`c${i} ${event.otherCollider.name}`),
              );
              return collider;
            };
            await play(backend, frames, [], {
              create,
              afterFrame: () => story.push([...open].sort().join()),
            });
            stories.push(story);
          }
          overlaps += stories[0].filter(Boolean).length;
          expect(stories[0]).toEqual(stories[1]);
        },
      ),
      { seed: 7, numRuns: 15 },
    );
    expect(overlaps).toBeGreaterThan(200);
  });
});
