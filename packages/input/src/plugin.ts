import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';
import { createCanvasPlatform } from '@copra/core/internal';
import { GestureRecognizer } from './gestures/gesture-recognizer';
import { InputPipeline } from './pipeline';
import { inputState } from './state';

export interface InputOptions {
  /** Where to listen. Without it there are only the virtual devices of `input.emitter`. */
  canvas?: HTMLCanvasElement;
}

function createPlugin({ canvas }: InputOptions, Recognizer?: typeof GestureRecognizer): Plugin {
  return definePlugin({
    name: 'input',
    createPlatform: () => (canvas === undefined ? undefined : createCanvasPlatform(canvas)),
    setUp(platform) {
      const state = inputState();
      const gestures = Recognizer
        ? new Recognizer(state.dispatcher, state.settings.gestures)
        : null;
      return (state.pipeline = new InputPipeline(state, platform, canvas, gestures));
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
