import { director, Event } from '@copra/core';
import { Acceleration, EventAcceleration } from '../events/event-acceleration';
import { InputEventType } from '../events/input-event-type';
import type { DeviceEventMap } from '../server/device-events';
import type { Settings } from '../settings';
import type { Dispatcher } from './dispatcher';

/** The m/s² in one of Cocos's units. */
const UNIT = 10;

/** Passes readings to `input` while the accelerometer is on, no more often than its interval. */
export class MotionRouter {
  private lastTime = -Infinity;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly settings: Settings,
  ) {}

  reading({ x, y, z, time }: DeviceEventMap['motion']): void {
    if (!this.settings.motionEnabled) return;
    if (time !== undefined) {
      // A time that runs backwards comes from another clock, such as a recording's.
      if (time >= this.lastTime && time - this.lastTime < this.settings.motionInterval) return;
      this.lastTime = time;
    }
    const acc = new Acceleration(x / UNIT, y / UNIT, z / UNIT, time ?? director.getTotalTime());
    this.dispatcher.send(null, new EventAcceleration(acc));
  }

  permission({ state }: DeviceEventMap['motion-permission']): void {
    if (state === this.settings.motionPermission) return;
    this.settings.motionPermission = state;
    this.dispatcher.send(null, new Event(InputEventType.DEVICEMOTION_PERMISSION));
  }
}
