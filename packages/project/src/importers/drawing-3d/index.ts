import type { Conversion, ImportSupport } from '../importer';
import { builtIns } from './built-ins';
import { materialImporter } from './material';
import { cubemapImporter } from './texture-cube';

export { describeSavedMaterial, materialAsset, savedColor, savedVector } from './material-asset';
export type { MaterialDescription } from './material-asset';

const UNUSED_SKY_ASSETS = [
  '_envmap',
  '_diffuseMapHDR',
  '_diffuseMapLDR',
  '_reflectionHDR',
  '_reflectionLDR',
  '_editableMaterial',
];

/** Creator saves these values twice. Where only the older name is there, it counts. */
function preferHDR(...names: string[]): Conversion {
  return (saved) => {
    for (const name of names) if (name in saved) saved[`${name}HDR`] ??= saved[name];
  };
}

/** A field that Copra lacks stays only where it has an effect, so that `copra check` reports it. */
const markBakedLight: Conversion = (saved, resolve) => {
  const settings = resolve(saved.bakeSettings);
  if (settings?.texture) saved.lightmap = true;
  if (settings?._useLightProbe) saved.lightProbe = true;
  delete saved.bakeSettings;
};

/** Copra works out diffuse light and reflections from the sky itself, so their pictures need no loading. */
const trimSky: Conversion = (saved) => {
  if (saved._editableMaterial) saved.skyboxMaterial = true;
  for (const name of UNUSED_SKY_ASSETS) delete saved[name];
};

const OLD_SHADOWS =
  '_autoAdapt _pcf _bias _near _far _aspect _orthoSize _fixedArea _normalBias _shadowDistance ' +
  '_invisibleOcclusionRange _saturation _packing _linear _selfShadow _firstSetCSM';

export const drawing3DSupport: ImportSupport = {
  importers: [materialImporter, cubemapImporter],
  builtIns,
  conversions: {
    'cc.MeshRenderer': markBakedLight,
    'cc.SkyboxInfo': trimSky,
    'cc.DirectionalLight': preferHDR('_illuminance'),
    'cc.SphereLight': preferHDR('_luminance'),
    'cc.SpotLight': preferHDR('_luminance'),
    'cc.PointLight': preferHDR('_luminance'),
  },
  ignoredFields: {
    'cc.MeshRenderer': [
      'bakeSettings',
      'lightmapSettings',
      '_viewID',
      '_receiveShadows',
      '_reflectionProbeId',
      '_reflectionProbeBlendId',
      '_reflectionProbeBlendWeight',
      '_enabledGlobalStandardSkinObject',
      '_enabledStandardSkin',
      '_enableDynamicBatching',
    ],
    'cc.SpriteRenderer': ['_mode', '_color', '_flipX', '_flipY', '_size'],
    'cc.UIMeshRenderer': ['_priority'],
    'cc.Light': ['_staticSettings', '_bakeType', '_illuminance', '_luminance'],
    'cc.DirectionalLight': [
      '_csmLayerLambda',
      '_csmOptimizationMode',
      '_csmAdvancedOptions',
      '_csmLayersTransition',
      '_csmTransitionRange',
    ],
    'cc.SceneGlobals': [
      'octree',
      'skin',
      'lightProbeInfo',
      'bakedWithStationaryMainLight',
      'bakedWithHighpLightmap',
      'disableLightmap',
    ],
    'cc.AmbientInfo': ['_skyColor', '_skyIllum', '_groundAlbedo'],
    'cc.ShadowsInfo': OLD_SHADOWS.split(' '),
    'cc.SkyboxInfo': ['_isRGBE', '_useIBL', '_applyDiffuseMap'],
  },
};
