const PRODUCTS = 200_000;
const RAYS = 100;
const TWEENS = 10_000;

/** Composes a transform, multiplies it by a parent's, inverts that and moves a point. */
function transforming(step) {
  let sum = 0;
  return {
    run() {
      sum = 0;
      for (let i = 0; i < PRODUCTS; i++) sum += step(i / PRODUCTS);
    },
    result: () => sum,
  };
}

/** Casts rays down -z at a sphere of 32,000 triangles, and adds up the distances. */
const raycasting = (create) => async () => {
  const { primitives } = await import('@copra/core');
  const cast = await create(primitives.sphere(1, { segments: 128 }));
  let sum = 0;
  return {
    run() {
      sum = 0;
      for (let i = 0; i < RAYS; i++) sum += cast(Math.sin(i) * 0.7, Math.cos(i * 3) * 0.7);
    },
    result: () => sum,
  };
};

async function startGame() {
  const core = await import('@copra/core');
  await core.game.init();
  core.director.runSceneImmediate(new core.Scene('main'));
  return core;
}

const stopping = (count) => async () => {
  const { director, tween } = await startGame();
  const target = { x: 0 };
  let tweens;
  return {
    prepare() {
      tweens = Array.from({ length: count }, () => tween(target).to(1, { x: 1 }).start());
    },
    run() {
      for (const moving of tweens) moving.stop();
      director.tick(1 / 60);
    },
  };
};

export default [
  {
    name: 'Compose, multiply and invert a matrix',
    unit: 'ns',
    per: PRODUCTS,
    contenders: {
      async Copra() {
        const { Mat4, Quat, Vec3 } = await import('@copra/core');
        const [m, q, v, s] = [new Mat4(), new Quat(0.6, 0, 0, 0.8), new Vec3(), new Vec3(1, 2, 3)];
        const parent = new Mat4().fromSRT(q, s, s);
        return transforming((t) => {
          m.fromSRT(q, v.set(t, 1, 2), s)
            .multiply(parent)
            .invert();
          return v.transformMat4(m).x;
        });
      },
      async three() {
        const { Matrix4, Quaternion, Vector3 } = await import('three');
        const [m, q] = [new Matrix4(), new Quaternion(0.6, 0, 0, 0.8)];
        const [v, s] = [new Vector3(), new Vector3(1, 2, 3)];
        const parent = new Matrix4().compose(s, q, s);
        return transforming((t) => {
          m.compose(v.set(t, 1, 2), q, s)
            .multiply(parent)
            .invert();
          return v.applyMatrix4(m).x;
        });
      },
    },
    targets: [{ against: ['three'], atMost: 1.2 }],
  },
  {
    name: 'A ray against a mesh of 32,000 triangles',
    unit: 'µs',
    per: RAYS,
    contenders: {
      Copra: raycasting(async (shape) => {
        const { geometry, utils } = await import('@copra/core');
        const [mesh, ray] = [utils.createMesh(shape), new geometry.Ray()];
        return (x, y) => (ray.o.set(x, y, 5), geometry.intersect.rayMesh(ray, mesh));
      }),
      three: raycasting(async ({ positions, indices }) => {
        const { BufferGeometry, Float32BufferAttribute, Mesh, Raycaster } = await import('three');
        const mesh = new Mesh(new BufferGeometry().setIndex(indices));
        mesh.geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
        const raycaster = new Raycaster();
        return (x, y) => (
          raycaster.ray.origin.set(x, y, 5),
          raycaster.intersectObject(mesh)[0].distance
        );
      }),
    },
    targets: [{ against: ['three'], atLeast: 20 }],
  },
  {
    name: 'A frame of 10k eased tweens of a vector',
    contenders: {
      async Copra() {
        const { director, tween, v3 } = await startGame();
        const targets = Array.from({ length: TWEENS }, () => ({ position: v3() }));
        for (const target of targets) {
          tween(target)
            .to(10, { position: v3(1, 2, 3) }, { easing: 'quadOut' })
            .start();
        }
        director.tick(0);
        return { run: () => director.tick(1 / 60), result: () => targets[0].position.z };
      },
      async 'tween.js'() {
        const { Easing, Group, Tween } = await import('three/addons/libs/tween.module.js');
        const group = new Group();
        const targets = Array.from({ length: TWEENS }, () => ({ x: 0, y: 0, z: 0 }));
        for (const target of targets) {
          new Tween(target, group)
            .to({ x: 1, y: 2, z: 3 }, 10_000)
            .easing(Easing.Quadratic.Out)
            .start(0);
        }
        let now = 0;
        return { run: () => group.update((now += 1000 / 60)), result: () => targets[0].z };
      },
    },
    targets: [{ against: ['tween.js'], atLeast: 1 }],
  },
  {
    name: 'Ten times the tweens: stop each',
    warmUp: 2,
    samples: 5,
    contenders: { 'Copra, 10k': stopping(10_000), 'Copra, 100k': stopping(100_000) },
    targets: [{ of: 'Copra, 100k', against: ['Copra, 10k'], atMost: 30 }],
  },
];
