import { importProject } from '@copra/project';
import { Color, EffectAsset, find, gfx, instantiate, Material, resources, Sprite } from 'cc';
import { createTestGame } from 'cc/testing';
import { asset, component, node, scene, writeProject } from '../../../tools/fixtures';
import { FLASH, MIXING, spriteEffect } from './effect-files';

describe('a sprite with a saved material', () => {
  let host;
  let sprite;
  beforeEach(async () => {
    const project = writeProject({
      'assets/resources/': { isBundle: true },
      'assets/resources/flash.effect': `\ufeff${FLASH.replaceAll('\n', '\r\n')}`,
      'assets/resources/mixing.chunk': MIXING,
      'assets/flash.mtl': {
        __type__: 'cc.Material',
        _effectAsset: asset('assets/resources/flash.effect'),
        _props: [{ amount: 0.25 }],
      },
      'assets/main.scene': scene([
        node('Hero', {}, [component('cc.Sprite', { _customMaterial: asset('assets/flash.mtl') })]),
      ]),
    });
    host = await createTestGame({ project });
    sprite = find('Hero').getComponent(Sprite);
  });
  afterEach(() => host.end());

  test("it has the effect's states and defaults, and the material's values", () => {
    const material = sprite.customMaterial;
    expect(material.effectAsset).toBe(resources.get('flash', EffectAsset));
    expect(material.getProperty('amount')).toBe(0.25);
    expect(material.getProperty('flash')).toMatchObject({ x: 0, z: 1 });
    expect(material.passes[0].priority).toBe(245);
    expect(material.passes[0].blendState.targets[0].blendSrc).toBe(gfx.BlendFactor.SRC_ALPHA);
  });

  test('its instance changes it alone, until it gets another custom material', () => {
    const shared = sprite.customMaterial;
    sprite.material.setProperty('flash', Color.RED);
    expect(sprite.getRenderMaterial(0).getProperty('flash').x).toBe(1);
    expect(instantiate(sprite.node).getComponent(Sprite).getRenderMaterial(0)).toBe(shared);
    expect(shared.getProperty('flash').x).toBe(0);
    sprite.customMaterial = null;
    expect(sprite.material.effectName).toBe('builtin-sprite');
  });

  test('a script finds a loaded effect by its name', () => {
    const material = new Material();
    material.initialize({ effectName: '../resources/flash' });
    expect(material.getProperty('amount')).toBe(0.5);
  });
});

test.each([
  [
    'lights itself',
    spriteEffect({ declarations: '#include <shading-standard>' }),
    /includes shading-standard/,
  ],
  ['is cut off', FLASH.slice(0, 200), /no complete CCEffect block/],
  ['has no pass', 'CCEffect %{ techniques: [{ name: opaque }] }%', /needs a pass/],
  [
    'doubles its includes without end',
    spriteEffect({ declarations: '#include <p0>' }) +
      Array.from(
        { length: 40 },
        (_, i) => `CCProgram p${i} %{\n#include <p${i + 1}>\n#include <p${i + 1}>\n}%`,
      ).join('\n') +
      'CCProgram p40 %{ }%',
    /characters long/,
  ],
])('an effect that %s is reported once, with its file', async (_, text, cause) => {
  const { problems } = await importProject(
    writeProject({ 'assets/resources/': { isBundle: true }, 'assets/resources/odd.effect': text }),
  );
  expect(problems).toEqual([
    expect.objectContaining({
      file: 'assets/resources/odd.effect',
      cause: expect.stringMatching(cause),
    }),
  ]);
});
