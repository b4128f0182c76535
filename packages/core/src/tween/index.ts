export * as easing from './easing';
export type {
  ITweenCustomProperty,
  ITweenCustomPropertyStartParameter,
  ITweenOption,
  TweenCustomEasing,
  TweenCustomProgress,
  TweenEasing,
  TweenProps,
  TweenUpdateCallback,
  TweenUpdateUntilCallback,
} from './options';
export * as tweenProgress from './progress';
export { Tween, tween } from './tween';
export { TweenSystem } from './tween-system';
export type { ActionManager, RunningAction } from './tween-system';
