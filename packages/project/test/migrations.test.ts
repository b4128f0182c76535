import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BoxCollider2D, DirectionalLight, Label, Sprite, SpotLight } from 'cc';
import { importProject } from '@copra/project';
import {
  asset,
  color,
  component,
  file,
  instance,
  node,
  png,
  prefab,
  scene,
} from '../../../tools/fixtures';
import { uuidOf, writeProject } from '../../../tools/fixtures';
import { loadScene, open } from './support';

const PATH = 'assets/main.scene';

/** The imported objects of a scene that was saved with this `ver`, by type. */
async function imported(ver: string, components: any[], globals?: object) {
  const saved = file(scene([node('A', {}, components)], globals), { ver });
  const { manifest, folder } = await importProject(writeProject({ [PATH]: saved }));
  const { data, dataFile } = manifest.assets[uuidOf(PATH)];
  const { objects } = data ?? JSON.parse(readFileSync(join(folder, dataFile!), 'utf8'));
  return Object.fromEntries(objects.map((object) => [object.__type__, object]));
}

test('an outline moves into its label by the version of the file that holds it', async () => {
  const outlined = () =>
    node('Text', {}, [
      component('cc.Label'),
      component('cc.LabelOutline', { _width: 5, _color: color(9, 8, 7) }),
    ]);
  await open({
    'assets/old.prefab': file(prefab(outlined()), { ver: '1.1.43' }),
    [PATH]: scene([instance('assets/old.prefab'), outlined()]),
  });
  const [old, current] = (await loadScene(PATH)).getComponentsInChildren(Label);
  expect([old.enableOutline, old.outlineWidth, old.outlineColor.r]).toEqual([true, 5, 9]);
  expect(current.enableOutline).toBe(false);
});

test("an image mask's frame moves to a Sprite that keeps the node's size", async () => {
  const mask = component('cc.Mask', {
    _type: 3,
    _spriteFrame: asset('assets/a.png', 'spriteFrame'),
  });
  await open({
    'assets/a.png': png(4, 4),
    [PATH]: file(scene([node('A', {}, [mask])]), { ver: '1.1.38' }),
  });
  const sprite = (await loadScene(PATH)).getComponentInChildren(Sprite)!;
  expect([sprite.spriteFrame!.name, sprite.sizeMode]).toEqual(['a', Sprite.SizeMode.CUSTOM]);
});

test('the lights of Creator 3.0 get the shadow settings of their scene, and its units', async () => {
  const shadows = { __type__: 'cc.ShadowsInfo', _enabled: true, _bias: 0.00002, _autoAdapt: false };
  const lights = [
    component('cc.DirectionalLight', { _illuminance: 500 }),
    component('cc.SpotLight', { _luminance: 10 }),
  ];
  await open({ [PATH]: file(scene([node('A', {}, lights)], { shadows }), { ver: '1.1.27' }) });
  const root = await loadScene(PATH);
  expect(root.getComponentInChildren(DirectionalLight)).toMatchObject({
    illuminance: 500,
    shadowEnabled: true,
    shadowBias: expect.closeTo(0.2),
    shadowFixedArea: true,
  });
  expect(root.getComponentInChildren(SpotLight)!.luminance).toBeCloseTo(10 * Math.PI);
});

test("an old scene's ambient light, sky and fog get their present form", async () => {
  const objects = await imported('1.1.32', [], {
    ambient: { __type__: 'cc.AmbientInfo', _skyColor: color(51, 102, 255), _skyIllum: 7 },
    _skybox: { __type__: 'cc.SkyboxInfo', _useIBL: true, _applyDiffuseMap: true },
    fog: { __type__: 'cc.FogInfo', _fogColor: color(64, 0, 255) },
  });
  expect(objects['cc.AmbientInfo']).toMatchObject({
    _skyColorHDR: { x: 0.2, y: 0.4, z: 1 },
    _skyIllumHDR: 7,
  });
  expect(objects['cc.SkyboxInfo']).toMatchObject({ _useHDR: true, _envLightingType: 2 });
  expect(objects['cc.FogInfo']._fogColor).toMatchObject({ r: 127, g: 0, b: 255 });
});

test("an old curve's key frames become cubic keys", async () => {
  const keyFrames = [{ __type__: 'cc.Keyframe', time: 0.5, value: 2, inTangent: 3, outTangent: 4 }];
  const range = {
    __type__: 'cc.CurveRange',
    mode: 1,
    curve: { __type__: 'cc.AnimationCurve', keyFrames },
  };
  const objects = await imported('1.1.27', [component('assets/Any.ts', { range })]);
  expect(objects['cc.CurveRange'].spline).toMatchObject({
    _times: [0.5],
    _values: [{ interpolationMode: 2, value: 2, leftTangent: 3, rightTangent: 4 }],
  });
  expect(objects['cc.AnimationCurve']).toBeUndefined();
});

test('a private node becomes a node, and a prefab link is dropped', async () => {
  const saved: any[] = scene([node('Hidden', {}, [component('cc.PrefabLink')])]);
  saved.find(({ _name }) => _name === 'Hidden').__type__ = 'cc.PrivateNode';
  await open({ [PATH]: file(saved, { ver: '1.1.27' }) });
  expect((await loadScene(PATH)).getChildByName('Hidden')!.components).toEqual([]);
});

test('a 2D collider ignores the public names that Cocos does not save', async () => {
  await open({
    [PATH]: scene([node('A', {}, [component('cc.BoxCollider2D', { sensor: true, tag: 3 })])]),
  });
  const collider = (await loadScene(PATH)).getComponentInChildren(BoxCollider2D)!;
  expect([collider.sensor, collider.tag]).toEqual([false, 3]);
});
