// Creator rewrites older files when it opens them. These are the same changes, made on import.
import { asArray, asObject, valueOr } from '../../files/json';
import { isOlderThan } from '../../files/meta';
import { forEachTyped } from './saved-objects';
import type { Item, SavedObjects } from './saved-objects';

interface Migration {
  /** It applies to files that were saved before this `ver`. Without one it applies to all. */
  before?: string;
  types: string[];
  change(item: Item, saved: SavedObjects): void;
}

/** A newer key that is already there wins. */
function rename(item: Item, names: Record<string, string>, to = item): void {
  for (const [from, key] of Object.entries(names)) {
    if (!(from in item)) continue;
    to[key] ??= item[from];
    delete item[from];
  }
}

/** Gives a value an HDR and an LDR form. */
function split(item: Item, key: string, toLDR = (value: unknown) => value): void {
  if (item[key] === undefined) return;
  item[`${key}HDR`] ??= item[key];
  item[`${key}LDR`] ??= toLDR(item[key]);
}

const DEFAULT_EXPOSURE = 1 / 38400;
const times = (factor: number) => (value: unknown) => valueOr(value, 0) * factor;

function toSpline(value: unknown, saved: SavedObjects): Item {
  const curve = saved.resolve(value) ?? {};
  const keys = saved.list(curve.keyFrames);
  const extrapolation = (wrapMode: unknown) => (wrapMode === 2 ? 2 : wrapMode === 22 ? 3 : 1);
  return {
    __type__: 'cc.RealCurve',
    _times: keys.map((key) => valueOr(key.time, 0)),
    _values: keys.map((key) => ({
      __type__: 'cc.RealKeyframeValue',
      interpolationMode: 2,
      tangentWeightMode: 0,
      value: valueOr(key.value, 0),
      leftTangent: valueOr(key.inTangent, 0),
      rightTangent: valueOr(key.outTangent, 0),
      leftTangentWeight: 0,
      rightTangentWeight: 0,
      easingMethod: 0,
    })),
    preExtrapolation: extrapolation(curve.preWrapMode ?? 2),
    postExtrapolation: extrapolation(curve.postWrapMode),
  };
}

const LIGHT_SHADOW = { _pcf: '_shadowPcf', _bias: '_shadowBias', _normalBias: '_shadowNormalBias' };
const SUN_SHADOW = {
  ...LIGHT_SHADOW,
  _saturation: '_shadowSaturation',
  _shadowDistance: '_shadowDistance',
  _invisibleOcclusionRange: '_shadowInvisibleOcclusionRange',
  _fixedArea: '_shadowFixedArea',
  _near: '_shadowNear',
  _far: '_shadowFar',
  _orthoSize: '_shadowOrthoSize',
};

const RENAMED_PARTICLE_KEYS = { startSize: 'startSizeX', startRotation: 'startRotationZ' };
const RENAMED_OVERRIDES = new Map([
  ...Object.entries(RENAMED_PARTICLE_KEYS),
  ['lightmapSettings', 'bakeSettings'],
]);

const MIGRATIONS: Migration[] = [
  {
    before: '1.1.30',
    types: ['cc.CurveRange'],
    change(range, saved) {
      for (const end of ['', 'Min', 'Max']) {
        if (range[`curve${end}`]) range[`spline${end}`] ??= toSpline(range[`curve${end}`], saved);
        delete range[`curve${end}`];
      }
    },
  },
  {
    before: '1.1.31',
    types: ['cc.ShadowsInfo'],
    change(shadows) {
      if (typeof shadows._bias !== 'number') return;
      shadows._bias = Math.min(Math.max(shadows._bias * 10_000, 0.01), 1);
    },
  },
  { types: ['cc.PrivateNode'], change: (node) => (node.__type__ = 'cc.Node') },
  {
    before: '1.1.33',
    types: ['cc.ShadowsInfo'],
    change(shadows) {
      if ('_autoAdapt' in shadows) shadows._fixedArea = !shadows._autoAdapt;
      delete shadows._autoAdapt;
    },
  },
  {
    before: '1.1.35',
    types: ['cc.DirectionalLight', 'cc.SphereLight', 'cc.SpotLight'],
    change(light) {
      split(light, '_illuminance', times(DEFAULT_EXPOSURE));
      split(light, '_luminance', times(DEFAULT_EXPOSURE * 10_000));
    },
  },
  {
    before: '1.1.35',
    types: ['cc.AmbientInfo'],
    change(ambient) {
      split(ambient, '_skyIllum', times(DEFAULT_EXPOSURE));
      for (const key of ['_skyColor', '_groundAlbedo']) {
        const color = asObject(ambient[key]);
        if (color.__type__ === 'cc.Color') {
          const [x, y, z, w] = [color.r, color.g, color.b, color.a].map(times(1 / 255));
          ambient[key] = { __type__: 'cc.Vec4', x, y, z, w };
        }
        split(ambient, key);
      }
    },
  },
  {
    before: '1.1.35',
    types: ['cc.SkyboxInfo'],
    change(skybox) {
      split(skybox, '_envmap');
      skybox._useHDR = true;
    },
  },
  {
    before: '1.1.35',
    types: ['cc.FogInfo'],
    change(fog) {
      const color = asObject(fog._fogColor);
      for (const key of 'rgb')
        color[key] = Math.floor(255 * Math.sqrt(valueOr(color[key], 0) / 255));
    },
  },
  {
    before: '1.1.36',
    types: ['cc.SkyboxInfo'],
    change(skybox) {
      if (skybox._useIBL) skybox._envLightingType = skybox._applyDiffuseMap ? 2 : 1;
      delete skybox._useIBL;
      delete skybox._applyDiffuseMap;
    },
  },
  {
    before: '1.1.37',
    types: ['cc.DirectionalLight', 'cc.SpotLight'],
    change(light, saved) {
      const shadows = saved.resolve(saved.resolve(saved.items[saved.root]._globals)?.shadows);
      const names = light.__type__ === 'cc.SpotLight' ? LIGHT_SHADOW : SUN_SHADOW;
      rename({ ...shadows }, { ...names, _enabled: '_shadowEnabled' }, light);
    },
  },
  {
    before: '1.1.38',
    types: ['cc.SphereLight', 'cc.SpotLight'],
    change(light) {
      for (const key of ['_luminance', '_luminanceHDR', '_luminanceLDR']) {
        if (typeof light[key] === 'number') light[key] *= Math.PI;
      }
    },
  },
  {
    before: '1.1.48',
    types: ['cc.Mask'],
    change(mask, saved) {
      const components = saved.resolve(mask.node)?._components;
      if (mask._type === 3 && mask._spriteFrame && !saved.sibling(mask, 'cc.Sprite')) {
        const { node, _spriteFrame } = mask;
        const sprite = { __type__: 'cc.Sprite', node, _enabled: true, _spriteFrame, _sizeMode: 0 };
        asArray(components).push(saved.add(sprite));
      }
      delete mask._spriteFrame;
    },
  },
  {
    before: '1.1.50',
    types: ['cc.LabelOutline', 'cc.LabelShadow'],
    change(effect, saved) {
      const label = saved.sibling(effect, 'cc.Label');
      if (!label) return;
      const isOutline = effect.__type__ === 'cc.LabelOutline';
      label[isOutline ? '_enableOutline' : '_enableShadow'] = effect._enabled ?? true;
      const moved = isOutline
        ? { _outlineColor: effect._color, _outlineWidth: effect._width }
        : { _shadowColor: effect._color, _shadowOffset: effect._offset, _shadowBlur: effect._blur };
      for (const [key, value] of Object.entries(moved)) if (value !== undefined) label[key] = value;
      for (const key of ['_color', '_width', '_offset', '_blur']) delete effect[key];
    },
  },
  {
    types: ['cc.MeshRenderer', 'cc.SkinnedMeshRenderer'],
    change: (renderer) => rename(renderer, { lightmapSettings: 'bakeSettings' }),
  },
  {
    types: ['cc.ModelLightmapSettings'],
    change: (settings) => (settings.__type__ = 'cc.ModelBakeSettings'),
  },
  {
    // It only shows the editor which prefab a node once came from.
    types: ['cc.PrefabLink'],
    change(link, saved) {
      const node = saved.resolve(link.node);
      if (node)
        node._components = asArray(node._components).filter((c) => saved.resolve(c) !== link);
    },
  },
  { types: ['cc.ParticleSystem'], change: (system) => rename(system, RENAMED_PARTICLE_KEYS) },
  {
    types: ['cc.TextureAnimationModule'],
    change: (module) => rename(module, { numTilesX: '_numTilesX', numTilesY: '_numTilesY' }),
  },
  {
    types: ['cc.HingeConstraint'],
    change: (hinge) => rename(hinge, { axisA: '_axis', pivotA: '_pivotA', pivotB: '_pivotB' }),
  },
  {
    types: ['CCPropertyOverrideInfo'],
    change(override, saved) {
      const path = asArray(override.propertyPath);
      // A script may have a field of the same name, but its value is no object of the engine.
      const isBuiltIn =
        path.length > 1 || saved.resolve(override.value)?.__type__?.startsWith('cc.');
      const key = RENAMED_OVERRIDES.get(path[0] as string);
      if (key && isBuiltIn) path[0] = key;
    },
  },
];

/** Brings the objects of one file to the shape that Creator 3.8 saves. */
export function migrate(saved: SavedObjects, ver: string): void {
  const due = MIGRATIONS.filter(({ before }) => !before || isOlderThan({ ver }, before));
  const byType = new Map(due.flatMap(({ types }) => types.map((type) => [type, [] as Item[]])));
  forEachTyped(saved.items, (item) => byType.get(item.__type__!)?.push(item));
  for (const { types, change } of due) {
    for (const type of types) for (const item of byType.get(type)!) change(item, saved);
  }
}
