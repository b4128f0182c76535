import type { AudioBackend, SoundData, Voice, VoiceOptions } from './backend';
import { TimedVoice } from './timed-voice';

/** Plays nothing. Its sounds take their real length, by the game's clock. */
export class HeadlessBackend implements AudioBackend {
  currentTime = 0;
  private isSuspended = false;

  prepare(): Promise<void> {
    return Promise.resolve();
  }

  play(data: SoundData, options: VoiceOptions): Voice {
    return new TimedVoice(this, data.duration, options);
  }

  setSuspended(suspended: boolean): void {
    this.isSuspended = suspended;
  }

  update(dt: number): void {
    if (!this.isSuspended) this.currentTime += dt;
  }

  dispose(): void {}
}
