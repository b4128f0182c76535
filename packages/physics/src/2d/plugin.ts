import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';

export interface Physics2DOptions {
  backend?: 'box2d' | 'builtin';
}

export function physics2dPlugin(_options: Physics2DOptions = {}): Plugin {
  return definePlugin({ name: 'physics2d', setUp: () => ({}) });
}
