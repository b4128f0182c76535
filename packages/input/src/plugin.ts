import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';
import { createCanvasPlatform } from '@copra/core/internal';
import { GestureRecognizer } from './gestures/gesture-recognizer';
import { input } from './input';
import { InputPipeline } from './pipeline';
import { inputState } from './state';

export interface InputOptions {
  /** Where to listen. Without it there are only the virtual devices of `input.emitter`. */
  canvas?: HTMLCanvasElement;
  /**
   * True keeps a press on a listening node from the page's `pointerdown` listeners, such as those of
   * OrbitControls.
   */
  keepPresses?: boolean;
}

function isTaken(x: number, y: number, isMouse: boolean): boolean {
  return (input.pick(x, y) ?? (isMouse ? input.pick(x, y, 'mouse') : null)) !== null;
}

function createPlugin(
  { canvas, keepPresses }: InputOptions,
  Recognizer?: typeof GestureRecognizer,
): Plugin {
  return definePlugin({
    name: 'input',
    createPlatform: () => (canvas === undefined ? undefined : createCanvasPlatform(canvas)),
    setUp(platform) {
      const state = inputState();
      const gestures = Recognizer
        ? new Recognizer(state.dispatcher, state.settings.gestures)
        : null;
      const pipeline = (state.pipeline = new InputPipeline(state, platform, canvas, gestures));
      if (keepPresses) pipeline.browser?.pointers.keepPresses(isTaken);
      return pipeline;
    },
  });
}

/** Gives a game mouse, touch, keyboard, gamepad and motion input, picking and gestures. */
export function inputPlugin(options: InputOptions = {}): Plugin {
  return createPlugin(options, GestureRecognizer);
}

/** For the build of a game whose scripts name no gesture. */
export function inputPluginWithoutGestures(options: InputOptions = {}): Plugin {
  return createPlugin(options);
}
