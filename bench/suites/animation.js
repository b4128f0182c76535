import { getHeapSpaceStatistics } from 'node:v8';
import { liveBytes } from '../support/heap.js';

const NODES = 2000;
const FRAMES = 20;
const TIMES = [0, 0.25, 0.5, 0.75, 1];
const POSITIONS = TIMES.map((_, i) => [i % 4, 2 * (i % 2), -i]);
const SCALES = TIMES.map((_, i) => [1 + i / 4, 1 + i / 8, 1]);
const ROTATIONS = TIMES.map((_, i) => [0, Math.sin(i / 3), 0, Math.cos(i / 3)]);

const phaseOf = (i) => (i * 0.618) % 1;
const sumOf = (objects) =>
  objects.reduce(
    (sum, { position, scale, rotation, quaternion = rotation }) =>
      sum + position.x + scale.y + quaternion.y,
    0,
  );
const repeat = (count, frame) => () => {
  for (let i = 0; i < count; i++) frame();
};

// In both libraries each node has its own player of one looping clip, at its own time. The clip
// moves, turns and scales the node. Copra runs a whole frame, and three.js only its mixers.

async function copra() {
  const cc = await import('@copra/core');
  await cc.game.init();
  const scene = new cc.Scene('clips');
  cc.director.runSceneImmediate(scene);
  const clip = Object.assign(new cc.AnimationClip('dance'), { duration: 1 });
  clip.wrapMode = cc.AnimationClip.WrapMode.Loop;
  const add = (track, property) => {
    track.path = new cc.animation.TrackPath().toProperty(property);
    clip.addTrack(track);
    return [...track.channels()].map(({ curve }) => curve);
  };
  for (const [property, keys] of Object.entries({ position: POSITIONS, scale: SCALES })) {
    const curves = add(new cc.animation.VectorTrack(), property).slice(0, 3);
    curves.forEach((curve, axis) =>
      curve.assignSorted(
        TIMES,
        keys.map((key) => key[axis]),
      ),
    );
  }
  const turns = ROTATIONS.map((key) => ({ value: new cc.Quat(...key) }));
  add(new cc.animation.QuatTrack(), 'rotation')[0].assignSorted(TIMES, turns);
  const nodes = Array.from({ length: NODES }, (_, i) => {
    const node = Object.assign(new cc.Node(), { parent: scene });
    const player = Object.assign(node.addComponent(cc.Animation), { defaultClip: clip });
    player.play();
    player.getState('dance').setTime(phaseOf(i));
    return node;
  });
  cc.game.step();
  return { run: repeat(FRAMES, () => cc.game.step()), result: () => sumOf(nodes) };
}

async function three() {
  const THREE = await import('three');
  const clip = new THREE.AnimationClip('dance', 1, [
    new THREE.VectorKeyframeTrack('.position', TIMES, POSITIONS.flat()),
    new THREE.VectorKeyframeTrack('.scale', TIMES, SCALES.flat()),
    new THREE.QuaternionKeyframeTrack('.quaternion', TIMES, ROTATIONS.flat()),
  ]);
  const objects = Array.from({ length: NODES }, () => new THREE.Object3D());
  const mixers = objects.map((object, i) => {
    const mixer = new THREE.AnimationMixer(object);
    mixer.clipAction(clip).play().time = phaseOf(i);
    return mixer;
  });
  const frame = () => {
    for (let i = 0; i < mixers.length; i++) mixers[i].update(1 / 60);
  };
  return { run: repeat(FRAMES, frame), result: () => sumOf(objects) };
}

/** The bytes that one frame adds to the young generation, which is emptied first. */
const garbageOf = (start) => async () => {
  const { run } = await start();
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  const grownBy = (work) => {
    liveBytes();
    const before = young();
    work();
    return young() - before;
  };
  return { prepare: run, measure: () => Math.max(0, grownBy(run) - grownBy(() => {})) / FRAMES };
};

export default [
  {
    name: '2,000 nodes play a clip, per frame',
    per: FRAMES,
    contenders: { Copra: copra, 'three.js': three },
    targets: [{ against: ['three.js'], atLeast: 2 }],
  },
  {
    name: 'Garbage of 2,000 nodes that play a clip, per frame',
    unit: 'bytes',
    contenders: { Copra: garbageOf(copra) },
    // Less than one byte per node: the smallest object takes twelve.
    targets: [{ atMost: NODES }],
  },
];
