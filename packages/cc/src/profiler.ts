import { director, Director, game } from '@copra/core';
import { onGameEnd } from '@copra/core/internal';
import { frameStats } from '@copra/render/internal';

const STYLE =
  'position:fixed;left:0;bottom:0;margin:0;padding:4px 8px;font:12px/1.4 monospace;' +
  'color:#fff;background:#0008;pointer-events:none';
/** Milliseconds from one update of the text to the next. */
const INTERVAL = 500;

/** Shows the frame rate and the cost of a frame in a corner of the page. */
export class Profiler {
  #isShowing = false;
  #panel: HTMLElement | undefined;
  #since = 0;
  #frames = 0;

  isShowingStats(): boolean {
    return this.#isShowing;
  }

  showStats(): void {
    if (this.#isShowing) return;
    this.#isShowing = true;
    onGameEnd(() => this.hideStats());
    const canvas = game._realCanvas as HTMLCanvasElement | null;
    if (!canvas) return;
    this.#panel = canvas.ownerDocument.createElement('pre');
    this.#panel.style.cssText = STYLE;
    canvas.after(this.#panel);
    this.#since = director.getTotalTime();
    this.#frames = 0;
    director.on(Director.EVENT_END_FRAME, this.#count, this);
  }

  hideStats(): void {
    this.#isShowing = false;
    this.#panel?.remove();
    director.targetOff(this);
  }

  #count(): void {
    this.#frames++;
    const elapsed = director.getTotalTime() - this.#since;
    if (elapsed < INTERVAL || !this.#panel) return;
    this.#panel.textContent =
      `Frames per second  ${((1000 * this.#frames) / elapsed).toFixed(0)}\n` +
      `Frame time (ms)    ${frameStats.frameTime.toFixed(2)}\n` +
      `Draw calls         ${frameStats.drawCalls}\n` +
      `Triangles          ${frameStats.triangles}`;
    this.#since += elapsed;
    this.#frames = 0;
  }
}

export const profiler = /* @__PURE__ */ new Profiler();

export function isDisplayStats(): boolean {
  return profiler.isShowingStats();
}

export function setDisplayStats(shows: boolean): void {
  if (shows) profiler.showStats();
  else profiler.hideStats();
}
