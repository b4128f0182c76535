import type { EventServer } from '../server/event-server';
import { BrowserGamepads } from './browser-gamepads';
import { BrowserKeyboard } from './browser-keyboard';
import { BrowserMotion } from './browser-motion';
import { BrowserPointers } from './browser-pointers';
import { Page } from './page';

/** All of a page's devices, posting to one server until `close`. */
export class BrowserDevices {
  readonly page: Page;
  readonly keyboard: BrowserKeyboard;
  readonly pointers: BrowserPointers;
  readonly motion: BrowserMotion;
  readonly gamepads: BrowserGamepads;

  /** @param blur Called when the window loses the focus. */
  constructor(canvas: HTMLCanvasElement, server: EventServer, blur: () => void) {
    const page = (this.page = new Page(canvas, server));
    this.keyboard = new BrowserKeyboard(page);
    this.pointers = new BrowserPointers(page, this.keyboard.focus);
    this.motion = new BrowserMotion(page);
    this.gamepads = new BrowserGamepads(page);
    // A capturing listener also receives the events of the elements in the window.
    const { window, emitter } = page;
    page.listen(window, 'blur', ({ target }) => target === window && blur());
    page.listen(window, 'focus', ({ target }) => target === window && emitter.focus());
    server.addEmitter(emitter);
  }

  /** Releases all keys and pointers. */
  release(): void {
    this.page.emitter.releaseKeys();
    this.pointers.forget();
  }

  exitPointerLock(): void {
    if (this.pointers.isLocked) this.page.document.exitPointerLock();
  }

  close(): void {
    this.exitPointerLock();
    this.page.close();
  }
}
