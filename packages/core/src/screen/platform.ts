import { badValue } from '../base/errors';
import { host } from '../base/host';

export interface PlatformObserver {
  /** The size or the pixel ratio changed. */
  resized(): void;
  visibilityChanged(): void;
}

/** What core needs from its surroundings: a clock, a size and a visibility. */
export interface Platform {
  /** The canvas's size in CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** Device pixels to a CSS pixel, before any cap. */
  readonly pixelRatio: number;
  readonly hidden: boolean;
  /** The element that the game shows in, if there is one. */
  readonly canvas?: unknown;
  /** Absent where there is no such thing as a full screen. */
  readonly fullScreen?: { isOn(): boolean; set(on: boolean): Promise<void> };
  /**
   * Calls `callback` once, with a time in milliseconds: at the display's next frame or, without a
   * display, at the time `due`.
   */
  requestFrame(callback: (now: number) => void, due: number): void;
  cancelFrame(): void;
  /** Asks for a wide or a tall canvas, or with null for either. Absent where none can turn. */
  setOrientation?(wanted: 'landscape' | 'portrait' | null): void;
  /** Starts reporting changes. Returns a function that releases everything. */
  connect(observer: PlatformObserver): () => void;
}

/** The platform of a game without a canvas. You decide its size and visibility. */
export class HeadlessPlatform implements Platform {
  width = 0;
  height = 0;
  pixelRatio = 1;
  hidden = false;
  private observer: PlatformObserver | null = null;
  private timeout: unknown;

  constructor(width = 800, height = 600, pixelRatio = 1) {
    this.resize(width, height, pixelRatio);
  }

  resize(width: number, height: number, pixelRatio = this.pixelRatio): void {
    const values = [width, height, pixelRatio];
    if (!values.every((value) => Number.isFinite(value) && value > 0)) {
      throw badValue(null, 'The width, height and pixel ratio', 'finite and above 0', values);
    }
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
    this.observer?.resized();
  }

  setHidden(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    this.observer?.visibilityChanged();
  }

  requestFrame(callback: (now: number) => void, due: number): void {
    const wait = Math.max(0, Math.ceil(due - host.performance.now()));
    this.timeout = host.setTimeout(() => callback(host.performance.now()), wait);
  }

  cancelFrame(): void {
    host.clearTimeout(this.timeout);
  }

  connect(observer: PlatformObserver): () => void {
    this.observer = observer;
    return () => (this.observer = null);
  }
}
