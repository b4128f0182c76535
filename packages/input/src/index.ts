export { Input, input } from './input';
export type { InputEventMap, InputListener, PickResult } from './input';
export { inputPlugin } from './plugin';
export type { InputOptions } from './plugin';
export type { GestureThresholds, TouchModel } from './settings';
export { SystemEvent, systemEvent, SystemEventType } from './system-event';

export { Acceleration, EventAcceleration } from './events/event-acceleration';
export { EventGamepad } from './events/event-gamepad';
export type { GamepadControl, GamepadDirections, GamepadInputDevice } from './events/event-gamepad';
export {
  EventGesture,
  EventPan,
  EventPinch,
  EventRotate,
  EventSwipe,
} from './events/event-gesture';
export { EventKeyboard } from './events/event-keyboard';
export { EventMouse } from './events/event-mouse';
export { EventTouch } from './events/event-touch';
export { Touch } from './events/touch';

export { VirtualEmitter } from './devices/virtual-emitter';
export type { GamepadChange } from './devices/virtual-emitter';
export type {
  DeviceEvent,
  DeviceEventMap,
  MotionPermission,
  TouchPoint,
} from './server/device-events';
export { EventListenerAsync } from './server/event-listener-async';
export { EventServer } from './server/event-server';
export type { ServerEmitter, ServerEvent } from './server/event-server';

export { recordInput } from './recording/recorder';
export type { InputRecorder } from './recording/recorder';
export { replayInput } from './recording/player';
export type { Replay } from './recording/player';
export { parseRecording } from './recording/format';
export type { RecordedEvent, RecordedFrame, RecordedView, Recording } from './recording/format';
