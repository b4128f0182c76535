// Recording and replaying, with what the script heard and where its nodes ended up.
import { recordInput, replayInput } from 'cc';
import type { Take } from '../protocol';
import { pinCanvas } from './canvas';
import { report } from './link';
import { describeNodes, traceEvents } from './repeatable';

/** The most recorded frames that one of the display's may catch up on. */
const MAX_CATCH_UP = 4;
/** As `expect.closeTo(value, 2)` in the downloaded test. */
const TOLERANCE = 0.005;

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

function differenceInEvents(events: string[], { events: expected }: Take): string | null {
  for (let i = 0; i < Math.max(events.length, expected.length); i++) {
    if (events[i] === expected[i]) continue;
    return `It had “${events[i] ?? 'no more events'}” for “${expected[i] ?? 'no more events'}”.`;
  }
  return null;
}

function differenceInNodes({ nodes: expected }: Take): string | null {
  const nodes = describeNodes();
  if (nodes.length !== expected.length) return 'It ended with another number of nodes.';
  const changed = nodes.find(
    ({ path, active, transform }, i) =>
      path !== expected[i].path ||
      active !== expected[i].active ||
      transform.some((value, j) => Math.abs(value - expected[i].transform[j]) >= TOLERANCE),
  );
  return changed ? `${changed.path} ended in another state.` : null;
}

/** Plays a take, and tells the page whether the same things happened. */
export class Playback {
  private readonly replay;
  private readonly trace;
  private playing = true;
  private owedSeconds = 0;

  constructor(private readonly take: Take) {
    this.replay = replayInput(take.recording);
    this.trace = traceEvents();
  }

  get isPlaying(): boolean {
    return this.playing;
  }

  /** Runs the frames that fall within the next `seconds`. */
  advance(seconds: number): void {
    this.owedSeconds += seconds;
    for (let i = 0; this.playing && this.owedSeconds >= this.replay.nextDt; i++) {
      if (i === MAX_CATCH_UP) return void (this.owedSeconds = 0);
      this.owedSeconds -= this.replay.nextDt;
      this.step();
    }
  }

  step(): void {
    this.playing = this.replay.step();
    if (this.playing) return;
    this.trace.stop();
    const { take, trace } = this;
    const difference = differenceInEvents(trace.lines(), take) ?? differenceInNodes(take);
    report({ type: 'replayed', difference });
    this.replay.stop();
    pinCanvas(null);
  }
}
