import { clamp, clamp01 } from '@copra/core';
import { warnOnce } from '@copra/core/internal';
import type { Page } from './page';

const MAX_PADS = 8;
const MAX_BUTTONS = 32;
const AXES = 4;

/** In any other layout, a button may be anywhere, and a resting trigger may look like a held stick. */
function hasStandardLayout({ mapping = 'standard', id }: Gamepad): boolean {
  if (mapping === 'standard') return true;
  warnOnce(() => `The gamepad '${id}' is ignored, since the browser does not know its layout.`, id);
  return false;
}

/** A gamepad's buttons and sticks send no events, so each frame compares them with the last. */
export class BrowserGamepads {
  /** For each connected pad: its axes, then its buttons. */
  private readonly known: (Float64Array | undefined)[] = [];
  private forbidden = false;
  /** False from a poll that finds no pad until the browser announces one. */
  private mayHavePads = true;

  constructor(private readonly page: Page) {
    page.listen(page.window, 'gamepadconnected', () => (this.mayHavePads = true));
  }

  /** @param isAwaited True looks for pads even if none was announced, since some web views announce none. */
  poll(isAwaited: boolean): void {
    if (!(this.mayHavePads || isAwaited)) return;
    // What changes during a replay is reported after the replay.
    if (this.forbidden || this.page.server.gate) return;
    let pads: readonly (Gamepad | null)[];
    try {
      pads = this.page.window.navigator.getGamepads();
    } catch {
      // An insecure page, or a frame that is not allowed gamepads.
      this.forbidden = true;
      return;
    }
    this.mayHavePads = false;
    for (let id = 0; id < MAX_PADS; id++) {
      const pad = pads[id];
      if (pad) this.mayHavePads = true;
      const connected = !!pad?.connected && hasStandardLayout(pad);
      if (connected !== (this.known[id] !== undefined)) {
        this.known[id] = connected ? new Float64Array(AXES + MAX_BUTTONS) : undefined;
        this.page.emitter.post({ type: 'gamepad-connection', id, connected });
      }
      if (pad && connected) this.compare(id, pad, this.known[id] as Float64Array);
    }
  }

  private compare(id: number, { axes, buttons }: Gamepad, last: Float64Array): void {
    const { emitter } = this.page;
    let moved = false;
    for (let i = 0; i < AXES; i++) {
      const value = clamp(axes[i] || 0, -1, 1);
      moved ||= value !== last[i];
      last[i] = value;
    }
    if (moved) emitter.post({ type: 'gamepad-axes', id, axes: [...last.subarray(0, AXES)] });
    for (let button = 0; button < buttons.length && button < MAX_BUTTONS; button++) {
      const value = clamp01(buttons[button].value || Number(buttons[button].pressed) || 0);
      if (value !== last[AXES + button])
        emitter.post({ type: 'gamepad-button', id, button, value });
      last[AXES + button] = value;
    }
  }
}
