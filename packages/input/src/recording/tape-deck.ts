import { game } from '@copra/core';
import type { Platform } from '@copra/core';
import type { EventServer } from '../server/event-server';
import { parseRecording } from './format';
import type { Recording } from './format';
import { Player } from './player';
import { Recorder } from './recorder';

/** After a stall, a replay catches up by no more than this many milliseconds. */
const MAX_LAG = 100;

/** Records or replays the input of one game. */
export class TapeDeck {
  recorder: Recorder | null = null;
  player: Player | null = null;
  private onStop: (() => void) | undefined;

  /** @param releaseAll Lets go of all keys and pointers. */
  constructor(
    private readonly server: EventServer,
    private readonly platform: Platform,
    private readonly releaseAll: () => void,
  ) {}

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

  /** Plays all frames at once. */
  playNow(source: unknown, afterFrame: () => void): void {
    const player = this.load(parseRecording(source));
    try {
      while (player.step()) afterFrame();
    } finally {
      this.stop();
    }
  }

  /** Plays the frames at their recorded pace, in place of the game's own. */
  play(source: unknown, signal?: AbortSignal): Promise<void> {
    const { platform } = this;
    const recording = parseRecording(source);
    if (!this.player) this.releaseAll();
    const player = this.load(recording);
    const wasPaused = game.isPaused();
    game.pause();
    let played: number | undefined;
    const frame = (now: number): void => {
      played = Math.max(played ?? now, now - MAX_LAG);
      for (; played <= now; played += player.nextDt * 1000) {
        if (signal?.aborted || !player.step()) return this.stop();
      }
      platform.requestFrame(frame, played);
    };
    platform.requestFrame(frame, 0);
    return new Promise((resolve) => {
      this.onStop = () => {
        platform.cancelFrame();
        this.releaseAll();
        if (!wasPaused) game.resume();
        resolve();
      };
    });
  }

  stop(): void {
    const { onStop } = this;
    this.player?.stop();
    this.player = null;
    this.onStop = undefined;
    onStop?.();
  }

  private load(recording: Recording): Player {
    if (this.player) throw new Error('A recording is being replayed already.');
    return (this.player = new Player(recording, this.server, this.platform));
  }
}
