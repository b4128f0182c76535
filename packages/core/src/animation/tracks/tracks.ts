import { ccclass } from '../../classes/class-decorators';
import { field } from '../../classes/field';
import { number } from '../../classes/rules';
import { ObjectCurve } from '../curves/object-curve';
import { QuatCurve } from '../curves/quat-curve';
import { RealCurve } from '../curves/real-curve';
import { TrackPath } from './track-path';
import type { IValueProxyFactory } from './uniform-proxy';

export type Curve = RealCurve | QuatCurve | ObjectCurve<unknown>;

/** A span of time, in seconds. */
export interface TimeRange {
  min: number;
  max: number;
}

/** One curve of a track, such as the x of a position. */
@ccclass('cc.animation.Channel')
export class Channel<T = Curve> {
  constructor(
    readonly curve: T,
    public name = '',
  ) {}
}

type RealChannel = Channel<RealCurve>;
type FourChannels = [RealChannel, RealChannel, RealChannel, RealChannel];

function realChannels<T extends RealChannel[]>(...names: string[]): T {
  return names.map((name) => new Channel(new RealCurve(), name)) as T;
}

/** From the first key to the last key of some tracks. Without keys, `min` is above `max`. */
export function rangeOf(tracks: readonly Track[]): TimeRange {
  const range = { min: Infinity, max: -Infinity };
  for (const { curve } of tracks.flatMap((track) => [...track.channels()])) {
    if (curve.keyFramesCount === 0) continue;
    range.min = Math.min(range.min, curve.rangeMin);
    range.max = Math.max(range.max, curve.rangeMax);
  }
  return range;
}

/** The curves of one animated property, and the path to that property. */
@ccclass('cc.animation.Track')
export abstract class Track {
  path: Readonly<TrackPath> = new TrackPath();
  /** If set, the path ends at an object, and the proxy for that object takes the values. */
  proxy: IValueProxyFactory | undefined = undefined;

  abstract channels(): Iterable<Channel>;

  range(): TimeRange {
    return rangeOf([this]);
  }
}

export abstract class SingleChannelTrack<T extends Curve> extends Track {
  abstract readonly channel: Channel<T>;

  channels(): Iterable<Channel<T>> {
    return [this.channel];
  }
}

/** Animates a number. */
@ccclass('cc.animation.RealTrack')
export class RealTrack extends SingleChannelTrack<RealCurve> {
  readonly channel = new Channel(new RealCurve());
}

/** Animates a Quat. */
@ccclass('cc.animation.QuatTrack')
export class QuatTrack extends SingleChannelTrack<QuatCurve> {
  readonly channel = new Channel(new QuatCurve());
}

/** Switches between values of any kind, such as sprite frames, texts or flags. */
@ccclass('cc.animation.ObjectTrack')
export class ObjectTrack<T> extends SingleChannelTrack<ObjectCurve<T>> {
  readonly channel = new Channel(new ObjectCurve<T>());
}

/** Animates a Vec2, a Vec3 or a Vec4. A channel without keys leaves its number as it is. */
@ccclass('cc.animation.VectorTrack')
export class VectorTrack extends Track {
  /** How many of the channels x, y, z and w are used. */
  @field(number({ whole: true, min: 2, max: 4 })) componentsCount = 4;
  readonly #channels = realChannels<FourChannels>('X', 'Y', 'Z', 'W');

  channels(): FourChannels {
    return this.#channels;
  }
}

/** Animates a Color. The channels are red, green, blue and alpha, from 0 to 255. */
@ccclass('cc.animation.ColorTrack')
export class ColorTrack extends Track {
  readonly #channels = realChannels<FourChannels>('Red', 'Green', 'Blue', 'Alpha');

  channels(): FourChannels {
    return this.#channels;
  }
}

/** Animates a Size. The channels are the width and the height. */
@ccclass('cc.animation.SizeTrack')
export class SizeTrack extends Track {
  readonly #channels = realChannels<[RealChannel, RealChannel]>('Width', 'Height');

  channels(): [RealChannel, RealChannel] {
    return this.#channels;
  }
}
