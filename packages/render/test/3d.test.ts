import { createServer } from 'node:http';
import { jest } from '@jest/globals';
import {
  Camera,
  Color,
  director,
  game,
  instantiate,
  Node,
  primitives,
  Scene,
  utils,
  Vec3,
  Vec4,
} from '@copra/core';
import {
  debugDraw,
  DirectionalLight,
  loadModel,
  Material,
  MeshRenderer,
  Object3DMount,
  renderPlugin,
  renderSystem,
  SphereLight,
  SpotLight,
} from '@copra/render';
import { createTestGame } from 'cc/testing';
import * as THREE from 'three';
import { binary, glb, model, picture } from './gltf-files';

let host;
let scene;

beforeEach(async () => {
  host = await createTestGame({ physics: false });
  director.runSceneImmediate((scene = new Scene('main')));
});

afterEach(() => {
  host.end();
  jest.restoreAllMocks();
});

function add(Type, parent = scene) {
  const node = new Node('Thing');
  parent.addChild(node);
  return node.addComponent(Type);
}

function box(parent = scene) {
  return Object.assign(add(MeshRenderer, parent), { mesh: utils.createMesh(primitives.box()) });
}

describe('Material', () => {
  test("takes a copy of each value, under either of Cocos's names", () => {
    const material = new Material();
    const color = new Color(10, 20, 30);
    material.setProperty('albedo', color);
    color.r = 99;
    const read = material.getProperty('mainColor');
    material.setProperty('mainColor', Color.RED);
    expect(read).toEqual(new Color(10, 20, 30));
    expect(new Material().getProperty('mainColor')).toEqual(Color.WHITE);
  });

  test('copy takes the effect and the values, with overrides, and reset drops the values', () => {
    const source = new Material();
    source.initialize({ effectName: 'builtin-unlit', defines: { USE_INSTANCING: true } });
    source.setProperty('tilingOffset', new Vec4(2, 2, 0, 0));
    const copy = new Material();
    copy.copy(source, { technique: 2 });
    source.setProperty('tilingOffset', new Vec4(3, 3, 0, 0));
    expect([copy.effectName, copy.technique, source.technique]).toEqual(['builtin-unlit', 2, 0]);
    expect(copy.getProperty('tilingOffset')).toEqual(new Vec4(2, 2, 0, 0));
    copy.reset({ effectName: 'builtin-standard' });
    expect(copy.getProperty('tilingOffset')).toEqual(new Vec4(1, 1, 0, 0));
  });

  test('refuses a bad effect, technique or value, and stays as it was', () => {
    const material = new Material();
    expect(() => material.initialize({ effectName: 'fur' })).toThrow(/builtin-unlit.*"fur"/);
    expect(() => material.initialize({ technique: 2 })).toThrow(/0 to 1, but got 2/);
    expect(() => material.setProperty('roughness', NaN)).toThrow(/roughness.*finite.*NaN/);
    expect(() => material.setProperty('mainColor', '#f00')).toThrow(/a Color, but got "#f00"/);
    expect(() => material.setProperty('mainTexture', 'a.png')).toThrow(/Texture2D/);
    expect([material.technique, material.getProperty('roughness')]).toEqual([0, 0.5]);
  });

  test.each([undefined, 'builtin-unlit', { effectAsset: {} }])('refuses %j as settings', (info) => {
    expect(() => new Material().initialize(info)).toThrow(/effectName.*\n.*Object3DMount/);
  });

  test('warns once of a property that its effect lacks', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const material = new Material();
    material.initialize({ effectName: 'builtin-unlit' });
    material.setProperty('roughness', 1);
    material.setProperty('roughness', 1);
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/no property "roughness".*mainColor/)],
    ]);
    expect(material.getProperty('constructor')).toBeNull();
  });
});

describe('MeshRenderer', () => {
  test('material is a copy of the shared material, until another is shared', () => {
    const renderer = box();
    const shared = new Material();
    shared.setProperty('roughness', 0.1);
    renderer.material = shared;
    expect([renderer.sharedMaterial, renderer.getRenderMaterial(0)]).toEqual([shared, shared]);
    const instance = renderer.material;
    instance.setProperty('metallic', 1);
    expect(renderer.getRenderMaterial(0)).toBe(instance);
    expect(instance.parent).toBe(shared);
    expect(instance.owner).toBe(renderer);
    expect([instance.getProperty('roughness'), shared.getProperty('metallic')]).toEqual([0.1, 0]);
    renderer.setSharedMaterial(shared, 0);
    expect(renderer.getRenderMaterial(0)).toBe(shared);
    expect(renderer.getMaterialInstance(1)).toBeNull();
  });

  test('a copy of its node shares the mesh and the shared materials', () => {
    const renderer = box();
    renderer.sharedMaterial = new Material();
    renderer.shadowCastingMode = MeshRenderer.ShadowCastingMode.OFF;
    const copy = instantiate(renderer.node).getComponent(MeshRenderer);
    expect(copy.mesh).toBe(renderer.mesh);
    expect(copy.sharedMaterial).toBe(renderer.sharedMaterial);
    expect(copy.shadowCastingMode).toBe(0);
    copy.sharedMaterial = null;
    expect(renderer.sharedMaterial).not.toBeNull();
  });

  test("refuses what is no mesh, material or index, naming the node's path", () => {
    const renderer = box();
    const shared = (renderer.sharedMaterial = new Material());
    expect(() => (renderer.mesh = primitives.box())).toThrow(/main\/Thing.*utils.createMesh/);
    expect(() => (renderer.materials = [null, Color.RED])).toThrow(/main\/Thing.*Material/);
    expect(() => renderer.setSharedMaterial(null, 1e9)).toThrow(/0 to 1023/);
    expect(renderer.sharedMaterial).toBe(shared);
  });
});

describe('picking', () => {
  /** Taps the middle of the screen, which looks down -z, and gives the hit that `node` heard of. */
  async function tap(node) {
    let hit = null;
    const note = (event) =>
      (hit = { distance: event.hit.distance, normal: event.hit.normal.clone() });
    node.on('touch-start', note);
    await host.touch('start', { id: 0, x: 400, y: 300 });
    await host.touch('end', { id: 0, x: 400, y: 300 });
    node.off('touch-start', note);
    return hit;
  }

  beforeEach(() => add(Camera).node.setPosition(0, 0, 10));

  test('a mesh is hit with a world distance and normal under any scale, while it is enabled', async () => {
    const parent = new Node();
    scene.addChild(parent);
    parent.setScale(-1, 1, 2);
    const renderer = box(parent);
    renderer.node.setRotationFromEuler(0, 45, 0);
    renderer.node.setPosition(0.2, 0, 0);
    const { distance, normal } = await tap(parent);
    expect(distance).toBeCloseTo(10 - 2 * (Math.SQRT1_2 - 0.2));
    expect(normal.equals(new Vec3(2, 0, 1).normalize())).toBe(true);
    renderer.enabled = false;
    expect(await tap(parent)).toBeNull();
  });

  test('the back of a mesh is hit only if it is drawn', async () => {
    const renderer = add(MeshRenderer);
    renderer.mesh = utils.createMesh(primitives.quad());
    renderer.node.setRotationFromEuler(0, 180, 0);
    expect(await tap(renderer.node)).toBeNull();
    renderer.material.recompileShaders({ USE_TWOSIDE: true });
    expect((await tap(renderer.node)).distance).toBeCloseTo(10);
  });

  test('a mounted three.js object is hit where it is now, and a copy gets an object of its own', async () => {
    const mount = add(Object3DMount);
    const cube = new THREE.Mesh(new THREE.BoxGeometry());
    mount.object = new THREE.Group().add(cube);
    mount.node.setPosition(5, 0, 1);
    expect(await tap(mount.node)).toBeNull();
    cube.position.x = -5;
    const { distance, normal } = await tap(mount.node);
    expect([distance, normal.z]).toEqual([8.5, 1]);
    const copy = instantiate(mount.node).getComponent(Object3DMount);
    expect(copy.object.children[0]).not.toBe(cube);
    expect(await tap(mount.node)).not.toBeNull();
    cube.visible = false;
    expect(await tap(mount.node)).toBeNull();
  });
});

describe('lights', () => {
  test('flux and luminance follow each other, and are copied with the node', () => {
    const bulb = add(SphereLight);
    expect(bulb.luminousFlux).toBeCloseTo(1700);
    bulb.luminance *= 2;
    bulb.color = Color.RED;
    const copy = instantiate(bulb.node).getComponent(SphereLight);
    expect(copy.luminousFlux).toBeCloseTo(3400);
    expect(copy.color).toEqual(Color.RED);
  });

  test('a light refuses values that have no meaning', () => {
    expect(() => (add(DirectionalLight).illuminance = -1)).toThrow(/main\/Thing.*illuminance.*-1/);
    expect(() => (add(SpotLight).spotAngle = 200)).toThrow(/from 0 to 180/);
    expect(() => (add(SphereLight).range = NaN)).toThrow(/range/);
    expect(() => (scene.globals.ambient.skyIllum = -1)).toThrow(/skyIllum/);
    expect(() => (scene.globals.ambient.skyLightingColor = 'red')).toThrow(/Color/);
    expect(() => (scene.globals.shadows.shadowMapSize = 0)).toThrow(/1 to 8192/);
  });
});

describe('the plugin', () => {
  test('headless it has no renderer, and the end of the game resets its settings', () => {
    debugDraw.hitAreas = true;
    renderSystem.instancing = false;
    debugDraw.outline(box().node);
    game.step();
    expect([renderSystem.renderer, renderSystem.stats.drawCalls]).toEqual([null, 0]);
    host.end();
    expect([debugDraw.hitAreas, renderSystem.instancing]).toEqual([false, true]);
  });

  test('refuses options of the wrong kind', () => {
    expect(() => renderPlugin({ renderer: {} })).toThrow(/WebGLRenderer/);
    expect(() => renderPlugin({ background: '#fff' })).toThrow(/Color/);
  });
});

describe('loadModel', () => {
  const json = (changes) => JSON.stringify(model(changes), null, 1);
  const apart = { buffers: [{ uri: 'my data.bin' }], images: [{ uri: 'paint.png' }] };
  const files = {
    '/sign.glb': glb(),
    '/models/sign.gltf': `\uFEFF${json(apart).replaceAll('\n', '\r\n')}`,
    '/models/my%20data.bin': binary,
    '/models/paint.png': picture,
    '/inline.gltf': json({
      buffers: [{ uri: `data:application/octet-stream;base64,${binary.toString('base64')}` }],
    }),
    '/no-buffer.gltf': json({ buffers: [{ uri: 'gone.bin' }] }),
    '/no-image.glb': glb(model({ images: [{ uri: 'gone.png' }] })),
    '/cut.glb': glb().subarray(0, -60),
    '/empty.glb': '',
    '/page.glb': '<!doctype html><title>Home</title>',
    '/loop.glb': glb(model({ nodes: [{ children: [1] }, { children: [0] }] })),
    '/draco.glb': glb(model({ extensionsRequired: ['KHR_draco_mesh_compression'] })),
  };
  const server = createServer(({ url }, response) => {
    const body = files[url];
    if (body === undefined) response.writeHead(404).end();
    else response.writeHead(200, { 'content-length': Buffer.byteLength(body) }).end(body);
  });
  const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;

  beforeAll(() => new Promise((listening) => server.listen(0, '127.0.0.1', listening)));
  afterAll(() => new Promise((closed) => server.close(closed).closeAllConnections()));

  test.each(['/sign.glb', '/models/sign.gltf', '/inline.gltf'])(
    '%s becomes a node tree with its names, transforms, meshes and materials',
    async (path) => {
      const root = instantiate(await loadModel(at(path)));
      const sign = root.getChildByName('Big sign.001');
      const [right, left] = sign.children.map((child) => child.getComponent(MeshRenderer));
      expect(sign.children.map((child) => child.name)).toEqual(['Leaf', 'Leaf']);
      expect([right.node.worldPosition.x, left.node.worldPosition.x]).toEqual([6, -6]);
      expect(left.node.scale.x).toBe(-1);
      expect(left.mesh).toBe(right.mesh);
      expect(left.mesh.subMeshCount).toBe(2);
      expect([...left.mesh.readAttribute(0, 'a_texCoord')]).toEqual([0, 1, 1, 1, 1, 0, 0, 0]);
      expect(left.getSharedMaterial(1).getProperty('mainColor')).toEqual(new Color(0, 188, 0));
      const paint = sign.getComponent(MeshRenderer).sharedMaterial;
      expect([paint.name, paint.effectName]).toEqual(['Paint', 'builtin-unlit']);
      expect(paint.getProperty('mainTexture').height).toBe(2);
    },
  );

  test('reports the bytes of all its files, up to their total', async () => {
    const reports = [];
    await loadModel(at('/models/sign.gltf'), (loaded, total) => reports.push([loaded, total]));
    const bytes = Buffer.byteLength(files['/models/sign.gltf']) + binary.length + picture.length;
    expect(reports.at(-1)).toEqual([bytes, bytes]);
    const loaded = reports.map(([each]) => each);
    expect(loaded).toEqual([...loaded].sort((a, b) => a - b));
  });

  test.each([
    ['/missing.glb', /404/],
    ['/no-buffer.gltf', /gone\.bin.*404/],
    ['/no-image.glb', /gone\.png.*404/],
    ['/cut.glb', /cut short/],
    ['/empty.glb', /not a glTF/],
    ['/page.glb', /not a glTF/],
    ['/loop.glb', /node 0 .* twice/],
    ['/draco.glb', /KHR_draco_mesh_compression/],
  ])('the error for %s names the URL and the cause', async (path, cause) => {
    const { message } = await loadModel(at(path)).catch((error) => error);
    expect(message).toContain(at(path));
    expect(message).toMatch(cause);
  });
});
