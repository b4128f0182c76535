import { NodeEventType } from '@copra/core';
import type { Node } from '@copra/core';
import { finishListeners } from '@copra/core/internal';
import { ORIGIN } from '../events/coordinates';
import type { Point } from '../events/coordinates';
import { EventMouse } from '../events/event-mouse';
import { InputEventType } from '../events/input-event-type';
import { isOnCanvas } from '../picking/picker';
import type { Hit, Picker } from '../picking/picker';
import type { DeviceEventMap } from '../server/device-events';
import { canHoldMouse, withTarget } from './dispatcher';
import type { Dispatcher } from './dispatcher';
import { originOf } from './touch-router';
import type { Contact, TouchRouter } from './touch-router';
import { EndEventQueue } from './end-event-queue';

// The contract:
//
// 1. While the button that began it is held the mouse is also a touch, whose event comes first.
// 2. A move sends leave, enter and move, in that order. Nothing else sends an enter.
// 3. `hovered` is set before its enter is sent, and cleared before its one leave is.

/** Cocos's scroll units to a pixel of the wheel. */
const SCROLL_SCALE = 5;

/** Gives mouse events to the node under the pointer, and keeps track of the one that is hovered. */
export class MouseRouter {
  private location = ORIGIN;
  private previous = ORIGIN;
  private scroll = ORIGIN;
  /** The mouse as a finger. */
  private readonly contacts: [Contact] = [ORIGIN];
  /** The buttons that are held, in the order they were pressed. */
  private held: number[] = [];
  private touchButton: number | null = null;
  private button = 0;
  private onCanvas = false;
  private hovered: Node | null = null;
  private readonly endEvents = new EndEventQueue();
  private inFlight: EventMouse | null = null;

  constructor(
    private readonly picker: Picker,
    private readonly dispatcher: Dispatcher,
    private readonly touches: TouchRouter,
  ) {}

  handle(event: DeviceEventMap['mouse']): void {
    const { action, button } = event;
    if (action === 'leave') return this.leaveCanvas();
    if (action === 'cancel') return this.releaseButtons();
    this.moveTo(event);
    if (action === 'move') return this.move();
    this.button = button;
    this.held = this.held.filter((each) => each !== button);
    if (action === 'down') this.press(button);
    else this.release(button);
  }

  wheel(event: DeviceEventMap['wheel']): void {
    this.moveTo(event);
    this.scroll = { x: event.deltaX * SCROLL_SCALE, y: 0 - event.deltaY * SCROLL_SCALE };
    this.route(NodeEventType.MOUSE_WHEEL, this.pick());
  }

  /** For a release that will never come: the touch is cancelled, and `input` receives each release. */
  releaseButtons(): void {
    this.endTouch('cancel');
    for (const button of this.held.splice(0)) {
      this.button = button;
      this.send(NodeEventType.MOUSE_UP, null);
    }
  }

  leaveCanvas(): void {
    this.leave();
    this.setOnCanvas(false);
  }

  /** Sends the leave of a hovered node that has been hidden, or has moved away. */
  sweep(): void {
    const { hovered, location } = this;
    if (!hovered) return;
    if (!canHoldMouse(hovered) || !this.picker.isOn(hovered, location, 'mouse')) {
      this.previous = location;
      this.leave();
    }
  }

  nodeDeactivated(node: Node): void {
    if (node === this.hovered) this.endEvents.after(node, this.leave);
  }

  /** A script on an inactive node is about to stop listening, so its leave cannot wait any longer. */
  leaveEarly(node: Node): void {
    if (node !== this.hovered) return;
    if (this.inFlight?.currentTarget === node) finishListeners(this.inFlight);
    this.leave();
  }

  private moveTo(at: Point): void {
    this.previous = originOf(at, this.location === ORIGIN ? at : this.location);
    this.location = this.contacts[0] = at;
    this.button = this.held.at(-1) ?? EventMouse.BUTTON_MISSING;
  }

  private press(button: number): void {
    this.held.push(button);
    if ((this.touchButton ??= button) === button) this.touches.handle('start', this.contacts);
    this.route(NodeEventType.MOUSE_DOWN, this.pick());
  }

  private release(button: number): void {
    if (button === this.touchButton) this.endTouch('end');
    this.route(NodeEventType.MOUSE_UP, this.pick());
  }

  private endTouch(action: 'end' | 'cancel'): void {
    this.touchButton = null;
    this.touches.handle(action, this.contacts);
  }

  private move(): void {
    if (this.touchButton !== null) this.touches.handle('move', this.contacts);
    let hit = this.pick();
    if (this.hovered && this.hovered !== hit?.node) {
      this.leave();
      // Its listeners may have changed what is there.
      hit = this.pick();
    }
    this.setOnCanvas(isOnCanvas(this.location));
    this.endEvents.begin();
    if (hit && !this.hovered && canHoldMouse(hit.node)) {
      this.hovered = hit.node;
      this.send(NodeEventType.MOUSE_ENTER, hit);
    }
    this.route(NodeEventType.MOUSE_MOVE, hit);
    this.endEvents.finish();
  }

  private readonly leave = (): void => {
    const node = this.hovered;
    this.hovered = null;
    if (node) this.dispatcher.send(node, this.createEvent(NodeEventType.MOUSE_LEAVE), withTarget);
  };

  private setOnCanvas(on: boolean): void {
    if (on === this.onCanvas) return;
    this.onCanvas = on;
    this.send(on ? InputEventType.MOUSE_ENTER : InputEventType.MOUSE_LEAVE, null);
  }

  private pick(): Hit | null {
    return this.picker.pick(this.location, 'mouse');
  }

  /** To the top node, and on down while `preventSwallow` is set; at last to `input`. */
  private route(type: NodeEventType, top: Hit | null): void {
    if (top) {
      if (!canHoldMouse(top.node) || !this.send(type, top)) return;
      for (const hit of this.picker.pickOthers(this.location, 'mouse', top.node)) {
        if (canHoldMouse(hit.node) && !this.send(type, hit)) return;
      }
    }
    this.send(type, null);
  }

  /** @returns Whether a listener let the event through. */
  private send(type: string, hit: Hit | null): boolean {
    const event = this.createEvent(type);
    event.hit = hit;
    const outer = this.inFlight;
    this.inFlight = event;
    this.dispatcher.send(hit?.node ?? null, event);
    this.inFlight = outer;
    return event.preventSwallow;
  }

  private createEvent(type: string): EventMouse {
    const bubbles = type !== NodeEventType.MOUSE_ENTER && type !== NodeEventType.MOUSE_LEAVE;
    const event = new EventMouse(type, bubbles);
    event._at = this.location;
    event._previous = this.previous;
    event._button = this.button;
    if (type === NodeEventType.MOUSE_WHEEL) event._scroll = this.scroll;
    return event;
  }
}
