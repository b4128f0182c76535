import { asArray, asObject } from '../files/json';
import type { ImportContext, ImportedAsset, SourceFile } from './importer';

/** By the `importer` of a `.meta`: what users call the kind, and the class of its placeholder. */
const KINDS = new Map<string, [name: string, type?: string]>([
  ['animation-graph', ['animation graphs']],
  ['animation-graph-variant', ['animation graphs']],
  ['animation-mask', ['animation masks']],
  ['dragonbones', ['DragonBones animations', 'dragonBones.DragonBonesAsset']],
  ['dragonbones-atlas', ['DragonBones animations', 'dragonBones.DragonBonesAtlasAsset']],
  ['render-pipeline', ['custom render pipelines']],
  ['render-texture', ['render textures', 'cc.RenderTexture']],
  ['spine-data', ['Spine animations', 'sp.SkeletonData']],
  ['terrain', ['terrain']],
  ['tiled-map', ['tile maps', 'cc.TiledMapAsset']],
  ['video-clip', ['video', 'cc.VideoClip']],
]);

function lastTimeIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const own = Number(Reflect.get(value, 'time')) || 0;
  return Object.values(value).reduce<number>((last, it) => Math.max(last, lastTimeIn(it)), own);
}

/** The length and the events of each animation of a Spine skeleton in JSON. */
function spineTiming(skeleton: Record<string, unknown>): object {
  const animations = Object.entries(asObject(skeleton.animations)).map(([name, animation]) => ({
    name,
    duration: lastTimeIn(animation),
    events: asArray(asObject(animation).events).map((key) => {
      const eventName = String(asObject(key).name);
      const values = { ...asObject(asObject(skeleton.events)[eventName]), ...asObject(key) };
      const { time = 0, int = 0, float = 0, string = '' } = values;
      return { name: eventName, time, intValue: int, floatValue: float, stringValue: string };
    }),
  }));
  return { animations };
}

/** Reports a kind of file that Copra lacks. Scripts load some kinds, so those get a placeholder. */
export function importUnsupported(file: SourceFile, context: ImportContext): ImportedAsset[] {
  const { importer, uuid } = file.meta;
  const [kind, type] = KINDS.get(importer) ?? [`assets of the kind "${importer}"`];
  context.report({
    kind: 'unsupported',
    cause: `Copra does not support ${kind}.`,
    effect: type
      ? 'It loads as a placeholder, which shows nothing.'
      : 'The file cannot be loaded, and references to it are null.',
  });
  const hasTiming = importer === 'spine-data' && file.path.endsWith('.json');
  const data = hasTiming ? spineTiming(asObject(file.json())) : undefined;
  return type ? [{ uuid, type, name: file.name, data }] : [];
}
