import { director, HeadlessPlatform, view } from '@copra/core';
import { holdFrames, onGameEnd, viewMetrics, warnOnce } from '@copra/core/internal';
import type { InputPipeline, PumpObserver } from '../pipeline';
import { DEVICE_SHAPES } from '../server/device-events';
import type { DeviceEvent } from '../server/device-events';
import type { EventServer, ServerEvent } from '../server/event-server';
import { runningPipeline } from '../state';
import { parseRecording } from './format';
import type { RecordedEvent, RecordedView, Recording } from './format';
import { currentView } from './recorder';

/**
 * A recording that is being played. The game's own frames and all other devices are shut out until
 * it is over or stopped.
 */
export interface Replay {
  /** How many frames have been played. */
  readonly frame: number;
  /** The length of the next frame in seconds, for playing at the recorded pace. */
  readonly nextDt: number;
  /**
   * Delivers one of the events that come before the next frame. Wait between the calls to let a
   * listener that awaits go on before that frame, as it did in the browser.
   *
   * @returns False if none is left.
   */
  deliverNext(): boolean;
  /**
   * Delivers the remaining input of the next frame, and runs that frame.
   *
   * @returns False once the recording is over, or the game has ended.
   */
  step(): boolean;
  /** Ends the replay, and releases the keys, pointers and gamepads that it has left down. */
  stop(): void;
}

/**
 * Starts playing a recording, whose frames you run with `step` in place of the game's own.
 *
 * @throws Before anything is played, if `parseRecording` refuses it.
 */
export function replayInput(source: Recording | string): Replay {
  const pipeline = runningPipeline();
  const recording = parseRecording(source);
  if (pipeline.state.server.gate) {
    throw new Error('A recording is being replayed already. Stop that first.');
  }
  // What the user holds would never come up, once real devices are shut out.
  if (pipeline.browser) pipeline.blur();
  return new ReplayPlayer(recording, pipeline);
}

class ReplayPlayer implements Replay, PumpObserver {
  frame = 0;
  private playing = true;
  private stopped = false;
  private readonly releaseFrames = holdFrames();
  private readonly server: EventServer;
  /** The event that releases each key that is down, and of each gamepad that is connected. */
  private readonly releases = new Map<string, DeviceEvent>();
  private during: RecordedEvent[] | undefined;
  /** How many of the events before the next frame have been delivered. */
  private delivered = 0;
  private posting: ServerEvent | null = null;
  /** Pixels of this canvas to one of the recorded. */
  private scaleX = 1;
  private scaleY = 1;

  constructor(
    private readonly recording: Recording,
    private readonly pipeline: InputPipeline,
  ) {
    this.server = pipeline.state.server;
    this.server.gate = (event) => event === this.posting || !DEVICE_SHAPES.has(event.type);
    pipeline.observers = [...pipeline.observers, this];
    onGameEnd(() => this.close());
    this.setView(recording);
  }

  get nextDt(): number {
    return this.recording.frames[this.frame]?.dt ?? 0;
  }

  deliverNext(): boolean {
    const event = this.recording.frames.at(this.frame)?.before?.[this.delivered];
    if (!event || !this.playing) return false;
    this.delivered++;
    this.deliver([event]);
    return true;
  }

  step(): boolean {
    const { frames, after } = this.recording;
    const next = frames.at(this.frame);
    while (this.deliverNext());
    this.delivered = 0;
    if (next && this.playing) {
      this.frame++;
      this.during = next.during;
      director.tick(next.dt);
    }
    if (this.frame === frames.length) {
      this.deliver(after);
      this.close();
    }
    return this.playing;
  }

  beginPump(): void {
    this.deliver(this.during);
    this.during = undefined;
  }

  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.close();
    for (const event of this.releases.values()) this.server.postEvent(event);
    this.server.postEvent({ type: 'focus', focused: false });
    this.server.pump();
  }

  private get pretendPlatform(): HeadlessPlatform | null {
    const { platform } = this.pipeline;
    return platform instanceof HeadlessPlatform ? platform : null;
  }

  private close(): void {
    if (!this.playing) return;
    this.playing = false;
    this.server.gate = null;
    this.pipeline.observers = this.pipeline.observers.filter((observer) => observer !== this);
    this.releaseFrames();
  }

  private deliver(events: readonly RecordedEvent[] = []): void {
    for (const event of events) {
      if (!this.playing) return;
      if (event.type === 'resize') {
        this.setView(event);
      } else if (event.type === 'visibility') {
        this.pretendPlatform?.setHidden(event.hidden);
      } else {
        this.noteRelease(event);
        this.server.postEvent((this.posting = this.fit(event)));
        this.server.pump();
      }
    }
  }

  private noteRelease(event: DeviceEvent): void {
    const { releases } = this;
    if (event.type === 'keydown' || event.type === 'keyup') {
      const { code, keyCode } = event;
      const name = `key ${code ?? keyCode}`;
      if (event.type === 'keyup') releases.delete(name);
      else releases.set(name, { type: 'keyup', code, keyCode });
    } else if (event.type.startsWith('gamepad') && 'id' in event) {
      const { id } = event;
      releases.set(`gamepad ${id}`, { type: 'gamepad-connection', id, connected: false });
    }
  }

  private fit(event: DeviceEvent): DeviceEvent {
    const place = <T extends { x: number; y: number }>(point: T): T => ({
      ...point,
      x: point.x * this.scaleX,
      y: point.y * this.scaleY,
    });
    if (event.type === 'touch') return { ...event, points: event.points.map(place) };
    if (event.type === 'mouse' && event.dx !== undefined) {
      return { ...place(event), dx: event.dx * this.scaleX, dy: (event.dy ?? 0) * this.scaleY };
    }
    return event.type === 'mouse' || event.type === 'wheel' ? place(event) : { ...event };
  }

  /** A pretend canvas takes the recorded size. A real one cannot, so positions are stretched. */
  private setView({ screen, designResolution: design }: RecordedView): void {
    const { width, height, pixelRatio } = screen;
    let answered = false;
    const answer = view.on('design-resolution-changed', () => (answered = true));
    this.pretendPlatform?.resize(width, height, pixelRatio);
    view.off('design-resolution-changed', answer);
    // A script that answers a resize with a design of its own did so in the recorded game too.
    const present = currentView().designResolution;
    if (
      !answered &&
      (['width', 'height', 'policy'] as const).some((key) => present[key] !== design[key])
    ) {
      view.setDesignResolutionSize(design.width, design.height, design.policy);
    }
    this.scaleX = viewMetrics.pixelWidth / Math.max(1, Math.round(width * pixelRatio));
    this.scaleY = viewMetrics.pixelHeight / Math.max(1, Math.round(height * pixelRatio));
    if (Math.abs(this.scaleX / this.scaleY - 1) < 0.01) return;
    warnOnce(
      `This recording was made on a canvas of ${width} × ${height}. On one of another shape, its ` +
        'pointers may miss.',
    );
  }
}
