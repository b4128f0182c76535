import { NodeEventType, Vec2 } from '@copra/core';
import type { Node } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import { EventMouse } from '../events/event-mouse';
import { InputEventType } from '../events/input-event-type';
import { isOnCanvas } from '../picking/picker';
import type { Hit, Picker } from '../picking/picker';
import type { DeviceEventMap } from '../server/device-events';
import { canHoldMouse, withTarget } from './dispatcher';
import type { Dispatcher } from './dispatcher';
import type { Contact, TouchRouter } from './touch-router';
import { Turn } from './turn';

// The contract:
//
// 1. While the button that began it is held the mouse is also a touch, whose event comes first.
// 2. A move sends leave, enter and move, in that order. Nothing else sends an enter.
// 3. `hovered` is set before its enter is sent, and cleared before its one leave is.

/** Cocos's scroll units to a pixel of the wheel. */
const SCROLL_SCALE = 5;

/** Gives mouse events to the node under the pointer, and keeps track of the one that is hovered. */
export class MouseRouter {
  private readonly location = new Vec2(NaN, NaN);
  private readonly previous = new Vec2();
  private readonly scroll = new Vec2();
  private readonly contacts: [Contact] = [{ id: null, x: 0, y: 0, dx: undefined, dy: undefined }];
  /** The buttons that are held, in the order they were pressed. */
  private held: number[] = [];
  private touchButton: number | null = null;
  private button = 0;
  private onCanvas = false;
  private hovered: Node | null = null;
  private readonly turn = new Turn();

  constructor(
    private readonly picker: Picker,
    private readonly dispatcher: Dispatcher,
    private readonly touches: TouchRouter,
  ) {}

  handle({ action, x, y, button, dx, dy }: DeviceEventMap['mouse']): void {
    if (action === 'leave') return this.leaveCanvas();
    if (action === 'cancel') return this.releaseButtons();
    this.moveTo(x, y, dx, dy);
    if (action === 'move') return this.move();
    this.button = button;
    this.held = this.held.filter((each) => each !== button);
    if (action === 'down') this.press(button);
    else this.release(button);
  }

  wheel({ x, y, deltaX, deltaY }: DeviceEventMap['wheel']): void {
    this.moveTo(x, y);
    this.scroll.set(deltaX * SCROLL_SCALE, 0 - deltaY * SCROLL_SCALE);
    this.route(NodeEventType.MOUSE_WHEEL, this.pick());
  }

  /** For a release that will never come: the touch is cancelled, and `input` hears each button. */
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
    if (!canHoldMouse(hovered) || !this.picker.isOn(hovered, location.x, location.y, 'mouse')) {
      this.previous.set(location);
      this.leave();
    }
  }

  nodeDeactivated(node: Node): void {
    if (node === this.hovered) this.turn.after(node, this.leave);
  }

  private moveTo(x: number, y: number, dx?: number, dy?: number): void {
    const { location, previous } = this;
    const contact = this.contacts[0];
    if (dx !== undefined) previous.set(x - dx, y - (dy ?? 0));
    else if (Number.isNaN(location.x)) previous.set(x, y);
    else previous.set(location);
    contact.x = location.x = x;
    contact.y = location.y = y;
    contact.dx = dx;
    contact.dy = dy;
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
    this.setOnCanvas(isOnCanvas(this.location.x, this.location.y));
    this.turn.begin();
    if (hit && !this.hovered && canHoldMouse(hit.node)) {
      this.hovered = hit.node;
      this.send(NodeEventType.MOUSE_ENTER, hit);
    }
    this.route(NodeEventType.MOUSE_MOVE, hit);
    this.turn.finish();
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
    return this.picker.pick(this.location.x, this.location.y, 'mouse');
  }

  /** To the top node, and on down while `preventSwallow` is set; at last to `input`. */
  private route(type: NodeEventType, top: Hit | null): void {
    if (top) {
      if (!canHoldMouse(top.node) || !this.send(type, top)) return;
      const { x, y } = this.location;
      for (const hit of this.picker.pickOthers(x, y, 'mouse', top.node)) {
        if (canHoldMouse(hit.node) && !this.send(type, hit)) return;
      }
    }
    this.send(type, null);
  }

  /** @returns Whether a listener let the event through. */
  private send(type: string, hit: Hit | null): boolean {
    const event = this.createEvent(type);
    event.hit = hit;
    this.dispatcher.send(hit?.node ?? null, event);
    return event.preventSwallow;
  }

  private createEvent(type: string): EventMouse {
    const { location, previous, scroll } = this;
    const bubbles = type !== NodeEventType.MOUSE_ENTER && type !== NodeEventType.MOUSE_LEAVE;
    const event = new EventMouse(type, bubbles, previous);
    event.setLocation(location.x, location.y);
    event.setButton(this.button);
    event.movementX = (location.x - previous.x) / viewMetrics.pixelRatio;
    event.movementY = (previous.y - location.y) / viewMetrics.pixelRatio;
    if (type === NodeEventType.MOUSE_WHEEL) event.setScrollData(scroll.x, scroll.y);
    return event;
  }
}
