import { warnOnce } from '@copra/core/internal';
import type { SoundData, Voice, VoiceOptions } from '../backend';

/** An audio element whose sound goes through a gain, because iOS ignores the element's volume. */
export class StreamOutput {
  readonly element = new Audio();
  readonly gain: GainNode;
  /** What the element has loaded. */
  url: string | null = null;

  constructor(readonly context: AudioContext) {
    this.element.crossOrigin = 'anonymous';
    this.gain = new GainNode(context);
    context.createMediaElementSource(this.element).connect(this.gain).connect(context.destination);
  }

  /** Ends the download, and frees what the element has buffered. */
  unload(): void {
    this.url = null;
    this.element.removeAttribute('src');
    this.element.load();
  }
}

/** Plays a long sound while the browser downloads and decodes it. */
export class StreamVoice implements Voice {
  private isStopped = false;

  constructor(
    readonly output: StreamOutput,
    data: SoundData,
    { offset, volume, loop }: VoiceOptions,
    private readonly onStopped: (voice: StreamVoice) => void,
  ) {
    const { element } = output;
    element.onerror = () => {
      const cause = element.error?.message || 'the file is missing, or its format is not supported';
      warnOnce(`The sound "${data.name}" could not be played: ${cause}.`);
      this.stop();
    };
    if (output.url !== data.url) element.src = output.url = data.url!;
    // Going on after a pause needs no seek, which fails on a server that sends no byte ranges.
    if (Math.abs(element.currentTime - offset) > 0.1 || offset === 0) element.currentTime = offset;
    this.setVolume(volume);
    this.setLoop(loop);
  }

  get time(): number {
    return this.output.element.currentTime;
  }

  get hasStarted(): boolean {
    return this.output.context.state === 'running' && !this.output.element.paused;
  }

  get hasEnded(): boolean {
    return this.isStopped || this.output.element.ended;
  }

  setVolume(volume: number): void {
    if (!this.isStopped) this.output.gain.gain.value = volume;
  }

  setLoop(loop: boolean): void {
    if (!this.isStopped) this.output.element.loop = loop;
  }

  setRunning(running: boolean): void {
    const { element } = this.output;
    if (!running) element.pause();
    // A refusal means that sound is blocked, and the next tap tries again. `onerror` has the rest.
    else if (element.paused && !this.hasEnded) element.play().catch(() => {});
  }

  stop(mayGoOn = false): void {
    if (this.isStopped) return;
    this.isStopped = true;
    const { element } = this.output;
    element.onerror = null;
    element.pause();
    if (!mayGoOn) this.output.unload();
    this.onStopped(this);
  }
}
