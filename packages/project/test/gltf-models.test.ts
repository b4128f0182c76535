import {
  Animation,
  AnimationClip,
  Component,
  director,
  find,
  instantiate,
  Mesh,
  MeshRenderer,
  Prefab,
  resources,
} from 'cc';
import {
  accessor,
  bufferView,
  component,
  file,
  gltf,
  node,
  png,
  scene,
  uuidOf,
} from '../../../tools/fixtures';
import { loadScene, open, placeModel, problemsOf, rounded } from './support';

const PATH = 'assets/crate.gltf';
const POSITION = accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]);
const crate = (changes = {}, primitive = {}) =>
  gltf({
    nodes: [
      { name: 'Box', mesh: 0, children: [1] },
      { name: 'Lid', translation: [0, 1, 0] },
    ],
    meshes: [{ name: 'Planks', primitives: [{ attributes: { POSITION }, ...primitive }] }],
    ...changes,
  });
const painted = (image, material = {}) =>
  crate(
    {
      materials: [
        {
          name: 'Paint',
          pbrMetallicRoughness: {
            baseColorTexture: { index: 0 },
            baseColorFactor: [0.5, 1, 1, 0.2],
          },
          ...material,
        },
      ],
      textures: [{ source: 0 }],
      images: [image],
    },
    { material: 0 },
  );
const slide = (times, values) => ({
  channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
  samplers: [
    {
      input: accessor('SCALAR', times),
      output: accessor(
        'VEC3',
        values.flatMap((x) => [x, 0, 0]),
      ),
    },
  ],
});

async function rendererOf(files) {
  await open(files);
  return (await placeModel(PATH)).getComponentsInChildren(MeshRenderer)[0];
}

test("without a .meta, a model's parts load by their names", async () => {
  const nodes = [{ children: [1, 2, 3] }, { name: 'A', mesh: 0 }, { name: 'A' }, {}];
  await open({
    'assets/resources/': { isBundle: true },
    'assets/resources/crate.gltf': file(
      crate({ nodes, animations: [{ name: 'open', ...slide([0, 2], [0, 1]) }] }),
      false,
    ),
  });
  const load = (path, type) =>
    new Promise<any>((resolve) =>
      resources.load(path, type, (error, asset) => resolve(error ?? asset)),
    );
  const root = instantiate(await load('crate/crate', Prefab));
  const [top] = root.children;
  expect([top, ...top.children].map(({ name }) => name)).toEqual([
    'Node-0',
    'A',
    'A(__autogen 1)',
    '(__autogen 2)',
  ]);
  expect(root.getComponentInChildren(MeshRenderer).mesh).toBe(await load('crate/Planks', Mesh));
  const clip = await load('crate/open', AnimationClip);
  expect(root.getComponent(Animation).defaultClip).toBe(clip);
  expect([clip.duration, clip.wrapMode]).toEqual([2, AnimationClip.WrapMode.Loop]);
});

test('promoteSingleRootNode makes the only top node the root', async () => {
  const { node: root } = await rendererOf({
    [PATH]: file(crate(), { userData: { promoteSingleRootNode: true } }),
  });
  expect([root.name, root.children[0].name]).toEqual(['crate', 'Lid']);
});

test("a clip is a span of a take, with the .meta's speed and events, and it resets the other nodes", async () => {
  const clip = (from, to, more = {}) => ({
    importer: 'gltf-animation',
    userData: { gltfIndex: 0, span: { from, to }, wrapMode: 1, ...more },
  });
  const events = [{ frame: 0.5, functionName: 'hit', parameters: ['hard'] }];
  const host = await open({
    [PATH]: file(crate({ animations: [slide([0, 4], [0, 8])] }), {
      userData: { animationImportSettings: [{ splits: [{ name: 'start' }, { name: 'middle' }] }] },
      subMetas: {
        'middle.animation': clip(1, 2, { speed: 2, events }),
        'start.animation': clip(0, 1),
      },
    }),
  });
  const root = await placeModel(PATH);
  const hits = [];
  Object.assign(root.addComponent(class extends Component {}), { hit: (how) => hits.push(how) });
  const animation = root.getComponent(Animation);
  expect(animation.clips.map(({ name, duration }) => [name, duration])).toEqual([
    ['start', 1],
    ['middle', 1],
  ]);
  const [box, lid] = ['Box', 'Box/Lid'].map((path) => root.getChildByPath(path));
  root.setPosition(7, 0, 0);
  lid.setPosition(5, 5, 5);
  animation.play('middle');
  host.step();
  expect(rounded([box.position.x, lid.position.y, root.position.x])).toEqual([2, 1, 7]);
  host.step(35);
  expect([box.position.x, hits]).toEqual([4, ['hard']]);
});

test("glTF's values go to the standard material", async () => {
  const image = { bufferView: bufferView(png(4, 2)) };
  const { sharedMaterial } = await rendererOf({ [PATH]: painted(image, { alphaMode: 'BLEND' }) });
  expect([sharedMaterial.technique, sharedMaterial.getProperty('mainColor').a]).toEqual([1, 51]);
  expect(rounded(sharedMaterial.getProperty('albedoScale'))).toEqual([0.5, 1, 1]);
  expect(sharedMaterial.getProperty('mainTexture').width).toBe(4);
});

test.each([
  ['the path in the model', [], 2],
  ["the .meta's address", [{ uri: 'db://assets/moved.png' }], 4],
  ["the .meta's remap", [{ uri: 'db://assets/moved.png', remap: uuidOf('assets/other.png') }], 8],
])('an image comes from %s', async (_, imageMetas, width) => {
  const { sharedMaterial } = await rendererOf({
    [PATH]: file(painted({ uri: 'r%26d.png' }), { userData: { imageMetas } }),
    'assets/r&d.png': png(2, 2),
    'assets/moved.png': png(4, 4),
    'assets/other.png': png(8, 8),
  });
  expect(sharedMaterial.getProperty('mainTexture').width).toBe(width);
});

const savedMaterial = { __type__: 'cc.Material', _props: [{ roughness: 0.25 }] };

test.each([
  ['edited', { materials: { [uuidOf(PATH, 'Paint.material')]: savedMaterial } }],
  ['dumped', { assetFinder: { materials: [uuidOf('assets/paint.mtl')] } }],
])("a material that was %s in Creator replaces the file's", async (_, userData) => {
  const { sharedMaterial } = await rendererOf({
    [PATH]: file(crate({ materials: [{ name: 'Paint' }] }, { material: 0 }), { userData }),
    'assets/paint.mtl': savedMaterial,
  });
  expect(sharedMaterial.getProperty('roughness')).toBe(0.25);
});

test.each([
  [{}, [1, 0, 0], true],
  [{ normals: 3, tangents: 0 }, [0, 0, 1], false],
  [{ normals: 1 }, [], false],
])('the settings %j decide the normals and tangents', async (userData, normal, hasTangents) => {
  const NORMAL = accessor('VEC3', [1, 0, 0, 1, 0, 0, 1, 0, 0]);
  const attributes = {
    POSITION,
    NORMAL,
    TANGENT: accessor('VEC4', Array(3).fill([0, 1, 0, 1]).flat()),
  };
  const { mesh } = await rendererOf({ [PATH]: file(crate({}, { attributes }), { userData }) });
  const { normals, tangents } = mesh.subMeshes[0];
  expect([rounded(normals?.subarray(0, 3) ?? []), !!tangents]).toEqual([normal, hasTangents]);
});

test.each([
  [
    crate({ extensionsRequired: ['KHR_draco_mesh_compression'] }),
    /needs KHR_draco_mesh_compression/,
  ],
  [crate({ buffers: [{ uri: 'gone.bin' }] }), /gone\.bin is missing/],
  [crate({}, { indices: accessor('SCALAR', Uint8Array.of(0, 1, 3)) }), /from 0 to 2, but got 3/],
  [crate({}, { targets: [{ POSITION: accessor('VEC3', [0, 0, 1]) }] }), /one offset per vertex/],
  [
    crate({ animations: [{ name: 'bad', ...slide([1, 0], [0, 1]) }] }),
    /\(bad\).*order of their times/,
  ],
  [painted({ uri: 'gone.png' }), /gone\.png is missing/],
  [
    file(crate(), { userData: { meshOptimizer: { enable: true, algorithm: 'gltfpack' } } }),
    /gltfpack/,
  ],
])('problem %# is reported by file and cause', async (content, cause) => {
  const [problem, ...others] = await problemsOf({
    'assets/used/': { isBundle: true },
    'assets/used/crate.gltf': content,
  });
  expect([problem.startsWith('assets/used/crate.gltf'), others]).toEqual([true, []]);
  expect(problem).toMatch(cause);
});

test('morph targets start at their weights, and a clip that is cut from a take moves them', async () => {
  const targets = [0.5, 2].map((z) => ({
    POSITION: accessor('VEC3', [0, 0, 0, 0, 0, z, 0, 0, 0]),
  }));
  const content = crate({
    meshes: [
      {
        primitives: [{ attributes: { POSITION }, targets }],
        weights: [1, 0.25],
        extras: { targetNames: ['Dent', 'Spike'] },
      },
    ],
    animations: [
      {
        channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }],
        samplers: [
          {
            input: accessor('SCALAR', [0, 1, 2, 3]),
            output: accessor('SCALAR', [0, 0, 0, 0, 1, 0.5, 0, 0]),
          },
        ],
      },
    ],
  });
  const userData = { gltfIndex: 0, span: { from: 1, to: 2 } };
  const subMetas = { a1b2c: { importer: 'gltf-animation', name: 'grow.animation', userData } };
  const renderer = await rendererOf({ [PATH]: file(content, { subMetas }) });
  const weights = () => rounded([0, 1].map((shape) => renderer.getWeight(0, shape)));
  const { morph } = renderer.mesh.struct;

  expect([morph.targetNames, morph.subMeshMorphs[0].targets.length]).toEqual([
    ['Dent', 'Spike'],
    2,
  ]);
  expect([weights(), renderer.model.worldBounds.halfExtents.z]).toEqual([[1, 0.25], 1]);
  const state = renderer.node.parent.getComponent(Animation).getState('grow');
  state.setTime(0.5);
  state.sample();
  expect(weights()).toEqual([0.5, 0.25]);
});

test('a still model that Creator packed with gltfpack is one mesh, with a part for each material', async () => {
  const primitives = (material) => [{ attributes: { POSITION }, material }];
  const content = gltf({
    nodes: [
      { mesh: 0, translation: [0, 0, 3], children: [1, 2] },
      { mesh: 1, translation: [4, 0, 0] },
      { mesh: 2, scale: [-1, 1, 1] },
    ],
    meshes: [0, 1, 0].map((material) => ({ primitives: primitives(material) })),
    materials: [{ name: 'Paint' }, { name: 'Glass' }],
  });
  const { node, mesh, sharedMaterials } = await rendererOf({
    [PATH]: file(content, {
      userData: { meshOptimizer: { enable: true, algorithm: 'gltfpack' } },
      subMetas: { bcca5: { importer: 'gltf-mesh', name: 'UnnamedMesh.mesh' } },
    }),
  });

  expect([node.name, ...sharedMaterials.map(({ name }) => name)]).toEqual([
    'Node-0',
    'Paint',
    'Glass',
  ]);
  expect([rounded(mesh.minPosition), rounded(mesh.maxPosition)]).toEqual([
    [-1, 0, 3],
    [5, 1, 3],
  ]);
  // The mirrored triangle still faces +z.
  expect([...mesh.subMeshes[0].normals].filter((_, i) => i % 3 === 2)).toEqual([1, 1, 1, 1, 1, 1]);
});

test('a model whose buffer is missing keeps its nodes, with empty meshes', async () => {
  const host = await open({ [PATH]: crate({ buffers: [{ uri: 'gone.bin' }] }) });
  const box = (await placeModel(PATH)).getChildByName('Box')!;
  const { mesh } = box.getComponent(MeshRenderer)!;

  host.step();
  expect([mesh.subMeshCount, box.children[0].name]).toEqual([0, 'Lid']);
});

test('a node that a scene saved outside its tree still works as a socket', async () => {
  const _sockets = [
    { __type__: 'cc.SkeletalAnimation.Socket', path: 'Hand', target: node('Holder') },
  ];
  const hand = node('Hand', { position: [1, 2, 3] });
  await open({
    'assets/main.scene': scene([
      node('Hero', {}, [hand, component('cc.SkeletalAnimation', { _sockets })]),
    ]),
  });
  director.runSceneImmediate(await loadScene('assets/main.scene'));
  expect(rounded(find('Hero/Holder').worldPosition)).toEqual([1, 2, 3]);
});
