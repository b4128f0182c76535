import { jest } from '@jest/globals';
import { join } from 'node:path';
import {
  Animation,
  Camera,
  director,
  instantiate,
  loadModel,
  MeshRenderer,
  Node,
  SkeletalAnimation,
  SkinnedMeshRenderer,
  Vec2,
  Vec4,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { accessor, bufferView, gltf, png, writeProject } from '../../../tools/fixtures';

/** Two triangles at a right angle that share an edge. */
const POINTS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const folded = (attributes = {}, more = {}) => ({
  nodes: [{ name: 'Fold', mesh: 0 }],
  meshes: [
    {
      primitives: [
        {
          attributes: { POSITION: accessor('VEC3', POINTS), ...attributes },
          indices: accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 3, 1)),
          ...more,
        },
      ],
    },
  ],
});
const animation = (node, path, interpolation, times, output) => ({
  channels: [{ sampler: 0, target: { node, path } }],
  samplers: [{ input: accessor('SCALAR', times), output, interpolation }],
});
const alongX = (...values) =>
  accessor(
    'VEC3',
    values.flatMap((x) => [x, 0, 0]),
  );
const urlOf = (document) =>
  `data:model/gltf+json,${encodeURIComponent(JSON.stringify(gltf(document)))}`;

async function place(document) {
  const root = instantiate(await loadModel(urlOf(document)));
  director.getScene().addChild(root);
  return root;
}
const rendererOf = async (document) => (await place(document)).getComponentInChildren(MeshRenderer);

let host;
beforeEach(async () => void (host = await createTestGame({ physics: false })));
afterEach(() => host.end());

test('a primitive without normals gets flat ones', async () => {
  const { normals, indices } = (await rendererOf(folded())).mesh.subMeshes[0];
  const corners = [...indices].map((i) =>
    [...normals.subarray(3 * i, 3 * i + 3)].map((n) => n + 0),
  );
  expect(corners).toEqual([...Array(3).fill([0, 0, 1]), ...Array(3).fill([0, 1, 0])]);
});

test.each([
  ['a buffer view', { byteOffset: 12, count: 4 }, 1],
  ['zeros', { bufferView: undefined, count: 4 }, 0],
])('a sparse accessor changes some elements of %s', async (_, fields, x) => {
  const indices = { bufferView: bufferView(Uint16Array.of(2)), componentType: 5123 };
  const sparse = {
    count: 1,
    indices,
    values: { bufferView: bufferView(Float32Array.of(0, 5, 0)) },
  };
  const { mesh } = await rendererOf(
    folded({ POSITION: accessor('VEC3', [9, 9, 9, ...POINTS], { ...fields, sparse }) }),
  );
  expect(mesh.struct.maxPosition).toMatchObject({ x, y: 5 });
});

test.each([
  ['nuts&bolts+1,2 #é.bin', encodeURIComponent],
  ['100%.bin', String],
])('a linked file may be named %s', async (name, encode) => {
  const document: any = gltf(folded());
  const bytes = Buffer.from(document.buffers[0].uri.split(',')[1], 'base64');
  document.buffers[0].uri = encode(name);
  const folder = writeProject({ 'C#/fold.gltf': document, [`C#/${name}`]: bytes });
  const { data } = await loadModel(join(folder, 'C#/fold.gltf'));
  expect(data.getComponentInChildren(MeshRenderer).mesh.subMeshes[0].indices).toHaveLength(6);
});

test.each([
  [
    { ...folded(), extensionsRequired: ['KHR_mesh_quantization', 'EXT_mesh_gpu_instancing'] },
    /needs EXT_mesh_gpu_instancing,/,
  ],
  [{ ...folded(), asset: { version: '1.0' } }, /glTF 1\.0/],
  [folded({ POSITION: accessor('VEC3', POINTS, { count: 5 }) }), /accessor 0 reaches past/],
  [folded({ POSITION: accessor('VEC3', POINTS, { count: 1e9 }) }), /limit/],
  [folded({ NORMAL: accessor('VEC3', [0, 1, 0]) }), /normals needs 3 numbers/],
  [folded({}, { material: 3 }), /material 3/],
])('bad file %# is refused with its cause', async (document, cause) => {
  await expect(loadModel(urlOf(document))).rejects.toThrow(cause);
});

test('maps that share a transform use tilingOffset, and the others each get their own', async () => {
  const map = (KHR_texture_transform) => ({ index: 0, extensions: { KHR_texture_transform } });
  const materialOf = async (baseColorTexture, emissiveTexture) => {
    const materials = [{ pbrMetallicRoughness: { baseColorTexture }, emissiveTexture }];
    const images = [{ bufferView: bufferView(png(2, 2)) }];
    return (
      await rendererOf({
        ...folded({}, { material: 0 }),
        materials,
        images,
        textures: [{ source: 0 }],
      })
    ).sharedMaterial;
  };
  const tiled = map({ scale: [2, 3], offset: [0.5, 0] });
  expect((await materialOf(tiled, tiled)).getProperty('tilingOffset')).toEqual(
    new Vec4(2, 3, 0.5, 0),
  );
  const apart = await materialOf(map({ rotation: Math.PI / 2 }), tiled);
  const moved = (name) => {
    const m = apart.getProperty(name).toThree().matrix.elements;
    return new Vec2(m[0] + m[6], m[1] + m[7]);
  };
  expect(moved('mainTexture').equals2f(0, -1)).toBe(true);
  expect(moved('emissiveMap').equals2f(2.5, 0)).toBe(true);
});

test.each([
  ['LINEAR', alongX(0, 8), 2],
  ['STEP', alongX(0, 8), 0],
  ['CUBICSPLINE', alongX(0, 0, 4, 0, 8, 0), 2.375],
])('a %s track moves its node', async (interpolation, output, x) => {
  const root = await place({
    ...folded(),
    animations: [animation(0, 'translation', interpolation, [0, 2], output)],
  });
  host.step(5);
  expect(root.children[0].position.x).toBe(0);
  root.getComponent(Animation).play();
  host.step(31);
  expect(root.children[0].position.x).toBeCloseTo(x);
});

test('a copy of a skinned model has its own joints, even if their names repeat or hold a slash', async () => {
  const JOINTS_0 = accessor('VEC4', Uint8Array.from(Array(4).fill([0, 1, 0, 0]).flat()));
  const WEIGHTS_0 = accessor('VEC4', Uint8Array.from(Array(4).fill([51, 204, 0, 0]).flat()), {
    normalized: true,
  });
  const halfTurn = accessor('VEC4', Int16Array.of(0, 0, 32767, 0), { normalized: true });
  const first = await place({
    ...folded({ JOINTS_0, WEIGHTS_0 }),
    nodes: [
      { name: 'L/R', mesh: 0, skin: 0, children: [1, 2] },
      { name: 'Bone' },
      { name: 'Bone' },
    ],
    skins: [{ joints: [1, 2] }],
    animations: [{ name: 'turn', ...animation(2, 'rotation', 'LINEAR', [0], halfTurn) }],
  });
  const second = instantiate(first);
  second.parent = first.parent;
  second.getComponent(SkeletalAnimation).play('turn');
  host.step();
  const { skeleton, skinningRoot, mesh } = second.getComponentInChildren(SkinnedMeshRenderer);
  expect([skeleton.joints, skinningRoot]).toEqual([['L_R/Bone', 'L_R/Bone 2'], second]);
  expect(mesh.subMeshes[0].weights[0]).toBeCloseTo(0.8);
  expect([first, second].map((root) => root.getChildByPath('L_R/Bone 2').rotation.z)).toEqual([
    0, 1,
  ]);
});

test('a file without scenes gives all its nodes', async () => {
  const root = await place({
    nodes: [{ name: 'B' }, { name: 'A', children: [0] }],
    scenes: undefined,
  });
  expect([root.children.length, root.getChildByPath('A/B')?.name]).toEqual([1, 'B']);
});

test('a clip moves the weights of morph targets, and a pointer hits the changed shape', async () => {
  const targets = [{ POSITION: alongX(50, 50, 50, 50) }];
  // Each key has its in-tangent, its value and its out-tangent.
  const keys = accessor('SCALAR', [0, 0, 2, 0, 1, 0]);
  const animations = [animation(0, 'weights', 'CUBICSPLINE', [0, 1], keys)];
  const root = await place({ ...folded({}, { targets }), animations });
  const renderer = root.getComponentInChildren(MeshRenderer);
  const state = root.getComponent(Animation).getState('Animation 0');
  state.setTime(0.5);
  state.sample();
  expect(renderer.getWeight(0, 0)).toBeCloseTo(0.75);

  const camera = new Node().addComponent(Camera);
  camera.node.setPosition(37.7, 0.2, 10);
  director.getScene().addChild(camera.node);
  const touched = jest.fn();
  renderer.node.on(Node.EventType.TOUCH_START, touched);
  await host.tap(400, 300);
  renderer.setWeights([0], 0);
  await host.tap(400, 300);
  expect(touched).toHaveBeenCalledTimes(1);
  expect(() => renderer.setWeight(NaN, 0, 0)).toThrow(/weight must be a number/);
});
