import { _decorator, Asset } from '@copra/core';
import type { SoundData } from '../backends/backend';
import { Playback, playOneShot } from '../playback/playback';
import type { AudioState } from '../playback/playback';

export enum AudioType {
  /** The clip streams through an audio element. */
  DOM_AUDIO = 0,
  /** The clip is decoded whole. */
  WEB_AUDIO = 1,
  MINIGAME_AUDIO = 2,
  NATIVE_AUDIO = 3,
  /** The clip holds no sound. */
  UNKNOWN_AUDIO = 4,
}

/**
 * A sound, for an AudioSource to play. It comes from a project or from `loadAudio`. The methods
 * that play a clip without a source are those of Cocos Creator 3.0.
 */
@_decorator.ccclass('cc.AudioClip')
export class AudioClip extends Asset {
  static AudioType = AudioType;

  /** @internal */
  _data: SoundData | null = null;
  #ownPlayback: Playback | null = null;

  get loadMode(): AudioType {
    if (!this._data) return AudioType.UNKNOWN_AUDIO;
    return this._data.url === null ? AudioType.WEB_AUDIO : AudioType.DOM_AUDIO;
  }

  /** The state of the clip's own `play`. AudioSources do not change it. */
  get state(): AudioState {
    return this.#playback().state;
  }

  /** Whether it holds a sound. */
  validate(): boolean {
    return this._data !== null;
  }

  /** The length in seconds. */
  getDuration(): number {
    return this._data?.duration ?? 0;
  }

  getCurrentTime(): number {
    return this.#playback().time;
  }

  setCurrentTime(time: number): void {
    this.#playback().seek(time);
  }

  getVolume(): number {
    return this.#playback().volume;
  }

  setVolume(volume: number): void {
    this.#playback().setVolume(volume);
  }

  getLoop(): boolean {
    return this.#playback().loop;
  }

  setLoop(loop: boolean): void {
    this.#playback().setLoop(Boolean(loop));
  }

  play(): void {
    this.#playback().play();
  }

  pause(): void {
    this.#playback().pause();
  }

  stop(): void {
    this.#playback().stop();
  }

  playOneShot(volume = 1): void {
    playOneShot(this, volume, null);
  }

  /** @internal */
  override _onPreDestroy(): void {
    this.#ownPlayback?.stop();
    this._data = null;
  }

  #playback(): Playback {
    this.#ownPlayback ??= new Playback(null);
    this.#ownPlayback.setClip(this);
    return this.#ownPlayback;
  }
}
