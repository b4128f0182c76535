import { encodeModelTracks } from '../animation/model/encode';
import type { ModelTrack } from '../animation/model/encode';
import type { ModelClip, ModelNode } from './model-data';

const PROPERTIES = ['position', 'rotation', 'scale'] as const;

/**
 * Encodes a clip, or a span of it. What the clip does not animate gets the pose from the file, so
 * that nothing stays where an earlier clip left it.
 *
 * @param paths By node index: the nodes that the clip controls.
 */
export function encodeModelClip(
  clip: ModelClip,
  nodes: readonly ModelNode[],
  paths: ReadonlyMap<number, string>,
  span?: { from: number; to: number },
): ReturnType<typeof encodeModelTracks> {
  const animated = new Map(clip.tracks.map((track) => [`${track.node} ${track.property}`, track]));
  const tracks = [...paths].flatMap(([node, path]) =>
    PROPERTIES.map((property): ModelTrack => {
      const track = animated.get(`${node} ${property}`);
      if (track?.times.length) return { ...track, path };
      return { path, property, interpolation: 'step', times: [0], values: nodes[node][property] };
    }),
  );
  return encodeModelTracks(tracks, span);
}
