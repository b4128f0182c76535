import { director, input } from 'cc';
import type { Settings } from '../protocol';

/** In m/s², such that a full lean reads as 1. */
const GRAVITY = 10;

/** An accelerometer that lies face up, and leans as the page's pad says. */
export class Tilt {
  private lean: Settings['tilt'] = null;

  set(lean: Settings['tilt']): void {
    if (lean?.x === this.lean?.x && lean?.y === this.lean?.y) return;
    this.lean = lean;
    // Without a time, the reading is not held back by the accelerometer's interval.
    this.post(lean ?? { x: 0, y: 0 });
    input.server.pump();
  }

  /** A real sensor goes on reporting while it lies still. */
  repeat(): void {
    if (this.lean) this.post(this.lean, director.getTotalTime());
  }

  private post({ x, y }: { x: number; y: number }, time?: number): void {
    const z = -Math.sqrt(Math.max(0, 1 - x * x - y * y));
    input.emitter.motion(GRAVITY * x, GRAVITY * y, GRAVITY * z, time);
  }
}
