import { game, warn } from '@copra/core';
import type { Component } from '@copra/core';
import { pathOf, toNumber, warnOnce } from '@copra/core/internal';
import type { AudioClip } from '../assets/audio-clip';
import type { Voice } from '../backends/backend';
import { audioSystem } from './audio-system';
import type { ActiveSound } from './audio-system';
import { logSound } from './sound-log';
import type { PlayedSound } from './sound-log';

export enum AudioState {
  /** The clip has not been played yet. */
  INIT = 0,
  PLAYING = 1,
  PAUSED = 2,
  STOPPED = 3,
  /** It was playing when the page was hidden or the game was paused, and goes on afterwards. */
  INTERRUPTED = 4,
}

/** The events that an AudioSource sends on its node. A listener receives the source. */
export enum AudioSourceEventType {
  STARTED = 'started',
  /** The clip has played to its end. `stop` and a loop do not send it. */
  ENDED = 'ended',
}

/** Plays one clip at a time, and keeps the place in it between a pause and the next start. */
export class Playback implements ActiveSound {
  private clip: AudioClip | null = null;
  private voice: Voice | null = null;
  /** The state and the time while no voice is sounding. */
  private restingState = AudioState.INIT;
  private restingTime = 0;
  private owesStartedEvent = false;
  private record: PlayedSound | undefined;
  volume = 1;
  loop = false;

  constructor(
    private readonly source: Component | null,
    readonly isOneShot = false,
    private readonly send?: (type: AudioSourceEventType) => void,
  ) {}

  /** True from `play` on, also while the browser still blocks sound. */
  get isActive(): boolean {
    return this.voice !== null;
  }

  get state(): AudioState {
    if (!this.voice) return this.restingState;
    if (audioSystem().isInterrupted) return AudioState.INTERRUPTED;
    if (this.voice.hasStarted) return AudioState.PLAYING;
    return this.restingState === AudioState.PLAYING ? AudioState.INTERRUPTED : this.restingState;
  }

  get time(): number {
    return this.voice?.time ?? this.restingTime;
  }

  setClip(clip: AudioClip | null): void {
    if (clip === this.clip) return;
    // A time that was set before the first clip applies to that clip.
    if (this.clip) this.stop();
    this.clip = clip;
    this.restingState = AudioState.INIT;
  }

  setVolume(volume: number): void {
    this.volume = this.limit('volume', volume, 1) ?? this.volume;
    this.voice?.setVolume(this.volume);
  }

  setLoop(loop: boolean): void {
    this.loop = loop;
    this.voice?.setLoop(loop);
  }

  seek(time: number): void {
    const place = this.limit('currentTime', time, this.clip?.getDuration() ?? Infinity);
    if (place === undefined) return;
    this.restingTime = place;
    if (!this.voice) return;
    this.voice.stop(true);
    this.startVoice();
  }

  /** Goes on from a pause. If the clip is playing, it starts again from its beginning. */
  play(): void {
    const { clip, volume, loop, isOneShot } = this;
    const node = this.source?.node ?? null;
    if (!clip) return;
    if (!game.inited || !clip._data) {
      const cause = game.inited ? 'it was released or never loaded' : 'no game is running';
      const message = `${this.where()}The sound "${clip.name}" does not play, because ${cause}.`;
      return game.inited ? warnOnce(message) : warn(message);
    }
    // It is waiting for the browser already.
    if (this.voice && this.owesStartedEvent && !this.voice.hasStarted) return;
    if (this.voice) this.release(this.restingState, 0);
    audioSystem().add(this);
    this.startVoice();
    this.owesStartedEvent = true;
    this.record = logSound({ clip, node, volume, loop, isOneShot });
  }

  pause(): void {
    if (this.voice) this.release(AudioState.PAUSED, this.voice.time);
  }

  stop(): void {
    const isUnplayed = !this.voice && this.restingState === AudioState.INIT;
    this.release(isUnplayed ? AudioState.INIT : AudioState.STOPPED, 0);
  }

  update(): void {
    const { voice } = this;
    if (!voice) return;
    // A component that never loaded gets no onDestroy.
    if (!this.isOneShot && this.source?.isValid === false) return this.stop();
    if (this.owesStartedEvent && voice.hasStarted) {
      this.owesStartedEvent = false;
      this.restingState = AudioState.PLAYING;
      this.send?.(AudioSourceEventType.STARTED);
    }
    if (voice !== this.voice || !voice.hasEnded) return;
    this.release(AudioState.INIT, 0);
    this.send?.(AudioSourceEventType.ENDED);
  }

  /** Clamps a number to 0 and `max`. As in Cocos, anything else is ignored. */
  private limit(name: string, value: number, max: number): number | undefined {
    const number = toNumber(value);
    if (!Number.isNaN(number)) return Math.min(Math.max(number, 0), max);
    warnOnce(`${this.where()}A sound's ${name} must be a number, so ${value} is ignored.`);
    return undefined;
  }

  private where(): string {
    return this.source?.node ? `${pathOf(this.source.node)}: ` : '';
  }

  private startVoice(): void {
    const data = this.clip?._data;
    if (!data) return this.stop();
    const { volume, loop, isOneShot: expires } = this;
    const offset = Math.min(this.restingTime, data.duration);
    this.voice = audioSystem().backend.play(data, { offset, volume, loop, expires });
  }

  private release(state: AudioState, time: number): void {
    this.restingState = state;
    this.restingTime = time;
    if (!this.voice) return;
    this.voice.stop(state === AudioState.PAUSED);
    this.voice = null;
    if (this.record) this.record.playing = false;
    audioSystem().remove(this);
  }
}

/** Plays a clip once, with no way to stop it. */
export function playOneShot(clip: AudioClip, volume: number, source: Component | null): void {
  const playback = new Playback(source, true);
  playback.setClip(clip);
  playback.setVolume(volume);
  playback.play();
}
