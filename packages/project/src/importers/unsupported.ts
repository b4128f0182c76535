import type { Problem } from './importer';

/** By the `importer` of a `.meta`. */
const KINDS = new Map([
  ['animation-graph', 'animation graphs'],
  ['animation-graph-variant', 'animation graphs'],
  ['animation-mask', 'animation masks'],
  ['dragonbones', 'DragonBones animations'],
  ['dragonbones-atlas', 'DragonBones animations'],
  ['render-pipeline', 'custom render pipelines'],
  ['render-texture', 'render textures'],
  ['spine-data', 'Spine animations'],
  ['terrain', 'terrain'],
  ['tiled-map', 'tile maps'],
  ['video-clip', 'video'],
]);

export function unsupportedProblem(importer: string): Omit<Problem, 'file'> {
  return {
    kind: 'unsupported',
    cause: `Copra does not support ${KINDS.get(importer) ?? `assets of the kind "${importer}"`}.`,
    effect: 'The file cannot be loaded, and references to it are null.',
  };
}
