import { game, renderSystem } from 'cc';
import { report } from './link';

/** Milliseconds over which the figures are averaged. */
const INTERVAL = 500;

/** Counts frames, and the JavaScript time that they take. */
export class FrameMeter {
  frame = 0;
  private since = 0;
  private frames = 0;
  private milliseconds = 0;

  measure(tick: (dt: number) => void, dt: number): void {
    const start = performance.now();
    this.frame++;
    tick(dt);
    // The first frame compiles the shaders, and says nothing of those to come.
    if (this.frame === 1) return;
    this.frames++;
    this.milliseconds += performance.now() - start;
  }

  flush(evenIfEarly: boolean): void {
    const { frame, since, frames, milliseconds } = this;
    const now = performance.now();
    if (!evenIfEarly && now - since < INTERVAL) return;
    this.since = now;
    this.frames = this.milliseconds = 0;
    if (frames === 0) return;
    report({
      type: 'stats',
      frame,
      fps: Math.min(game.frameRate, (1000 * frames) / Math.max(1, now - since)),
      milliseconds: milliseconds / frames,
      drawCalls: renderSystem.stats.drawCalls,
    });
  }
}
