import { Event as CoreEvent, EventCustom } from '@copra/core';
import { EventAcceleration, EventKeyboard, EventMouse, EventTouch } from '@copra/input';

const subclasses = { EventTouch, EventMouse, EventKeyboard, EventAcceleration, EventCustom };

/** Core's `Event` itself, with its subclasses attached where Cocos 2.x has them. */
export const Event: typeof CoreEvent & typeof subclasses = /* @__PURE__ */ Object.assign(
  CoreEvent,
  subclasses,
);
export type Event = CoreEvent;

export declare namespace Event {
  type EventTouch = InstanceType<typeof subclasses.EventTouch>;
  type EventMouse = InstanceType<typeof subclasses.EventMouse>;
  type EventKeyboard = InstanceType<typeof subclasses.EventKeyboard>;
  type EventAcceleration = InstanceType<typeof subclasses.EventAcceleration>;
  type EventCustom = InstanceType<typeof subclasses.EventCustom>;
}
