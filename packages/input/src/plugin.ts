import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';
import { createCanvasPlatform } from '@copra/core/internal';
import { InputPipeline } from './pipeline';
import { inputState } from './state';

export interface InputOptions {
  /** Where to listen. Without it there are only the virtual devices of `input.emitter`. */
  canvas?: HTMLCanvasElement;
}

/** Gives a game mouse, touch, keyboard, gamepad and motion input, and picking. */
export function inputPlugin({ canvas }: InputOptions = {}): Plugin {
  return definePlugin({
    name: 'input',
    createPlatform: () => (canvas === undefined ? undefined : createCanvasPlatform(canvas)),
    setUp(platform) {
      const state = inputState();
      return (state.pipeline = new InputPipeline(state, platform, canvas));
    },
  });
}
