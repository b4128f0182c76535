import { describeValue } from '../base/errors';
import type { Platform, PlatformObserver } from './platform';

// Input and render both offer the browser's platform and may not import each other, so it lies
// here. It touches no global: everything is reached through the canvas that it is given.

interface Listenable {
  addEventListener(type: string, listener: () => void): void;
  removeEventListener(type: string, listener: () => void): void;
}

interface PageWindow extends Listenable {
  readonly innerWidth: number;
  readonly innerHeight: number;
  readonly devicePixelRatio: number;
  readonly ResizeObserver?: new (callback: () => void) => {
    observe(element: CanvasElement): void;
    disconnect(): void;
  };
  requestAnimationFrame(callback: (now: number) => void): number;
  cancelAnimationFrame(handle: number): void;
  matchMedia?(query: string): Listenable & { matches: boolean };
  getComputedStyle(
    element: CanvasElement,
  ): Record<`padding${'Left' | 'Right' | 'Top' | 'Bottom'}`, string>;
}

interface Page extends Listenable {
  readonly hidden: boolean;
  readonly defaultView: PageWindow;
  readonly fullscreenElement: unknown;
  exitFullscreen(): Promise<void>;
}

interface CanvasElement {
  width: number;
  height: number;
  readonly clientWidth: number;
  readonly clientHeight: number;
  readonly style: { width: string; height: string; aspectRatio: string; cssText: string };
  readonly ownerDocument: Page;
  requestFullscreen?(): Promise<void>;
}

class CanvasPlatform implements Platform {
  width: number;
  height: number;
  readonly fullScreen: Platform['fullScreen'];
  private readonly page: Page;
  private readonly window: PageWindow;
  private frame = 0;
  private unpin: (() => void) | undefined;
  private stopTurning: (() => void) | undefined;

  constructor(readonly canvas: CanvasElement) {
    const page = (this.page = canvas.ownerDocument);
    this.window = page.defaultView;
    this.width = canvas.width || 1;
    this.height = canvas.height || 1;
    this.fullScreen = canvas.requestFullscreen && {
      isOn: () => page.fullscreenElement === canvas,
      set: async (on) => (on ? canvas.requestFullscreen?.() : page.exitFullscreen()),
    };
  }

  get pixelRatio(): number {
    return this.window.devicePixelRatio || 1;
  }

  get hidden(): boolean {
    return this.page.hidden;
  }

  requestFrame(callback: (now: number) => void): void {
    this.frame = this.window.requestAnimationFrame(callback);
  }

  cancelFrame(): void {
    this.window.cancelAnimationFrame(this.frame);
  }

  setOrientation(wanted: 'landscape' | 'portrait' | null): void {
    const { window } = this;
    const { style } = this.canvas;
    this.stopTurning?.();
    if (!wanted || !window.matchMedia?.('(pointer: coarse)').matches) return;
    const upright = style.cssText;
    const turn = (): void => {
      const { innerWidth: width, innerHeight: height } = window;
      const fits = width > height === (wanted === 'landscape');
      const size = `width:${height}px;height:${width}px`;
      const place = 'position:fixed;left:100%;top:0;transform-origin:0 0;transform:rotate(90deg)';
      style.cssText = fits ? upright : `${upright};${size};${place}`;
    };
    turn();
    window.addEventListener('resize', turn);
    this.stopTurning = () => {
      window.removeEventListener('resize', turn);
      style.cssText = upright;
      this.stopTurning = undefined;
    };
  }

  connect(observer: PlatformObserver): () => void {
    const resized = (): void => {
      this.measure();
      observer.resized();
    };
    const visibilityChanged = (): void => observer.visibilityChanged();
    // A media query can only say that the ratio has left one value, so each change needs a new one.
    let ratio: Listenable | undefined;
    const watchRatio = (): void => {
      ratio?.removeEventListener('change', ratioChanged);
      ratio = this.window.matchMedia?.(`(resolution: ${this.pixelRatio}dppx)`);
      ratio?.addEventListener('change', ratioChanged);
    };
    const ratioChanged = (): void => {
      watchRatio();
      resized();
    };

    this.measure();
    watchRatio();
    const sizes = this.window.ResizeObserver && new this.window.ResizeObserver(resized);
    sizes?.observe(this.canvas);
    this.page.addEventListener('visibilitychange', visibilityChanged);
    return () => {
      sizes?.disconnect();
      ratio?.removeEventListener('change', ratioChanged);
      this.page.removeEventListener('visibilitychange', visibilityChanged);
      this.stopTurning?.();
      this.unpin?.();
    };
  }

  /** A canvas that is not laid out keeps its last size. */
  private measure(): void {
    const { canvas } = this;
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    const style = this.window.getComputedStyle(canvas);
    const pixels = (length: string): number => parseFloat(length) || 0;
    const width = canvas.clientWidth - pixels(style.paddingLeft) - pixels(style.paddingRight);
    const height = canvas.clientHeight - pixels(style.paddingTop) - pixels(style.paddingBottom);
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.unpin ??= this.pinSize();
  }

  /**
   * A canvas that CSS gives no size takes that of its buffer, so at a pixel ratio of 2 it would
   * double at every resize. This finds out by trying, and fixes such a canvas at its present size.
   */
  private pinSize(): () => void {
    const { canvas } = this;
    const { width, height, clientWidth, clientHeight, style } = canvas;
    const before = { width: style.width, height: style.height, aspectRatio: style.aspectRatio };
    const resizeBuffer = (w: number, h: number): void =>
      void Object.assign(canvas, { width: w, height: h });
    resizeBuffer(width + 16, height + 48);
    if (canvas.clientWidth !== clientWidth || canvas.clientHeight !== clientHeight) {
      style.aspectRatio = `${this.width} / ${this.height}`;
    }
    if (canvas.clientWidth !== clientWidth) {
      style.width = `${this.width}px`;
      // With `box-sizing: border-box`, the width has to include the border and padding.
      style.width = `${this.width + clientWidth - canvas.clientWidth}px`;
    }
    const pinned = style.aspectRatio !== before.aspectRatio;
    resizeBuffer(width, height);
    return () => {
      if (!pinned) return;
      Object.assign(style, before);
      resizeBuffer(width, height);
    };
  }
}

/** The browser's platform, around an `HTMLCanvasElement`. */
export function createCanvasPlatform(canvas: object): Platform {
  const element = canvas as CanvasElement | null;
  if (!element?.ownerDocument?.defaultView || typeof element.width !== 'number') {
    throw new TypeError(`canvas must be a <canvas> element, but got ${describeValue(canvas)}.`);
  }
  return new CanvasPlatform(element);
}
