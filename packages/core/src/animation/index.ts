export { Animation } from './animation';
export { AnimationClip } from './animation-clip';
export { AnimationState } from './animation-state';
export {
  ExtrapolationMode,
  QuatInterpolationMode,
  RealInterpolationMode,
  TangentWeightMode,
} from './curves/enums';
export { ObjectCurve } from './curves/object-curve';
export { QuatCurve } from './curves/quat-curve';
export { QuatKeyframeValue } from './curves/quat-curve';
export { RealCurve } from './curves/real-curve';
export { RealKeyframeValue } from './curves/real-curve';
export { SkeletalAnimation } from './model/skeletal-animation';
export { Socket } from './model/socket';
export * as animation from './tracks/members';
