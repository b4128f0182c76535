// Recording and replaying, with the events that the script received and the state of its nodes.
import { recordInput, replayInput } from 'cc';
import type { Take } from '../protocol';
import { pinCanvas } from './canvas';
import { findDifference } from './difference';
import { report } from './link';
import { describeNodes, settlePromises, traceEvents } from './repeatable';
import { firstError } from './script';

/** The most recorded frames that one of the display's may catch up on. */
const MAX_CATCH_UP = 4;

/** @returns A function that stops, and hands the take to the page. */
export function startRecording(seed: number): () => void {
  const trace = traceEvents();
  const recorder = recordInput();
  return () => {
    const recording = recorder.stop();
    trace.stop();
    const take = {
      seed,
      screen: recording.screen,
      frames: recording.frames.length,
      recording: JSON.stringify(recording),
      events: trace.lines(),
      nodes: describeNodes(),
    };
    pinCanvas(null);
    report({ type: 'recorded', take });
  };
}

/** Plays a take, and reports whether the same things happened. */
export class Playback {
  /** Whether the frame that is running is one of the recording's. */
  isStepping = false;
  private readonly replay;
  private readonly trace;
  private playing = true;
  private owedSeconds = 0;
  private owedSteps = 0;
  private busy = false;

  constructor(private readonly take: Take) {
    this.replay = replayInput(take.recording);
    this.trace = traceEvents();
  }

  get isPlaying(): boolean {
    return this.playing;
  }

  /** Runs the frames that fall within the next `seconds`. */
  advance(seconds: number): void {
    const most = MAX_CATCH_UP * Math.max(this.replay.nextDt, 1 / 60);
    this.owedSeconds = Math.min(this.owedSeconds + seconds, most);
    void this.catchUp();
  }

  step(): void {
    this.owedSteps++;
    void this.catchUp();
  }

  /** As during the recording, a script that awaits goes on after each event and each frame. */
  private async catchUp(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    const { replay } = this;
    while (this.playing && (this.owedSteps > 0 || this.owedSeconds >= replay.nextDt)) {
      if (this.owedSteps > 0) this.owedSteps--;
      else this.owedSeconds -= replay.nextDt;
      while (replay.deliverNext()) await settlePromises();
      this.isStepping = true;
      const goesOn = replay.step();
      this.isStepping = false;
      await settlePromises();
      if (!goesOn) this.finish();
    }
    this.busy = false;
  }

  private finish(): void {
    this.playing = false;
    this.trace.stop();
    const outcome = { error: firstError, events: this.trace.lines(), nodes: describeNodes() };
    report({ type: 'replayed', difference: findDifference(outcome, this.take) });
    this.replay.stop();
    pinCanvas(null);
  }
}
