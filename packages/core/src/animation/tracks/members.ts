export { ComponentPath, HierarchyPath, TrackPath } from './track-path';
export type { ICustomTargetPath, TargetPath } from './track-path';
export {
  ColorTrack,
  ObjectTrack,
  QuatTrack,
  RealTrack,
  SizeTrack,
  Track,
  VectorTrack,
} from './tracks';
export type { Channel } from './tracks';
export { UniformProxyFactory } from './uniform-proxy';
export type { IValueProxy, IValueProxyFactory } from './uniform-proxy';
