import type { AssetLoader } from '../assets/loader';
import { AnimationClip } from './animation-clip';
import type { ClipData, TrackData } from './clip-data';
import type { KeyframeCurve } from './curves/keyframe-curve';
import { ModelTracks } from './model/model-tracks';
import { TrackPath } from './tracks/track-path';
import {
  ColorTrack,
  ObjectTrack,
  QuatTrack,
  RealTrack,
  SizeTrack,
  VectorTrack,
} from './tracks/tracks';
import type { Track } from './tracks/tracks';
import { UniformProxyFactory } from './tracks/uniform-proxy';

const TRACK_CLASSES: Record<TrackData['kind'], new () => Track> = {
  real: RealTrack,
  quat: QuatTrack,
  object: ObjectTrack,
  vector: VectorTrack,
  color: ColorTrack,
  size: SizeTrack,
};

function createTrack(data: TrackData, restore: (value: unknown) => unknown): Track {
  const track = new TRACK_CLASSES[data.kind]();
  const path = (track.path = new TrackPath());
  for (const step of data.path) {
    if (typeof step === 'string') path.toProperty(step);
    else if (typeof step === 'number') path.toElement(step);
    else if ('node' in step) path.toHierarchy(step.node);
    else path.toComponent(step.component);
  }
  if (data.uniform) {
    const { name, pass, channel } = data.uniform;
    track.proxy = Object.assign(new UniformProxyFactory(name, pass), { channelIndex: channel });
  }
  if (track instanceof VectorTrack) track.componentsCount = data.curves.length;
  const channels = [...track.channels()];
  data.curves.forEach(({ times, values, ...extrapolation }, index) => {
    const curve: KeyframeCurve<unknown, unknown> = Object.assign(
      channels[index].curve,
      extrapolation,
    );
    curve.assignSorted(
      times,
      data.kind === 'object' ? values.map((each) => restore(each)) : values,
    );
  });
  return track;
}

/**
 * Fills a clip with what an importer wrote.
 *
 * @param bytes The bytes from `encodeModelTracks`, if the data has `model`.
 */
export function fillClip(
  clip: AnimationClip,
  data: ClipData,
  bytes: Uint8Array,
  restore = (value: unknown): unknown => value,
): void {
  clip.duration = data.duration;
  clip.sample = data.sample ?? clip.sample;
  clip.speed = data.speed ?? clip.speed;
  clip.wrapMode = data.wrapMode ?? clip.wrapMode;
  clip.enableTrsBlending = data.blends ?? data.model !== undefined;
  clip.events = (data.events ?? []).map(({ frame, func, params }) => ({
    // A model's length is a 32-bit float, so an event on its last frame can lie just past the end.
    frame: frame > data.duration && frame < data.duration + 1e-3 ? data.duration : frame,
    func,
    params: [...params],
  }));
  for (const track of data.tracks ?? []) clip.addTrack(createTrack(track, restore));
  if (data.model) clip._modelTracks = new ModelTracks(data.model, bytes);
}

export const animationClipLoader: AssetLoader<AnimationClip, ClipData> = {
  type: 'cc.AnimationClip',
  assetClass: AnimationClip,
  load: (clip, input) => fillClip(clip, input.data, input.bytes, (value) => input.restore(value)),
};
