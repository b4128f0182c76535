import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';

export interface RenderOptions {
  canvas?: HTMLCanvasElement;
}

export function renderPlugin(options: RenderOptions = {}): Plugin {
  void options;
  return definePlugin({ name: 'render', setUp: () => ({}) });
}
export * from './index-2d';
