import { Event } from '@copra/core';
import type { KeyCode } from '@copra/core';
import { InputEventType } from './input-event-type';

/** A key went down, repeated or came up. A listener may keep the event. */
export class EventKeyboard extends Event {
  /** Names the key by its place on the keyboard, whatever the layout. */
  keyCode: KeyCode;
  /** The DOM event that it was made from. The engine's own events come as data, and have none. */
  rawEvent?: KeyboardEvent;
  /** Always 0: a game has one canvas. */
  windowId = 0;

  /** @param type An event type, or whether the key is pressed. */
  constructor(keyCode: KeyCode | KeyboardEvent, type: string | boolean, bubbles = false) {
    const { KEY_DOWN, KEY_UP } = InputEventType;
    super(typeof type === 'string' ? type : type ? KEY_DOWN : KEY_UP, bubbles);
    if (typeof keyCode === 'object') this.rawEvent = keyCode;
    this.keyCode = typeof keyCode === 'object' ? keyCode.keyCode : keyCode;
  }

  get isPressed(): boolean {
    return this.type !== InputEventType.KEY_UP;
  }
}
