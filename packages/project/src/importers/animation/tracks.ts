// Clips as Creator saves them from 3.3 on.
import type { CurveData, ModelTrack, TrackData } from '@copra/core/internal';
import {
  arrangeChannels,
  compactRealKey,
  curveOf,
  quatOf,
  targetOf,
  UnsupportedPart,
} from './saved-clip';
import type { Saved } from './saved-clip';

const CLAMP = 1;

function convertCurve(channel: Saved | undefined, convertKey: (key: Saved) => unknown): CurveData {
  const saved = (channel?._curve ?? {}) as Saved;
  const curve = curveOf(saved._times ?? [], ((saved._values ?? []) as Saved[]).map(convertKey));
  for (const end of ['preExtrapolation', 'postExtrapolation'] as const) {
    if ((saved[end] ?? CLAMP) !== CLAMP) curve[end] = saved[end] as number;
  }
  return curve;
}

function quatKey({ value, interpolationMode, easingMethod }: Saved): unknown {
  return { value: quatOf(value as Saved), interpolationMode, easingMethod };
}

function convertChannels(track: Saved): Pick<TrackData, 'kind' | 'curves'> {
  const single = track._channel as Saved;
  const channels = (track._channels ?? []) as Saved[];
  const reals = (count: number): CurveData[] =>
    Array.from({ length: count }, (_, i) => convertCurve(channels[i], compactRealKey));
  switch (String(track.__type__).replace('cc.animation.', '')) {
    case 'RealTrack':
      return { kind: 'real', curves: [convertCurve(single, compactRealKey)] };
    case 'QuatTrack':
      return { kind: 'quat', curves: [convertCurve(single, quatKey)] };
    case 'ObjectTrack':
      return { kind: 'object', curves: [convertCurve(single, (value) => value)] };
    case 'VectorTrack':
      return { kind: 'vector', curves: reals((track._nComponents as number | undefined) ?? 4) };
    case 'ColorTrack':
      return { kind: 'color', curves: reals(4) };
    case 'SizeTrack':
      return { kind: 'size', curves: reals(2) };
    case 'UntypedTrack':
      return arrangeChannels(
        new Map(reals(channels.length).map((curve, i) => [String(channels[i].property), curve])),
      );
    default:
      throw new UnsupportedPart(`a track of the type ${track.__type__}`);
  }
}

export function convertTrack(track: Saved): TrackData {
  const { path, proxy } = (track._binding ?? {}) as Record<string, Saved | undefined>;
  return { ...targetOf((path?._paths ?? []) as unknown[], proxy), ...convertChannels(track) };
}

/** The tracks of one node in a clip that was copied out of a model. */
export function convertNodeAnimation(saved: Saved): ModelTrack[] {
  const numbersOf = (list: Saved | undefined): number[] => {
    if (Array.isArray(list?.array ?? list)) return (list?.array ?? list) as number[];
    throw new UnsupportedPart('compressed keys from a model');
  };
  return (['position', 'rotation', 'scale'] as const).flatMap((property) => {
    const track = saved[`_${property}`] as Record<string, Saved | undefined> | null;
    if (!track) return [];
    const times = numbersOf(track.times);
    const values = numbersOf(track.values?._values as Saved);
    return [{ path: String(saved._path ?? ''), property, interpolation: 'linear', times, values }];
  });
}
