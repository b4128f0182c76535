export type { ClipData, CurveData, PathStepData, TrackData } from './clip-data';
export { animationClipLoader, fillClip } from './clip-loader';
export { EASING_NAMES } from './curves/easing-methods';
export { cursor as curveCursor } from './curves/keyframe-curve';
export { sampleReal } from './curves/real-curve';
export { encodeModelTracks } from './model/encode';
export type { ModelTrack, ModelTrackLayout } from './model/encode';
export { AnimationEventType } from './playback/event-type';
