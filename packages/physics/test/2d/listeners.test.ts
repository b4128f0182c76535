import { BoxCollider2D, Component, Node, PhysicsSystem2D, RigidBody2D, Size, v2 } from 'cc';
import { add, BEGIN_CONTACT, Dynamic, end, END_CONTACT, host, Kinematic } from './support';
import { record, rounded, start, Static } from './support';

afterEach(end);

describe('a contact listener on Box2D', () => {
  let crate;

  /** Runs `listener` inside the step of the next frame. */
  function inListener(listener) {
    add('zone', 0, 0, { type: Static, sensor: true }).once(BEGIN_CONTACT, listener);
    host.step();
  }

  beforeEach(async () => {
    await start();
    crate = add('crate', 0, 0, { type: Dynamic });
    host.step();
  });

  test('can spawn a body, which has its mass and takes an impulse at once', () => {
    let shot;
    inListener(() => {
      shot = add('shot', 0, 500, { type: Dynamic, density: 4 });
      shot.body.applyLinearImpulseToCenter(v2(shot.body.getMass(), 0));
    });
    expect(PhysicsSystem2D.instance.testPoint(v2(0, 500))).toEqual([shot]);
    host.step(60);
    expect(rounded(shot.node.position)).toEqual([32, 500]);
  });

  test('can change a type and then push the body', () => {
    const wall = add('wall', 0, 500, { type: Static });
    inListener(() => {
      wall.body.type = Dynamic;
      wall.body.linearVelocity = v2(1, 0);
      wall.body.applyLinearImpulseToCenter(v2(0, 1));
    });
    host.step(60);
    expect(rounded(wall.node.position)).toEqual([32, 532]);
  });

  test('can apply a new size', () => {
    inListener(() => {
      crate.size = new Size(400, 32);
      crate.apply();
    });
    expect(PhysicsSystem2D.instance.testPoint(v2(150, 0))).toEqual([crate]);
  });

  test('can move the node of a moving body', () => {
    crate.body.linearVelocity = v2(0, 15);
    inListener(() => crate.node.setPosition(300, 0));
    expect(rounded(crate.node.position)).toEqual([300, 0]);
    host.step();
    expect(rounded(crate.node.position)).toEqual([300, 8]);
  });

  test('can turn a node without holding its body back', () => {
    crate.body.linearVelocity = v2(0, 15);
    inListener(() => (crate.node.angle = 45));
    expect([...rounded(crate.node.position), Math.round(crate.node.angle)]).toEqual([0, 8, 45]);
  });

  test('can activate one node and deactivate another', () => {
    const moving = { type: Kinematic, body: { linearVelocity: v2(15, 0) } };
    const [sleeper, runner] = [add('sleeper', 0, 300, moving), add('runner', 0, 600, moving)];
    sleeper.node.active = false;
    inListener(() => {
      sleeper.node.active = true;
      runner.node.active = false;
    });
    host.step(10);
    runner.node.active = true;
    host.step();
    expect([sleeper, runner].map(({ node }) => Math.round(node.position.x))).toEqual([88, 8]);
  });

  test('cannot start a step inside the step', () => {
    inListener(() => expect(() => PhysicsSystem2D.instance.step(1 / 60)).toThrow(/listener/));
    expect.assertions(1);
  });
});

test('a listener flag that changes during a contact still gives one BEGIN and one END', async () => {
  await start();
  const zone = add('zone', 0, 0, { type: Static, sensor: true });
  const crate = add('crate', 0, 0, { type: Dynamic, body: { enabledContactListener: false } });
  const [ofZone, ofCrate] = [record(zone), record(crate)];
  host.step(60);
  crate.body.enabledContactListener = true;
  host.step();
  expect(ofCrate).toEqual(['begin zone']);
  crate.body.enabledContactListener = false;
  crate.node.setPosition(500, 0);
  host.step();
  expect(ofCrate).toEqual(['begin zone', 'end zone']);
  expect(ofZone).toEqual(['begin crate', 'end crate']);
});

test('a collider that was added to a live node before its body joins that body', async () => {
  await start();
  add('zone', 0, 0, { type: Static, sensor: true });
  const crate = add('crate', 0, 0, { size: [64, 32] });
  host.step();
  const body = Object.assign(crate.addComponent(RigidBody2D), { enabledContactListener: true });
  const events = record(crate);
  host.step();
  expect([crate.body === body, body.getMass(), events]).toEqual([true, 2, ['begin zone']]);
});

test('a contact that a script keeps is empty after its end', async () => {
  await start();
  let kept;
  add('wall', 0, 0);
  const crate = add('crate', 30, 0, { type: Dynamic });
  crate.on(BEGIN_CONTACT, (_self, _other, contact) => (kept ??= contact));
  host.step();
  expect(kept.getManifold().points).toHaveLength(2);
  crate.apply();
  host.step();
  expect([kept.isTouching(), kept.getWorldManifold().points]).toEqual([false, []]);
});

describe.each(['box2d', 'builtin'])('on %s', (backend) => {
  const sensor = { type: Kinematic, sensor: true };

  test('a shot that touches two targets and destroys itself hits only one', async () => {
    await start(backend);
    const targets = [add('left', -20, 0, sensor), add('right', 20, 0, sensor)].map(record);
    add('shot', 0, 0, sensor).on(BEGIN_CONTACT, (shot) => shot.node.destroy());
    host.step(3);
    expect(targets.flat()).toEqual(['begin shot', 'end shot']);
  });

  test('a script receives END_CONTACT before its onDisable, whatever the order', async () => {
    await start(backend);
    const calls = [];
    class Script extends Component {
      onDisable() {
        calls.push('onDisable');
      }
    }
    add('zone', 0, 0, sensor);
    const node = new Node('player');
    node.addComponent(Script);
    node.addComponent(RigidBody2D).enabledContactListener = true;
    node.addComponent(BoxCollider2D).on(END_CONTACT, () => calls.push('end'));
    node.parent = host.scene;
    host.step();
    node.active = false;
    expect(calls).toEqual(['end', 'onDisable']);
  });

  test('a node that its END_CONTACT activates again stays in the world', async () => {
    await start(backend);
    add('zone', 0, 0, sensor);
    const player = add('player', 0, 0, sensor);
    const events = record(player);
    player.once(END_CONTACT, () => (player.node.active = true));
    host.step();
    player.node.active = false;
    host.step();
    expect(events).toEqual(['begin zone', 'end zone', 'begin zone']);
  });

  test('a listener that throws is reported, and the others still run', async () => {
    const errors = [];
    await start(backend, { onError: (error) => errors.push(error.message) });
    const [a, b] = [add('a', 0, 0, sensor), add('b', 0, 0, sensor)];
    a.on(BEGIN_CONTACT, () => {
      throw new Error('broken');
    });
    const events = [record(a), record(b)];
    host.step();
    expect([errors, ...events]).toEqual([['broken'], ['begin b'], ['begin a']]);
  });
});
