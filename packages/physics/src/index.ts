import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';

export interface PhysicsOptions {
  backend?: 'rapier' | 'builtin';
}

export function physicsPlugin(options: PhysicsOptions = {}): Plugin {
  void options;
  return definePlugin({ name: 'physics', setUp: () => ({}) });
}
