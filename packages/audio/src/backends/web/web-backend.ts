import type { AudioBackend, SoundData, Voice, VoiceOptions } from '../backend';
import { BufferVoice } from './buffer-voice';
import { decode } from './decoding';
import { StreamOutput, StreamVoice } from './stream-voice';

/** The events in which some browser allows sound to start. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'mouseup', 'click', 'keydown'];
const MOST_PAUSED_STREAMS = 4;

/** Plays through Web Audio, and starts again whenever the browser or the system allows it. */
export class WebBackend implements AudioBackend {
  private readonly context = new AudioContext();
  private readonly listeners = new AbortController();
  private readonly streams = new Set<StreamVoice>();
  /** Safari allows sound per element, so elements that have played are used again. */
  private readonly idleOutputs: StreamOutput[] = [];
  /** The voices that expire, with the time in milliseconds at which they do if still blocked. */
  private readonly waiting = new Map<Voice, number>();
  private isSuspended = false;

  constructor(canvas: HTMLCanvasElement) {
    const page = canvas.ownerDocument.defaultView ?? window;
    const { signal } = this.listeners;
    // They stay for the whole game: after a phone call, iOS needs a tap again. They capture, so a
    // listener that stops the event cannot keep sound blocked.
    for (const type of [...GESTURES, 'focus']) {
      page.addEventListener(type, () => this.sync(), { capture: true, passive: true, signal });
    }
    this.context.addEventListener('statechange', () => this.sync(), { signal });
  }

  async prepare(data: SoundData): Promise<void> {
    if (data.url === null) await decode(this.context, data);
  }

  play(data: SoundData, options: VoiceOptions): Voice {
    let voice: Voice;
    if (data.url === null) voice = new BufferVoice(this.context, data, options);
    else {
      const output = this.takeOutput(data.url);
      const stream = new StreamVoice(output, data, options, () => {
        this.streams.delete(stream);
        this.idleOutputs.push(output);
      });
      this.streams.add(stream);
      voice = stream;
    }
    if (options.expires && this.context.state !== 'running') {
      // A tap's own sound is asked for when the finger lands, and allowed when the finger lifts.
      this.waiting.set(voice, performance.now() + 1000 * Math.max(1, data.duration));
    }
    this.sync();
    return voice;
  }

  setSuspended(suspended: boolean): void {
    this.isSuspended = suspended;
    this.sync();
  }

  update(): void {
    if (this.waiting.size > 0) this.dropExpired();
  }

  dispose(): void {
    this.listeners.abort();
    for (const output of this.idleOutputs) output.unload();
    void this.context.close();
  }

  /** Prefers an element that was paused in this sound, and leaves those paused in other sounds. */
  private takeOutput(url: string): StreamOutput {
    const idle = this.idleOutputs;
    const output =
      idle.find((each) => each.url === url && !each.element.error) ??
      idle.find((each) => each.url === null) ??
      (idle.length >= MOST_PAUSED_STREAMS ? idle[0] : undefined);
    if (!output) return new StreamOutput(this.context);
    idle.splice(idle.indexOf(output), 1);
    if (output.element.error) output.unload();
    return output;
  }

  private dropExpired(): void {
    for (const [voice, deadline] of this.waiting) {
      const isLate = performance.now() > deadline;
      if (isLate) voice.stop();
      if (isLate || this.context.state === 'running') this.waiting.delete(voice);
    }
  }

  private sync(): void {
    const { context, isSuspended } = this;
    const isRunning = context.state === 'running';
    this.dropExpired();
    // A refusal is normal. The next gesture or change of state tries again.
    if (isRunning === isSuspended)
      (isRunning ? context.suspend() : context.resume()).catch(() => {});
    for (const stream of this.streams) stream.setRunning(!isSuspended);
  }
}
