import fc from 'fast-check';
import { Camera, Mat4, Node, NodeSpace, Quat, UITransform, v3, Vec3 } from '@copra/core';
import { expectClose, useRunningScene } from './running-scene';

const world = useRunningScene();

const number = fc.integer({ min: -40, max: 40 }).map((n) => n / 4);
const factor = fc.constantFrom(-2, -1, -0.5, 0.5, 1, 1.5, 2);
const vector = fc.tuple(number, number, number).map(([x, y, z]) => v3(x, y, z));
const scale = fc.tuple(factor, factor, factor).map(([x, y, z]) => v3(x, y, z));
const turn = vector.map(({ x, y, z }) => Quat.fromEuler(new Quat(), x * 18, y * 18, z * 18));

function naiveWorld(node) {
  const local = Mat4.fromRTS(new Mat4(), node.rotation, node.position, node.scale);
  return node.parent ? Mat4.multiply(local, naiveWorld(node.parent), local) : local;
}

const sameTurn = (a, b) => Math.abs(Math.abs(Quat.dot(a, b)) - 1) < 1e-9;

test('world matrices equal a naive recomputation after any edits, reads and reparenting', () => {
  const edits = {
    position: (node, { v }) => node.setPosition(v),
    rotation: (node, { q }) => node.setRotation(q),
    euler: (node, { v }) => node.setRotationFromEuler(v),
    scale: (node, { s }) => node.setScale(s),
    worldPosition: (node, { v }) => node.setWorldPosition(v),
    worldRotation: (node, { q }) => node.setWorldRotation(q),
    worldScale: (node, { s }) => node.setWorldScale(s),
    translate: (node, { v, flag }) => node.translate(v, flag ? NodeSpace.WORLD : NodeSpace.LOCAL),
    rotate: (node, { q, flag }) => node.rotate(q, flag ? NodeSpace.WORLD : NodeSpace.LOCAL),
    read: (node) => node.worldPosition,
    detach: (node, { flag }) => node.setParent(null, flag),
    reparent: (node, { flag }, other) => other.isChildOf(node) || node.setParent(other, flag),
  };
  const step = fc.record({
    edit: fc.constantFrom(...Object.keys(edits), 'reparent', 'reparent', 'read'),
    node: fc.nat(5),
    other: fc.nat(5),
    v: vector,
    q: turn,
    s: scale,
    flag: fc.boolean(),
  });
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const nodes = Array.from({ length: 6 }, () => new Node());
    for (const each of steps) edits[each.edit](nodes[each.node], each, nodes[each.other]);
    return nodes.every((node) => Mat4.equals(node.worldMatrix, naiveWorld(node), 1e-8));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('world position, rotation and scale round-trip under turned, uneven and mirrored parents', () => {
  const parts = fc.tuple(turn, vector, scale);
  const property = fc.property(parts, parts, parts, (top, middle, [q, v, s]) => {
    const [a, b, node] = [new Node(), new Node(), new Node()];
    a.addChild(b);
    b.addChild(node);
    a.setRTS(...top);
    b.setRTS(...middle);
    node.worldPosition = v;
    node.worldRotation = q;
    node.worldScale = s;
    return (
      node.worldPosition.equals(v) && sameTurn(node.worldRotation, q) && node.worldScale.equals(s)
    );
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('under a mirrored parent, the three world parts multiply back to the world matrix', () => {
  const parent = world.add();
  parent.setRTS(v3(10, 20, 30), v3(1, 2, 3), v3(2, -2, 2));
  const node = world.add('child', parent);
  node.setRTS(v3(40, 50, 60), v3(4, 5, 6), v3(1, 2, -3));
  const rebuilt = Mat4.fromRTS(new Mat4(), node.worldRotation, node.worldPosition, node.worldScale);
  expectClose(rebuilt, node.worldMatrix);
});

test('translate in world space ignores the scale of the node itself', () => {
  const node = world.add();
  node.setScale(5, 5, 5);
  node.translate(v3(1, 2, 3), NodeSpace.WORLD);
  expectClose(node.worldPosition, v3(1, 2, 3));
});

test('changing a live object and assigning it back is a real change', () => {
  const node = world.add();
  const ui = node.addComponent(UITransform);
  const heard = [];
  for (const type of ['position-changed', 'scale-changed', 'rotation-changed', 'size-changed']) {
    node.on(type, () => heard.push(type));
  }
  expect(node.worldPosition.x).toBe(0);
  for (const [owner, key, field] of [
    [node, 'position', 'x'],
    [node, 'scale', 'y'],
    [node, 'eulerAngles', 'z'],
    [ui, 'contentSize', 'width'],
  ]) {
    const live = owner[key];
    live[field] = 7;
    owner[key] = live;
  }
  expect(heard).toEqual(['position-changed', 'scale-changed', 'rotation-changed', 'size-changed']);
  expect([node.worldPosition.x, node.worldScale.y, node.width]).toEqual([7, expect.closeTo(7), 7]);
});

test('angle = 0 applies after a quaternion was set', () => {
  const node = world.add();
  node.rotation = Quat.fromEuler(new Quat(), 0, 45, 30);
  node.angle = 0;
  expect(node.rotation).toEqual(new Quat());
});

test.each([1, -1])('lookAt works straight up or down (%d)', (y) => {
  const node = world.add();
  node.lookAt(v3(0, 5 * y, 0));
  expectClose(node.forward, v3(0, y, 0));
  expectClose(node.right, Vec3.RIGHT);
});

test('world setters under a zero scale leave that local axis as it is', () => {
  const parent = world.add();
  parent.setScale(2, 0, 1);
  const node = world.add('child', parent);
  node.setRTS(undefined, v3(1, 7, 1), v3(1, 3, 1));
  node.setWorldPosition(8, 9, 10);
  node.setWorldScale(4, 4, 4);
  expectClose(node.position, v3(4, 7, 10));
  expectClose(node.scale, v3(2, 3, 4));
});

test('a 2D node whose z is scaled to 0 still converts points and is hit', () => {
  const node = world.add();
  node.setContentSize(100, 100);
  node.setRTS(undefined, v3(400, 300), v3(2, 2, 0));
  const ui = node.getComponent(UITransform);
  expectClose(ui.convertToNodeSpaceAR(v3(420, 340)), v3(10, 20, 0));
  expect([ui.hitTest(v3(499, 300)), ui.hitTest(v3(501, 300))]).toEqual([true, false]);
});

test('camera conversions use the current transform, without a frame between', () => {
  const camera = world.add().addComponent(Camera);
  camera.node.setPosition(3, 4, 10);
  expectClose(camera.worldToScreen(v3(3, 4, 0)), { x: 400, y: 300 });
  expectClose(camera.screenPointToRay(400, 300).o, v3(3, 4, 10));
});

test.each([
  ['setPosition', (node) => node.setPosition(1, NaN, 0)],
  ['setPosition without y', (node) => node.setPosition(1)],
  ['position = null', (node) => (node.position = null)],
  ['x as text', (node) => (node.x = '5')],
  ['setScale', (node) => node.setScale(Infinity, 1)],
  ['a zero quaternion', (node) => node.setRotation(0, 0, 0, 0)],
  ['angle', (node) => (node.angle = undefined)],
  ['setWorldPosition', (node) => node.setWorldPosition(NaN, 0, 0)],
  ['setWorldScale', (node) => node.setWorldScale(1, 1, NaN)],
  ['setWorldRotationFromEuler', (node) => node.setWorldRotationFromEuler(NaN, 0, 0)],
  ['translate', (node) => node.translate(v3(NaN, 0, 0))],
  ['rotate', (node) => node.rotate(new Quat(NaN, 0, 0, 1))],
  ['lookAt', (node) => node.lookAt(v3(NaN, 0, 0))],
  ['the last part of setRTS', (node) => node.setRTS(v3(9, 9, 9), v3(9, 9, 9), v3(NaN, 1, 1))],
  ['width', (node) => (node.width = NaN)],
])('a bad value in %s names the node and changes nothing', (_, write) => {
  const node = world.add('Coin', world.add('Level'));
  node.setRTS(v3(10, 20, 30), v3(1, 2, 3), v3(4, 5, 6));
  const before = node.getWorldMatrix();
  expect(() => write(node)).toThrow(/^main\/Level\/Coin: .* must be .*finite/);
  expect(node.worldMatrix).toEqual(before);
  expect(naiveWorld(node).equals(before)).toBe(true);
  expect(node.components).toEqual([]);
});
