import { waitForGpu } from '../support/gpu.js';

export const browser = true;

const COUNT = 200;
const JOINTS = 40;
const KEYS = 31;

// In both libraries, a character has five limbs of eight joints and a mesh of one triangle per
// joint. Its clip turns every joint, moves the first, and has constant tracks for the rest, as a
// model's clips do. Each character plays at its own time.
const canvas = () => document.querySelector('canvas');
const range = (count) => Array.from({ length: count }, (_, i) => i);
const parentOf = (joint) => (joint === 0 ? -1 : joint % 8 === 0 ? 0 : joint - 1);
const pathOf = (joint) => (joint === 0 ? 'j0' : `${pathOf(parentOf(joint))}/j${joint}`);
const placeOf = (i) => [(i % 20) * 2 - 19, Math.floor(i / 20) * 2 - 10, 0];
const phaseOf = (i) => (i * 0.618) % 1;
const times = range(KEYS).map((key) => key / (KEYS - 1));

const tracks = range(JOINTS).flatMap((joint) => {
  const wave = (time) => Math.sin(2 * Math.PI * time + joint) / 5;
  const turns = times.flatMap((time) => [0, 0, Math.sin(wave(time)), Math.cos(wave(time))]);
  const moves = joint === 0 ? { times, values: times.flatMap((time) => [0, wave(time), 0]) } : {};
  return [
    { joint, property: 'rotation', times, values: turns },
    { joint, property: 'position', times: [0], values: [0, 0.1, 0], ...moves },
    { joint, property: 'scale', times: [0], values: [1, 1, 1] },
  ];
});

const vertices = (make) => range(3 * JOINTS).flatMap((i) => make(Math.floor(i / 3), i % 3));
const positions = Float32Array.from(
  vertices((_, corner) => [corner === 1 ? 0.1 : 0, corner === 2 ? 0.1 : 0, 0]),
);
const normals = Float32Array.from(vertices(() => [0, 0, 1]));
const joints = Uint16Array.from(vertices((joint) => [joint, 0, 0, 0]));
const weights = Float32Array.from(vertices(() => [1, 0, 0, 0]));
const indices = Uint16Array.from(range(3 * JOINTS));

async function copra() {
  const cc = await import('@copra/core');
  const { encodeModelTracks, fillClip } = await import('@copra/core/internal');
  const render = await import('@copra/render');
  await cc.game.init({ plugins: [render.renderPlugin({ canvas: canvas(), antialias: false })] });
  const scene = new cc.Scene('crowd');
  scene.globals.shadows.enabled = false;
  cc.director.runSceneImmediate(scene);
  const add = (parent, name) => Object.assign(new cc.Node(name), { parent });
  add(scene).addComponent(cc.Camera).node.setPosition(0, 0, 50);
  add(scene).addComponent(render.DirectionalLight);

  const { layout, bytes } = encodeModelTracks(
    tracks.map((track) => ({ ...track, path: pathOf(track.joint), interpolation: 'linear' })),
  );
  const defaultClip = new cc.AnimationClip('walk');
  fillClip(
    defaultClip,
    { duration: 1, wrapMode: cc.AnimationClip.WrapMode.Loop, model: layout },
    bytes,
  );
  const mesh = cc.Mesh.fromData([{ positions, normals, joints, weights, indices }]);
  const skeleton = new render.Skeleton();
  skeleton.joints = range(JOINTS).map(pathOf);
  skeleton.bindposes = range(JOINTS).map(() => new cc.Mat4());

  const tips = range(COUNT).map((i) => {
    const root = add(scene);
    root.setPosition(...placeOf(i));
    const bones = [];
    for (const joint of range(JOINTS)) bones.push(add(bones[parentOf(joint)] ?? root, `j${joint}`));
    Object.assign(add(root).addComponent(render.SkinnedMeshRenderer), {
      mesh,
      skeleton,
      skinningRoot: root,
    });
    const player = Object.assign(root.addComponent(cc.SkeletalAnimation), { defaultClip });
    player.play();
    player.getState('walk').setTime(phaseOf(i));
    return bones.at(-1);
  });
  cc.game.step();
  return {
    renderer: render.renderSystem.renderer,
    frame: () => cc.game.step(),
    heights: () => tips.map((tip) => tip.worldPosition.y),
  };
}

async function three() {
  const THREE = await import('three');
  const renderer = new THREE.WebGLRenderer({ canvas: canvas() });
  const scene = new THREE.Scene().add(new THREE.DirectionalLight(), new THREE.HemisphereLight());
  const camera = new THREE.PerspectiveCamera(45, canvas().width / canvas().height, 1, 1000);
  camera.position.z = 50;

  const clip = new THREE.AnimationClip(
    'walk',
    1,
    tracks.map(({ joint, property, times, values }) =>
      property === 'rotation'
        ? new THREE.QuaternionKeyframeTrack(`j${joint}.quaternion`, times, values)
        : new THREE.VectorKeyframeTrack(`j${joint}.${property}`, times, values),
    ),
  );
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('skinIndex', new THREE.BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new THREE.BufferAttribute(weights, 4));
  const material = new THREE.MeshStandardMaterial();

  const characters = range(COUNT).map((i) => {
    const mesh = new THREE.SkinnedMesh(geometry, material);
    const bones = range(JOINTS).map((joint) =>
      Object.assign(new THREE.Bone(), { name: `j${joint}` }),
    );
    bones.forEach((bone, joint) => (bones[parentOf(joint)] ?? mesh).add(bone));
    mesh.bind(new THREE.Skeleton(bones));
    mesh.position.set(...placeOf(i));
    scene.add(mesh);
    const mixer = new THREE.AnimationMixer(mesh);
    mixer.clipAction(clip).play().time = phaseOf(i);
    return { mixer, tip: bones.at(-1) };
  });
  return {
    renderer,
    frame() {
      for (const { mixer } of characters) mixer.update(1 / 60);
      renderer.render(scene, camera);
    },
    heights: () => characters.map(({ tip }) => tip.matrixWorld.elements[13]),
  };
}

function timed({ renderer, frame, heights }) {
  return {
    prepare: () => new Promise(requestAnimationFrame),
    measure() {
      const start = performance.now();
      frame();
      const time = performance.now() - start;
      waitForGpu({ renderer });
      return time;
    },
    result: () => [
      renderer.info.render.triangles,
      heights().reduce((sum, y) => sum + Math.abs(y), 0),
    ],
  };
}

export default [
  {
    name: '200 characters of 40 joints: JavaScript time per frame',
    warmUp: 30,
    contenders: {
      Copra: async () => timed(await copra()),
      'three.js': async () => timed(await three()),
    },
    targets: [{ against: ['three.js'], atMost: 0.5 }],
  },
];
