import { definePlugin } from '@copra/core';
import type { IVec2Like, Plugin } from '@copra/core';
import {
  badValue,
  clearListeners,
  lineSources,
  onBeforeDisable,
  onGameEnd,
} from '@copra/core/internal';
import { PhysicsGroup } from '../enums';
import { resetMatrix } from '../world/collision-matrix';
import { publishGroups, resolveConfig } from '../world/config';
import type { PhysicsSettings } from '../world/config';

import { BuiltinBackend2D } from './backends/builtin/backend';
import { removeInactiveShapes } from './components/collider-2d';
import { DebugDrawer2D } from './debug-drawer';
import { PHYSICS_2D_PTM_RATIO } from './enums';
import { PhysicsSystem2D } from './physics-system-2d';
import { currentWorld2D } from './world';
import type { World2D } from './world';

const SHARED = ['fixedTimeStep', 'maxSubSteps', 'allowSleep', 'autoSimulation'] as const;

/** The settings that 2D shares with 3D physics, in the shape that a project stores them. */
export interface Physics2DOptions extends Pick<
  PhysicsSettings,
  | 'fixedTimeStep'
  | 'maxSubSteps'
  | 'allowSleep'
  | 'autoSimulation'
  | 'collisionGroups'
  | 'collisionMatrix'
  | 'collisionPairs'
> {
  /** `'box2d'`, the default, simulates bodies. `'builtin'` loads no library and only finds overlaps. */
  backend?: 'box2d' | 'builtin';
  /** In metres per second squared, unlike `PhysicsSystem2D.gravity`, which is in pixels. */
  gravity?: IVec2Like;
}

function resolve({ gravity, ...rest }: Physics2DOptions): ReturnType<typeof resolveConfig> {
  return resolveConfig({ ...rest, gravity: gravity && { x: gravity.x, y: gravity.y, z: 0 } });
}

/** Applies the options, except those that a script has set before the game started. */
function configure({ settings, assigned, matrix }: World2D, options: Physics2DOptions): void {
  const { gravity } = options;
  if (gravity && !assigned.has('gravity')) {
    settings.gravity.set(gravity.x, gravity.y).multiplyScalar(PHYSICS_2D_PTM_RATIO);
  }
  for (const key of SHARED) {
    if (!assigned.has(key)) Object.assign(settings, { [key]: options[key] ?? settings[key] });
  }
  const resolved = resolve(options);
  for (const [group, untouched] of Object.entries(resetMatrix({}))) {
    if (matrix[group] === untouched) matrix[group] = resolved.matrix[group];
  }
  const known = Object.entries(PhysicsGroup).filter(([, bit]) => typeof bit === 'number');
  publishGroups(new Map([...(known as [string, number][]), ...resolved.groups]));
  onGameEnd(publishGroups);
}

/**
 * Adds 2D physics to a game. It steps after `lateUpdate`.
 *
 * @throws If an option is not valid.
 */
export function physics2dPlugin(options: Physics2DOptions = {}): Plugin {
  const { backend = 'box2d' } = options;
  if (backend !== 'box2d' && backend !== 'builtin') {
    throw badValue(null, 'The 2D physics back end', "'box2d' or 'builtin'", backend);
  }
  resolve(options);
  return definePlugin({
    name: 'physics2d',
    async setUp() {
      const Backend =
        backend === 'box2d'
          ? (await import('./backends/box2d/backend')).Box2DBackend
          : BuiltinBackend2D;
      const world = currentWorld2D();
      configure(world, options);
      world.backend = new Backend(world);
      const system = (world.system = PhysicsSystem2D.instance);
      const drawer = new DebugDrawer2D(world.settings, world.backend);
      lineSources.add(drawer);
      onBeforeDisable(removeInactiveShapes);
      return {
        simulate: (dt) => system.postUpdate(dt),
        sceneChanged: () => world.backend?.dynamics?.simulation.compact(),
        dispose() {
          lineSources.delete(drawer);
          clearListeners(system);
        },
      };
    },
  });
}
