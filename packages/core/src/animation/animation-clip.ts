import { badValue, wrongClass } from '../base/errors';
import { refuse } from '../base/strictness';
import { ccclass } from '../classes/class-decorators';
import { check, field } from '../classes/field';
import { finite, nonNegative, positive } from '../classes/rules';
import { Asset } from '../object/asset';
import type { ModelTracks } from './model/model-tracks';
import { WrapMode } from './playback/wrap-mode';
import { TrackPath } from './tracks/track-path';
import { ObjectTrack, rangeOf, Track } from './tracks/tracks';
import type { TimeRange } from './tracks/tracks';

type ClipWrapMode = WrapMode;

/**
 * Tracks and frame events over a length of time. Any number of nodes can play one clip. A state
 * copies `duration`, `speed` and `wrapMode`, and finds the tracks' targets, when it is made.
 */
@ccclass('cc.AnimationClip')
export class AnimationClip extends Asset {
  static WrapMode = WrapMode;

  /**
   * Makes a clip that shows each sprite frame in turn, on the Sprite of the animated node.
   *
   * @param sample Frames per second.
   */
  static createWithSpriteFrames(spriteFrames: readonly Asset[], sample = 60): AnimationClip {
    const clip = new AnimationClip();
    clip.sample = check(positive, sample, clip.sample, clip, 'sample');
    if (!Array.isArray(spriteFrames)) {
      refuse(badValue(null, 'The sprite frames of a clip', 'an array', spriteFrames));
      return clip;
    }
    const track = new ObjectTrack<Asset>();
    track.path = new TrackPath().toComponent('cc.Sprite').toProperty('spriteFrame');
    track.channel.curve.assignSorted(
      spriteFrames.map((frame: Asset, index): [number, Asset] => [index / clip.sample, frame]),
    );
    clip.duration = spriteFrames.length / clip.sample;
    clip.addTrack(track);
    return clip;
  }

  /** The length in seconds. It does not follow the tracks, so set it. */
  @field(nonNegative) duration = 0;
  /** The frames per second at which the clip was made. Playing does not depend on it. */
  sample = 60;
  @field(finite) speed = 1;
  wrapMode: WrapMode = WrapMode.Normal;
  /** Whether its positions, rotations and scales blend by weight, as those of a model's clips do. */
  enableTrsBlending = false;

  /** @internal */
  _modelTracks: ModelTracks | null = null;
  #tracks: Track[] = [];
  /** @internal */
  _events: AnimationClip.IEvent[] = [];

  /** The frame events, in any order. Changes apply at once, also to states that are playing. */
  get events(): AnimationClip.IEvent[] {
    return this._events;
  }
  set events(events: AnimationClip.IEvent[]) {
    if (Array.isArray(events) && events.every((event) => !Number.isNaN(Number(event?.frame)))) {
      this._events = events;
    } else {
      refuse(badValue(null, 'AnimationClip.events', 'a list of { frame, func, params }', events));
    }
  }

  get tracksCount(): number {
    return this.#tracks.length;
  }

  get tracks(): Iterable<Track> {
    return this.#tracks;
  }

  /** From the first key to the last key of its tracks. */
  range(): TimeRange {
    return rangeOf(this.#tracks);
  }

  getTrack(index: number): Track {
    return this.#tracks[index];
  }

  /** Adds a track, and returns its index. */
  addTrack(track: Track): number {
    if (track instanceof Track) return this.#tracks.push(track) - 1;
    refuse(wrongClass(null, 'AnimationClip.addTrack needs a track', track));
    return -1;
  }

  removeTrack(index: number): void {
    this.#tracks.splice(index, 1);
  }

  clearTracks(): void {
    this.#tracks = [];
  }

  containsAnyEvent(): boolean {
    return this._events.length > 0;
  }

  /** The older name of `containsAnyEvent`. */
  hasEvents(): boolean {
    return this.containsAnyEvent();
  }

  /** Older scripts call this after they change `events` in place. Copra needs no such call. */
  updateEventDatas(): void {
    this.events = this._events;
  }
}

export declare namespace AnimationClip {
  type WrapMode = ClipWrapMode;

  /** A call of a method on each component of the animated node that has the method. */
  interface IEvent {
    /** The time in the clip, in seconds. */
    frame: number;
    /** The method's name. */
    func: string;
    /** The method's arguments. */
    params: string[];
  }
}
