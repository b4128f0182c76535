// What the two saved forms of a clip have in common.
import type { CurveData, PathStepData, TrackData, Untyped } from '@copra/core/internal';

/** An object of a `.anim` file, with its `{ __id__ }` references replaced by their objects. */
export type Saved = Record<string, Untyped>;

/** A part of a clip that Copra cannot play. Its message completes "The clip has ...". */
export class UnsupportedPart extends Error {}

/** The names of the channels of each kind of track that has several. */
export const CHANNEL_NAMES = {
  vector: ['x', 'y', 'z', 'w'],
  color: ['r', 'g', 'b', 'a'],
  size: ['width', 'height'],
};

/** The clip of a file, which is either a list of objects or a single object. */
export function resolveReferences(json: unknown): Saved | undefined {
  const objects = (Array.isArray(json) ? json : [json]) as (Saved | undefined)[];
  const resolve = (value: Saved | undefined, above: readonly unknown[]): Untyped => {
    if (typeof value !== 'object' || value === null) return value;
    if (above.includes(value)) return null;
    const trail = [...above, value];
    if (Array.isArray(value)) return value.map((item: Saved) => resolve(item, trail) as unknown);
    if ('__id__' in value) return resolve(objects[value.__id__ as number], trail);
    return Object.fromEntries(
      Object.entries(value)
        .filter(([key]) => key !== '__editorExtras__')
        .map(([key, item]) => [key, resolve(item as Saved, trail)]),
    );
  };
  return resolve(objects[0], []) as Saved | undefined;
}

/** Where a track's values go, from the saved steps of its path and its saved proxy. */
export function targetOf(
  steps: unknown[],
  proxy?: Saved | null,
): Pick<TrackData, 'path' | 'uniform'> {
  const path = steps.map((step): PathStepData => {
    if (typeof step === 'string' || typeof step === 'number') return step;
    const { path: node, component, __type__ } = step as Saved;
    if (component !== undefined) return { component: String(component) };
    if (node !== undefined || /Hiera/.test(String(__type__))) return { node: String(node ?? '') };
    throw new UnsupportedPart(`a path with a step of the type ${__type__}`);
  });
  if (!proxy) return { path };
  if (typeof proxy.uniformName !== 'string') {
    throw new UnsupportedPart(`a track that sets a ${proxy.__type__}`);
  }
  const { uniformName: name, passIndex, channelIndex } = proxy as Record<string, never>;
  return { path, uniform: { name, pass: passIndex ?? 0, channel: channelIndex ?? undefined } };
}

/** Puts curves that are named by a member, such as `x` or `r`, into the track that has them. */
export function arrangeChannels(named: Map<string, CurveData>): Pick<TrackData, 'kind' | 'curves'> {
  const given = [...named.keys()];
  for (const [kind, names] of Object.entries(CHANNEL_NAMES)) {
    if (!given.every((name) => names.includes(name))) continue;
    const count = Math.max(2, ...given.map((name) => names.indexOf(name) + 1));
    const curves = names
      .slice(0, count)
      .map((name) => named.get(name) ?? { times: [], values: [] });
    return { kind: kind as TrackData['kind'], curves };
  }
  throw new UnsupportedPart(`a track with the channels ${given.join(', ')}`);
}

/** A curve, if its keys are sound. Keys that the editor saved out of order are sorted. */
export function curveOf(times: unknown, values: unknown[]): CurveData {
  if (!Array.isArray(times) || times.length !== values.length || !times.every(Number.isFinite)) {
    throw new Error('A curve does not have one time for each value.');
  }
  const keys = (times as number[]).map((time, i) => ({ time, value: values[i] }));
  keys.sort((a, b) => a.time - b.time);
  return { times: keys.map(({ time }) => time), values: keys.map(({ value }) => value) };
}

/** A number key without the settings that have no effect. A plain linear key is just its value. */
export function compactRealKey(key: Saved): unknown {
  const names = [
    'interpolationMode',
    'tangentWeightMode',
    'easingMethod',
    'leftTangent',
    'rightTangent',
  ];
  if (key.tangentWeightMode) names.push('leftTangentWeight', 'rightTangentWeight');
  const settings = names.filter((name) => key[name]).map((name) => [name, key[name] as unknown]);
  const value: unknown = key.value ?? 0;
  return settings.length === 0 ? value : { value, ...Object.fromEntries(settings) };
}

export function quatOf({ x = 0, y = 0, z = 0, w = 1 }: Saved = {}): Record<string, unknown> {
  return { x, y, z, w };
}
