import type { Platform } from '@copra/core';
import type { EventServer } from '../server/event-server';
import { parseRecording } from './format';
import type { Recording } from './format';
import { Player } from './player';
import { Recorder } from './recorder';

/** Records or replays the input of one game. */
export class TapeDeck {
  recorder: Recorder | null = null;
  private player: Player | null = null;

  constructor(
    private readonly server: EventServer,
    private readonly platform: Platform,
  ) {}

  get isReplaying(): boolean {
    return this.player?.playing ?? false;
  }

  startRecording(): void {
    if (this.recorder) throw new Error('Input is being recorded already. Stop that first.');
    this.recorder = new Recorder(this.server);
  }

  stopRecording(): Recording {
    const { recorder } = this;
    if (!recorder) throw new Error('Nothing is being recorded. Call input.startRecording first.');
    this.recorder = null;
    return recorder.finish();
  }

  /** Delivers the input of a frame. */
  pump(dt: number): void {
    const { recorder } = this;
    recorder?.beginPump(dt);
    try {
      this.player?.pump();
      this.server.pump();
    } finally {
      recorder?.endPump();
    }
  }

  /** @param prepare Runs once the recording has been accepted. */
  replay(source: unknown, prepare: () => void): Player {
    const recording = parseRecording(source);
    if (this.isReplaying)
      throw new Error('A recording is being replayed already. Stop that first.');
    prepare();
    return (this.player = new Player(recording, this.server, this.platform));
  }

  dispose(): void {
    this.player?.close();
  }
}
