import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';

export interface InputOptions {
  canvas?: HTMLCanvasElement;
}

export function inputPlugin(options: InputOptions = {}): Plugin {
  void options;
  return definePlugin({ name: 'input', setUp: () => ({}) });
}

export const input = {};
export const Input = {};
