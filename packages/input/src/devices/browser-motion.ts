import type { MotionPermission } from '../server/device-events';
import type { Page } from './page';

interface Askable {
  requestPermission?(): Promise<MotionPermission>;
}

/** Reads the accelerometer while it is enabled, and asks for it where that is needed. */
export class BrowserMotion {
  private stop: (() => void) | undefined;
  /** iOS lets a page ask only inside a tap. */
  private askAtNextTap = false;

  constructor(private readonly page: Page) {
    for (const type of ['touchend', 'mouseup'] as const) {
      page.listen(page.window, type, () => this.askAtNextTap && void this.ask(true));
    }
    page.onClose(() => this.setEnabled(false));
  }

  setEnabled(enabled: boolean): void {
    if (enabled === (this.stop !== undefined)) return;
    const { page } = this;
    this.stop?.();
    this.stop = undefined;
    this.askAtNextTap = false;
    if (!enabled) return;
    this.stop = page.listen(page.window, 'devicemotion', (event) => this.read(event));
    void this.ask(false);
  }

  private async ask(insideTap: boolean): Promise<void> {
    // Outside a secure context there is no such class, and no motion.
    const sensor = this.page.window.DeviceMotionEvent as Askable | undefined;
    let state: MotionPermission = sensor ? 'granted' : 'denied';
    this.askAtNextTap = false;
    try {
      state = (await sensor?.requestPermission?.()) ?? state;
    } catch {
      state = insideTap ? 'denied' : 'prompt';
    }
    if (!this.stop) return;
    this.askAtNextTap = state === 'prompt' || (state === 'denied' && !insideTap);
    this.page.emitter.post({ type: 'motion-permission', state });
  }

  private read({ accelerationIncludingGravity: reading, timeStamp }: DeviceMotionEvent): void {
    // A device without the sensor sends one event with no values.
    if (typeof reading?.x !== 'number') return;
    const { navigator, screen, orientation } = this.page.window;
    // Android's x and y are the opposite of iOS's, which Cocos scripts expect on both.
    const flip = /Android/.test(navigator.userAgent) ? 180 : 0;
    // The window's angle counts from the sensor's upright. An iPad's screen counts from its side.
    const turn = (((orientation ?? screen.orientation?.angle ?? 0) + flip) * Math.PI) / 180;
    const [cos, sin] = [Math.round(Math.cos(turn)), Math.round(Math.sin(turn))];
    const [x, y] = [reading.x, reading.y ?? 0];
    this.page.emitter.motion(x * cos - y * sin, x * sin + y * cos, reading.z ?? 0, timeStamp);
  }
}
