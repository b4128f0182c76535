import type { Untyped } from '../base/types';
import { canonicalType } from './event-types';

/** An event that can travel through the node tree. Subclass it to carry data. */
export class Event {
  static readonly NO_TYPE = 'no_type';
  static readonly TOUCH = 'touch';
  static readonly MOUSE = 'mouse';
  static readonly KEYBOARD = 'keyboard';
  static readonly ACCELERATION = 'acceleration';

  static readonly NONE = 0;
  static readonly CAPTURING_PHASE = 1;
  static readonly AT_TARGET = 2;
  static readonly BUBBLING_PHASE = 3;

  type: string;
  /** Whether the target's ancestors receive it after the target. */
  bubbles: boolean;
  /** The node that it was dispatched on. */
  target: Untyped = null;
  /** The node whose listeners are running. */
  currentTarget: Untyped = null;
  eventPhase = 0;
  /** Set it to end the journey once the current node's listeners have run. */
  propagationStopped = false;
  /** Set it to skip the current node's remaining listeners too. */
  propagationImmediateStopped = false;

  constructor(type: string, bubbles = false) {
    this.type = canonicalType(type);
    this.bubbles = bubbles;
  }

  /** Sets `propagationStopped`. */
  stopPropagation(): void {
    this.propagationStopped = true;
  }

  /** Sets `propagationImmediateStopped`. */
  stopPropagationImmediate(): void {
    this.propagationImmediateStopped = true;
  }

  isStopped(): boolean {
    return !!(this.propagationStopped || this.propagationImmediateStopped);
  }

  getCurrentTarget(): Untyped {
    return this.currentTarget;
  }

  getType(): string {
    return this.type;
  }

  /** Clears the event, for keeping in a pool. */
  unuse(): void {
    this.type = Event.NO_TYPE;
    this.target = this.currentTarget = null;
    this.eventPhase = Event.NONE;
    this.propagationStopped = this.propagationImmediateStopped = false;
  }

  /** Gives a pooled event a new type. */
  reuse(type: string, bubbles = false): void {
    this.type = canonicalType(type);
    this.bubbles = bubbles;
  }
}

/** An event with one slot for any data, as in Cocos 2.x. */
export class EventCustom extends Event {
  detail: Untyped = null;

  setUserData(data: unknown): void {
    this.detail = data;
  }

  getUserData(): Untyped {
    return this.detail;
  }

  getEventName(): string {
    return this.type;
  }
}
