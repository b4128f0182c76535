import { inspect, types } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import * as cc from 'cc';
import { Component, director, Node, tween, v3, Vec3 } from 'cc';
import { createTestGame } from 'cc/testing';

let host;
beforeEach(async () => {
  host = await createTestGame({ physics: 'builtin' });
});
afterEach(() => host.end());

function add(parent, name = 'node') {
  const node = new Node(name);
  parent.addChild(node);
  return node;
}

describe('printing', () => {
  test('a failed assertion on nodes with bodies shows their paths', () => {
    const [a, b] = ['a', 'b'].map(
      (name) => add(host.scene, name).addComponent(cc.RigidBody).addComponent(cc.BoxCollider).node,
    );
    host.step();
    expect(() => expect(a).toBe(b)).toThrow(/Node main\/b #\d+[^]*Node main\/a #\d+/);
  });

  test('console.log shows a node, a component and an asset in one line each', () => {
    const sprite = add(host.canvas, 'Coin').addComponent(cc.Sprite);
    sprite.node.destroy();
    const lines = [sprite.node, sprite, new cc.Prefab('Door')].map((each) =>
      inspect(each).replace(/\d+/, 'N'),
    );
    expect(lines).toEqual([
      '[Node main/Canvas/Coin #N]',
      '[Sprite on main/Canvas/Coin #N]',
      '[Prefab Door #N]',
    ]);
  });
});

test('a script that holds a large list of children sees each edit at once', () => {
  const parent = add(host.scene);
  const expected = Array.from({ length: 1500 }, () => add(parent));
  const { children } = parent;
  const edit = fc.tuple(fc.constantFrom('remove', 'first', 'last', 'middle'), fc.nat(1199));
  const check = ([kind, index]) => {
    const [child] = expected.splice(index, 1);
    const to = { first: 0, last: expected.length, middle: 700 }[kind];
    if (kind === 'remove') child.removeFromParent();
    else child.setSiblingIndex(to);
    if (kind !== 'remove') expected.splice(to, 0, child);
    return children.length === expected.length && expected.every((each, i) => children[i] === each);
  };
  fc.assert(fc.property(edit, check), { seed: 1, numRuns: 200, endOnFailure: true });
  expect(expected.every((each, i) => each.getSiblingIndex() === i)).toBe(true);
  expect([parent.children === children, types.isProxy(children)]).toEqual([true, false]);
  parent.destroyAllChildren();
  host.step();
  expect(children).toEqual([]);
});

describe('memory', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');

  async function areFreed(references) {
    await new Promise((resolve) => setTimeout(resolve));
    collect();
    return references.every((reference) => !reference.deref());
  }

  function addBusyNode() {
    const node = add(director.getScene());
    node
      .addComponent(
        class extends Component {
          update() {}
        },
      )
      .schedule(() => {}, 100);
    tween(node).tag(1).to(100, { angle: 1 }).start();
    return new WeakRef(node);
  }

  test('a removed node with a tween and a timer is freed', async () => {
    const reference = addBusyNode();
    host.step();
    reference.deref().removeFromParent();
    host.step();
    expect(await areFreed([reference])).toBe(true);
  });

  test('scenes that are replaced while the director is paused are freed', async () => {
    director.pause();
    const references = [1, 2, 3].map(() => {
      director.runSceneImmediate(new cc.Scene());
      const reference = addBusyNode();
      host.step();
      return reference;
    });
    expect(await areFreed(references.slice(0, -1))).toBe(true);
  });
});

describe('tweens', () => {
  test('a huge number of laps that take no time is spread over frames', () => {
    let calls = 0;
    tween({})
      .call(() => calls++)
      .repeat(1e9)
      .start();
    host.step(2);
    expect(calls).toBe(20_000);
  });

  test.each([() => cc.Tween.stopAll(), () => cc.Tween.stopAllByTag(3)])(
    'a tween that waits for its node can be stopped',
    (stop) => {
      const node = add(host.scene);
      tween(node).tag(3).to(1, { angle: 60 }).start();
      node.active = false;
      host.step();
      stop();
      node.active = true;
      host.step(5);
      expect(node.angle).toBe(0);
    },
  );

  test('a number as the goal of scale warns, and the other properties move', () => {
    const warned = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const node = add(host.scene);
    tween(node).to(0, { scale: 1.06, angle: 9 }).start();
    host.step();
    expect([node.scale.x, node.angle, warned.mock.calls.length]).toEqual([1, 9, 1]);
    warned.mockRestore();
  });

  test('the ActionManager pauses and resumes all that play', () => {
    const point = { x: 0 };
    const { ActionManager: manager } = cc.TweenSystem.instance;
    tween(point).to(1, { x: 60 }).start();
    host.step(2);
    const paused = manager.pauseAllRunningActions();
    host.step(5);
    manager.resumeTargets(paused);
    host.step();
    expect(point.x).toBeCloseTo(2);
  });
});

test('any truthy value stops an event', () => {
  const child = add(add(host.scene));
  const above = jest.fn();
  child.on('ping', (event) => (event.propagationStopped = 1));
  child.parent.on('ping', above);
  child.dispatchEvent(new cc.Event('ping', true));
  expect(above).not.toHaveBeenCalled();
});

test('a photo that EXIF turns has the size that a browser gives it', async () => {
  const turned = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000';
  const frame40by30 = 'ffc0000b08001e002801011100';
  const jpeg = Buffer.from(`ffd8${turned}${frame40by30}ffd9`, 'hex').toString('base64');
  expect(await cc.loadTexture(`data:;base64,${jpeg}`)).toMatchObject({ width: 30, height: 40 });
});

test('a Pool gives back what was freed, and makes a batch when it is empty', () => {
  let made = 0;
  const pool = new cc.Pool(() => ++made, 2);
  const taken = [pool.alloc(), pool.alloc(), pool.alloc()];
  pool.free(taken[0]);
  expect([made, pool.alloc()]).toEqual([4, taken[0]]);
});

test("Camera.camera's matrices put a point where worldToScreen does", () => {
  const camera = add(host.scene).addComponent(cc.Camera);
  camera.node.setPosition(1, 2, 10);
  camera.node.lookAt(Vec3.ZERO);
  for (const projection of [0, 1]) {
    camera.projection = projection;
    const point = v3(0.5, -1, 2);
    const { x, y } = Vec3.transformMat4(v3(), point, camera.camera.matViewProj);
    const pixel = camera.worldToScreen(point);
    expect([400 * (x + 1), 300 * (y + 1)]).toEqual([
      expect.closeTo(pixel.x),
      expect.closeTo(pixel.y),
    ]);
  }
  expect(1 / camera.exposure).toBeCloseTo(38_400);
});

describe('numbers, as in Cocos', () => {
  test("a layer's value gives its name", () => {
    cc.Layers.addLayer('Map', 2);
    expect([cc.Layers.Enum[cc.Layers.Enum.UI_2D], cc.Layers.BitMask[4]]).toEqual(['UI_2D', 'Map']);
  });

  test('the tolerance of equals3f is a distance', () => {
    expect([v3(500).equals3f(503, 0, 0, 0.01), v3(500).equals3f(503, 0, 0, 3)]).toEqual([
      false,
      true,
    ]);
  });

  test('slerp from almost no length goes straight', () => {
    expect(Vec3.distance(Vec3.slerp(v3(), v3(1e-7), v3(0, 2, 0), 0.5), Vec3.UNIT_Y)).toBeLessThan(
      1e-5,
    );
  });

  test('the defaults of directions and of rounding', () => {
    expect(Vec3.generateOrthogonal(v3(), Vec3.UNIT_Y).equals(Vec3.UNIT_X)).toBe(true);
    expect([cc.geometry.Ray.create().d.z, new cc.Color(76.5).r, new cc.Color(77.5).r]).toEqual([
      1, 76, 78,
    ]);
  });
});
