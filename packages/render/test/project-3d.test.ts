import { jest } from '@jest/globals';
import {
  Color,
  DirectionalLight,
  director,
  macro,
  Material,
  MeshRenderer,
  Node,
  primitives,
  SphereLight,
  utils,
  Vec3,
  Vec4,
} from 'cc';
import {
  asset,
  color,
  component,
  file,
  node,
  png,
  scene,
  vec2,
  vec3,
} from '../../../tools/fixtures';
import {
  load,
  loadScene,
  loadUuid,
  open,
  problemsOf,
  silenceWarnings,
} from '../../project/test/support';
import { builtInMesh, grey, material, STANDARD, TOON, UNLIT } from './project-3d-files';

const savedVec4 = (x, y, z, w) => ({ __type__: 'cc.Vec4', x, y, z, w });

test('a material loads its technique, and its defines, states and properties by pass', async () => {
  await open({
    'assets/a.png': png(4, 2),
    'assets/glow.mtl': material(
      UNLIT,
      { mainTexture: asset('assets/a.png', 'texture'), stale: 1 },
      { _techIdx: '2', _states: [{ priority: 130, rasterizerState: { cullMode: 1 } }] },
    ),
    'assets/toon.mtl': material(
      TOON,
      {},
      {
        _defines: [{ USE_OUTLINE_PASS: true }, {}],
        _props: [{ lineWidth: 3 }, { mainColor: grey(9) }],
      },
    ),
  });
  const glow = await load('assets/glow.mtl');
  expect([glow.effectName, glow.technique, glow.getProperty('mainTexture').width]).toEqual([
    'builtin-unlit',
    2,
    4,
  ]);
  const [{ priority, rasterizerState, blendState }] = glow.passes;
  expect([priority, rasterizerState.cullMode, blendState.targets[0].blendDst]).toEqual([130, 1, 1]);

  const toon = new Material();
  toon.copy(await load('assets/toon.mtl'));
  toon.recompileShaders({ USE_ALPHA_TEST: true }, 1);
  expect(toon.passes.map(({ defines }) => defines)).toEqual([
    { USE_OUTLINE_PASS: true },
    { USE_ALPHA_TEST: true },
  ]);
  expect([toon.getProperty('lineWidth'), toon.getProperty('lineWidth', 1)]).toEqual([3, null]);
  const surface = toon.passes[1];
  expect(surface.getUniform(surface.getHandle('mainColor'), new Color())).toEqual(
    new Color(9, 9, 9),
  );
});

test('a material of an older Creator is migrated by the version of its .meta', async () => {
  const saved = material(STANDARD, {
    mainColor: grey(64),
    normalStrenth: 2,
    occlusion: 0.75,
    emissive: color(255, 0, 0),
    emissiveMap: asset('assets/a.png', 'texture'),
  });
  await open({
    'assets/a.png': png(1, 1),
    'assets/old.mtl': file(saved, { ver: '1.0.9' }),
    'assets/new.mtl': saved,
  });
  const read = async (path) => {
    const loaded = await load(path);
    return [
      'mainColor',
      'normalStrength',
      'occlusion',
      'roughness',
      'metallic',
      'emissiveScale',
    ].map((name) => loaded.getProperty(name));
  };
  expect(await read('assets/old.mtl')).toEqual([
    new Color(127, 127, 127),
    2,
    0.25,
    0.8,
    0.6,
    new Vec3(1, 0, 0),
  ]);
  expect(await read('assets/new.mtl')).toEqual([
    new Color(64, 64, 64),
    1,
    0.75,
    0.5,
    0,
    new Vec3(1, 1, 1),
  ]);
});

test('a broken material or sky is reported by its file and its cause', async () => {
  const unknown = '11111111-2222-3333-4444-555555555555';
  const renderer = component('cc.MeshRenderer', { _materials: [asset('assets/rare.mtl')] });
  const problems = await problemsOf({
    'assets/main.scene': scene([node('Box', {}, [renderer])]),
    'assets/cut.mtl': '{"__type__": "cc.Mat',
    'assets/rare.mtl': material(unknown),
    'assets/sky.hdr': file('not a picture', false),
    'assets/sky.cubemap': file('', { importer: 'texture-cube', userData: { top: unknown } }),
  });
  expect(problems.sort()).toEqual([
    expect.stringMatching(/cut.mtl.*cut off/),
    expect.stringMatching(/rare.mtl.*11111111/),
    expect.stringMatching(/sky.cubemap.*right, left, bottom/),
    expect.stringMatching(/sky.hdr.*damaged/),
  ]);
});

test("the built-in meshes have Cocos's sizes, and the sphere its seam", async () => {
  const halves = {
    a804a: [0.5, 0.5, 0.5],
    '17020': [0.5, 0.5, 0.5],
    '2e76e': [5, 0, 5],
    fc873: [0.5, 0.5, 0],
    '8abdc': [0.5, 1, 0.5],
    '801ec': [0.5, 1, 0.5],
    '38fd2': [0.5, 0.5, 0.5],
    '40ece': [0.5, 0.1, 0.5],
  };
  await open({
    'assets/main.scene': scene(
      Object.keys(halves).map((id) =>
        node(id, {}, [component('cc.MeshRenderer', { _mesh: { __uuid__: builtInMesh(id) } })]),
      ),
    ),
  });
  for (const [id, half] of Object.entries(halves)) {
    const { maxPosition } = await loadUuid(builtInMesh(id));
    expect(Vec3.distance(maxPosition, new Vec3(...half))).toBeLessThan(0.01);
  }
  const [{ uvs, normals }] = (await loadUuid(builtInMesh('17020'))).subMeshes;
  const seam = uvs.findIndex((u, i) => i % 2 === 0 && u === 0 && uvs[i + 1] === 0.5) / 2;
  expect([...normals.subarray(seam * 3, seam * 3 + 3)]).toEqual(
    [0.98, 0, -0.18].map((part) => expect.closeTo(part)),
  );
});

test('a scene brings its settings, and without HDR the other set of strengths counts', async () => {
  const sun = component('cc.DirectionalLight', { _illuminanceHDR: 1000, _illuminanceLDR: 2 });
  await open({
    'assets/main.scene': scene([node('Sun', {}, [sun])], {
      ambient: {
        __type__: 'cc.AmbientInfo',
        _skyIllumLDR: 0.5,
        _skyColorLDR: savedVec4(1, 0, 0, 1),
      },
      shadows: {
        __type__: 'cc.ShadowsInfo',
        _enabled: true,
        _size: vec2(512, 512),
        _normal: vec3(0, 0, 1),
      },
      _skybox: { __type__: 'cc.SkyboxInfo', _useHDR: false },
      fog: { __type__: 'cc.FogInfo', _type: 2 },
    }),
  });
  const loaded = await loadScene('assets/main.scene');
  director.runSceneImmediate(loaded);
  const { ambient, shadows, skybox, fog } = loaded.globals;
  const light = loaded.getComponentInChildren(DirectionalLight);
  expect([ambient.skyIllum, ambient.skyLightingColor, light.illuminance]).toEqual([
    0.5,
    Color.RED,
    2,
  ]);
  expect([shadows.type, shadows.shadowMapSize, shadows.planeDirection.z, fog.type]).toEqual([
    0, 512, 1, 2,
  ]);
  skybox.useHDR = true;
  expect([ambient.skyIllum, light.illuminance]).toEqual([20000, 1000]);
});

test("a project has Cocos's defaults, and survives careless calls", async () => {
  await open({});
  silenceWarnings();
  const thing = new Node('Thing');
  const [renderer, sun, bulb] = [MeshRenderer, DirectionalLight, SphereLight].map((Type) =>
    thing.addComponent(Type),
  );
  expect([renderer.shadowCastingMode, sun.shadowEnabled, bulb.range]).toEqual([0, false, 1]);

  const shared = (renderer.material = new Material());
  shared.initialize({ effectName: 'builtin-fur', technique: 7 });
  shared.setProperty('roughness', '0.25');
  shared.setProperty('roughness', NaN);
  shared.setProperty('mainColor', new Vec3(1, 0, 0));
  renderer.setSharedMaterial('red', 0);
  renderer.mesh = 'box';
  sun.illuminance = NaN;
  expect([shared.getProperty('roughness'), shared.getProperty('mainColor')]).toEqual([
    0.25,
    new Vec4(1, 0, 0, 1),
  ]);
  expect([renderer.sharedMaterial, renderer.mesh, sun.illuminance]).toEqual([shared, null, 65000]);
  expect(jest.mocked(console.warn)).toHaveBeenCalledTimes(6);
});

test('a project makes what it can of careless geometry', async () => {
  await open({});
  silenceWarnings();
  const positions = [0, 0, 0, 1, NaN, 0, 0, 1, 0];
  const mesh = utils.createMesh({ positions, uvs: [0, 1], indices: [0, 1, 2, 0, 1, 9, 2] });
  expect(utils.readMesh(mesh)).toEqual({
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    uvs: [0, 1, 0, 0, 0, 0],
    indices: [0, 1, 2],
  });
  utils.createMesh(primitives.sphere(2, { segments: 7.6 }), mesh);
  expect(mesh.maxPosition.x).toBe(2);
  expect(
    utils.createMesh({ positions: [0, 0, 0, 1, 1, 1], primitiveMode: 1 }).readIndices(0),
  ).toHaveLength(0);
  expect(jest.mocked(console.warn)).toHaveBeenCalledTimes(4);
});

test.each([
  ['3.8.3', [], ''],
  ['3.8.6', [], 'Builtin'],
  ['3.8.6', ['legacy-pipeline'], ''],
  ['3.8.7', ['base', '3d'], ''],
  ['3.8.4', ['base', 'custom-pipeline'], 'Builtin'],
  ['3.8.3', ['base', 'custom-pipeline'], ''],
])('Creator %s with the modules %j has the pipeline %j', async (version, includeModules, name) => {
  await open({
    'package.json': { creator: { version } },
    'settings/v2/packages/engine.json': { modules: { includeModules } },
  });
  expect(macro.CUSTOM_PIPELINE_NAME).toBe(name);
});
