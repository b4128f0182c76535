import { Event } from '@copra/core';
import { InputEventType } from './input-event-type';

/** Acceleration with gravity along the screen's axes, in units of 10 m/s²: about 1 at rest. */
export class Acceleration {
  /** @param timestamp In milliseconds. */
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
    public timestamp = 0,
  ) {}
}

/** A reading of the accelerometer. */
export class EventAcceleration extends Event {
  acc: Acceleration;

  constructor(acc: Acceleration, bubbles = false) {
    super(InputEventType.DEVICEMOTION, bubbles);
    this.acc = acc;
  }
}
