import { viewMetrics } from '@copra/core/internal';
import type { DeviceEventMap, TouchPoint } from '../server/device-events';
import { pageToCanvas } from './canvas-to-page';
import type { Page } from './page';

/** The pixels in a line of the wheel, so that a notch of three lines is one of 120 pixels. */
const LINE = 40;
/** How soon after a touch, in milliseconds, and how near, in pixels, a browser imitates a mouse. */
const ECHO_TIME = 700;
const ECHO_DISTANCE = 25;

interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** Turns the canvas's mouse, wheel and touch events into device events. */
export class BrowserPointers {
  private readonly fingers = new Map<number, TouchPoint>();
  private lastTouch = { clientX: 0, clientY: 0, time: -Infinity };
  /** Whether a button that was pressed on the canvas is still held. */
  private pressed = false;
  private mouse = { x: 0, y: 0 };

  /** @param focus Gives the game the keyboard. */
  constructor(
    private readonly page: Page,
    private readonly focus: () => void,
  ) {
    const { canvas, window } = page;
    page.setStyle('touch-action', 'none');
    page.listen(canvas, 'contextmenu', (event) => event.preventDefault());
    page.listen(canvas, 'wheel', (event) => this.wheel(event));
    page.listen(canvas, 'mousedown', (event) => this.press(event));
    page.listen(canvas, 'mousemove', (event) => this.move(event));
    page.listen(canvas, 'mouseup', (event) => this.release(event));
    page.listen(canvas, 'mouseleave', () => this.post('leave'));
    // A drag goes on outside the canvas.
    const isOutside = (event: Event): boolean =>
      this.pressed && !event.composedPath().includes(canvas);
    page.listen(window, 'mousemove', (event) => isOutside(event) && this.move(event, true));
    page.listen(window, 'mouseup', (event) => {
      if (!isOutside(event)) return;
      this.release(event);
      // An element that covers the canvas may have been dragged over as if it were the canvas.
      this.post('leave');
    });
    for (const action of ['start', 'move', 'end', 'cancel'] as const) {
      page.listen(canvas, `touch${action}`, (event) => this.touch(action, event));
    }
  }

  get isLocked(): boolean {
    const { canvas } = this.page;
    return (canvas.getRootNode() as Document).pointerLockElement === canvas;
  }

  /** Stops a `pointerdown` at a place that the game takes. The mouse or touch event still follows. */
  keepPresses(isTaken: (x: number, y: number, isMouse: boolean) => boolean): void {
    this.page.listen(this.page.canvas, 'pointerdown', (event) => {
      const { x, y } = this.locate(event);
      if (isTaken(x, y, event.pointerType === 'mouse')) event.stopImmediatePropagation();
    });
  }

  /** The game has released all pointers. */
  forget(): void {
    this.pressed = false;
    this.fingers.clear();
  }

  /** From the page's coordinates to canvas pixels. */
  private locate({ clientX, clientY }: ClientPoint): { x: number; y: number } {
    return pageToCanvas(this.page.canvas, clientX, clientY);
  }

  /** Whether the browser made this mouse event up, after a tap. */
  private isEcho(
    event: MouseEvent & { sourceCapabilities?: { firesTouchEvents: boolean } },
  ): boolean {
    if (event.sourceCapabilities) return event.sourceCapabilities.firesTouchEvents;
    const { clientX, clientY, time } = this.lastTouch;
    const near = Math.hypot(event.clientX - clientX, event.clientY - clientY) < ECHO_DISTANCE;
    return near && !this.pressed && event.timeStamp - time < ECHO_TIME;
  }

  private post(action: DeviceEventMap['mouse']['action'], event?: MouseEvent): void {
    if (event) this.mouse = this.locate(event);
    this.page.emitter.mouse(action, this.mouse.x, this.mouse.y, Math.max(0, event?.button ?? 0));
  }

  private press(event: MouseEvent): void {
    if (this.isEcho(event)) return;
    // Otherwise a drag selects the text around the canvas.
    event.preventDefault();
    this.focus();
    this.pressed = true;
    this.post('down', event);
  }

  private release(event: MouseEvent): void {
    if (this.isEcho(event)) return;
    this.pressed &&= event.buttons !== 0;
    this.post('up', event);
  }

  private move(event: MouseEvent, outside = false): void {
    if (this.isEcho(event)) return;
    if (this.pressed && event.buttons === 0) {
      this.pressed = false;
      this.post('cancel');
      if (outside) return this.post('leave');
    }
    if (!this.isLocked) return this.post('move', event);
    const { clientX, clientY, movementX, movementY } = event;
    const at = this.locate(event);
    const from = this.locate({ clientX: clientX - movementX, clientY: clientY - movementY });
    const [dx, dy] = [at.x - from.x, at.y - from.y];
    this.page.emitter.post({ type: 'mouse', action: 'move', ...at, button: 0, dx, dy });
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { x, y } = this.locate(event);
    // Firefox switches to pixels if a delta is read first, so the mode has to be read after it.
    const { deltaX, deltaY, deltaMode } = event;
    const unit = [1, LINE, viewMetrics.cssHeight][deltaMode];
    this.page.emitter.wheel(x, y, deltaY * unit, deltaX * unit);
  }

  private touch(action: DeviceEventMap['touch']['action'], event: TouchEvent): void {
    const { fingers } = this;
    const { emitter } = this.page;
    if (event.cancelable) event.preventDefault();
    if (action === 'start') this.focus();

    // A finger that the browser no longer lists has lost its end.
    const listed = [...event.touches, ...event.changedTouches].map(({ identifier }) => identifier);
    const lost = [...fingers.values()].filter(({ id }) => !listed.includes(id));
    for (const { id } of lost) fingers.delete(id);
    if (lost.length > 0) emitter.touch('cancel', ...lost);

    const points: TouchPoint[] = [];
    for (const touch of event.changedTouches) {
      const { identifier: id, clientX, clientY } = touch;
      // A finger beside the canvas is listed too, if it changed at the same moment.
      if (action === 'start' ? touch.target !== event.target : !fingers.has(id)) continue;
      const point = { id, ...this.locate(touch) };
      points.push(point);
      if (action === 'start' || action === 'move') fingers.set(id, point);
      else fingers.delete(id);
      this.lastTouch = { clientX, clientY, time: event.timeStamp };
    }
    if (points.length > 0) emitter.touch(action, ...points);
  }
}
