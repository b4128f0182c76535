import { definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';
import { badValue, lineSources, onBeforeDisable } from '@copra/core/internal';
import { resolveConfig } from './world/config';
import type { PhysicsSettings } from './world/config';
import { PhysicsSystem } from './world/physics-system';
import { currentWorld } from './world/world';

export interface PhysicsOptions extends PhysicsSettings {
  /**
   * `'rapier'`, the default, simulates everything. `'builtin'` loads no WASM, and has only triggers
   * and raycasts on boxes, spheres and capsules.
   */
  backend?: 'rapier' | 'builtin';
  /** Another build of Rapier 0.21 to run on, such as the module `@dimforge/rapier3d-simd-compat`. */
  rapier?: object;
}

/**
 * Adds physics to a game. It steps after `lateUpdate`.
 *
 * @throws If an option is not valid.
 */
export function physicsPlugin(options: PhysicsOptions = {}): Plugin {
  const { backend = 'rapier', rapier, ...config } = options;
  if (backend !== 'rapier' && backend !== 'builtin') {
    throw badValue(null, 'The physics back end', "'rapier' or 'builtin'", backend);
  }
  resolveConfig(config);
  return definePlugin({
    name: 'physics',
    async setUp() {
      if (backend === 'rapier') {
        const { loadRapier } = await import('./backends/rapier/index');
        const createBackend = await loadRapier(rapier);
        currentWorld().backend = createBackend(currentWorld());
      }
      const world = currentWorld();
      const system = PhysicsSystem.instance;
      world.isInstalled = true;
      onBeforeDisable(world.beforeDisable);
      system._start(config);
      lineSources.add(system._drawer);
      return {
        simulate: (dt) => system.postUpdate(dt),
        dispose() {
          lineSources.delete(system._drawer);
          world.dispose();
        },
      };
    },
  });
}
