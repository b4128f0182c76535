import { director, HeadlessPlatform, view } from '@copra/core';
import type { Platform } from '@copra/core';
import { viewMetrics, warnOnce } from '@copra/core/internal';
import { DEVICE_SHAPES } from '../server/device-events';
import type { DeviceEvent } from '../server/device-events';
import type { EventServer, ServerEvent } from '../server/event-server';
import type { RecordedEvent, RecordedView, Recording } from './format';
import { currentView } from './recorder';

/** Plays a recording into a server, one frame at a time. Live devices are shut out meanwhile. */
export class Player {
  private next = 0;
  private stopped = false;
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

  /** The length of the next frame in seconds. */
  get nextDt(): number {
    return this.recording.frames[this.next]?.dt ?? 0;
  }

  /** Runs the next frame. Returns false, having delivered the last events, if there is none. */
  step(): boolean {
    const frame = this.recording.frames[this.next++];
    this.deliver(frame ? frame.before : this.recording.after);
    if (!frame || this.stopped) return false;
    this.during = frame.during;
    director.tick(frame.dt);
    return !this.stopped;
  }

  /** At the start of a frame. */
  pump(): void {
    this.deliver(this.during);
    this.during = undefined;
  }

  stop(): void {
    this.stopped = true;
    this.server.gate = null;
  }

  private deliver(events: readonly RecordedEvent[] = []): void {
    for (const event of events) {
      if (this.stopped) return;
      if (event.type === 'resize') {
        this.setView(event);
      } else if (event.type === 'visibility') {
        if (this.platform instanceof HeadlessPlatform) this.platform.setHidden(event.hidden);
      } else {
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
    if (this.platform instanceof HeadlessPlatform) this.platform.resize(width, height, pixelRatio);
    const present = currentView().designResolution;
    if ((['width', 'height', 'policy'] as const).some((key) => present[key] !== design[key])) {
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
