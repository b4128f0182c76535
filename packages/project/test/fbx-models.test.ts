import { MeshRenderer, SkeletalAnimation, SkinnedMeshRenderer, Animation, Vec3 } from 'cc';
import {
  asset,
  fbx,
  fbxCurve,
  fbxGeometry,
  fbxObject,
  fbxText,
  fbxTicks,
  file,
  instance,
  node,
  png,
  scene,
  uuidOf,
} from '../../../tools/fixtures';
import { load, loadScene, open, placeModel, problemsOf, rounded, silenceWarnings } from './support';

const PATH = 'assets/hero.fbx';
const LEGACY = { legacyFbxImporter: true };
const triangle = (name = 'Shape') =>
  fbxGeometry(name, [0, 0, 0, 100, 0, 0, 0, 100, 0], [[0, 1, 2]]);
const model = (name, properties = {}, inputs = []) =>
  fbxObject(`Model::${name}`, properties, inputs);

async function place(content, userData = {}, subMetas = {}, others = {}) {
  const host = await open({ [PATH]: file(content, { userData, subMetas }), ...others });
  return { host, root: await placeModel(PATH) };
}

/** Adds a take in which one property of a node follows a curve along one axis. */
function take(name, [start, stop], target, property, axis, curve) {
  const group = fbxObject('AnimationCurveNode', {}, [[`d|${axis}`, curve]]);
  target.inputs.push([property, group]);
  const span = { LocalStart: fbxTicks(start), LocalStop: fbxTicks(stop) };
  return fbxObject(`AnimationStack::${name}`, span, [fbxObject('AnimationLayer', {}, [group])]);
}

function poseAt(root, clip, time) {
  const state = root.getComponent(Animation).getState(clip);
  state.setTime(time);
  state.sample();
}

test.each([
  ['current', {}, 'Car', 'Shape', 2.54, 1, 0.254],
  ['legacy', LEGACY, 'RootNode/Car', 'Car', 1, 2.54, 0.1],
  [
    'hierarchy-level',
    { fbx: { unitConversion: 'hierarchy-level' } },
    'Car',
    'Shape',
    100,
    0.0254,
    10,
  ],
])(
  'the %s conversion has its own tree, mesh names and units',
  async (_, userData, path, name, size, scale, inner) => {
    const moved = { 'Lcl Translation': [10, 0, 0] };
    const car = model('Car', moved, [triangle(), model('轮子', moved), model('Door')]);
    const { root } = await place(fbx([car], { UnitScaleFactor: 2.54 }), userData);
    const top = root.getChildByPath(path);
    const { mesh } = top.getComponent(MeshRenderer);
    expect([root.name, mesh.name]).toEqual(['hero', name]);
    expect(top.children.map((child) => child.name)).toEqual(['轮子', 'Door']);
    const found = [
      mesh.struct.maxPosition.x,
      top.scale.x,
      top.position.x,
      top.children[0].position.x,
    ];
    expect(rounded(found)).toEqual([size, scale, 0.254, inner]);
  },
);

test("pivots and fixed rotations fold into a node's transform, and the geometric one into its vertices", async () => {
  const arm = model(
    'Arm',
    { PreRotation: [0, 0, 90], RotationPivot: [100, 0, 0], GeometricTranslation: [0, 0, 50] },
    [triangle(), model('Hand', { 'Lcl Translation': [200, 0, 0] })],
  );
  const turned = model('Turned', { 'Lcl Rotation': [90, 90, 0] });
  const { root } = await place(fbx([arm, turned, model('Mirror', { 'Lcl Scaling': [-2, 1, 1] })]));
  expect(rounded(root.getChildByPath('Arm/Hand').worldPosition)).toEqual([1, 1, 0]);
  const [part] = root.getComponentInChildren(MeshRenderer).mesh.subMeshes;
  expect(rounded(part.positions)).toEqual([0, 0, 0.5, 1, 0, 0.5, 0, 1, 0.5]);
  expect(rounded(part.uvs)).toEqual([0, 1, 100, 1, 0, -99]);
  expect(rounded(part.normals.subarray(0, 3))).toEqual([0, 0, 1]);
  const moved = (name, point) =>
    rounded(point.transformMat4(root.getChildByName(name).worldMatrix));
  expect(moved('Turned', new Vec3(0, 1, 0))).toEqual([1, 0, 0]);
  expect(moved('Mirror', new Vec3(1, 1, 1))).toEqual([-2, 1, 1]);
  expect(rounded(root.getChildByName('Mirror').scale)).toEqual([-2, -1, -1]);
});

test('a file whose up axis is Z stands upright', async () => {
  const axes = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
  const { root } = await place(fbx([model('Top', { 'Lcl Translation': [100, 200, 300] })], axes));
  expect(rounded(root.children[0].position)).toEqual([1, 3, -2]);
});

test('a concave polygon keeps its outline, and each material gets its own part', async () => {
  const points = [0, 200, 0, 0, 0, 0, 200, 0, 0, 50, 50, 0];
  const shape = fbxGeometry(
    '',
    points,
    [
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
    [1, 0],
  );
  const materials = ['Red', 'Blue'].map((name) => fbxObject(`Material::${name}`));
  const { root } = await place(fbx([model('Dart', {}, [shape, ...materials])]));
  const { mesh, sharedMaterials } = root.getComponentInChildren(MeshRenderer);
  expect([mesh.name, ...sharedMaterials.map(({ name }) => name)]).toEqual(['Dart', 'Red', 'Blue']);
  const { positions, indices } = mesh.subMeshes[1];
  const areas = [0, 3].map((first) => {
    const [a, b, c] = [0, 1, 2].map((i) =>
      Vec3.fromArray(new Vec3(), positions, 3 * indices[first + i]),
    );
    return b.subtract(a).cross(c.subtract(a)).z / 2;
  });
  expect(areas).toEqual([0.5, 0.5]);
});

test("a scene's overrides find their targets by Creator's fileIds", async () => {
  const stub = instance(asset('assets/role01All.fbx', 'role01All.prefab'), [
    ['3anl9kHaJdbrSPUzVZRZXa', '_shadowCastingMode', 1],
  ]);
  await open({
    'assets/role01All.fbx': file(fbx([model('role01', {}, [triangle()])]), { ver: '1.3.8' }),
    'assets/main.scene': scene([stub]),
  });
  expect(
    (await loadScene('assets/main.scene')).getComponentInChildren(MeshRenderer).shadowCastingMode,
  ).toBe(1);
});

test('meshes get the uuids of the .meta by name, whatever their order and ids', async () => {
  const mesh = (gltfIndex, id) => ({
    importer: 'gltf-mesh',
    uuid: `${uuidOf(PATH)}@${id}`,
    userData: { gltfIndex },
  });
  const subMetas = {
    'B-0.mesh': mesh(0, 'b0000'),
    'A-1.mesh': mesh(1, 'a0001'),
    'A-2.mesh': mesh(2, 'a0002'),
  };
  const { root } = await place(
    fbx(['A', 'B', 'A'].map((name) => model(name, {}, [triangle(name)]))),
    {},
    subMetas,
  );
  expect(
    root.children.map((child) => [
      child.name,
      child.getComponent(MeshRenderer).mesh.uuid.slice(-5),
    ]),
  ).toEqual([
    ['A', 'a0001'],
    ['B', 'b0000'],
    ['A(__autogen 2)', 'a0002'],
  ]);
});

test.each([
  ['binary', fbx],
  ['text', fbxText],
])(
  'a %s file gives its materials their embedded pictures, and those near the model',
  async (_, write) => {
    const textured = (name, path, videos = []) =>
      fbxObject(`Material::${name}`, { ShininessExponent: 6 }, [
        ['DiffuseColor', fbxObject(`Texture::${name}`, {}, videos, [['RelativeFilename', [path]]])],
      ]);
    const video = fbxObject('Video', {}, [], [['Content', [png(4, 2)]]]);
    const nodes = [
      model('车', { 'Lcl Translation': [1e-7, 0, 0] }, [
        triangle(),
        textured('Inside', 'a.png', [video]),
      ]),
      model('B', {}, [triangle(), textured('Near', 'D:\\art\\Wood.psd')]),
      model('C', {}, [triangle()]),
    ];
    const { root } = await place(write(nodes), LEGACY, {}, { 'assets/maps/wood.png': png(8, 8) });
    const [inside, near, plain] = root
      .getComponentsInChildren(MeshRenderer)
      .map((each) => each.sharedMaterial);
    expect(root.children[0].children[0].name).toBe('车');
    expect([inside, near].map((each) => each.getProperty('mainTexture').width)).toEqual([4, 8]);
    expect([inside.getProperty('roughness'), inside.getProperty('metallic')]).toEqual([0.5, 0.4]);
    expect([plain.name, plain.getProperty('roughness')]).toEqual(['DefaultMaterial', 0.8]);
  },
);

test('a skinned model gets a skeleton, and its rigid meshes move to sockets that follow their joints', async () => {
  const hand = model('Hand', { 'Lcl Translation': [0, 100, 0] }, [
    model('Sword', {}, [triangle('Sword')]),
  ]);
  const hips = model('Hips', {}, [hand]);
  const cluster = (joint, y, points, weights) =>
    fbxObject(
      'Deformer::::Cluster',
      {},
      [joint],
      [
        ['Indexes', [points]],
        ['Weights', [weights]],
        ['Transform', [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1]]],
      ],
    );
  const body = triangle();
  body.inputs.push(
    fbxObject('Deformer::::Skin', {}, [
      cluster(hips, 0, [0n, 1n, 2n], [1, 1, 0.125]),
      cluster(hand, -100, [2n], [0.375]),
    ]),
  );
  const turn = take('turn', [0, 1], hips, 'Lcl Rotation', 'Z', fbxCurve([0, 1], [0, 360]));
  const { root, host } = await place(fbx([model('Body', {}, [body]), hips, turn]));
  const { skeleton, skinningRoot, mesh } = root.getComponentInChildren(SkinnedMeshRenderer);
  expect([skeleton.joints, skeleton.bindposes[1].m13, skinningRoot]).toEqual([
    ['Hips', 'Hips/Hand'],
    -1,
    root,
  ]);
  expect([...mesh.subMeshes[0].joints.subarray(8, 10)]).toEqual([1, 0]);
  expect(rounded(mesh.subMeshes[0].weights.subarray(8))).toEqual([0.75, 0.25, 0, 0]);
  const sword = root.getChildByPath('Hand Socket/Sword');
  expect(rounded(sword.worldPosition)).toEqual([0, 1, 0]);
  root.getComponent(SkeletalAnimation).play();
  host.step(16);
  expect(rounded(sword.worldPosition)).toEqual([-1, 0, 0]);
});

test.each([
  ['current', {}, 2, 0],
  ['legacy', LEGACY, 3, 1],
])(
  'in the %s conversion a take lasts as that converter says, and follows its tangents',
  async (_, userData, duration, start) => {
    const box = model('Box');
    const slide = take(
      'slide',
      [1, 3],
      box,
      'Lcl Translation',
      'X',
      fbxCurve([1, 3], [0, 100], [0, 0]),
    );
    const { root } = await place(fbx([box, slide]), userData);
    expect(root.getComponent(Animation).defaultClip.duration).toBe(duration);
    poseAt(root, 'slide', start + 0.5);
    expect(
      (root.getChildByName('Box') ?? root.getChildByPath('RootNode/Box')).position.x,
    ).toBeCloseTo(0.15625);
  },
);

test('the only take of hero@walk.fbx is named walk, and it moves the model of another file', async () => {
  const box = model('Box');
  const walk = take('Take 001', [0, 1], box, 'Lcl Translation', 'Y', fbxCurve([0, 1], [0, 100]));
  const { root } = await place(
    fbx([model('Box')]),
    {},
    {},
    { 'assets/hero@walk.fbx': fbx([box, walk]) },
  );
  root.addComponent(Animation).addClip(await load('assets/hero@walk.fbx', 'walk.animation'));
  poseAt(root, 'walk', 0.5);
  expect(root.children[0].position.y).toBeCloseTo(0.5);
});

const old = fbx([]);
old.writeUInt32LE(6100, 23);

test.each([
  [fbx([model('A', {}, [triangle()])]).subarray(0, 300), /damaged or cut short/],
  [fbxText([model('A', {}, [triangle()])]).slice(0, 300), /damaged or cut short/],
  ['<html>', /not an FBX file/],
  [old, /FBX 6\.1\. Export it as FBX 7/],
  [fbx([model('A', {}, [fbxGeometry('Bad', [0, 0, 0], [[0, 1, 2]])])]), /"Bad" lacks vertex 1/],
])(
  'broken file %# is reported with its cause, and the rest of the scene loads',
  async (content, cause) => {
    const files = {
      [PATH]: content,
      'assets/main.scene': scene([instance(asset(PATH, 'hero.prefab')), node('Floor')]),
    };
    expect((await problemsOf(files)).filter((problem) => problem.startsWith(PATH))).toEqual([
      expect.stringMatching(cause),
    ]);
    silenceWarnings();
    await open(files);
    expect((await loadScene('assets/main.scene')).getChildByName('Floor')).not.toBeNull();
  },
);

test('a blend shape passes through its in-between shapes, in the units of the mesh', async () => {
  const shape = (name, z) =>
    fbxObject(
      `Geometry::${name}::Shape`,
      {},
      [],
      [
        ['Indexes', [[1n]]],
        ['Vertices', [[0, 0, z]]],
      ],
    );
  const channel = fbxObject(
    'Deformer::Smile::BlendShapeChannel',
    { DeformPercent: 25 },
    [shape('Half', 400), shape('Whole', 100)],
    [['FullWeights', [[50, 100]]]],
  );
  const geometry = triangle();
  geometry.inputs.push(fbxObject('Deformer::::BlendShape', {}, [channel]));
  const grin = take(
    'grin',
    [0, 1],
    channel,
    'DeformPercent',
    'DeformPercent',
    fbxCurve([0, 1], [0, 100]),
  );
  const { root } = await place(fbx([model('Face', {}, [geometry]), grin]));
  const renderer = root.getComponentInChildren(MeshRenderer);
  const weights = () => rounded([0, 1].map((index) => renderer.getWeight(0, index)));

  expect(renderer.mesh.struct.morph.targetNames).toEqual(['Half', 'Whole']);
  expect([weights(), renderer.model.worldBounds.halfExtents.z]).toEqual([[0.5, 0], 2]);
  poseAt(root, 'grin', 0.9);
  expect(weights()).toEqual([0.2, 0.8]);
});

test.each([
  ['follows the keys beside it', 0x2108n, 0.75],
  ['may be kept from overshooting', 0x6108n, 0.5],
])('an automatic tangent %s, whatever slope is saved', async (_, flags, x) => {
  const curve = fbxCurve([0, 1, 2, 3], [0, 0, 100, -300], [999, 999]);
  curve.records.find(([name]) => name === 'KeyAttrFlags')[1] = [[flags]];
  const car = model('Car');
  const { root } = await place(fbx([car, take('go', [0, 3], car, 'Lcl Translation', 'X', curve)]));
  poseAt(root, 'go', 1.5);
  expect(root.getChildByName('Car').x).toBeCloseTo(x);
});
