import { definePlugin } from '@copra/core';
import type { IVec2Like, Plugin } from '@copra/core';
import type { PhysicsSettings } from '../world/config';

type Shared = 'fixedTimeStep' | 'maxSubSteps' | 'allowSleep' | 'autoSimulation';
type Groups = 'collisionGroups' | 'collisionMatrix' | 'collisionPairs';

export interface Physics2DOptions extends Pick<PhysicsSettings, Shared | Groups> {
  backend?: 'box2d' | 'builtin';
  /** In metres per second squared, as a project stores it. */
  gravity?: IVec2Like;
}

export function physics2dPlugin(_options: Physics2DOptions = {}): Plugin {
  return definePlugin({ name: 'physics2d', setUp: () => ({}) });
}
