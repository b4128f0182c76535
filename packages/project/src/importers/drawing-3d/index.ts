import type { Conversion, ImportSupport } from '../importer';
import { builtIns } from './built-ins';
import { materialImporter } from './material';
import { cubemapImporter } from './texture-cube';

export { describeSavedMaterial, materialAsset, savedColor, savedVector } from './material-asset';
export type { MaterialDescription } from './material-asset';

/** Creator saves these values twice. Where only the older name is there, it counts. */
function preferHDR(...names: string[]): Conversion {
  return (saved) => {
    for (const name of names) if (name in saved) saved[`${name}HDR`] ??= saved[name];
  };
}

const BAKING = ['bakeSettings', 'lightmapSettings'];
const OLD_SHADOWS =
  '_autoAdapt _pcf _bias _near _far _aspect _orthoSize _fixedArea _normalBias _shadowDistance ' +
  '_invisibleOcclusionRange _saturation _packing _linear _selfShadow _firstSetCSM';

export const drawing3DSupport: ImportSupport = {
  importers: [materialImporter, cubemapImporter],
  builtIns,
  conversions: {
    'cc.DirectionalLight': preferHDR('_illuminance'),
    'cc.SphereLight': preferHDR('_luminance'),
    'cc.SpotLight': preferHDR('_luminance'),
    'cc.PointLight': preferHDR('_luminance'),
  },
  ignoredFields: {
    'cc.MeshRenderer': [
      ...BAKING,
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
    'cc.SkyboxInfo': [
      '_envmap',
      '_diffuseMapHDR',
      '_diffuseMapLDR',
      '_reflectionHDR',
      '_reflectionLDR',
      '_editableMaterial',
      '_isRGBE',
      '_useIBL',
      '_applyDiffuseMap',
    ],
  },
};
