import { warnOnce } from '@copra/core/internal';
import type { SoundData, VoiceOptions } from '../backend';
import { TimedVoice } from '../timed-voice';
import { decode, samplesOf } from './decoding';

/**
 * Plays decoded samples. A context that the browser blocks has a clock that is stopped, so the
 * voice simply waits.
 */
export class BufferVoice extends TimedVoice {
  private readonly gain: GainNode;
  private source: AudioBufferSourceNode | null = null;
  private isStopped = false;

  constructor(
    private readonly context: AudioContext,
    data: SoundData,
    options: VoiceOptions,
  ) {
    super(context, data.duration, options);
    this.gain = new GainNode(context, { gain: options.volume });
    const samples = samplesOf(data);
    if (samples) this.start(samples, options.offset);
    else {
      decode(context, data).then(
        (buffer) => this.start(buffer, options.offset),
        (error: Error) => warnOnce(`The sound "${data.name}" is silent: ${error.message}.`),
      );
    }
  }

  override get hasStarted(): boolean {
    return this.context.state === 'running';
  }

  override get hasEnded(): boolean {
    return this.isStopped || super.hasEnded;
  }

  override setVolume(volume: number): void {
    this.gain.gain.value = volume;
  }

  override setLoop(loop: boolean): void {
    super.setLoop(loop);
    if (this.source) this.source.loop = loop;
  }

  override stop(): void {
    // The clock ends a voice slightly before its last samples are played. Those are not cut off.
    if (!super.hasEnded) this.source?.stop();
    this.isStopped = true;
  }

  private start(buffer: AudioBuffer, offset: number): void {
    if (this.isStopped) return;
    const { context, gain } = this;
    const source = (this.source = new AudioBufferSourceNode(context, { buffer, loop: this.loop }));
    source.connect(gain).connect(context.destination);
    source.onended = () => gain.disconnect();
    source.start(0, offset);
    this.setTime(offset);
  }
}
