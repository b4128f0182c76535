// Packs the keys of a model's clip into one array of floats. It uses nothing of the running game,
// so the importer and `loadModel` both call it.

/** The keys of one part of one node's local transform, as glTF has them. */
export interface ModelTrack {
  /** From the animated node, such as `RootNode/hips/spine`. Empty for that node itself. */
  path: string;
  property: 'position' | 'rotation' | 'scale';
  interpolation: 'linear' | 'step' | 'cubic';
  /** In seconds, in rising order. */
  times: ArrayLike<number>;
  /** 3 or 4 numbers per key. A cubic key has three times as many: in-tangent, value, out-tangent. */
  values: ArrayLike<number>;
}

/** Says where each track lies among the floats. It is JSON. */
export interface ModelTrackLayout {
  paths: string[];
  /** Two numbers per list of times: its first float and its number of keys. Tracks share them. */
  timelines: number[];
  /** Per path, for its position, rotation and scale in turn: kind, timeline and first float. */
  tracks: number[];
}

export const enum TrackKind {
  None,
  Constant,
  Step,
  Linear,
  Cubic,
}

const PROPERTIES = ['position', 'rotation', 'scale'];
const KINDS = { step: TrackKind.Step, linear: TrackKind.Linear, cubic: TrackKind.Cubic };

/** Gives each key length 1, and the sign that makes the way from the key before it the short one. */
function tidyRotations(keys: number[][]): void {
  keys.forEach((key, index) => {
    if (Math.hypot(...key) === 0) key[3] = 1;
    const dot = key.reduce((sum, value, i) => sum + value * (keys[index - 1]?.[i] ?? 0), 0);
    const scale = (dot < 0 ? -1 : 1) / Math.hypot(...key);
    for (let i = 0; i < 4; i++) key[i] *= scale;
  });
}

/** The keys that the span needs: those inside it, and the nearest one on each side. */
function keysOf(track: ModelTrack, from: number, to: number): [number[], number[][]] {
  const times = Array.from(track.times);
  const values = Array.from(track.values);
  const size = (track.property === 'rotation' ? 4 : 3) * (track.interpolation === 'cubic' ? 3 : 1);
  const name = `The ${track.property} track of "${track.path}"`;
  if (values.length !== times.length * size) {
    throw new Error(`${name} has ${values.length} numbers for ${times.length} keys.`);
  }
  if (!times.concat(values).every((value) => Number.isFinite(Math.fround(value)))) {
    throw new Error(`${name} has a number that is not finite.`);
  }
  if (times.some((time, i) => time < times[i - 1])) {
    throw new Error(`${name} has keys that are not in the order of their times.`);
  }
  const first = Math.max(0, times.filter((time) => time <= from).length - 1);
  const kept = times.slice(first, Math.max(first, times.filter((time) => time < to).length) + 1);
  return [
    kept.map((time) => time - from),
    kept.map((_, i) => values.slice((first + i) * size, (first + i + 1) * size)),
  ];
}

/**
 * Encodes tracks. With a span, the clip's time 0 is `span.from`, and keys outside it are dropped.
 *
 * @throws If a track's numbers are not finite, not in order, or do not fit its keys.
 */
export function encodeModelTracks(
  tracks: Iterable<ModelTrack>,
  { from, to } = { from: 0, to: Infinity },
): { layout: ModelTrackLayout; bytes: Uint8Array } {
  const layout: ModelTrackLayout = { paths: [], timelines: [], tracks: [] };
  const floats: number[] = [];
  const timelines = new Map<string, number>();
  for (const track of tracks) {
    const [times, keys] = keysOf(track, from, to);
    if (keys.length === 0) continue;
    let kind = KINDS[track.interpolation];
    if (kind === TrackKind.Cubic && keys.length === 1) {
      keys[0] = keys[0].slice(keys[0].length / 3, (2 * keys[0].length) / 3);
      kind = TrackKind.Step;
    }
    if (kind !== TrackKind.Cubic) {
      if (track.property === 'rotation') tidyRotations(keys);
      const isFirst = (value: number, i: number): boolean =>
        Math.abs(value - keys[0][i]) <= 1e-7 * Math.max(1, Math.abs(value));
      if (keys.every((key) => key.every(isFirst))) {
        kind = TrackKind.Constant;
        keys.length = 1;
      }
    }
    const id = times.join();
    if (kind !== TrackKind.Constant && !timelines.has(id)) {
      timelines.set(id, timelines.size);
      layout.timelines.push(floats.length, times.length);
      for (const time of times) floats.push(time);
    }
    if (!layout.paths.includes(track.path)) {
      layout.paths.push(track.path);
      layout.tracks.push(...new Array<number>(9).fill(0));
    }
    const at = 9 * layout.paths.indexOf(track.path) + 3 * PROPERTIES.indexOf(track.property);
    layout.tracks.splice(at, 3, kind, timelines.get(id) ?? 0, floats.length);
    for (const key of keys) floats.push(...key);
  }
  return { layout, bytes: new Uint8Array(Float32Array.from(floats).buffer) };
}
