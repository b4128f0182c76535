import type { Conversion, ImportSupport } from '../importer';

/**
 * Older versions of Creator save a range's values for all of its modes. This keeps those of the
 * mode in use, as the editor's own build does.
 */
function keepUsed(modeKey: string, keysByMode: readonly (readonly string[])[]): Conversion {
  return (saved) => {
    const used = keysByMode[Number(saved[modeKey] ?? 0)] ?? [];
    for (const key of keysByMode.flat()) if (!used.includes(key)) delete saved[key];
  };
}

export const particles3DSupport: ImportSupport = {
  conversions: {
    // Older versions of Creator save one size and one angle, under these names only.
    'cc.ParticleSystem'(saved) {
      if (saved.startSize) saved.startSizeX ??= saved.startSize;
      if (saved.startRotation) saved.startRotationZ ??= saved.startRotation;
    },
    // They also save a line's material under a name of its own.
    'cc.Line'(saved) {
      if (saved._material) saved._materials = [saved._material];
    },
    'cc.CurveRange': keepUsed('mode', [[], ['spline'], ['splineMin', 'splineMax'], []]),
    'cc.GradientRange': keepUsed('_mode', [
      ['color'],
      ['gradient'],
      ['colorMin', 'colorMax'],
      ['gradientMin', 'gradientMax'],
      ['gradient'],
    ]),
  },
  // Copra simulates every system on the CPU, and culls none.
  ignoredFields: {
    // prettier-ignore
    'cc.ParticleSystem': [
      'startSize', 'startRotation', 'enableCulling', '_enableCulling', '_renderCulling', '_cullingMode',
      '_dataCulling', '_aabbHalfX', '_aabbHalfY', '_aabbHalfZ',
      // Cocos reads these from the noise module alone.
      'useNoise', 'strengthX', 'strengthY', 'strengthZ', 'noiseSpeedX', 'noiseSpeedY', 'noiseSpeedZ',
      'noiseFrequency', 'octaves', 'octaveMultiplier', 'octaveScale',
    ],
    'cc.ParticleSystemRenderer': ['_useGPU', '_cpuMaterial', '_gpuMaterial', '_particleSystem'],
    'cc.CurveRange': ['curve', 'curveMin', 'curveMax'],
    'cc.Line': ['_material'],
    'cc.Burst': ['minCount', 'maxCount'],
    'cc.TextureAnimationModule': ['_mode', '_flipU', '_flipV', '_uvChannelMask'],
    'cc.TrailModule': ['mode', '_particleSystem'],
    'cc.NoiseModule': ['_remapX', '_remapY', '_remapZ'],
  },
};
