import { jest } from '@jest/globals';
import * as cc from 'cc';
import { createTestGame } from 'cc/testing';
import * as THREE from 'three';
import { addBar } from './skinned-bar';

let host;
let scene;

beforeEach(async () => {
  host = await createTestGame({ physics: false });
  cc.director.runSceneImmediate((scene = new cc.Scene('main')));
  const node = new cc.Node();
  scene.addChild(node);
  node.setPosition(0, 0, 10);
  Object.assign(node.addComponent(cc.Camera), { projection: 0, orthoHeight: 30 });
});

afterEach(() => {
  host.end();
  jest.restoreAllMocks();
});

/** Whether a tap at a world point reaches the node. A unit is 10 pixels. */
async function isHit(node, x, y) {
  const listener = jest.fn();
  node.on('touch-start', listener);
  for (const action of ['start', 'end'])
    await host.touch(action, { id: 0, x: 400 + x * 10, y: 300 + y * 10 });
  node.off('touch-start', listener);
  return listener.mock.calls.length > 0;
}

test('a character is picked where its joints have put it', async () => {
  const { root, arm } = addBar(cc, scene);
  expect([await isHit(root, 0, 3), await isHit(root, 20, 3)]).toEqual([true, false]);
  arm.setPosition(20, 2, 0);
  expect([await isHit(root, 0, 3), await isHit(root, 20, 3)]).toEqual([false, true]);
});

test('a copy has its own bones', async () => {
  const { root, arm } = addBar(cc, scene);
  const copy = cc.instantiate(root);
  scene.addChild(copy);
  root.active = false;
  arm.setPosition(20, 2, 0);
  expect(await isHit(copy, 0, 3)).toBe(true);
  copy.getChildByPath('Hip/Arm').setPosition(-20, 2, 0);
  expect(await isHit(copy, -20, 3)).toBe(true);
});

test('the bounds hold every vertex, in seeded poses', () => {
  const { hip, arm, renderer } = addBar(cc, scene);
  let seed = 1;
  const triple = (size) => [0, 0, 0].map(() => (cc.pseudoRandom(seed++ * 7919) - 0.5) * size);
  for (let round = 0; round < 50; round++) {
    for (const joint of [hip, arm]) {
      joint.setPosition(...triple(10));
      joint.setRotationFromEuler(...triple(360));
      joint.setScale(...triple(6));
    }
    const { center, halfExtents } = renderer.model.worldBounds;
    for (const [joint, x, y] of [hip, arm].flatMap((each) => [
      [each, -1, 0],
      [each, 1, 0],
      [each, 1, 2],
      [each, -1, 2],
    ])) {
      const point = new cc.Vec3(x, y, 0).transformMat4(joint.worldMatrix).subtract(center);
      for (const axis of 'xyz')
        expect(Math.abs(point[axis])).toBeLessThan(halfExtents[axis] + 1e-4);
    }
  }
});

test('a missing joint, or a skeleton that is too short, gives a warning and leaves the mesh at rest', async () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const { root, arm, renderer } = addBar(cc, scene);
  arm.name = 'Leg';
  arm.setPosition(20, 2, 0);
  expect(await isHit(root, 0, 3)).toBe(true);
  renderer.skeleton = Object.assign(new cc.Skeleton(), { joints: ['Hip'] });
  expect(await isHit(root, 0, 3)).toBe(true);
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringMatching(/main\/Bar.*"Hip\/Arm".*missing/),
    expect.stringMatching(/main\/Bar\/Body.*not those of its skeleton/),
  ]);
});

test('a copy of a mounted skinned model is moved by its own bones', () => {
  const bone = new THREE.Bone();
  const skin = new THREE.SkinnedMesh(new THREE.BoxGeometry());
  skin.bind(new THREE.Skeleton([bone]));
  const original = new cc.Node('Fox');
  original.addComponent(cc.Object3DMount).object = new THREE.Group().add(bone, skin);
  const [copiedBone, copiedSkin] = cc.instantiate(original).getComponent(cc.Object3DMount)
    .object.children;
  expect(copiedSkin.skeleton.bones[0]).toBe(copiedBone);
});
