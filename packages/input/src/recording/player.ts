import { director, HeadlessPlatform, view } from '@copra/core';
import type { KeyCode, Platform } from '@copra/core';
import { holdFrames, viewMetrics, warnOnce } from '@copra/core/internal';
import { DEVICE_SHAPES } from '../server/device-events';
import type { DeviceEvent } from '../server/device-events';
import type { EventServer, ServerEvent } from '../server/event-server';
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
   * Delivers the input of the next frame, and runs that frame.
   *
   * @returns False once the recording is over, or the game has ended.
   */
  step(): boolean;
  /** Ends the replay, and lets go of the keys and pointers that it has left down. */
  stop(): void;
}

export class Player implements Replay {
  frame = 0;
  playing = true;
  private stopped = false;
  private readonly releaseFrames = holdFrames();
  private readonly heldKeys = new Map<string, KeyCode>();
  private during: RecordedEvent[] | undefined;
  private posting: ServerEvent | null = null;
  /** Pixels of this canvas to one of the recorded. */
  private scaleX = 1;
  private scaleY = 1;

  constructor(
    private readonly recording: Recording,
    private readonly server: EventServer,
    private readonly platform: Platform,
  ) {
    server.gate = (event) => event === this.posting || !DEVICE_SHAPES.has(event.type);
    this.setView(recording);
  }

  get nextDt(): number {
    return this.recording.frames[this.frame]?.dt ?? 0;
  }

  step(): boolean {
    const { frames, after } = this.recording;
    const next = frames.at(this.frame);
    this.deliver(next?.before);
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

  /** At the start of a frame. */
  pump(): void {
    this.deliver(this.during);
    this.during = undefined;
  }

  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.close();
    for (const [code, keyCode] of this.heldKeys) {
      this.server.postEvent({ type: 'keyup', code, keyCode });
    }
    this.server.postEvent({ type: 'focus', focused: false });
    this.server.pump();
  }

  close(): void {
    if (!this.playing) return;
    this.playing = false;
    this.server.gate = null;
    this.releaseFrames();
  }

  private deliver(events: readonly RecordedEvent[] = []): void {
    for (const event of events) {
      if (!this.playing) return;
      if (event.type === 'resize') {
        this.setView(event);
      } else if (event.type === 'visibility') {
        if (this.platform instanceof HeadlessPlatform) this.platform.setHidden(event.hidden);
      } else {
        if (event.type === 'keydown') this.heldKeys.set(event.code, event.keyCode);
        if (event.type === 'keyup') this.heldKeys.delete(event.code);
        this.server.postEvent((this.posting = this.fit(event)));
        this.server.pump();
      }
    }
  }

  private fit(event: DeviceEvent): DeviceEvent {
    const place = <T extends { x: number; y: number }>(point: T): T => ({
      ...point,
      x: point.x * this.scaleX,
      y: point.y * this.scaleY,
    });
    if (event.type === 'touch') return { ...event, points: event.points.map(place) };
    return event.type === 'mouse' || event.type === 'wheel' ? place(event) : { ...event };
  }

  /** A pretend canvas takes the recorded size. A real one cannot, so positions are stretched. */
  private setView({ screen, designResolution: design }: RecordedView): void {
    const { width, height, pixelRatio } = screen;
    let answered = false;
    const answer = view.on('design-resolution-changed', () => (answered = true));
    if (this.platform instanceof HeadlessPlatform) this.platform.resize(width, height, pixelRatio);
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
