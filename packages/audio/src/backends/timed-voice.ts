import type { Voice, VoiceOptions } from './backend';

export interface Clock {
  /** In seconds. It does not advance while sound is suspended. */
  readonly currentTime: number;
}

/** A silent voice that keeps its place by a clock. */
export class TimedVoice implements Voice {
  protected loop: boolean;
  /** The clock's time at which the clip was, or would have been, at its start. */
  private origin = 0;

  constructor(
    private readonly clock: Clock,
    private readonly duration: number,
    { offset, loop }: VoiceOptions,
  ) {
    this.loop = loop;
    this.setTime(offset);
  }

  get time(): number {
    const played = this.clock.currentTime - this.origin;
    return this.loop && this.duration > 0
      ? played % this.duration
      : Math.min(played, this.duration);
  }

  get hasStarted(): boolean {
    return true;
  }

  get hasEnded(): boolean {
    // Sums of frames are inexact.
    return !this.loop && this.clock.currentTime - this.origin >= this.duration - 1e-9;
  }

  setVolume(_volume: number): void {}

  setLoop(loop: boolean): void {
    this.setTime(this.time);
    this.loop = loop;
  }

  stop(): void {}

  protected setTime(time: number): void {
    this.origin = this.clock.currentTime - time;
  }
}
