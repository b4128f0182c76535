import type { ModelClip, ModelPose } from '@copra/core/internal';
import { LIMITS } from '../../../limits';
import { FbxCurve, TICKS_PER_SECOND } from './curve';
import type { FbxObject } from './fbx-file';
import type { FbxShape } from './shapes';
import { CHANNELS, restingValue } from './transforms';
import type { ChannelReader } from './transforms';

export interface PosedNode {
  object: FbxObject;
  pose(read: ChannelReader): ModelPose;
  /** Those of its mesh. */
  shapes: FbxShape[];
}

export interface Timing {
  framesPerSecond: number;
  /** `keys` keeps the file's times. With the others, the take or its first key starts at 0. */
  start: 'keys' | 'take' | 'first key';
}

/** For x, y and z: a curve, or a number that does not change. */
type Channel = (FbxCurve | number)[];

/** The groups of curves in each of a take's layers. */
type Layers = Set<FbxObject>[];

function readPercentages(layers: Layers, nodes: PosedNode[]) {
  return nodes.flatMap(({ shapes }, node) =>
    shapes.flatMap((source, shape) =>
      source.channel
        .all('AnimationCurveNode', 'DeformPercent')
        .filter((group) => layers.some((layer) => layer.has(group)))
        .flatMap((group) => group.all('AnimationCurve', 'd|DeformPercent'))
        .map((each) => ({ node, shape, source, curve: new FbxCurve(each) }))
        .filter(({ curve }) => curve.times.length > 0)
        .slice(0, 1),
    ),
  );
}

function readChannels(layers: Layers, nodes: PosedNode[], skipped: Set<string>) {
  const channels = new Map<FbxObject, Partial<Record<string, Channel>>>();
  for (const { object } of nodes) {
    for (const name of CHANNELS) {
      const connected = object.all('AnimationCurveNode', name);
      const [group, ...others] = layers.flatMap((layer) =>
        connected.filter((each) => layer.has(each)),
      );
      if (!group) continue;
      if (others.some(({ inputs }) => inputs.length > 0)) skipped.add('blended animation layers');
      const channel = ['d|X', 'd|Y', 'd|Z'].map((axis, i) => {
        const [curve] = group.all('AnimationCurve', axis).map((each) => new FbxCurve(each));
        return curve?.times.length ? curve : group.number(axis, restingValue(object, name)[i]);
      });
      channels.set(object, { ...channels.get(object), [name]: channel });
    }
  }
  return channels;
}

/** Samples a take once per frame, since FBX animates angles and a clip animates quaternions. */
export function bakeTake(
  take: FbxObject,
  nodes: PosedNode[],
  { framesPerSecond, start }: Timing,
  skipped: Set<string>,
): ModelClip {
  const layers = take
    .all('AnimationLayer')
    .map((layer) => new Set(layer.all('AnimationCurveNode')));
  const channels = readChannels(layers, nodes, skipped);
  const percentages = readPercentages(layers, nodes);
  const curves = [...channels.values()]
    .flatMap((byName) => Object.values(byName).flat())
    .filter((each) => each instanceof FbxCurve)
    .concat(percentages.map(({ curve }) => curve));
  let [from, to] = ['LocalStart', 'LocalStop'].map(
    (name) => take.number(name, 0) / TICKS_PER_SECOND,
  );
  if (curves.length > 0 && (start !== 'take' || to <= from)) {
    from = curves.reduce((first, { times }) => Math.min(first, times[0]), Infinity);
    to = curves.reduce((last, { times }) => Math.max(last, times.at(-1)!), -Infinity);
  }
  const frames = Math.max(0, Math.ceil((to - from) * framesPerSecond - 1e-3));
  if (!(frames <= LIMITS.takeFrames)) {
    throw new Error(
      `its take "${take.name}" has ${frames} frames, and the limit is ${LIMITS.takeFrames}`,
    );
  }
  const moments = Array.from({ length: frames + 1 }, (_, i) =>
    Math.min(to, from + i / framesPerSecond),
  );
  const times = moments.map((time) => time - (start === 'keys' ? 0 : from));
  const readers = moments.map((time): ChannelReader => (object, name) => {
    const channel = channels.get(object)?.[name];
    if (!channel) return restingValue(object, name);
    return channel.map((axis) => (typeof axis === 'number' ? axis : axis.valueAt(time)));
  });
  const tracks = nodes.flatMap(({ object, pose }, node) => {
    if (!channels.has(object)) return [];
    const poses = readers.map(pose);
    return (['position', 'rotation', 'scale'] as const).map((property) => {
      const values = poses.flatMap((each) => each[property]);
      return { node, property, interpolation: 'linear' as const, times, values };
    });
  });
  return {
    name: take.name,
    duration: Math.max(0, times[frames]),
    tracks: curves.length > 0 ? tracks : [],
    weightTracks: percentages.map(({ node, shape, source, curve }) => {
      const values = moments.map((time) => source.weightAt(curve.valueAt(time)));
      return { node, shape, interpolation: 'linear', times, values };
    }),
  };
}
