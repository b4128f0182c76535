import { EventGamepad, GamepadInputDevice } from '../events/event-gamepad';
import { InputEventType } from '../events/input-event-type';
import type { DeviceEventMap } from '../server/device-events';
import type { Settings } from '../settings';
import type { Dispatcher } from './dispatcher';

/** @returns Whether that changed the value. */
function store(values: Float64Array, index: number, value: number): boolean {
  const changed = values[index] !== value;
  // Adding 0 turns -0 into 0.
  values[index] = value + 0;
  return changed;
}

/** Keeps the state of each gamepad, and emits on `input` the changes that pass the dead zone. */
export class GamepadRouter {
  readonly pads = new Map<number, GamepadInputDevice>();

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly settings: Settings,
  ) {}

  connection({ id, connected }: DeviceEventMap['gamepad-connection']): void {
    if (connected) return void this.connect(id);
    const pad = this.pads.get(id);
    if (!pad) return;
    this.pads.delete(id);
    pad.connected = false;
    pad.buttons.fill(0);
    pad.axes.fill(0);
    this.emitEvent(InputEventType.GAMEPAD_CHANGE, pad);
  }

  button({ id, button, value }: DeviceEventMap['gamepad-button']): void {
    const pad = this.connect(id);
    const live = value > this.settings.gamepadDeadZone ? value : 0;
    if (store(pad.buttons, button, live)) this.emitEvent(InputEventType.GAMEPAD_INPUT, pad);
  }

  /** The dead zone is round, and a stick's value rises from 0 at its rim. */
  axes({ id, axes }: DeviceEventMap['gamepad-axes']): void {
    const pad = this.connect(id);
    const zone = this.settings.gamepadDeadZone;
    let changed = false;
    for (let i = 0; i < pad.axes.length; i += 2) {
      const x = axes[i] ?? 0;
      const y = axes[i + 1] ?? 0;
      const length = Math.hypot(x, y);
      const scale = length > zone ? (Math.min(length, 1) - zone) / (1 - zone) / length : 0;
      changed = store(pad.axes, i, x * scale) || changed;
      changed = store(pad.axes, i + 1, -y * scale) || changed;
    }
    if (changed) this.emitEvent(InputEventType.GAMEPAD_INPUT, pad);
  }

  private connect(id: number): GamepadInputDevice {
    let pad = this.pads.get(id);
    if (pad) return pad;
    this.pads.set(id, (pad = new GamepadInputDevice(id)));
    this.emitEvent(InputEventType.GAMEPAD_CHANGE, pad);
    return pad;
  }

  private emitEvent(type: InputEventType, pad: GamepadInputDevice): void {
    this.dispatcher.send(null, new EventGamepad(type, pad));
  }
}
