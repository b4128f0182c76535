import { HeadlessPlatform } from '@copra/core';
import type { PlatformObserver } from '@copra/core';

/** Follows a canvas whose size and frames the app decides. It never changes the canvas. */
export class AppPlatform extends HeadlessPlatform {
  private bufferWidth = -1;
  private bufferHeight = -1;

  constructor(readonly canvas: HTMLCanvasElement) {
    super();
    this.hidden = canvas.ownerDocument.hidden;
    this.followCanvas();
  }

  followCanvas(): void {
    const { canvas } = this;
    const { width, height } = canvas;
    if (width === this.bufferWidth && height === this.bufferHeight) return;
    if (width === 0 || height === 0) return;
    // A canvas that is not in the page yet is measured again in each frame.
    const { clientWidth } = canvas;
    this.bufferWidth = clientWidth > 0 ? width : -1;
    this.bufferHeight = height;
    const ratio = width / (clientWidth || width);
    this.resize(width / ratio, height / ratio, ratio);
  }

  override connect(observer: PlatformObserver): () => void {
    const page = this.canvas.ownerDocument;
    const visibilityChanged = (): void => this.setHidden(page.hidden);
    const disconnect = super.connect(observer);
    page.addEventListener('visibilitychange', visibilityChanged);
    // CSS can resize the canvas while its drawing buffer stays the same.
    const cssSize = new ResizeObserver(() => (this.bufferWidth = -1));
    cssSize.observe(this.canvas);
    return () => {
      cssSize.disconnect();
      page.removeEventListener('visibilitychange', visibilityChanged);
      disconnect();
    };
  }
}
