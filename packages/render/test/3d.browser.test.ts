import { launch } from '../../../tools/browser';
import { accessor, gltf } from '../../../tools/fixtures';
import { binary, glb, model, png } from './gltf-files';

const BLACK = [0, 0, 0];
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];

let browser;
let sharedTab;
let tab;

beforeAll(async () => void (browser = await launch()));
afterAll(() => browser.close());
afterEach(() => (tab === sharedTab ? run(() => cc.game.end()) : tab.close()));

/**
 * Starts a game with a camera, unless `started` is false. Opening a page is slow, so only the tests
 * that pass options, if empty ones, get their own.
 */
async function begin(options?) {
  const open = () =>
    browser.open({
      entry: 'packages/render/test/3d-page.ts',
      viewport: { width: 200, height: 150 },
      files: {
        '/sign.glb': glb(),
        '/flag.png': png([RED, BLUE]),
        '/up.png': png([[128, 220, 215]]),
      },
      ...options,
    });
  tab = options ? await open() : (sharedTab ??= await open());
  await tab.page.bringToFront();
  if (options?.started !== false) await run(() => start());
}

const run = (script, argument) => tab.page.evaluate(script, argument);

/** Runs a script, draws a frame, and gives its figures and the colours at world points. */
async function draw(script = () => {}, argument) {
  await run(script, argument);
  const stats = await run(() => step());
  const picture = await tab.screenshot();
  expect(tab.errors.splice(0)).toEqual([]);
  expect(tab.warnings.filter((text) => /INVALID_|THREE\./.test(text))).toEqual([]);
  const at = (x, y) => picture.pixel(100 + x * 10, 75 - y * 10);
  return { ...stats, picture, at, light: (x, y) => at(x, y).reduce((a, b) => a + b) / 3 };
}

const near = (color) => color.map((value) => expect.closeTo(value, -0.7));

const differences = (a, b) => a.picture.count((color, x, y) => !b.picture.isNear(x, y, color, 3));

describe('meshes', () => {
  test('a mesh follows nested transforms, visibility, activation and its component', async () => {
    await begin();
    let frame = await draw(() => {
      window.arm = add(cc.Component, [2, 0, 0]).node;
      window.hand = box([2, 0, 0], unlit([255, 0, 0]), arm);
      arm.setRotationFromEuler(0, 0, 90);
      arm.setScale(2, 1, 1);
    });
    expect([frame.at(2, 5.8), frame.at(2, 6.2), frame.at(3.2, 4)]).toEqual([RED, BLACK, BLACK]);
    frame = await draw(() => arm.setPosition(-4, 0, 0));
    expect([frame.at(2, 4), frame.at(-4, 4)]).toEqual([BLACK, RED]);
    for (const flag of ['visible', 'active', 'enabled']) {
      for (const on of [false, true]) {
        frame = await draw(
          ([flag, on]) => void ((flag === 'enabled' ? hand : arm)[flag] = on),
          [flag, on],
        );
        expect(frame.at(-4, 4)).toEqual(on ? RED : BLACK);
      }
    }
  });

  test('colours and textures come out as they went in, and each sub-mesh has its material', async () => {
    await begin();
    const frame = await draw(async () => {
      camera.clearColor = new cc.Color(20, 120, 200);
      box([-8, 0, 0], unlit([200, 100, 50]));
      const flag = await cc.loadTexture('/flag.png');
      flag.setFilters(cc.Texture2D.Filter.NEAREST, cc.Texture2D.Filter.NEAREST);
      box([-4, 0, 0], unlit([255, 255, 255])).material.setProperty('mainTexture', flag);
      const flipped = box([0, 0, 0], unlit([255, 255, 255])).material;
      flipped.setProperty('mainTexture', flag);
      flipped.setProperty('tilingOffset', new cc.Vec4(1, -1, 0, 1));

      const half = (x) =>
        cc.utils.createMesh({ positions: [0, -2, 0, x, 0, 0, 0, 2, 0] }).subMeshes[0];
      const both = box([6, 0, 0]);
      both.mesh = cc.Mesh.fromData([half(2), half(-2)]);
      both.sharedMaterials = [
        unlit([255, 0, 0]),
        unlit([0, 255, 0], { defines: { USE_TWOSIDE: true } }),
      ];
    });
    expect(frame.at(0, 6)).toEqual(near([20, 120, 200]));
    expect(frame.at(-8, 0)).toEqual(near([200, 100, 50]));
    expect([frame.at(-4, 0.5), frame.at(-4, -0.5)]).toEqual([RED, BLUE]);
    expect([frame.at(0, 0.5), frame.at(0, -0.5)]).toEqual([BLUE, RED]);
    expect([frame.at(7, 0), frame.at(5, 0)]).toEqual([RED, GREEN]);
  });

  test('vertex colours, additive blending and destroyed assets show as they should', async () => {
    await begin();
    let frame = await draw(async () => {
      const tinted = unlit([255, 255, 255], { defines: { USE_VERTEX_COLOR: true } });
      const quad = { ...cc.primitives.quad(), colors: Array(4).fill([0, 1, 0, 1]).flat() };
      box([-8, 0, 0], tinted).mesh = cc.utils.createMesh(quad);
      box([-4, 0, 0], tinted);
      window.red = box([0, 0, 0], unlit([255, 0, 0])).sharedMaterial;
      box([0, 0, 4], unlit([0, 0, 255], { technique: 2 }));
      window.flag = await cc.loadTexture('/flag.png');
      box([4, 0, 0], unlit([0, 255, 0])).material.setProperty('mainTexture', flag);
    });
    expect([-8, -4, 0, 4].map((x) => frame.at(x, 0))).toEqual([
      GREEN,
      [255, 255, 255],
      [255, 0, 255],
      BLACK,
    ]);
    frame = await draw(() => void [flag.destroy(), red.destroy()]);
    expect(frame.at(4, 0)).toEqual(GREEN);
    expect(frame.at(0, 0)[1]).toBeGreaterThan(100);
  });

  test('a shared material changes all its meshes, and an instance only its own', async () => {
    await begin();
    await draw(() => {
      window.shared = unlit([255, 0, 0]);
      window.boxes = [-4, 0, 4].map((x) => box([x, 0, 0], shared));
    });
    const frame = await draw(() => {
      boxes[0].material.setProperty('mainColor', cc.Color.BLUE);
      shared.setProperty('mainColor', cc.Color.GREEN);
    });
    expect([frame.at(-4, 0), frame.at(0, 0), frame.at(4, 0)]).toEqual([BLUE, GREEN, GREEN]);
    expect(frame.drawCalls).toBe(1);
  });

  test('a property that changes every frame shows at once, and spares look-alikes', async () => {
    await begin();
    await draw(() => {
      add(cc.DirectionalLight).enabled = true;
      window.glow = material([0, 0, 0]);
      box([-4, 0, 0], glow);
      box([4, 0, 0], material([0, 0, 0]));
      cc.director.getScene().getComponentInChildren(cc.DirectionalLight).illuminance = 0;
    });
    for (const red of [120, 150, 180, 210]) {
      const frame = await draw((red) => glow.setProperty('emissive', new cc.Color(red, 0, 0)), red);
      expect(Math.abs(frame.at(-4, 0)[0] - red)).toBeLessThan(8);
      expect(frame.light(4, 0)).toBeLessThan(20);
    }
  });

  test('transparent meshes blend from back to front, and the alpha test cuts out', async () => {
    await begin();
    let frame = await draw(() => {
      window.red = box([0, 0, 5], unlit([255, 0, 0, 128], { technique: 1 }));
      box([0, 0, 0], unlit([0, 0, 255, 128], { technique: 1 }));
      window.cut = box([4, 0, 0], unlit([0, 255, 0, 100], { defines: { USE_ALPHA_TEST: true } }));
      box([8, 0, 0], unlit([0, 255, 0, 200], { defines: { USE_ALPHA_TEST: true } }));
      box([-4, 0, 0], unlit([0, 255, 0, 10]));
    });
    expect(frame.at(0, 0)).toEqual(near([128, 0, 64]));
    expect([frame.at(4, 0), frame.at(8, 0), frame.at(-4, 0)]).toEqual([BLACK, GREEN, GREEN]);
    frame = await draw(() => {
      red.node.setPosition(0, 0, -5);
      cut.sharedMaterial.setProperty('mainColor', new cc.Color(0, 0, 255, 200));
    });
    expect([frame.at(4, 0), frame.at(8, 0)]).toEqual([BLUE, GREEN]);
    expect(frame.at(0, 0)).toEqual(near([64, 0, 128]));
  });

  test('equal transparent meshes share a draw call, unless something else lies between them', async () => {
    await begin();
    let frame = await draw(() => {
      const glass = (z, color) => box([0, 0, z], unlit([...color, 128], { technique: 1 }));
      window.front = glass(5, [255, 0, 0]);
      glass(-5, [0, 0, 255]);
    });
    expect([frame.at(0, 0), frame.drawCalls]).toEqual([near([128, 0, 64]), 1]);
    frame = await draw();
    expect([frame.at(0, 0), frame.uploadedBytes]).toEqual([near([128, 0, 64]), 0]);
    frame = await draw(() => {
      const green = new THREE.MeshBasicMaterial({ color: 'lime', opacity: 0.5, transparent: true });
      green.depthWrite = green.toneMapped = false;
      window.mount = add(cc.Object3DMount);
      mount.object = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), green);
    });
    expect([frame.at(0, 0), frame.drawCalls]).toEqual([near([128, 64, 32]), 3]);
    frame = await draw(() => mount.node.setPosition(0, 0, 9));
    expect([frame.at(0, 0), frame.drawCalls]).toEqual([near([64, 128, 32]), 2]);
    frame = await draw(() => {
      camera.node.setPosition(0, 0, -20);
      camera.node.setRotationFromEuler(0, 180, 0);
    });
    expect([frame.at(0, 0), frame.drawCalls]).toEqual([near([64, 32, 128]), 2]);
  });

  test('a model is drawn as its file describes it, mirrored parts included', async () => {
    await begin();
    const frame = await draw(async () => {
      cc.director.getScene().addChild(cc.instantiate(await cc.loadModel('/sign.glb')));
    });
    expect([frame.at(0, 1), frame.at(0, -1), frame.at(0, 3)]).toEqual([RED, BLUE, BLACK]);
    expect(frame.at(6, 0)[1]).toBeGreaterThan(100);
    expect(frame.at(-6, 0)).toEqual(near(frame.at(6, 0)));
  });

  test('morph targets change the shape of one renderer, and bring it into view from far away', async () => {
    await begin();
    const primitive = {
      attributes: { POSITION: accessor('VEC3', [-1, -1, 0, 1, -1, 0, 0, 1, 0]) },
      targets: [
        { POSITION: accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, 4, 0]) },
        { POSITION: accessor('VEC3', [-95, 0, 0, -95, 0, 0, -95, 0, 0]) },
      ],
    };
    const document = gltf({ nodes: [{ mesh: 0 }], meshes: [{ primitives: [primitive] }] });
    let frame = await draw(async (json) => {
      const prefab = await cc.loadModel(`data:model/gltf+json,${encodeURIComponent(json)}`);
      window.shapes = [-5, 0, 100].map((x) => {
        const root = Object.assign(cc.instantiate(prefab), { x, parent: cc.director.getScene() });
        const renderer = root.getComponentInChildren(cc.MeshRenderer);
        return Object.assign(renderer, { sharedMaterial: unlit([255, 0, 0]) });
      });
    }, JSON.stringify(document));
    const tips = () => [-5, 0, 5].map((x) => frame.at(x, 2));
    expect([tips(), frame.drawCalls]).toEqual([[BLACK, BLACK, BLACK], 1]);
    frame = await draw(() => {
      shapes[1].setWeight(1, 0, 0);
      shapes[2].setWeights([1, 0], 0);
    });
    expect(tips()).toEqual([BLACK, RED, BLACK]);
    frame = await draw(() => {
      shapes[1].setWeight(0.1, 0, 0);
      shapes[2].setWeight(1, 0, 1);
    });
    expect(tips()).toEqual([BLACK, BLACK, RED]);
    expect((await draw()).uploadedBytes).toBe(0);
    frame = await draw(() => void (shapes[2].enableMorph = false));
    expect(tips()).toEqual([BLACK, BLACK, BLACK]);
  });

  test('a line has its width and colours along its points, and a billboard faces the camera', async () => {
    await begin();
    let frame = await draw(() => {
      const { texture } = cc.SpriteFrame.white;
      window.line = Object.assign(add(cc.Line, [0, 4, 0]), { texture });
      line.positions = [cc.v3(-8, 0, 0), cc.v3(0, 0, 0), cc.v3(8, 0, 0)];
      line.width.constant = 2;
      const key = (time, color) => Object.assign(new cc.ColorKey(), { time, color });
      line.color.mode = cc.GradientRange.Mode.Gradient;
      line.color.gradient.colorKeys = [key(0.5, cc.Color.RED), key(1, cc.Color.BLUE)];
      window.board = Object.assign(add(cc.Billboard, [5, -3, 0]), { texture, width: 6, height: 2 });
      board.node.setRotationFromEuler(0, 90, 0);
    });
    expect([frame.at(-7, 4.7), frame.at(-7, 5.3), frame.at(8.3, 4)]).toEqual([RED, BLACK, BLACK]);
    expect(frame.at(7.9, 4)[2]).toBeGreaterThan(240);
    expect([frame.at(7.5, -3), frame.at(5, -0.5)]).toEqual([[255, 255, 255], BLACK]);
    frame = await draw(() => {
      line.worldSpace = true;
      board.rotation = 90;
    });
    expect([frame.at(-7, 4), frame.at(-7, 0)]).toEqual([BLACK, RED]);
    expect([frame.at(7.5, -3), frame.at(5, -5.5)]).toEqual([BLACK, [255, 255, 255]]);
    expect((await draw(() => void (line.positions = []))).at(-7, 0)).toEqual(BLACK);
  });

  test("a model's maps each have their own transform, and its data URLs need no connection", async () => {
    await begin({});
    const map = (KHR_texture_transform) => ({ index: 0, extensions: { KHR_texture_transform } });
    const file = model({
      materials: [
        {
          pbrMetallicRoughness: { baseColorTexture: map({ rotation: Math.PI / 2 }) },
          extensions: { KHR_materials_unlit: {} },
        },
        {
          pbrMetallicRoughness: { baseColorTexture: { index: 0 }, baseColorFactor: [0, 0, 0, 1] },
          emissiveTexture: map({ scale: [1, -1] }),
          emissiveFactor: [1, 1, 1],
        },
      ],
      buffers: [{ uri: `data:application/octet-stream;base64,${binary.toString('base64')}` }],
    });
    const frame = await draw(async (text) => {
      const policy = { httpEquiv: 'Content-Security-Policy', content: "connect-src 'none'" };
      document.head.append(Object.assign(document.createElement('meta'), policy));
      const prefab = await cc.loadModel(`data:model/gltf+json;base64,${btoa(text)}`);
      cc.director.getScene().addChild(cc.instantiate(prefab));
    }, JSON.stringify(file));
    expect([frame.at(-1, 1), frame.at(-1, -1), frame.at(1, 1)]).toEqual([BLUE, BLUE, RED]);
    expect([frame.at(6, 1)[2], frame.at(6, -1)[0]].every((value) => value > 200)).toBe(true);
  });

  test('a mounted three.js object follows its node, its layer and its own transform', async () => {
    await begin();
    let frame = await draw(() => {
      window.mount = add(cc.Object3DMount, [4, 0, 0]);
      const paint = new THREE.MeshBasicMaterial({ color: 0x00ff00, toneMapped: false });
      mount.object = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), paint);
      mount.object.position.y = 3;
      const copy = cc.instantiate(mount.node);
      copy.setPosition(-4, 0, 0);
      mount.node.parent.addChild(copy);
    });
    expect([frame.at(4, 3), frame.at(-4, 3), frame.at(4, 0)]).toEqual([GREEN, GREEN, BLACK]);
    frame = await draw(() => void (mount.node.layer = cc.Layers.Enum.UI_2D));
    expect([frame.at(4, 3), frame.at(-4, 3)]).toEqual([BLACK, GREEN]);
  });
});

describe('instancing', () => {
  test('instanced and plain drawing agree through seeded edits of a nested, sheared, mirrored scene', async () => {
    await begin();
    await run(() => {
      let seed = 7;
      const random = (low, high) =>
        low + ((seed = (seed * 16807) % 2147483647) / 2147483647) * (high - low);
      const any = (list) => list[Math.floor(random(0, list.length))];
      const color = () => [0, 0, 0].map(() => Math.floor(random(40, 255)));
      const materials = [
        null,
        material(color()),
        unlit(color()),
        material([...color(), 128], { technique: 1 }),
      ];
      const pose = (node) => {
        node.setPosition(random(-5, 5), random(-4, 4), random(-3, 3));
        node.setRotationFromEuler(random(0, 360), random(0, 360), 0);
        node.setScale(random(0.3, 1.2) * any([1, 1, -1]), random(0.3, 1.2), random(0.3, 1.2));
      };
      const scene = cc.director.getScene();
      const create = () =>
        pose(
          box([0, 0, 0], any(materials), any([scene, scene, any(scene.children.slice(1))])).node,
        );
      const edits = [
        create,
        (each) => pose(each.node),
        (each) => each.node.destroy(),
        (each) => (each.node.active = !each.node.active),
        (each) => (each.node.layer = any([cc.Layers.Enum.DEFAULT, cc.Layers.Enum.UI_2D])),
        (each) => (each.sharedMaterial = any(materials)),
        (each) => each.material.setProperty('mainColor', new cc.Color(...color(), 128)),
      ];
      for (let i = 0; i < 80; i++) create();
      window.edit = () => {
        for (let i = 0; i < 20; i++) {
          any(edits)(any(scene.getComponentsInChildren(cc.MeshRenderer)));
          if (i % 5 === 0) step();
        }
      };
    });
    for (let round = 0; round < 3; round++) {
      const instanced = await draw(() => {
        cc.renderSystem.instancing = true;
        edit();
      });
      const plain = await draw(() => void (cc.renderSystem.instancing = false));
      expect(plain.picture.count((color) => color.some(Boolean))).toBeGreaterThan(4000);
      expect(instanced.drawCalls).toBeLessThan(plain.drawCalls / 2);
      expect(differences(instanced, plain)).toBeLessThan(40);
    }
  });

  test('equal meshes are one draw call a pass, and only what changed is uploaded', async () => {
    await begin({});
    const first = await draw(() => {
      window.boxes = Array.from({ length: 500 }, (_, i) =>
        box([i - 250, 0, 0], material([i % 256, 0, 0])),
      );
    });
    expect(first.drawCalls).toBe(2);
    expect(first.geometries).toBe(1);
    await run(() => {
      const gl = cc.renderSystem.renderer.getContext();
      window.sent = 0;
      for (const name of ['bufferData', 'bufferSubData']) {
        const original = gl[name].bind(gl);
        gl[name] = (...args) => {
          sent += args[4] * 4 || args.find(ArrayBuffer.isView).byteLength;
          original(...args);
        };
      }
    });
    expect((await draw()).uploadedBytes).toBe(0);
    expect(await run(() => sent)).toBe(0);
    const moved = await draw(() =>
      [0, 250].forEach((i) => boxes[i].node.setPosition(i / 50, 5, 0)),
    );
    expect(moved.uploadedBytes).toBe(2 * 16 * 64);
    expect(await run(() => sent)).toBe(moved.uploadedBytes);
    expect(moved.light(5, 5)).toBeGreaterThan(0);
  });

  test('instances out of sight are culled, and show their changes when the camera finds them', async () => {
    await begin();
    await draw(() => {
      cc.director.getScene().globals.shadows.enabled = false;
      window.boxes = Array.from({ length: 40 }, () => box([100, 0, 0], unlit([255, 0, 0])));
      step();
      camera.node.setPosition(100, 0, 20);
    });
    await draw(() => camera.node.setPosition(0, 0, 20));
    await draw(() => boxes[0].node.setPosition(104, 0, 0));
    expect((await draw(() => boxes[39].node.setPosition(96, 0, 0))).drawCalls).toBe(0);
    let frame = await draw(() => camera.node.setPosition(100, 0, 20));
    expect([frame.at(-4, 0), frame.at(4, 0)]).toEqual([RED, RED]);
    frame = await draw(() => {
      camera.node.setPosition(0, 0, 20);
      boxes[5].node.setScale(98, 1, 1);
    });
    expect([frame.at(1, 0), frame.at(3, 0)]).toEqual([BLACK, RED]);
  });
});

describe('cameras', () => {
  test('cameras draw by priority, with their layers, viewports and clear flags', async () => {
    await begin();
    let frame = await draw(() => {
      box([0, 0, 5], unlit([255, 0, 0]));
      box([1, 0, 0], unlit([0, 255, 0])).node.layer = 1;
      camera.visibility = cc.Layers.Enum.DEFAULT;
      window.over = addCamera({
        priority: 1,
        visibility: 1,
        clearFlags: cc.Camera.ClearFlag.DEPTH_ONLY,
      });
    });
    expect([frame.at(-0.5, 0), frame.at(0.5, 0)]).toEqual([RED, GREEN]);
    frame = await draw(() => void (over.clearFlags = cc.Camera.ClearFlag.DONT_CLEAR));
    expect([frame.at(0.5, 0), frame.at(1.5, 0)]).toEqual([RED, GREEN]);
    frame = await draw(() => void (over.priority = -1));
    expect(frame.at(1.5, 0)).toEqual(BLACK);
    frame = await draw(() => {
      camera.rect = new cc.Rect(0, 0, 0.5, 1);
      over.rect = new cc.Rect(0.5, 0.5, 0.5, 0.5);
      over.clearFlags = cc.Camera.ClearFlag.SOLID_COLOR;
      over.clearColor = cc.Color.BLUE;
    });
    expect([frame.at(-5, 0), frame.at(5.5, 3.75), frame.at(8, 6)]).toEqual([RED, GREEN, BLUE]);
    expect(frame.at(5, -4)).toEqual(near([30, 34, 44]));
  });

  test("a Canvas's camera draws its interface over the 3D scene, unlit and by layer", async () => {
    await begin();
    let frame = await draw(() => {
      const { UI_2D } = cc.Layers.Enum;
      box([0, 0, 0], unlit([255, 0, 0])).node.setScale(4, 4, 1);
      box([8, 0, 0], unlit([255, 0, 0])).node.layer = UI_2D;
      const ui = add(cc.Canvas);
      window.over = ui.cameraComponent = add(cc.Camera, [0, 0, 0], ui.node);
      Object.assign(over, { priority: 1, visibility: UI_2D });
      over.clearFlags = cc.Camera.ClearFlag.DEPTH_ONLY;
      const mask = add(cc.Mask, [30, 0, 0], ui.node).node;
      mask.setContentSize(40, 20);
      const sprite = add(cc.Sprite, [0, 0, 0], mask);
      Object.assign(sprite, { spriteFrame: cc.SpriteFrame.white, color: cc.Color.GREEN });
      const bare = add(cc.Sprite, [0, 0, 0], ui.node);
      bare.node.layer = sprite.node.layer = UI_2D;
      window.copy = cc.instantiate(mask);
      copy.setPosition(-30, 0);
      copy.getComponentInChildren(cc.Sprite).color = cc.Color.BLUE;
      copy.parent = ui.node;
    });
    const row = (y) => [-4.5, -2, 0, 2, 4.5, 8].map((x) => frame.at(x, y));
    expect(row(0)).toEqual([BLUE, BLUE, RED, GREEN, GREEN, BLACK]);
    expect(row(2)).toEqual([BLACK, RED, RED, RED, BLACK, BLACK]);
    frame = await draw(() => void (copy.children[0].layer = cc.Layers.Enum.DEFAULT));
    expect(row(0)).toEqual([BLACK, RED, RED, GREEN, GREEN, BLACK]);
    frame = await draw(() => void (over.enabled = false));
    expect(row(0)).toEqual(row(2));
  });

  test("a clear colour's alpha does not darken it, and a background spares earlier cameras", async () => {
    await begin();
    let frame = await draw(() => void (camera.clearColor = new cc.Color(0, 255, 0, 0)));
    expect(frame.at(0, 0)).toEqual(GREEN);
    frame = await draw(() => {
      cc.renderSystem.scene.background = new THREE.Color(0x0000ff);
      box([0, 0, 0], unlit([255, 0, 0]));
      addCamera({ priority: 1, visibility: 1, clearFlags: cc.Camera.ClearFlag.DEPTH_ONLY });
      step();
    });
    expect([frame.at(0, 0), frame.at(5, 0)]).toEqual([RED, BLUE]);
  });

  test("three's camera follows every change to a camera, and is left alone otherwise", async () => {
    await begin();
    const { errors, idleUpdates } = await run(() => {
      let seen;
      const mesh = new THREE.Mesh(new THREE.BoxGeometry());
      mesh.onBeforeRender = (renderer, scene, each) => (seen = each);
      add(cc.Object3DMount).object = mesh;
      const point = new cc.Vec3(1, 2, 3);
      const errors = [
        () => (camera.orthoHeight = 9),
        () => (camera.projection = cc.Camera.ProjectionType.PERSPECTIVE),
        () => (camera.fov = 70),
        () => (camera.near = 5),
        () => (camera.far = 40),
        () => camera.node.setPosition(1, 0, 15),
        () => camera.node.setRotationFromEuler(0, 5, 10),
      ].map((change) => {
        change();
        step();
        const { x, y, z } = new THREE.Vector3().copy(point).project(seen);
        const theirs = new cc.Vec3(100 * (x + 1), 75 * (y + 1), (z + 1) / 2);
        return cc.Vec3.distance(theirs, camera.worldToScreen(point));
      });
      let idleUpdates = 0;
      seen.updateProjectionMatrix = seen.matrixWorldInverse.invert = () => idleUpdates++;
      step();
      return { errors, idleUpdates };
    });
    expect(Math.max(...errors)).toBeLessThan(1e-6);
    expect(idleUpdates).toBe(0);
  });

  test('a mesh is drawn where worldToScreen says, also after a resize on a dense screen', async () => {
    await begin({ deviceScaleFactor: 2 });
    await run(() => {
      camera.projection = cc.Camera.ProjectionType.PERSPECTIVE;
      camera.node.setPosition(9, 7, 20);
      camera.node.lookAt(cc.Vec3.ZERO);
      box([4, 3, -2], unlit([255, 0, 0])).node.setScale(0.2, 0.2, 0.2);
    });
    for (const [width, height] of [
      [200, 150],
      [160, 220],
    ]) {
      await tab.page.setViewportSize({ width, height });
      await tab.frames(2);
      const { picture } = await draw();
      const { x, y } = await run(() => camera.worldToScreen(new cc.Vec3(4, 3, -2)));
      expect(picture.pixel(x / 2, height - y / 2)).toEqual(RED);
      expect(await run(() => [canvas.width, canvas.height])).toEqual([width * 2, height * 2]);
    }
  });
});

describe('lights', () => {
  const addWall = () => box([0, 0, -1]).node.setScale(10, 8, 1);

  test('a scene without lights gets a sun, until it has had a light of its own', async () => {
    await begin();
    const sunny = await draw(addWall);
    await draw(() => void (window.bulb = add(cc.SphereLight)));
    const ambient = await draw(() => void (bulb.enabled = false));
    expect(sunny.light(0, 0)).toBeGreaterThan(ambient.light(0, 0) + 30);
    const red = await draw(() => {
      const { ambient } = cc.director.getScene().globals;
      ambient.skyLightingColor = ambient.groundLightingColor = cc.Color.RED;
    });
    expect(red.at(0, 0)[0]).toBeGreaterThan(red.at(0, 0)[1] + 100);
    await run(() => void newScene());
    await run(addWall);
    const guest = await draw(() => void (add(cc.Object3DMount).object = new THREE.PointLight(0)));
    expect(guest.light(0, 0)).toBe(ambient.light(0, 0));
  });

  test('sphere and spot lights light what is in their range and cone, in their colour', async () => {
    await begin();
    await run(addWall);
    const frame = await draw(() => {
      cc.director.getScene().globals.ambient.skyIllum = 0;
      Object.assign(add(cc.SphereLight, [-5, 0, 2]), { color: cc.Color.RED, range: 4 });
      Object.assign(add(cc.SpotLight, [5, 0, 4]), { color: cc.Color.BLUE, spotAngle: 60 });
    });
    expect(frame.at(-5, 1)[0]).toBeGreaterThan(200);
    expect(frame.at(5, 1)[2]).toBeGreaterThan(150);
    expect(frame.at(5, 1)[0]).toBeLessThan(20);
    expect([frame.at(-5, 4), frame.at(5, 2.6)]).toEqual([BLACK, BLACK]);
  });

  test('a mesh casts a shadow, unless it, the receiver, the light or the scene says no', async () => {
    await begin();
    let frame = await draw(() => {
      window.wall = box([0, 0, -1]);
      wall.node.setScale(10, 8, 1);
      window.caster = box([0, 4, 4]);
      window.sun = add(cc.DirectionalLight);
      sun.node.setRotationFromEuler(-45, 0, 0);
      window.shadows = cc.director.getScene().globals.shadows;
    });
    const lit = frame.light(5, 0);
    expect(frame.light(0, 0)).toBeLessThan(lit - 50);
    for (const [owner, name] of [
      ['caster', 'shadowCastingMode'],
      ['wall', 'receiveShadow'],
      ['sun', 'shadowEnabled'],
      ['shadows', 'enabled'],
    ]) {
      frame = await draw(([owner, name]) => void (window[owner][name] = false), [owner, name]);
      expect(frame.light(0, 0)).toBeCloseTo(lit, -1);
      await run(([owner, name]) => void (window[owner][name] = true), [owner, name]);
    }
  });

  test('a spot light casts shadows while they are enabled, and then frees its map', async () => {
    await begin();
    await run(addWall);
    const plain = await draw(() => {
      box([0, 3, 3]);
      window.spot = Object.assign(add(cc.SpotLight, [0, 6, 6]), { range: 30, luminousFlux: 4000 });
      spot.node.lookAt(cc.Vec3.ZERO);
    });
    const shadowed = await draw(() => void (spot.shadowEnabled = true));
    expect(shadowed.light(0, 0)).toBeLessThan(plain.light(0, 0) - 30);
    const again = await draw(() => void (spot.shadowEnabled = false));
    expect([again.light(0, 0), again.textures]).toEqual([plain.light(0, 0), plain.textures]);
  });

  test('lights past the limit give one warning, and the scene is still drawn', async () => {
    await begin();
    await run(addWall);
    const frame = await draw(() => {
      cc.director.getScene().globals.shadows.shadowMapSize = 16;
      for (let i = 0; i < 40; i++) add(cc.SpotLight, [0, 0, 5]).shadowEnabled = true;
      step();
    });
    expect(frame.light(0, 0)).toBeGreaterThan(200);
    expect(tab.warnings.filter((text) => /first 32 lights/.test(text))).toHaveLength(1);
  });

  test('green in a normal map turns a face towards the top of the image', async () => {
    await begin();
    const frame = await draw(async () => {
      add(cc.DirectionalLight).node.setRotationFromEuler(-70, 0, 0);
      box([-4, 0, 0]);
      box([4, 0, 0]).material.setProperty('normalMap', await cc.loadTexture('/up.png'));
    });
    expect(frame.light(4, 0)).toBeGreaterThan(frame.light(-4, 0) + 30);
  });
});

describe('debug drawing', () => {
  const count = ({ picture }, wanted) => picture.count((color) => `${color}` === `${wanted}`);

  test('lines, outlines and axes show for one frame, over everything', async () => {
    await begin();
    const frame = await draw(() => {
      const { node } = box([0, 0, 0], unlit([60, 60, 60]));
      cc.debugDraw.line(cc.v3(-5, 0.55, -9), cc.v3(5, 0.55, -9), cc.Color.RED);
      cc.debugDraw.outline(node, cc.Color.BLUE);
      cc.debugDraw.axes(node, 3);
    });
    expect(frame.at(-0.5, 0.55)).toEqual(RED);
    expect(count(frame, BLUE)).toBeGreaterThan(70);
    expect(count(frame, [92, 224, 92])).toBeGreaterThan(25);
    await expect(run(() => cc.debugDraw.line(null, cc.v3()))).rejects.toThrow(/two points/);
    const next = await draw();
    expect(count(next, RED) + count(next, BLUE)).toBe(0);
  });

  test('physics draws its colliders where they are, while it is asked to', async () => {
    await begin();
    const shown = await draw(async () => {
      cc.game.end();
      await start({}, cc.physicsPlugin({ backend: 'builtin' }));
      window.collider = add(cc.BoxCollider, [-4, 0, 0]);
      collider.size = new cc.Vec3(4, 2, 2);
      cc.PhysicsSystem.instance.debugDrawFlags = cc.EPhysicsDrawFlags.WIRE_FRAME;
    });
    const inked = ({ picture }, left, right) =>
      picture.count((color, x) => color.some(Boolean) && x >= left && x <= right);
    expect(inked(shown, 39, 80)).toBeCloseTo(120, -1);
    expect(inked(shown, 81, 200)).toBe(0);
    // Enough lines to outgrow their buffer.
    const moved = await draw(() => {
      collider.node.setPosition(4, 0, 0);
      for (let i = 0; i < 20; i++) cc.instantiate(collider.node).parent = collider.node.parent;
    });
    expect(inked(moved, 119, 160)).toBeCloseTo(120, -1);
    expect(inked(moved, 0, 118)).toBe(0);
    const off = await draw(() => void (cc.PhysicsSystem.instance.debugDrawFlags = 0));
    expect(inked(off, 0, 200)).toBe(0);
  });

  test('hit areas are drawn around listening nodes, in 3D and in 2D', async () => {
    await begin();
    const outlined = async (script) => count(await draw(script), [0, 229, 255]);
    expect(
      await outlined(() => {
        cc.debugDraw.hitAreas = true;
        window.cube = box([5, 0, 0], unlit([60, 60, 60]));
      }),
    ).toBe(0);
    expect(await outlined(() => void cube.node.on('touch-start', () => {}))).toBeCloseTo(80, -1);
    const withPanel = await outlined(() => {
      const ui = add(cc.UITransform, [40, 40, 0]);
      ui.setContentSize(40, 20);
      ui.node.on('touch-start', () => {});
    });
    expect(withPanel).toBeCloseTo(200, -1);
  });
});

describe('the GPU', () => {
  test("three's resource counts return to where they began after 100 scene changes", async () => {
    await begin({});
    const { before, during, after } = await run(async () => {
      const flag = await cc.loadTexture('/flag.png');
      const sign = await cc.loadModel('/sign.glb');
      const { renderer, scene } = cc.renderSystem;
      const gl = renderer.getContext();
      let buffers = 0;
      const [create, remove] = [gl.createBuffer.bind(gl), gl.deleteBuffer.bind(gl)];
      gl.createBuffer = () => (buffers++, create());
      gl.deleteBuffer = (buffer) => (buffers--, remove(buffer));
      const counts = () => {
        step();
        let objects = 0;
        scene.traverse(() => objects++);
        return {
          ...renderer.info.memory,
          programs: renderer.info.programs.length,
          buffers,
          objects,
        };
      };
      const geometry = new THREE.BoxGeometry();
      const paint = new THREE.MeshBasicMaterial();
      const visit = (i) => {
        newScene().globals.shadows.shadowMapSize = 32;
        add(cc.DirectionalLight);
        cc.director.getScene().addChild(cc.instantiate(sign));
        const ball = box([0, 0, 0], unlit([255, 255, 255], { technique: 1 }));
        ball.mesh = cc.utils.createMesh(cc.primitives.sphere(1 + i / 100, { segments: 6 }));
        ball.material.setProperty('mainTexture', flag);
        for (let n = 0; n < 10; n++) box([n, 5, 0]).material.setProperty('roughness', i / 100);
        add(cc.Object3DMount).object = new THREE.Mesh(geometry.clone(), paint.clone());
        return counts();
      };
      visit(0);
      const before = (newScene(), counts());
      const during = Array.from({ length: 100 }, (_, i) => visit(i)).pop();
      return { before, during, after: (newScene(), counts()) };
    });
    expect(during.geometries).toBe(4);
    expect(during.textures).toBeGreaterThan(before.textures);
    expect(before).toMatchObject({ geometries: 0, textures: 0, buffers: 0 });
    expect(after).toEqual(before);
  });

  test('a scene of mounted three.js objects leaves nothing on the GPU', async () => {
    await begin();
    const during = await draw(() => {
      const paint = new THREE.MeshStandardMaterial();
      add(cc.Object3DMount).object = new THREE.Mesh(new THREE.BoxGeometry(), paint);
    });
    expect(during.textures).toBeGreaterThan(0);
    expect(await draw(() => void newScene())).toMatchObject({ textures: 0, geometries: 0 });
  });

  test('the picture comes back after a lost context, with what changed meanwhile', async () => {
    await begin();
    const before = await draw(async () => {
      box([0, 0, -2]).node.setScale(10, 8, 1);
      window.cube = box([4, 0, 2]);
      cube.material.setProperty('mainTexture', await cc.loadTexture('/flag.png'));
    });
    await draw(() => cube.node.setPosition(-4, 0, 2));
    const after = await draw(async () => {
      const event = (name) =>
        new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
      const extension = cc.renderSystem.renderer.getContext().getExtension('WEBGL_lose_context');
      extension.loseContext();
      await event('webglcontextlost');
      cube.node.setPosition(4, 0, 2);
      step();
      extension.restoreContext();
      await event('webglcontextrestored');
    });
    expect(differences(before, after)).toBe(0);
    expect((await draw(() => void newScene())).geometries).toBe(0);
  });

  test("a game can draw with the user's renderer, gives it back, and another can follow", async () => {
    await begin({ started: false });
    let frame = await draw(async () => {
      window.own = new THREE.WebGLRenderer({ canvas, stencil: true });
      own.setPixelRatio(3);
      await start({ renderer: own });
      box([4, 0, 0], unlit([255, 0, 0]));
    });
    expect(frame.at(4, 0)).toEqual(RED);
    frame = await draw(() => {
      own.setPixelRatio(2);
      own.setSize(100, 75, false);
    });
    expect(frame.at(4, 0)).toEqual(RED);
    const state = await run(() => {
      const used = cc.renderSystem.renderer === own;
      cc.game.end();
      const { geometries, textures } = own.info.memory;
      return [used, own.autoClear, own.getPixelRatio(), geometries, textures];
    });
    expect(state).toEqual([true, true, 3, 0, 0]);
    frame = await draw(async () => {
      await start();
      box([0, 0, 0], unlit([0, 0, 255]));
      step();
      cc.game.end();
      await start();
      box([-4, 0, 0], unlit([0, 255, 0]));
    });
    expect([frame.at(-4, 0), frame.at(0, 0)]).toEqual([GREEN, BLACK]);
  });

  test('a mask warns of a renderer that has no stencil buffer', async () => {
    await begin({ started: false });
    await draw(async () => {
      await start({ renderer: new THREE.WebGLRenderer({ canvas }) });
      add(cc.Mask);
    });
    expect(tab.warnings).toContainEqual(expect.stringContaining('stencil: true'));
  });

  test('without WebGL2 the game does not start, and says why', async () => {
    await begin({ started: false });
    await run(() => void canvas.getContext('2d'));
    await expect(run(() => start())).rejects.toThrow(/WebGL2.*existing context.*\n.*headless/);
    expect(await run(() => cc.game.inited)).toBe(false);
  });
});
