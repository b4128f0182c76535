// The morph targets of a model, and the tracks of their weights.
import type { TrackData } from '../animation/clip-data';
import { RealInterpolationMode } from '../animation/curves/enums';
import type { Displacements, MorphData } from '../mesh/morph';
import type { ModelClip, ModelMesh, WeightTrack } from './model-data';

/**
 * Keeps the offsets of the vertices that a shape changes.
 *
 * @throws If a number is not finite.
 */
export function displacementsOf(
  positions: ArrayLike<number>,
  normals?: ArrayLike<number>,
): Displacements {
  const moved: number[] = [];
  for (let i = 0; i < positions.length; i++) {
    const vertex = Math.floor(i / 3);
    const size = Math.abs(positions[i]) + Math.abs(normals ? normals[i] : 0);
    if (!Number.isFinite(Math.fround(size)))
      throw new Error('a morph target has a number that is not finite');
    if (size > 0 && moved.at(-1) !== vertex) moved.push(vertex);
  }
  const pick = (all: ArrayLike<number>) =>
    Float32Array.from(
      { length: 3 * moved.length },
      (_, i) => all[3 * moved[Math.floor(i / 3)] + (i % 3)],
    );
  return {
    vertices: Uint32Array.from(moved),
    positions: pick(positions),
    normals: normals && pick(normals),
  };
}

/** Undefined for a mesh without shapes. */
export function morphOf({
  parts,
  weights = [],
  shapeNames = [],
}: ModelMesh): MorphData | undefined {
  if (!parts.some(({ shapes }) => shapes?.length)) return undefined;
  return { parts: parts.map(({ shapes = [] }) => shapes), weights, names: shapeNames };
}

function keyOf({ interpolation, values }: WeightTrack, key: number): unknown {
  if (interpolation === 'linear') return values[key];
  if (interpolation === 'step')
    return { value: values[key], interpolationMode: RealInterpolationMode.CONSTANT };
  const [leftTangent, value, rightTangent] = [0, 1, 2].map((i) => values[3 * key + i]);
  return { value, leftTangent, rightTangent, interpolationMode: RealInterpolationMode.CUBIC };
}

/**
 * The tracks that set the weights of a clip, or of a span of it.
 *
 * @param paths By node index: the nodes that the clip controls.
 * @throws If a track's numbers are not finite, or its keys are not in order.
 */
export function weightTracksOf(
  clip: ModelClip,
  paths: ReadonlyMap<number, string>,
  { from, to } = { from: 0, to: Infinity },
): TrackData[] {
  return clip.weightTracks.flatMap((track) => {
    const node = paths.get(track.node);
    const all = Array.from(track.times);
    const isValid =
      [...all, ...Array.from(track.values)].every(Number.isFinite) &&
      all.every((time, i) => i === 0 || time >= all[i - 1]);
    if (!isValid) throw new Error(`The weights track of "${node}" has an invalid key.`);
    // The span needs the keys inside it, and the nearest one on each side.
    let keys = [...all.keys()].filter((i) => !(all[i + 1] <= from || all[i - 1] >= to));
    if (node === undefined || keys.length === 0) return [];
    if (keys.every((key) => keyOf(track, key) === keyOf(track, keys[0]))) keys = [keys[0]];
    const times = keys.map((key) => all[key] - from);
    return {
      kind: 'real',
      path: [{ node }, { component: 'cc.MeshRenderer' }, '__shapes', track.shape, 'weight'],
      curves: [{ times, values: keys.map((key) => keyOf(track, key)) }],
    };
  });
}
