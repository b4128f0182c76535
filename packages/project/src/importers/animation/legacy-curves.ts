// Clips as Creator saved them before 3.3: curves of whole values, with shared lists of times.
import { RealInterpolationMode, TangentWeightMode } from '@copra/core';
import { EASING_NAMES } from '@copra/core/internal';
import type { CurveData, TrackData } from '@copra/core/internal';
import {
  arrangeChannels,
  CHANNEL_NAMES,
  compactRealKey,
  curveOf,
  quatOf,
  targetOf,
  UnsupportedPart,
} from './saved-clip';
import type { Saved } from './saved-clip';

/** The number of an easing, or the x1, y1, x2 and y2 of a Bézier timing curve. */
type Easing = number | number[];

const MEMBERS: Record<string, string[] | undefined> = {
  'cc.Vec2': CHANNEL_NAMES.vector.slice(0, 2),
  'cc.Vec3': CHANNEL_NAMES.vector.slice(0, 3),
  'cc.Vec4': CHANNEL_NAMES.vector,
  'cc.Color': CHANNEL_NAMES.color,
  'cc.Size': CHANNEL_NAMES.size,
};

function easingAt(data: Saved, index: number): Easing {
  if (data.interpolate === false) return EASING_NAMES.indexOf('constant');
  const given: unknown =
    data.easingMethod ?? (data.easingMethods as unknown[] | undefined)?.[index];
  if (Array.isArray(given)) return given as number[];
  return Math.max(0, EASING_NAMES.indexOf(given as never));
}

function realCurve(times: number[], values: number[], data: Saved): CurveData {
  const keys = values.map((value): Record<string, number> => ({ value }));
  keys.slice(0, -1).forEach((key, i) => {
    const easing = easingAt(data, i);
    if (typeof easing === 'number') return void (key.easingMethod = easing);
    // A timing curve becomes two weighted handles. An upright handle leans a little, to have a slope.
    const next = keys[i + 1];
    const seconds = times[i + 1] - times[i];
    const change = next.value - key.value;
    const [outX, outY] = [Math.max(easing[0] * seconds, 1e-7), easing[1] * change];
    const [inX, inY] = [Math.max((1 - easing[2]) * seconds, 1e-7), (1 - easing[3]) * change];
    key.interpolationMode = RealInterpolationMode.CUBIC;
    key.tangentWeightMode |= TangentWeightMode.RIGHT;
    key.rightTangent = outY / outX;
    key.rightTangentWeight = Math.hypot(outX, outY);
    next.tangentWeightMode = TangentWeightMode.LEFT;
    next.leftTangent = inY / inX;
    next.leftTangentWeight = Math.hypot(inX, inY);
  });
  return curveOf(times, keys.map(compactRealKey));
}

function convertData(data: Saved, clip: Saved): Pick<TrackData, 'kind' | 'curves'> {
  // A curve with a single value needs no times.
  const times = data.keys < 0 ? [0] : (clip._keys as number[][] | undefined)?.[data.keys as number];
  const values = data.values as Saved[];
  const type = String(values?.[0]?.__type__);
  if (!Array.isArray(values) || (times && !Array.isArray(times)) || type.includes('CubicSpline')) {
    throw new UnsupportedPart('packed keys from a model');
  }
  const whole = curveOf(times, values);
  if (values.every((value) => typeof value === 'number')) {
    return { kind: 'real', curves: [realCurve(times!, values, data)] };
  }
  if (type === 'cc.Quat') {
    const keys = values.map((value, i) => ({
      value: quatOf(value),
      easingMethod: easingAt(data, i),
    }));
    return { kind: 'quat', curves: [curveOf(times, keys)] };
  }
  const members = MEMBERS[type];
  if (!members) return { kind: 'object', curves: [whole] };
  const channelOf = (name: string): CurveData => {
    const numbers = values.map((value) => Number(value[name] ?? (name === 'a' ? 255 : 0)));
    return realCurve(times!, numbers, data);
  };
  return arrangeChannels(new Map(members.map((name) => [name, channelOf(name)])));
}

/** The oldest form lists the curves by node, then by component, then by property. */
function curvesByNode(clip: Saved): Saved[] {
  const list = (steps: unknown[], properties: unknown): Saved[] =>
    Object.entries(properties ?? {}).map(([name, data]) => ({ modifiers: [...steps, name], data }));
  return Object.entries((clip.curveDatas ?? {}) as Record<string, Saved>).flatMap(
    ([path, node]) => [
      ...list([{ path }], node.props),
      ...Object.entries((node.comps ?? {}) as Saved).flatMap(([component, properties]) =>
        list([{ path }, { component }], properties),
      ),
    ],
  );
}

/** One conversion per track, so that a bad track costs only itself. */
export function legacyTracks(clip: Saved): (() => TrackData)[] {
  const saved = (clip._curves ?? []) as Saved[];
  const curves = saved.length > 0 ? saved : curvesByNode(clip);
  const target = ({ modifiers, valueAdapter }: Saved): Pick<TrackData, 'path' | 'uniform'> =>
    targetOf((modifiers ?? []) as unknown[], valueAdapter as Saved);
  const whole = curves
    .filter(({ commonTarget }) => typeof commonTarget !== 'number')
    .map((curve) => () => ({ ...target(curve), ...convertData(curve.data as Saved, clip) }));
  // The curves of a common target each set one member of its value, such as the x of a position.
  const byMember = ((clip._commonTargets ?? []) as Saved[]).map((common, index) => () => {
    const named = curves
      .filter(({ commonTarget }) => commonTarget === index)
      .map(
        ({ modifiers, data }) =>
          [String(modifiers), convertData(data as Saved, clip).curves[0]] as const,
      );
    return { ...target(common), ...arrangeChannels(new Map(named)) };
  });
  return [...whole, ...byMember];
}
