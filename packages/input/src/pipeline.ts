import { Game, game } from '@copra/core';
import type { Component, Node, Platform, System } from '@copra/core';
import { classNameOf, onBeforeDisable, pointerTargets, warnOnce } from '@copra/core/internal';
import type { AnyFunction } from '@copra/core/internal';
import { BrowserDevices } from './devices/browser-devices';
import { EventKeyboard } from './events/event-keyboard';
import { InputEventType } from './events/input-event-type';
import { Picker } from './picking/picker';
import { GamepadRouter } from './routing/gamepad-router';
import { MotionRouter } from './routing/motion-router';
import { MouseRouter } from './routing/mouse-router';
import { TouchRouter } from './routing/touch-router';
import type { TouchWatcher } from './routing/touch-router';
import type { DeviceEventMap } from './server/device-events';
import type { InputState } from './state';

type Routes = { [K in keyof DeviceEventMap]?: (event: DeviceEventMap[K]) => void };

/** A recorder or a player. They join from outside, so that a game that uses neither ships neither. */
export interface PumpObserver {
  /** A frame is about to deliver its input. */
  beginPump(dt: number): void;
  endPump?(): void;
}

/** Connects the stages, for one game: devices → server → routers and picking → listeners. */
export class InputPipeline implements System {
  readonly picker = new Picker();
  readonly touches: TouchRouter;
  readonly gamepads: GamepadRouter;
  readonly browser: BrowserDevices | null;
  /** It is replaced, never changed. */
  observers: readonly PumpObserver[] = [];
  private readonly mouse: MouseRouter;
  private readonly routes: [string, AnyFunction][];
  private readonly stopWatching: () => void;

  constructor(
    readonly state: InputState,
    readonly platform: Platform,
    canvas: HTMLCanvasElement | undefined,
    private readonly gestures: TouchWatcher | null,
  ) {
    const { server, emitter, dispatcher, settings } = state;
    this.touches = new TouchRouter(this.picker, dispatcher, settings, gestures);
    this.mouse = new MouseRouter(this.picker, dispatcher, this.touches);
    this.gamepads = new GamepadRouter(dispatcher, settings);
    this.routes = Object.entries(this.createRoutes());
    for (const [type, route] of this.routes) server.addListener(type, route);

    this.browser = canvas ? new BrowserDevices(canvas, server, this.blur) : null;
    this.browser?.motion.setEnabled(settings.motionEnabled ?? false);
    server.addEmitter(emitter);
    game.on(Game.EVENT_HIDE, this.blur);
    this.stopWatching = pointerTargets.observe({
      added: () => {},
      removed: (node) => this.targetRemoved(node),
    });
    onBeforeDisable((component) => this.beforeDisable(component));
  }

  pump(dt: number): void {
    const { observers } = this;
    const { dispatcher } = this.state;
    this.browser?.gamepads.poll(
      dispatcher.hasListeners(InputEventType.GAMEPAD_CHANGE) ||
        dispatcher.hasListeners(InputEventType.GAMEPAD_INPUT),
    );
    for (let i = 0; i < observers.length; i++) observers[i].beginPump(dt);
    try {
      this.state.server.pump();
    } finally {
      for (let i = 0; i < observers.length; i++) observers[i].endPump?.();
    }
    this.gestures?.tick(dt);
  }

  finish(): void {
    this.touches.sweep();
    this.mouse.sweep();
    const { settings, dispatcher } = this.state;
    if (
      settings.motionEnabled === undefined &&
      dispatcher.hasListeners(InputEventType.DEVICEMOTION)
    ) {
      warnOnce(
        'Device motion has a listener, but is off. Call input.setAccelerometerEnabled(true).',
      );
    }
  }

  dispose(): void {
    this.touches.cancelAll();
    for (const [type, route] of this.routes) this.state.server.removeListener(type, route);
    this.state.dispatcher.listeners.clear();
    this.browser?.close();
    this.stopWatching();
    this.picker.dispose();
    this.state.pipeline = null;
  }

  private createRoutes(): Routes {
    const { touches, mouse, gamepads } = this;
    const { dispatcher, settings } = this.state;
    const motion = new MotionRouter(dispatcher, settings);
    const { KEY_DOWN, KEY_PRESSING, KEY_UP } = InputEventType;
    return {
      touch: ({ action, points }) => touches.handle(action, points),
      mouse: (event) => mouse.handle(event),
      wheel: (event) => mouse.wheel(event),
      keydown: ({ keyCode, repeat }) =>
        dispatcher.send(null, new EventKeyboard(keyCode, repeat ? KEY_PRESSING : KEY_DOWN)),
      keyup: ({ keyCode }) => dispatcher.send(null, new EventKeyboard(keyCode, KEY_UP)),
      motion: (event) => motion.reading(event),
      'motion-permission': (event) => motion.permission(event),
      'gamepad-connection': (event) => gamepads.connection(event),
      'gamepad-button': (event) => gamepads.button(event),
      'gamepad-axes': (event) => gamepads.axes(event),
      focus: ({ focused }) => {
        if (focused) return;
        touches.cancelAll();
        mouse.releaseButtons();
        mouse.leaveCanvas();
      },
    };
  }

  /** Releases all keys and pointers. No frame runs on a hidden page, so this pumps by itself. */
  readonly blur = (): void => {
    this.browser?.release();
    this.state.emitter.blur();
    this.state.server.pump();
  };

  /** A last event waits for the event in flight, unless a script would miss it that way. */
  private beforeDisable(component: Component): void {
    const { node } = component;
    if (node.activeInHierarchy || !('onDisable' in component)) return;
    // Built-in components reset themselves.
    if (classNameOf(component).startsWith('cc.')) return;
    this.touches.cancelEarly(node);
    this.mouse.leaveEarly(node);
  }

  /** This runs before the components' `onDisable`, so their listeners receive the last event. */
  private targetRemoved(node: Node): void {
    if (node.activeInHierarchy) return;
    this.touches.nodeDeactivated(node);
    this.mouse.nodeDeactivated(node);
  }
}
