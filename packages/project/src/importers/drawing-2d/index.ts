import type { ImportSupport } from '../importer';
import { effectImporter } from './effect';
import { builtInEmitters, particleImporter, toBlendFactor } from './particle';

export const drawing2DSupport: ImportSupport = {
  importers: [
    effectImporter,
    particleImporter,
    // A chunk is no asset of its own: the effects that include it hold its text.
    { names: ['effect-header'], extensions: ['.chunk'], import: () => [] },
  ],
  builtIns: builtInEmitters,
  conversions: {
    'cc.ParticleSystem2D'(saved) {
      saved._srcBlendFactor = toBlendFactor(saved._srcBlendFactor, 2);
      saved._dstBlendFactor = toBlendFactor(saved._dstBlendFactor, 4);
    },
  },
  ignoredFields: {
    'cc.UIRenderer': ['_visFlags', '_sharedMaterial'],
    // Before Creator 3.6, a Mask was a renderer.
    'cc.Mask': [
      '_visFlags',
      '_sharedMaterial',
      '_customMaterial',
      '_materials',
      '_srcBlendFactor',
      '_dstBlendFactor',
      '_color',
      '_spriteFrame',
    ],
    'cc.ParticleSystem2D': ['preview', '_preview', '_texture'],
    'cc.MotionStreak': ['_preview'],
  },
};
