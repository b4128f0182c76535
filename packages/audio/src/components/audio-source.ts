import { _decorator, Component, director } from '@copra/core';
import type { Node } from '@copra/core';
import {
  check,
  field,
  flag,
  notify,
  number,
  optional,
  stored,
  warnOnce,
  wrongClass,
} from '@copra/core/internal';
import { AudioClip } from '../assets/audio-clip';
import { AudioPCMDataView } from '../assets/pcm-data-view';
import { samplesOf } from '../backends/web/decoding';
import { MOST_SOUNDS } from '../playback/audio-system';
import { AudioSourceEventType, AudioState, Playback, playOneShot } from '../playback/playback';

const clipOrNull = /* @__PURE__ */ optional(AudioClip, 'AudioClip');

/**
 * Plays a clip, and any number of one-shots beside it. Its node receives the events of
 * `AudioSource.EventType`. Sound has no position: the node's transform does not matter.
 */
@_decorator.ccclass('cc.AudioSource')
export class AudioSource extends Component {
  static AudioState = AudioState;
  static EventType = AudioSourceEventType;

  /** How many sounds play at once. One more stops the oldest one-shot, or else the oldest source. */
  static get maxAudioChannel(): number {
    return MOST_SOUNDS;
  }

  /** Plays the clip whenever the component is enabled. */
  @field(flag) playOnAwake = true;
  @stored(clipOrNull) protected _clip: AudioClip | null = null;
  @stored(flag) protected _loop = false;
  @stored(number({ min: 0, max: 1, clamps: true })) protected _volume = 1;

  readonly #ownPlayback = new Playback(this, false, (type) => {
    if (this.node) notify(this.node, type, this);
  });

  /** Assigning another clip stops the source. The new clip waits for `play`. */
  get clip(): AudioClip | null {
    return this._clip;
  }
  set clip(value: AudioClip | null) {
    this._clip = check(clipOrNull, value, this._clip, this, 'clip');
    this.#ownPlayback.setClip(this._clip);
  }

  get loop(): boolean {
    return this._loop;
  }
  set loop(value: boolean) {
    this._loop = Boolean(value);
    this.#ownPlayback.setLoop(this._loop);
  }

  /** From 0 to 1. A number outside that range is clamped. */
  get volume(): number {
    return this._volume;
  }
  set volume(value: number) {
    const playback = this.#playback();
    playback.setVolume(value);
    this._volume = playback.volume;
  }

  /** The place in the clip, in seconds. A time outside the clip is clamped. */
  get currentTime(): number {
    return this.#playback().time;
  }
  set currentTime(value: number) {
    this.#playback().seek(value);
  }

  /** The clip's length in seconds, or 0 without a clip. */
  get duration(): number {
    return this._clip?.getDuration() ?? 0;
  }

  get state(): AudioState {
    return this.#playback().state;
  }

  /** Whether `state` is `PLAYING`. It stays false while the browser blocks sound. */
  get playing(): boolean {
    return this.state === AudioState.PLAYING;
  }

  override onLoad(): void {
    this.#playback();
  }

  override onEnable(): void {
    if (this.playOnAwake && !this.#playback().isActive) this.play();
  }

  /** Pauses the source, unless it is below a persistent node. So music survives a scene change. */
  override onDisable(): void {
    for (let node: Node | null = this.node; node; node = node.parent) {
      if (director.isPersistRootNode(node)) return;
    }
    this.pause();
  }

  override onDestroy(): void {
    this.stop();
  }

  /**
   * Plays the clip from `currentTime`, or from its beginning if it is playing already. If the
   * browser blocks sound, the clip starts at the first tap, click or key press.
   */
  play(): void {
    if (this.isValid) this.#playback().play();
  }

  pause(): void {
    this.#playback().pause();
  }

  /** Stops the clip, and goes back to its beginning. */
  stop(): void {
    this.#playback().stop();
  }

  /**
   * Plays any clip once, at `volume × volumeScale`. The one-shot sends no events. `pause`, `stop`
   * and later changes of the volume do not affect it.
   */
  playOneShot(clip: AudioClip, volumeScale = 1): void {
    if (clip instanceof AudioClip) {
      return playOneShot(clip, this._volume * (Number.isNaN(+volumeScale) ? 1 : volumeScale), this);
    }
    warnOnce(wrongClass(this.node, 'AudioSource.playOneShot needs an AudioClip', clip).message);
  }

  /** One channel of the clip. It is undefined for a clip that streams, and in a headless game. */
  getPCMData(channelIndex: number): Promise<AudioPCMDataView | undefined> {
    const samples = samplesOf(this._clip?._data);
    const exists = samples && channelIndex >= 0 && channelIndex < samples.numberOfChannels;
    return Promise.resolve(
      exists ? new AudioPCMDataView(samples.getChannelData(channelIndex), 1) : undefined,
    );
  }

  /** The samples per second of `getPCMData`, or 0 if that has no samples. */
  getSampleRate(): Promise<number> {
    return Promise.resolve(samplesOf(this._clip?._data)?.sampleRate ?? 0);
  }

  /** A saved scene and `instantiate` fill the fields without a setter, so they are passed on here. */
  #playback(): Playback {
    const playback = this.#ownPlayback;
    playback.setClip(this._clip);
    if (playback.loop !== this._loop) playback.setLoop(this._loop);
    if (playback.volume !== this._volume) playback.setVolume(this._volume);
    return playback;
  }
}
