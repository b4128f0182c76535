import { Component, director, Node } from '@copra/core';
import { badValue, pathOf, wrongClass } from '@copra/core/internal';
import { input, replayInput } from '@copra/input';
import type { GamepadChange, Recording, TouchPoint, VirtualEmitter } from '@copra/input';
import { findTapPoint } from './tap-point';
import type { Frames, TestClock } from './test-clock';

/**
 * The devices of a test game. Each call delivers one event, as a browser would, and then runs one
 * frame. Positions are canvas pixels from the bottom left.
 */
export interface TestDevices {
  /** @param button 0 is the left, 1 the middle and 2 the right. */
  mouse(
    action: 'down' | 'move' | 'up' | 'leave',
    x: number,
    y: number,
    button?: number,
  ): Promise<void>;
  /** @param deltaY The browser's: pixels, positive when the wheel rolls towards the user. */
  wheel(x: number, y: number, deltaY: number, deltaX?: number): Promise<void>;
  /** @param points The fingers that changed; the others stay where they are. */
  touch(action: 'start' | 'move' | 'end' | 'cancel', ...points: TouchPoint[]): Promise<void>;
  /** Puts finger 0 down and lifts it, which takes two frames. */
  tap(x: number, y: number): Promise<void>;
  /**
   * Taps where a node shows.
   *
   * @throws If the node is hidden, covered or off screen.
   */
  tap(node: Node | Component): Promise<void>;
  /** @param code A `KeyboardEvent.code`, such as `'KeyA'`. */
  key(action: 'down' | 'repeat' | 'up', code: string): Promise<void>;
  /** Enters text, as one `char` event. */
  text(text: string): Promise<void>;
  /** Acceleration with gravity in m/s², over 200 ms after the last reading. */
  motion(x: number, y: number, z: number): Promise<void>;
  /** Changes the gamepad with this index. One that is first used is connected by that. */
  gamepad(id: number, change: GamepadChange): Promise<void>;
  /** The window loses the focus: keys come up, touches are cancelled and the mouse leaves. */
  blur(): Promise<void>;
  /**
   * Runs all of a recording's frames and input at once, on a canvas of the recorded size.
   *
   * @throws Before anything is played, if `parseRecording` refuses it.
   */
  replay(recording: Recording | string): void;
  /** Like `replay`, but scripts that `await` go on between frames. */
  replayAsync(recording: Recording | string): Promise<void>;
}

/** The accelerometer's default interval, in milliseconds. */
const MOTION_GAP = 200;

/** A letter or a KeyCode would press a key that no script knows, and the test would not say why. */
function checkKeyCode(code: string): string {
  if (/^([A-Z]\w+)?$/.test(code)) return code;
  throw badValue(null, 'A key', "a KeyboardEvent.code, such as 'KeyA' or 'Space'", code);
}

function pointOn(target: Node | Component): { x: number; y: number } {
  const node = target instanceof Component ? target.node : target;
  if (!(node instanceof Node)) throw wrongClass(null, 'tap needs a node, or x and y', target);
  const point = findTapPoint(node);
  if (typeof point === 'string') throw new Error(`Cannot tap ${pathOf(node)}: ${point}.`);
  return point;
}

function* framesOf(recording: Recording | string): Frames {
  const replay = replayInput(recording);
  let finished = false;
  try {
    while (!finished) {
      while (replay.deliverNext()) yield;
      finished = !replay.step();
      yield;
    }
  } finally {
    // One that was played to its end leaves its keys and pointers down, as they were recorded.
    if (!finished) replay.stop();
  }
}

export function createDevices(clock: TestClock): TestDevices {
  let readings = 0;
  const act = async (work: (emitter: VirtualEmitter) => void): Promise<void> => {
    clock.checkRunning();
    work(input.emitter);
    input.server.pump();
    // A listener may have ended the game.
    if (clock.ended) clock.rethrow();
    else clock.run(clock.ticks());
    if (clock.settlesAfterInput) await clock.settle();
  };
  const touch: TestDevices['touch'] = (action, ...points) => act((e) => e.touch(action, ...points));
  return {
    touch,
    mouse: (action, x, y, button) => act((e) => e.mouse(action, x, y, button)),
    wheel: (x, y, deltaY, deltaX) => act((e) => e.wheel(x, y, deltaY, deltaX)),
    key: (action, code) => act((e) => e.key(action, checkKeyCode(code))),
    text: (text) => act((e) => e.text(text)),
    motion: (x, y, z) =>
      act((e) => e.motion(x, y, z, director.getTotalTime() + MOTION_GAP * ++readings)),
    gamepad: (id, change) => act((e) => e.gamepad(id, change)),
    blur: () => act((e) => e.blur()),
    async tap(first: Node | Component | number, second?: number) {
      clock.checkRunning();
      const { x, y } =
        typeof first === 'number' ? { x: first, y: second as number } : pointOn(first);
      await touch('start', { id: 0, x, y });
      await touch('end', { id: 0, x, y });
    },
    replay: (recording) => clock.run(framesOf(recording)),
    replayAsync: (recording) => clock.runAsync(framesOf(recording)),
  };
}
