import { Event, Vec2 } from '@copra/core';

/** A button, from 0 to 1, or an axis, from -1 to 1. */
export interface GamepadControl {
  getValue(): number;
}

/** A stick or the direction pad. Right and up are positive. */
export interface GamepadDirections {
  readonly xAxis: GamepadControl;
  readonly yAxis: GamepadControl;
  readonly left: GamepadControl;
  readonly right: GamepadControl;
  readonly up: GamepadControl;
  readonly down: GamepadControl;
  getValue(): Vec2;
}

function directions(x: () => number, y: () => number): GamepadDirections {
  const half = (axis: () => number, sign: number): GamepadControl => ({
    getValue: () => Math.max(0, sign * axis()),
  });
  return {
    xAxis: { getValue: x },
    yAxis: { getValue: y },
    left: half(x, -1),
    right: half(x, 1),
    up: half(y, 1),
    down: half(y, -1),
    getValue: () => new Vec2(x(), y()),
  };
}

/** A gamepad of the standard layout. It stays current, so it can be kept and read in `update`. */
export class GamepadInputDevice {
  /** @internal By their index in the browser's standard layout. */
  readonly buttons = new Float64Array(32);
  /** @internal x then y for each stick, past the dead zone, y upwards. */
  readonly axes = new Float64Array(4);

  connected = true;
  readonly buttonSouth = this.button(0);
  readonly buttonEast = this.button(1);
  readonly buttonWest = this.button(2);
  readonly buttonNorth = this.button(3);
  readonly buttonL1 = this.button(4);
  readonly buttonR1 = this.button(5);
  readonly buttonL2 = this.button(6);
  readonly buttonR2 = this.button(7);
  readonly buttonShare = this.button(8);
  readonly buttonOptions = this.button(9);
  /** The same button as `buttonOptions`. */
  readonly buttonStart = this.buttonOptions;
  readonly buttonL3 = this.button(10);
  readonly buttonR3 = this.button(11);
  readonly leftStick = this.stick(0);
  readonly rightStick = this.stick(2);
  readonly dpad = directions(
    () => this.buttons[15] - this.buttons[14],
    () => this.buttons[12] - this.buttons[13],
  );

  /** @param deviceId The browser's index of the gamepad. */
  constructor(readonly deviceId: number) {}

  private button(index: number): GamepadControl {
    return { getValue: () => this.buttons[index] };
  }

  private stick(first: number): GamepadDirections {
    return directions(
      () => this.axes[first],
      () => this.axes[first + 1],
    );
  }
}

/** A gamepad came, went or changed. */
export class EventGamepad extends Event {
  gamepad: GamepadInputDevice;

  constructor(type: string, gamepad: GamepadInputDevice) {
    super(type);
    this.gamepad = gamepad;
  }
}
