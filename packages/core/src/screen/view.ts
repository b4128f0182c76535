import { announce, clearListeners, EventTarget } from '../events/event-target';
import { Size, Vec2 } from '../math';
import type { Rect } from '../math';
import { badValue } from '../base/errors';
import { warnOnce } from '../base/log';
import { refuse } from '../base/strictness';
import { macro } from '../frame/macro';
import type { Platform } from './platform';
import { computeViewMetrics, ResolutionPolicy, viewMetrics } from './view-metrics';
import type { DesignResolution } from './view-metrics';

let platform: Platform | null = null;
let maxPixelRatio = 2;
let design: Required<DesignResolution> | null = null;
let resizeCallback: (() => void) | null = null;

function recompute(): void {
  const ratio = Math.min(platform?.pixelRatio ?? 1, maxPixelRatio);
  computeViewMetrics(platform?.width ?? 800, platform?.height ?? 600, ratio, design);
}

export function checkDesignResolution(given: DesignResolution): Required<DesignResolution> {
  const { width, height, policy = ResolutionPolicy.SHOW_ALL } = given;
  if (![width, height].every((side) => Number.isFinite(side) && side > 0)) {
    throw badValue(null, 'The design resolution', 'finite and above 0', [width, height]);
  }
  if (!Number.isInteger(policy) || policy < 0 || policy > ResolutionPolicy.FIXED_WIDTH) {
    throw badValue(null, 'The resolution policy', 'a constant of ResolutionPolicy', policy);
  }
  return { width, height, policy };
}

/**
 * Maps design units, in which 2D nodes are placed, to the canvas's pixels.
 *
 * Emits `canvas-resize` and `design-resolution-changed`.
 */
export class View extends EventTarget {
  static get instance(): View {
    return view;
  }

  /** Until this is called, a design unit is a CSS pixel. */
  setDesignResolutionSize(
    width: number,
    height: number,
    policy = this.getResolutionPolicy(),
  ): void {
    try {
      design = checkDesignResolution({ width, height, policy });
    } catch (error) {
      return refuse(error as Error);
    }
    recompute();
    announce(this, 'design-resolution-changed');
  }

  getDesignResolutionSize(): Size {
    return new Size(design?.width ?? viewMetrics.cssWidth, design?.height ?? viewMetrics.cssHeight);
  }

  setResolutionPolicy(policy: number): void {
    const { width, height } = this.getDesignResolutionSize();
    this.setDesignResolutionSize(width, height, policy);
  }

  /** One of the constants of `ResolutionPolicy`. */
  getResolutionPolicy(): number {
    return design?.policy ?? ResolutionPolicy.SHOW_ALL;
  }

  /** The part of the design area that is on the canvas, in design units. */
  getVisibleSize(): Size {
    return new Size(viewMetrics.visible.width, viewMetrics.visible.height);
  }

  getVisibleSizeInPixel(): Size {
    const { visible, scaleX, scaleY } = viewMetrics;
    return new Size(visible.width * scaleX, visible.height * scaleY);
  }

  /** The bottom left of the visible area, in design units. */
  getVisibleOrigin(): Vec2 {
    return new Vec2(viewMetrics.visible.x, viewMetrics.visible.y);
  }

  getVisibleOriginInPixel(): Vec2 {
    const { visible, scaleX, scaleY } = viewMetrics;
    return new Vec2(visible.x * scaleX, visible.y * scaleY);
  }

  /** Where the design area lies on the canvas, in pixels. */
  getViewportRect(): Rect {
    return viewMetrics.viewport.clone();
  }

  /** Canvas pixels to a design unit. */
  getScaleX(): number {
    return viewMetrics.scaleX;
  }

  getScaleY(): number {
    return viewMetrics.scaleY;
  }

  /** In canvas pixels. */
  getCanvasSize(): Size {
    return screen.windowSize;
  }

  /** In CSS pixels. */
  getFrameSize(): Size {
    return new Size(viewMetrics.cssWidth, viewMetrics.cssHeight);
  }

  getDevicePixelRatio(): number {
    return viewMetrics.pixelRatio;
  }

  /**
   * Turns the canvas by a quarter on a phone that is held the other way.
   *
   * @param orientation `macro.ORIENTATION_LANDSCAPE`, `_PORTRAIT` or `_AUTO`.
   */
  setOrientation(orientation: number): void {
    const isWide = (orientation & macro.ORIENTATION_LANDSCAPE) !== 0;
    const isTall = (orientation & ~macro.ORIENTATION_LANDSCAPE) !== 0;
    platform?.setOrientation?.(isWide === isTall ? null : isWide ? 'landscape' : 'portrait');
  }

  /** Scripts ask for this. The view always follows its canvas. */
  resizeWithBrowserSize(enabled: boolean): void {
    if (!enabled)
      warnOnce('view.resizeWithBrowserSize(false) has no effect. Size the canvas with CSS.');
  }

  /** Has no effect since Cocos 3.0. Use the game's `maxPixelRatio`. */
  enableRetina(_enabled: boolean): void {}

  isRetinaEnabled(): boolean {
    return maxPixelRatio > 1;
  }

  /** The page keeps its size. Call `screen.requestFullScreen` from a tap instead. */
  enableAutoFullScreen(enabled: boolean): void {
    if (enabled) warnOnce('view.enableAutoFullScreen has no effect. Use screen.requestFullScreen.');
  }

  isAutoFullScreenEnabled(): boolean {
    return false;
  }

  /** The page sizes the canvas, so this only warns. */
  setFrameSize(_width: number, _height: number): void {
    warnOnce('A script cannot set the size of the canvas. Size the canvas with CSS.');
  }

  /** The same as `setFrameSize`. */
  setCanvasSize(width: number, height: number): void {
    this.setFrameSize(width, height);
  }

  /** One slot for a `canvas-resize` listener; null clears it. */
  setResizeCallback(callback: (() => void) | null): void {
    if (resizeCallback) this.off('canvas-resize', resizeCallback, this);
    resizeCallback = callback && this.on('canvas-resize', callback, this);
  }
}

/**
 * The canvas as a surface of pixels.
 *
 * Emits `window-resize` with the new width and height, and `orientation-change` when the canvas
 * turns from wide to tall or back.
 */
export class Screen extends EventTarget {
  /** The canvas's size in its own pixels: the CSS size times `devicePixelRatio`. */
  get windowSize(): Size {
    return new Size(viewMetrics.pixelWidth, viewMetrics.pixelHeight);
  }
  set windowSize({ width, height }: Size) {
    view.setFrameSize(width, height);
  }

  /** The same as `windowSize`. */
  get resolution(): Size {
    return this.windowSize;
  }

  /** The display's ratio, capped by the game's `maxPixelRatio`. */
  get devicePixelRatio(): number {
    return viewMetrics.pixelRatio;
  }

  get supportsFullScreen(): boolean {
    return platform?.fullScreen !== undefined;
  }

  fullScreen(): boolean {
    return platform?.fullScreen?.isOn() ?? false;
  }

  /** Browsers allow it only from a listener of a tap, click or key. */
  async requestFullScreen(): Promise<void> {
    if (platform?.fullScreen) await platform.fullScreen.set(true);
    else refuse(new Error('This platform has no full screen.'));
  }

  async exitFullScreen(): Promise<void> {
    if (this.fullScreen()) await platform?.fullScreen?.set(false);
  }
}

export const view = /* @__PURE__ */ new View();
export const screen = /* @__PURE__ */ new Screen();

export function attachView(to: Platform, ratioCap: number, resolution?: DesignResolution): void {
  platform = to;
  maxPixelRatio = ratioCap;
  if (resolution) design = checkDesignResolution(resolution);
  recompute();
}

export function isPageHidden(): boolean {
  return platform?.hidden ?? false;
}

export function platformResized(): void {
  const { pixelWidth: width, pixelHeight: height, pixelRatio } = viewMetrics;
  recompute();
  const { pixelWidth, pixelHeight } = viewMetrics;
  if (width === pixelWidth && height === pixelHeight && pixelRatio === viewMetrics.pixelRatio)
    return;
  announce(view, 'canvas-resize');
  announce(screen, 'window-resize', pixelWidth, pixelHeight);
  if (width > height !== pixelWidth > pixelHeight) announce(screen, 'orientation-change');
}

export function resetView(): void {
  platform = design = resizeCallback = null;
  clearListeners(view);
  clearListeners(screen);
  recompute();
}
