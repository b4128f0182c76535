import { jest } from '@jest/globals';
import { launch } from '../../../tools/browser';
import type { Tab } from '../../../tools/browser';
import {
  asset,
  color,
  component,
  file,
  node,
  png,
  scene,
  uuidOf,
  writeProject,
} from '../../../tools/fixtures';
import { startDev } from '../../cli/src/commands/dev';
import {
  builtInMesh,
  effect,
  grey,
  HDR_SKY,
  hdrFile,
  material,
  STANDARD,
  TOON,
  UNLIT,
} from './project-3d-files';
import { addBar } from './skinned-bar';

const FACES = {
  right: [255, 0, 0],
  left: [0, 255, 0],
  top: [0, 0, 255],
  bottom: [255, 255, 0],
  front: [0, 255, 255],
  back: [255, 0, 255],
};
let server;
let browser;
let tab: Tab;

beforeAll(async () => {
  jest.spyOn(console, 'log').mockImplementation(() => {});
  const halves = png(2, 2, (x) => (x ? [0, 0, 0, 0] : [128, 128, 128, 255]));
  const nearest = {
    subMetas: { texture: { userData: { minfilter: 'nearest', magfilter: 'nearest' } } },
  };
  const textured = { mainTexture: asset('assets/halves.png', 'texture') };
  const project = writeProject({
    'assets/main.scene': scene(
      [
        // A built-in asset is a part of the project only if a file names it.
        ...['a804a', '17020'].map((id) =>
          node(id, { active: false }, [
            component('cc.MeshRenderer', { _mesh: { __uuid__: builtInMesh(id) } }),
          ]),
        ),
      ],
      { _skybox: { __type__: 'cc.SkyboxInfo', _envmapHDR: { __uuid__: HDR_SKY } } },
    ),
    'settings/v2/packages/project.json': {},
    'assets/halves.png': file(halves, nearest),
    'assets/white.mtl': material(STANDARD, { specularIntensity: 0 }),
    'assets/unlit.mtl': material(UNLIT, textured),
    'assets/toon.mtl': material(
      TOON,
      { lineWidth: 100, baseColor: color(255, 0, 0) },
      { _defines: [{ USE_OUTLINE_PASS: true }] },
    ),
    'assets/own.effect': effect(
      'picture: { value: white, target: map }\ngreen: { value: 0.2, target: tint.y }\ntint: { value: [1, 0, 0, 1] }',
      'uniform sampler2D map; uniform Numbers { vec4 tint; };\n vec4 frag () { return vec4(texture(map, v_uv).r * tint.x, tint.yzw); }',
    ),
    'assets/own.mtl': material(uuidOf('assets/own.effect'), {
      picture: textured.mainTexture,
      green: 0.4,
    }),
    'assets/wrong.effect': effect(
      'mainTexture: { value: white }',
      'uniform sampler2D mainTexture;\n vec4 frag () { return unknown(mainTexture); }',
    ),
    'assets/wrong.mtl': material(uuidOf('assets/wrong.effect'), textured),
    'assets/lit.effect': effect(
      'mainColor: { value: [1, 1, 1, 1], linear: true }\nroughness: { value: 1 }',
      '#include <legacy/shading-standard>\n vec4 frag () { return vec4(1); }',
    ),
    'assets/lit.mtl': material(uuidOf('assets/lit.effect'), { mainColor: grey(255) }),
    ...Object.fromEntries(
      Object.entries(FACES).map(([name, rgb]) => [`assets/${name}.png`, png(2, 2, [...rgb, 255])]),
    ),
    'assets/sky.cubemap': file('', {
      importer: 'texture-cube',
      userData: Object.fromEntries(
        Object.keys(FACES).map((name) => [name, uuidOf(`assets/${name}.png`)]),
      ),
    }),
    'assets/resources/': { isBundle: true, bundleName: 'resources' },
    'assets/resources/panorama.hdr': file(hdrFile(2, 0.25), false),
  });
  server = await startDev(project, { port: 0 });
  browser = await launch();
  tab = await browser.open({ url: server.url, viewport: { width: 200, height: 150 } });
  await tab.page.waitForSelector('#copra-loading', { state: 'detached' });
});

/** The camera looks down at 20 × 15 units, so a unit is 10 pixels, and -z is up on the screen. */
beforeEach(async () => {
  const names = ['white', 'unlit', 'toon', 'own', 'lit', 'wrong'];
  const uuids = {
    ...Object.fromEntries(names.map((name) => [name, uuidOf(`assets/${name}.mtl`)])),
    box: builtInMesh('a804a'),
    ball: builtInMesh('17020'),
    frame: uuidOf('assets/right.png', 'spriteFrame'),
    faces: uuidOf('assets/sky.cubemap'),
    sky: HDR_SKY,
  };
  await tab.page.evaluate(async (uuids) => {
    cc.game.pause();
    window.assets = {};
    for (const [name, uuid] of Object.entries(uuids)) {
      assets[name] = await new Promise((done, fail) =>
        cc.assetManager.loadAny(uuid, (error, it) => (error ? fail(error) : done(it))),
      );
    }
    cc.director.runSceneImmediate(new cc.Scene('stage'));
    window.globals = cc.director.getScene().globals;
    window.add = (Type, position = [0, 0, 0], euler = [0, 0, 0], settings = {}) => {
      const node = new cc.Node();
      cc.director.getScene().addChild(node);
      node.setPosition(...position);
      node.setRotationFromEuler(...euler);
      return Object.assign(node.addComponent(Type), settings);
    };
    window.box = (sharedMaterial, position, scale = [2, 2, 2]) => {
      const renderer = add(cc.MeshRenderer, position, undefined, {
        mesh: assets.box,
        sharedMaterial,
      });
      renderer.node.setScale(...scale);
      return renderer;
    };
    window.floor = (shared = assets.white) => box(shared, [0, -0.5, 0], [40, 1, 40]);
    window.camera = add(cc.Camera, [0, 20, 0], [-90, 0, 0], {
      projection: 0,
      orthoHeight: 7.5,
      clearColor: cc.Color.BLACK,
    });
  }, uuids);
});

/** Runs `change` in the page, and then a frame. */
async function after(change: () => unknown) {
  await tab.page.evaluate(change);
  const stats = await tab.page.evaluate(() => (cc.game.step(), { ...cc.renderSystem.stats }));
  const picture = await tab.screenshot();
  expect(tab.errors).toEqual([]);
  const at = (x = 0, z = 0) => picture.pixel(100 + x * 10, 75 + z * 10);
  return { at, ...stats };
}

const near = (...bytes: number[]) =>
  [0, 1, 2].map((i) => expect.closeTo(bytes[i] ?? bytes[0], -0.5));
const toneMapped = (x: number) =>
  255 * Math.sqrt(Math.min(1, (x * (2.51 * x + 0.03)) / (x * (2.43 * x + 0.59) + 0.14)));
const SKY_LIGHT = 20000 / 38400;

describe('in a project', () => {
  // Before the project's folder is deleted.
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test('ambient light, the sun, exposure, bulbs and fog give the values of Cocos', async () => {
    expect((await after(() => void floor())).at()).toEqual(near(93, 159, 190));
    const sunny = await after(
      () => void (window.sun = add(cc.DirectionalLight, undefined, [-90, 0, 0])),
    );
    expect(sunny.at(9)).toEqual(near(212, 221, 227));
    const dim = await after(() => {
      globals.ambient.skyIllum = 0;
      camera.iso = cc.Camera.ISO.ISO200;
    });
    expect(dim.at()).toEqual(near(toneMapped((2 * 65000) / 38400 / Math.PI)));

    const bulb = await after(() => {
      sun.enabled = false;
      camera.iso = cc.Camera.ISO.ISO100;
      add(cc.SphereLight, [-5, 2, 0], undefined, { luminance: 100, size: 1, range: 4 });
      add(cc.SpotLight, [5, 2, 0], [-90, 0, 0], {
        luminance: 100,
        size: 1,
        range: 4,
        spotAngle: 60,
      });
    });
    const below = toneMapped((((100 * 10000) / 38400 / 4 / 4) * (1 - 0.5 ** 4) ** 2) / Math.PI);
    expect([bulb.at(-5), bulb.at(5), bulb.at(0), bulb.at(7)]).toEqual([
      near(below),
      near(below),
      near(0),
      near(0),
    ]);
    expect(bulb.at(-7)[0]).toBeGreaterThan(20);
    const unseen = await after(() => {
      cc.director.getScene().getComponentInChildren(cc.SpotLight).node.layer = cc.Layers.Enum.UI_2D;
    });
    expect([unseen.at(-5), unseen.at(5)]).toEqual([near(below), near(0)]);

    const fog = await after(
      () =>
        void Object.assign(globals.fog, {
          enabled: true,
          accurate: true,
          fogStart: 10,
          fogEnd: 50,
          fogColor: new cc.Color(128, 128, 128),
        }),
    );
    expect(fog.at()).toEqual(near(toneMapped(0.25 * 0.25)));
    const thick = await after(() => void (globals.fog.type = cc.FogInfo.FogType.EXP));
    expect(thick.at()).toEqual(near(toneMapped(0.252 * (1 - Math.exp((-4 * 0.3 * 10) / 5)))));
    const layered = await after(
      () => void Object.assign(globals.fog, { type: cc.FogInfo.FogType.LAYERED, fogTop: 0.6 }),
    );
    expect(layered.at()).toEqual(near(toneMapped(0.252 * (1 - Math.exp(-0.5)))));
  });

  test('a map can use the second set of uvs', async () => {
    const drawn = await after(() => {
      const [part] = cc.utils.createMesh(cc.primitives.box()).subMeshes;
      const mesh = cc.Mesh.fromData([{ ...part, uvs1: part.uvs.map((value) => 1 - value) }]);
      ['v_uv', 'v_uv1'].forEach((ALBEDO_UV, i) => {
        const { material } = Object.assign(box(assets.unlit, [10 * i - 5, 0, 0]), { mesh });
        material.recompileShaders({ USE_TEXTURE: true, HAS_SECOND_UV: true, ALBEDO_UV });
      });
    });
    expect([-5.3, -4.7, 4.7, 5.3].map((x) => drawn.at(x))).toEqual(
      [157, 0, 0, 157].map((it) => near(it)),
    );
  });

  test('unlit, toon and particle materials follow their defines and states', async () => {
    const plain = await after(() => {
      window.left = box(assets.unlit, [-5, 0, 0]);
      box(assets.unlit, [5, 0, 0]).material.setProperty('mainColor', new cc.Color(128, 128, 128));
    });
    expect([plain.at(-5), plain.at(5), plain.drawCalls]).toEqual([near(229), near(157), 1]);
    const mapped = await after(() => left.material.recompileShaders({ USE_TEXTURE: true }));
    expect([mapped.at(-5.5), mapped.at(-4.5)]).toEqual([near(157), near(0)]);
    const linear = await after(() => void (globals.postSettings.toneMappingType = 1));
    expect(linear.at(5)).toEqual(near(128));

    const others = await after(() => {
      add(cc.DirectionalLight, undefined, [-90, 0, 0], { illuminance: 38400 });
      assets.toon.setProperty('specular', cc.Color.BLACK, 1);
      Object.assign(box(assets.toon, [0, 0, -3], [6, 6, 6]), { mesh: assets.ball });
      const glow = new cc.Material();
      glow.initialize({
        effectName: 'builtin-particle',
        states: { rasterizerState: { cullMode: 2 } },
      });
      glow.setProperty('tintColor', new cc.Color(128, 0, 0, 128));
      box(glow, [5, 3, 0]);
    });
    expect(others.at(0, -3)).toEqual(near(255 * Math.sqrt(0.36 * 0.8)));
    expect(others.at(2.7, -3)).toEqual(near(255 * Math.sqrt(0.16 * 0.8)));
    expect(others.at(3.3, -3)).toEqual(near(255, 0, 0));
    expect(others.at(5)).toEqual(near(128 + 119, 128, 128));
  });

  test('an effect that does not compile is reported once, and its meshes show their picture', async () => {
    const drawn = await after(() => {
      box(assets.wrong, [-5, 0, 0]);
      box(assets.wrong, [5, 0, 0]).getMaterialInstance(0);
    });
    expect([drawn.at(-5.5), drawn.at(4.5)]).toEqual([near(128), near(128)]);
    expect(tab.warnings.filter((text) => /wrong.*not compile[^]*unknown/.test(text))).toHaveLength(
      1,
    );
  });

  test("a project's unlit effect draws from its source, and a lit one as the standard effect", async () => {
    const drawn = await after(() => {
      box(assets.own, [-5, 0, 0]);
      box(assets.own, [-5, 0, 4]);
      box(assets.lit, [5, 0, 0]);
    });
    expect([drawn.at(-5.5), drawn.at(-4.5, 4), drawn.drawCalls]).toEqual([
      near(128, 102, 0),
      near(0, 102, 0),
      2,
    ]);
    expect(drawn.at(5)).toEqual(near(93, 159, 190));
    const changed = await after(() => {
      const [pass] = assets.own.passes;
      pass.setUniform(pass.getHandle('green'), 1);
    });
    expect(changed.at(-5.5)).toEqual(near(128, 255, 0));
  });

  test('shadows fall only where the scene, the sun and the caster ask for them', async () => {
    await tab.page.evaluate(`window.addBar = ${addBar}`);
    const unshaded = await after(() => {
      floor();
      window.sun = add(cc.DirectionalLight, undefined, [-45, -90, 0], {
        csmLevel: 1,
        shadowDistance: 25,
      });
      window.casters = [box(assets.white, [-5, 4, 0]), box(assets.white, [-6, 5, 0])];
      const { root, arm, renderer } = addBar(cc, cc.director.getScene());
      root.setRotationFromEuler(-90, 0, 0);
      root.setPosition(-5, 4, 6);
      arm.setPosition(8, 0, 0);
      casters.push(renderer);
      globals.shadows.enabled = true;
    });
    const lit = unshaded.at(0, -5);
    expect(unshaded.at(-1)).toEqual(lit);
    const planar = await after(() => casters.forEach((each) => (each.shadowCastingMode = 1)));
    const darkened = near(...lit.map((byte) => byte * (1 - 76 / 255)));
    expect([planar.at(-1), planar.at(7, 5), planar.at(-1, 3), planar.at(0, -5)]).toEqual([
      darkened,
      darkened,
      lit,
      lit,
    ]);
    expect((await after(() => void (cc.macro.CUSTOM_PIPELINE_NAME = 'Builtin'))).at(-1)).toEqual(
      lit,
    );
    expect((await after(() => void (globals.shadows.type = 1))).at(-1)).toEqual(lit);
    const mapped = await after(() => void (sun.shadowEnabled = true));
    const ambient = near(93, 159, 190);
    expect([mapped.at(-1), mapped.at(7, 5), mapped.at(-1, 3), mapped.at(0, -5)]).toEqual([
      ambient,
      ambient,
      lit,
      lit,
    ]);
  });

  test('a camera that asks for the sky shows it, and metal reflects it', async () => {
    const hidden = await after(
      () => void Object.assign(globals.skybox, { enabled: true, envmap: assets.sky }),
    );
    expect(hidden.at()).toEqual(near(0));
    const ground = await after(
      () => void Object.assign(camera, { projection: 1, clearFlags: cc.Camera.ClearFlag.SKYBOX }),
    );
    expect(ground.at()).toEqual(
      near(...[0.44, 0.37, 0.32].map((part) => toneMapped(part * SKY_LIGHT))),
    );

    const dark = await after(async () => {
      globals.skybox.envmap = await new Promise((done) =>
        cc.resources.load('panorama/textureCube', (_, cube) => done(cube)),
      );
      const { material } = box(assets.white, [0, 0, 0]);
      material.setProperty('metallic', 1);
      material.setProperty('roughness', 0);
    });
    expect([dark.at(), dark.at(8)]).toEqual([near(0), near(toneMapped(0.25 * SKY_LIGHT))]);
    const mirror = await after(() => void (globals.skybox.envLightingType = 1));
    expect(mirror.at()).toEqual(near(toneMapped(2 * SKY_LIGHT)));

    const shown = (rgb: number[]) =>
      near(...rgb.map((byte) => toneMapped((byte / 255) * SKY_LIGHT)));
    expect((await after(() => void (globals.skybox.envmap = assets.faces))).at(4)).toEqual(
      shown(FACES.bottom),
    );
    expect((await after(() => camera.node.setRotationFromEuler(0, -90, 0))).at()).toEqual(
      shown(FACES.right),
    );
    const { textures } = await after(
      () => void Object.assign(globals.skybox, { enabled: false, envLightingType: 0 }),
    );
    expect(textures).toBe(hidden.textures - 1);
  });

  test('a LODGroup shows the level that fits, and a SpriteRenderer its frame', async () => {
    const close = await after(() => {
      window.group = add(cc.LODGroup, undefined, undefined, { objectSize: 4 });
      [-5, 0, 5].forEach((x, level) =>
        group.getLOD(level).insertRenderer(0, box(assets.unlit, [x, 0, 0])),
      );
      assets.frame.pixelsToUnit = 1;
      add(cc.SpriteRenderer, [0, 0, 5], [-90, 0, 0], { spriteFrame: assets.frame });
    });
    const levels = ({ at }) => [-5, 0, 5].map((x) => at(x)[0] > 0);
    expect(levels(close)).toEqual([true, false, false]);
    expect([close.at(0.8, 5), close.at(1.2, 5)]).toEqual([near(255, 0, 0), near(0)]);
    expect(levels(await after(() => void (group.objectSize = 2)))).toEqual([false, true, false]);
    expect(levels(await after(() => void (group.objectSize = 0.1)))).toEqual([false, false, false]);
    expect(levels(await after(() => group.forceLOD(2)))).toEqual([false, false, true]);
    expect(levels(await after(() => void (group.enabled = false)))).toEqual([true, true, true]);
  });

  test('a UIMeshRenderer draws its mesh between the sprites before and after it', async () => {
    const { at } = await after(() => {
      const root = add(cc.RenderRoot2D, undefined, [-90, 0, 0]).node;
      const sprite = (width, x) => {
        const { node } = add(cc.Sprite, [x, 0, 0], undefined, {
          sizeMode: 0,
          spriteFrame: assets.frame,
        });
        node.getComponent(cc.UITransform).setContentSize(width, 2);
        return node;
      };
      const mesh = box(assets.unlit, [0, 0, 0], [8, 8, 1]).node;
      mesh.addComponent(cc.UIMeshRenderer);
      for (const node of [sprite(16, 0), mesh, sprite(2, 2)]) root.addChild(node);
    });
    expect([at(-6), at(-2), at(2)]).toEqual([near(255, 0, 0), near(229), near(255, 0, 0)]);
  });
});
