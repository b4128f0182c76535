/** The events of `input`. */
export enum InputEventType {
  TOUCH_START = 'touchstart',
  TOUCH_MOVE = 'touchmove',
  TOUCH_END = 'touchend',
  TOUCH_CANCEL = 'touchcancel',
  MOUSE_DOWN = 'mousedown',
  MOUSE_MOVE = 'mousemove',
  MOUSE_UP = 'mouseup',
  MOUSE_WHEEL = 'mousewheel',
  /** The mouse came onto the canvas. */
  MOUSE_ENTER = 'mouse-enter-window',
  /** The mouse left the canvas. */
  MOUSE_LEAVE = 'mouse-leave-window',
  KEY_DOWN = 'keydown',
  /** The keyboard repeated a key that is held. */
  KEY_PRESSING = 'key-pressing',
  KEY_UP = 'keyup',
  DEVICEMOTION = 'devicemotion',
  /** `input.motionPermission` changed. */
  DEVICEMOTION_PERMISSION = 'devicemotion-permission',
  /** A gamepad was connected or disconnected. */
  GAMEPAD_CHANGE = 'gamepad-change',
  /** A gamepad's button or stick changed. */
  GAMEPAD_INPUT = 'gamepad-input',
}
