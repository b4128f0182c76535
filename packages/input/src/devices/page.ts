import type { EventServer } from '../server/event-server';
import { VirtualEmitter } from './virtual-emitter';

type PageEventMap = WindowEventMap & HTMLElementEventMap;

/** What the browser's devices share: the canvas, an emitter, and a list of things to undo. */
export class Page {
  readonly emitter = new VirtualEmitter();
  readonly document: Document;
  readonly window: Window & typeof globalThis;
  private readonly undos: (() => void)[] = [];

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly server: EventServer,
  ) {
    this.document = canvas.ownerDocument;
    this.window = this.document.defaultView as Window & typeof globalThis;
  }

  /**
   * Listens until `close`. What the listener posts is delivered inside the DOM event, where a script
   * may still unlock audio or ask for the full screen.
   */
  listen<K extends keyof PageEventMap>(
    target: EventTarget,
    type: K,
    listener: (event: PageEventMap[K]) => void,
  ): () => void {
    const handle = (event: Event): void => {
      listener(event as PageEventMap[K]);
      this.server.pump();
    };
    // Capturing, so that nothing on the page can keep a release from the game.
    const options = { capture: true, passive: false };
    const stop = (): void => target.removeEventListener(type, handle, options);
    target.addEventListener(type, handle, options);
    this.onClose(stop);
    return stop;
  }

  /** Sets a style of the canvas until `close`. */
  setStyle(name: string, value: string): void {
    const { style } = this.canvas;
    const before = style.getPropertyValue(name);
    style.setProperty(name, value);
    this.onClose(() => style.setProperty(name, before));
  }

  onClose(undo: () => void): void {
    this.undos.push(undo);
  }

  close(): void {
    for (const undo of this.undos.splice(0)) undo();
  }
}
