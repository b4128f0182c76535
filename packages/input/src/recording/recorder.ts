import { Game, game, view, warn } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import type { InputPipeline, PumpObserver } from '../pipeline';
import { DEVICE_SHAPES } from '../server/device-events';
import type { ServerEvent } from '../server/event-server';
import { runningPipeline } from '../state';
import { MAX_ENTRIES } from './format';
import type { RecordedEvent, RecordedFrame, RecordedView, Recording } from './format';

export function currentView(): RecordedView {
  const { cssWidth, cssHeight, pixelRatio } = viewMetrics;
  const { width, height } = view.getDesignResolutionSize();
  return {
    screen: { width: cssWidth, height: cssHeight, pixelRatio },
    designResolution: { width, height, policy: view.getResolutionPolicy() },
  };
}

/** A recording that is being made. */
export interface InputRecorder {
  /** Ends it, and gives what it holds. That also works once the game has ended. */
  stop(): Recording;
}

/** Starts writing down input and frame times. Call it where a fresh game builds its scene. */
export function recordInput(): InputRecorder {
  return new Recorder(runningPipeline());
}

/** Writes down a server's device events, and the frames between them. */
class Recorder implements InputRecorder, PumpObserver {
  private readonly view = currentView();
  private readonly frames: RecordedFrame[] = [];
  private pending: RecordedEvent[] = [];
  private entries = 0;
  /** The frame whose input is being delivered. */
  private pumping: RecordedFrame | null = null;

  constructor(private readonly pipeline: InputPipeline) {
    // Ahead of a player, whose events belong to the frame that is beginning.
    pipeline.observers = [this, ...pipeline.observers];
    pipeline.state.server.addListener('*', this.onEvent);
    view.on('canvas-resize', () => this.add({ type: 'resize', ...currentView() }), this);
    game.on(Game.EVENT_HIDE, () => this.add({ type: 'visibility', hidden: true }), this);
    game.on(Game.EVENT_SHOW, () => this.add({ type: 'visibility', hidden: false }), this);
  }

  beginPump(dt: number): void {
    if (!this.hasRoom()) return;
    this.frames.push((this.pumping = { dt }));
    if (this.pending.length > 0) this.pumping.before = this.pending.splice(0);
  }

  endPump(): void {
    this.pumping = null;
  }

  stop(): Recording {
    const { pipeline } = this;
    pipeline.observers = pipeline.observers.filter((observer) => observer !== this);
    pipeline.state.server.removeListener('*', this.onEvent);
    view.targetOff(this);
    game.targetOff(this);
    const { frames, pending: after } = this;
    return { format: 'copra-recording', version: 1, ...this.view, frames, after };
  }

  private readonly onEvent = (event: ServerEvent): void => {
    const shape = DEVICE_SHAPES.get(event.type);
    if (!shape) return;
    // A deep copy, of the known fields only, that is the same after a trip through a file.
    const fields = ['type', ...Object.keys(shape), 'id', 'x', 'y'];
    const copy = JSON.parse(JSON.stringify(event, fields)) as RecordedEvent;
    if (copy.type === 'text-field' && copy.secret) copy.text = '*'.repeat(copy.text.length);
    this.add(copy);
  };

  private add(event: RecordedEvent): void {
    if (this.hasRoom()) (this.pumping ? (this.pumping.during ??= []) : this.pending).push(event);
  }

  private hasRoom(): boolean {
    if (this.entries++ === MAX_ENTRIES) {
      warn(`The recording is full, at ${MAX_ENTRIES} frames and events. It keeps what it has.`);
    }
    return this.entries <= MAX_ENTRIES;
  }
}
