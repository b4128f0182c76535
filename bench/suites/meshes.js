import { waitForGpu } from '../support/gpu.js';

export const browser = true;

const COUNT = 10_000;
const SIDE = 100;

const canvas = () => document.querySelector('canvas');
const x = (i) => (i % SIDE) - SIDE / 2;
const y = (i, turn) => Math.floor(i / SIDE) - SIDE / 2 + Math.sin(turn + i) / 4;

// Each library builds the same boxes under one sun, without shadows unless asked.

async function copra({ shadows = false } = {}) {
  const cc = await import('@copra/core');
  const { DirectionalLight, MeshRenderer, renderPlugin, renderSystem } =
    await import('@copra/render');
  await cc.game.init({ plugins: [renderPlugin({ canvas: canvas(), antialias: false })] });
  const scene = new cc.Scene('boxes');
  Object.assign(scene.globals.shadows, { enabled: shadows, shadowMapSize: 256 });
  cc.director.runSceneImmediate(scene);
  const add = (Type) => {
    const node = new cc.Node();
    scene.addChild(node);
    return node.addComponent(Type);
  };
  add(cc.Camera).node.setPosition(0, 0, 130);
  add(DirectionalLight);
  const mesh = cc.utils.createMesh(cc.primitives.box({ width: 0.5, height: 0.5, length: 0.5 }));
  const nodes = Array.from(
    { length: COUNT },
    () => Object.assign(add(MeshRenderer), { mesh }).node,
  );
  return {
    renderer: renderSystem.renderer,
    move: (i, turn) => nodes[i].setPosition(x(i), y(i, turn), 0),
    frame: () => cc.game.step(),
    stats: renderSystem.stats,
  };
}

async function three(build) {
  const THREE = await import('three');
  const renderer = new THREE.WebGLRenderer({ canvas: canvas() });
  const scene = new THREE.Scene().add(new THREE.DirectionalLight(), new THREE.HemisphereLight());
  const camera = new THREE.PerspectiveCamera(45, canvas().width / canvas().height, 1, 1000);
  camera.position.z = 130;
  const parts = [new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshStandardMaterial()];
  return {
    renderer,
    move: build(THREE, scene, parts),
    frame: () => renderer.render(scene, camera),
  };
}

const separateMeshes = () =>
  three((THREE, scene, parts) => {
    const meshes = Array.from({ length: COUNT }, () => new THREE.Mesh(...parts));
    for (const mesh of meshes) scene.add(mesh);
    return (i, turn) => meshes[i].position.set(x(i), y(i, turn), 0);
  });

const instancedByHand = () =>
  three((THREE, scene, parts) => {
    const mesh = new THREE.InstancedMesh(...parts, COUNT);
    const pose = new THREE.Object3D();
    scene.add(mesh);
    return (i, turn) => {
      pose.position.set(x(i), y(i, turn), 0);
      pose.updateMatrix();
      mesh.setMatrixAt(i, pose.matrix);
      mesh.instanceMatrix.needsUpdate = true;
    };
  });

function moveAll(library, turn) {
  for (let i = 0; i < COUNT; i++) library.move(i, turn);
}

/** The JavaScript time of a frame in which every box moves. */
function timed(library) {
  let turn = 0;
  moveAll(library, turn);
  return {
    // A game draws inside an animation frame. Outside one, drawing also has to wake the compositor.
    prepare: () => new Promise(requestAnimationFrame),
    measure() {
      const start = performance.now();
      moveAll(library, ++turn);
      library.frame();
      const time = performance.now() - start;
      waitForGpu(library);
      return time;
    },
    result: () => library.renderer.info.render.triangles,
  };
}

function counted(library, moving, figure) {
  let turn = 0;
  moveAll(library, turn);
  return {
    measure() {
      if (moving) moveAll(library, ++turn);
      library.frame();
      waitForGpu(library);
      return library.stats[figure];
    },
  };
}

export default [
  {
    name: '10k moving boxes: JavaScript time per frame',
    warmUp: 10,
    samples: 11,
    contenders: {
      Copra: async () => timed(await copra()),
      'three, separate meshes': async () => timed(await separateMeshes()),
      'three, instanced by hand': async () => timed(await instancedByHand()),
    },
    targets: [{ against: ['three, separate meshes'], atLeast: 5 }],
  },
  {
    name: '10k moving boxes: draw calls',
    unit: 'draw calls',
    warmUp: 1,
    samples: 1,
    contenders: {
      Copra: async () => counted(await copra(), true, 'drawCalls'),
      'Copra, with a shadow pass': async () =>
        counted(await copra({ shadows: true }), true, 'drawCalls'),
    },
    targets: [{ atMost: 1 }, { of: 'Copra, with a shadow pass', atMost: 2 }],
  },
  {
    name: '10k still boxes: uploads per frame',
    unit: 'bytes',
    warmUp: 1,
    samples: 3,
    contenders: { Copra: async () => counted(await copra(), false, 'uploadedBytes') },
    targets: [{ atMost: 0 }],
  },
];
