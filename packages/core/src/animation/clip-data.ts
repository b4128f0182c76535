// A clip as the importers write it, whichever form it was saved in.
import type { AnimationClip } from './animation-clip';
import type { ModelTrackLayout } from './model/encode';

export interface ClipData {
  duration: number;
  sample?: number;
  speed?: number;
  wrapMode?: number;
  /** `enableTrsBlending`. By default, a clip with `model` blends. */
  blends?: boolean;
  events?: AnimationClip.IEvent[];
  tracks?: TrackData[];
  /** From `encodeModelTracks`, whose bytes are the asset's file. */
  model?: ModelTrackLayout;
}

/** A property, an element, a descendant or a component. */
export type PathStepData = string | number | { node: string } | { component: string };

export interface TrackData {
  kind: 'real' | 'quat' | 'object' | 'vector' | 'color' | 'size';
  path: PathStepData[];
  /** Set if the path ends at a material. */
  uniform?: { name: string; pass: number; channel?: number };
  /** In the order of the track's channels. A vector track has as many as it has components. */
  curves: CurveData[];
}

export interface CurveData {
  times: number[];
  /** What the curve's `assignSorted` takes. An object curve's values are in Cocos's saved form. */
  values: unknown[];
  preExtrapolation?: number;
  postExtrapolation?: number;
}
