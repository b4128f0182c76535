import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';

export function audioPlugin(): Plugin {
  return definePlugin({ name: 'audio', setUp: () => ({}) });
}
