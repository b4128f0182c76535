import { Node } from '@copra/core';
import type { Event, IPointerHit, ITouch } from '@copra/core';
import { badValue, canonicalType, pathOf, warnOnce, wrongClass } from '@copra/core/internal';
import type { AnyFunction } from '@copra/core/internal';
import type { VirtualEmitter } from './devices/virtual-emitter';
import type { EventAcceleration } from './events/event-acceleration';
import type { EventGamepad, GamepadInputDevice } from './events/event-gamepad';
import type { EventKeyboard } from './events/event-keyboard';
import type { EventMouse } from './events/event-mouse';
import type { EventTouch } from './events/event-touch';
import { InputEventType } from './events/input-event-type';
import type { Touch } from './events/touch';
import { isWithin } from './routing/dispatcher';
import type { MotionPermission } from './server/device-events';
import type { EventServer } from './server/event-server';
import { checkAmount } from './settings';
import type { GestureThresholds, TouchModel } from './settings';
import { inputState, runningPipeline } from './state';

type TouchType = `touch${'' | '-'}${'start' | 'move' | 'end' | 'cancel'}`;
type MouseType = `mouse${'' | '-'}${'down' | 'move' | 'up' | 'wheel'}`;

/** The event that a listener of `input` gets, by its type. */
export interface InputEventMap
  extends
    Record<TouchType, EventTouch>,
    Record<MouseType | `mouse-${'enter' | 'leave'}-window`, EventMouse>,
    Record<'keydown' | 'key-pressing' | 'keyup', EventKeyboard>,
    Record<'gamepad-change' | 'gamepad-input', EventGamepad> {
  devicemotion: EventAcceleration;
  'devicemotion-permission': Event;
}

export type InputListener<K extends keyof InputEventMap> = (event: InputEventMap[K]) => void;

/** A node under a point, and where it was met. */
export interface PickResult extends IPointerHit {
  readonly node: Node;
}

function listen<F extends AnyFunction>(
  given: string,
  callback: F,
  target: unknown,
  once: boolean,
): F {
  const type = canonicalType(given);
  inputState().dispatcher.listeners.add(type, callback, target, once);
  if (!Object.values<string>(InputEventType).includes(type)) {
    warnOnce(`input never emits '${given}'. Use one of Input.EventType.`);
  }
  return callback;
}

/**
 * The keyboard, gamepads and device motion, and the touches and mouse events that no node takes.
 * Its listeners and settings last until the game ends.
 */
export class Input {
  static readonly EventType = InputEventType;

  /** The server that all of the game's input passes through, as plain data. */
  get server(): EventServer {
    return inputState().server;
  }

  /** Virtual devices, beside the real ones. What they do is delivered at the next frame. */
  get emitter(): VirtualEmitter {
    return inputState().emitter;
  }

  /**
   * With `'w3c'`, a child outside its parent is not touched, a finger that lifts outside its node
   * gives `touchend`, and fingers that change together give one event a target.
   */
  get touchModel(): TouchModel {
    return inputState().settings.touchModel;
  }
  set touchModel(model: TouchModel) {
    if (model !== 'cocos' && model !== 'w3c') {
      throw badValue(null, 'input.touchModel', "'cocos' or 'w3c'", model);
    }
    inputState().settings.touchModel = model;
  }

  /** The thresholds of gestures. Assign to its fields. */
  get gestures(): GestureThresholds {
    return inputState().settings.gestures;
  }

  /** How far a stick or trigger has to move before it counts; 0.15 by default. */
  get gamepadDeadZone(): number {
    return inputState().settings.gamepadDeadZone;
  }
  set gamepadDeadZone(value: number) {
    if (!(Number.isFinite(value) && value >= 0 && value < 1)) {
      throw badValue(null, 'input.gamepadDeadZone', '0 or more, and below 1', value);
    }
    inputState().settings.gamepadDeadZone = value;
  }

  /** The browser's answer to `setAccelerometerEnabled`. A change emits `DEVICEMOTION_PERMISSION`. */
  get motionPermission(): MotionPermission {
    return inputState().settings.motionPermission;
  }

  get isPointerLocked(): boolean {
    return inputState().pipeline?.browser?.pointers.isLocked ?? false;
  }

  /** Whether `replayInput` has shut the devices out. */
  get isReplaying(): boolean {
    return this.server.gate !== null;
  }

  /**
   * Adds a listener, unless this pair of callback and target has one. It is removed by itself when
   * `target` is a component or a node that gets destroyed.
   *
   * @returns The callback.
   */
  on<K extends keyof InputEventMap>(
    type: K,
    callback: InputListener<K>,
    target?: unknown,
  ): InputListener<K> {
    return listen(type, callback, target, false);
  }

  /** Adds a listener that is removed just before its first call. */
  once<K extends keyof InputEventMap>(
    type: K,
    callback: InputListener<K>,
    target?: unknown,
  ): InputListener<K> {
    return listen(type, callback, target, true);
  }

  /** Removes the listener with this callback and target or, with no callback, all of the type. */
  off<K extends keyof InputEventMap>(type: K, callback?: InputListener<K>, target?: unknown): void {
    inputState().dispatcher.listeners.remove(canonicalType(type), callback, target);
  }

  /** The fingers that are down, whoever has them. The pressed mouse is one. */
  getAllTouches(): Touch[] {
    return inputState().pipeline?.touches.touches ?? [];
  }

  getTouch(id: number): Readonly<Touch> | undefined {
    return this.getAllTouches().find(({ identifier }) => identifier === id);
  }

  getTouchCount(): number {
    return this.getAllTouches().length;
  }

  /** The gamepads that are connected. A browser reveals one when a button is first pressed. */
  getGamepads(): GamepadInputDevice[] {
    return [...(inputState().pipeline?.gamepads.pads.values() ?? [])];
  }

  /**
   * The node that a touch, or the mouse, would hit at a point in canvas pixels from the bottom
   * left. Nothing is dispatched.
   */
  pick(x: number, y: number, pointer: 'touch' | 'mouse' = 'touch'): PickResult | null {
    return runningPipeline().picker.pick({ x, y }, pointer === 'mouse' ? pointer : this.touchModel);
  }

  /**
   * Takes a touch from a node while its ancestors keep it, as a scroll view does when a press turns
   * into a drag. The nodes from the touched one up to just below the keeper get a `touchcancel`
   * with `simulate` set, and nothing more. The others do not receive that cancel.
   *
   * @param options `keeper` is the lowest node that keeps the touch; by default `node`'s parent.
   * @returns False if there was nothing to cancel.
   */
  cancelTouch(node: Node, touch: ITouch | number, options: { keeper?: Node } = {}): boolean {
    if (!Node.isNode(node)) throw wrongClass(null, 'input.cancelTouch needs a Node', node);
    const id = typeof touch === 'number' ? touch : touch?.identifier;
    if (id === undefined)
      throw wrongClass(node, 'input.cancelTouch needs a Touch or its id', touch);
    const { keeper } = options;
    if (keeper && !isWithin(node, keeper)) {
      throw new Error(
        `${pathOf(node)}: the keeper of its touch must be above it, but is ${pathOf(keeper)}.`,
      );
    }
    return inputState().pipeline?.touches.handOver(node, id, keeper ?? node.parent) ?? false;
  }

  /** Starts or stops `DEVICEMOTION`. If the browser must ask the user, it does so in the next tap. */
  setAccelerometerEnabled(enabled: boolean): void {
    const { settings, pipeline } = inputState();
    settings.motionEnabled = !!enabled;
    pipeline?.browser?.motion.setEnabled(settings.motionEnabled);
  }

  /** Sets the least time between two `DEVICEMOTION` events; 200 ms by default. */
  setAccelerometerInterval(milliseconds: number): void {
    const { settings } = inputState();
    settings.motionInterval = checkAmount(
      "The accelerometer's interval",
      milliseconds,
      settings.motionInterval,
    );
  }

  /**
   * Lets input methods and on-screen keyboards open, as for a text field. Their text comes as the
   * server's `char` events. Plain typing gives those without this.
   */
  setTextInputEnabled(enabled: boolean): void {
    runningPipeline().browser?.keyboard.setTextInputEnabled(enabled);
  }

  /**
   * Hides the pointer and holds it in place, while `getDelta` still reports how the mouse moves.
   * Browsers allow it only from a listener of a click or key.
   */
  async requestPointerLock(): Promise<void> {
    const { browser } = runningPipeline();
    if (!browser) throw new Error('A game without a canvas has no pointer to lock.');
    await browser.page.canvas.requestPointerLock();
  }

  exitPointerLock(): void {
    inputState().pipeline?.browser?.exitPointerLock();
  }

  /**
   * Calls `observer` for each event that input has dispatched, to a node or to `input`, once its
   * listeners have run. It is meant for logs and inspectors.
   *
   * @returns A function that stops it.
   */
  observe(observer: (event: Event) => void): () => void {
    if (typeof observer !== 'function') throw badValue(null, 'An observer', 'a function', observer);
    const { dispatcher } = inputState();
    dispatcher.observers = [...dispatcher.observers, observer];
    return () => {
      dispatcher.observers = dispatcher.observers.filter((each) => each !== observer);
    };
  }
}

export declare namespace Input {
  type EventType = InputEventType;
}

export const input = /* @__PURE__ */ new Input();
