import { badValue } from '@copra/core/internal';
import type { World } from '../../world/world';
import type { Backend } from '../backend';
import { RapierBackend } from './backend';
import type { Rapier } from './natives';

/** Each build's one `init`: a second would make a second WASM instance. */
const started = new WeakMap<object, Promise<void>>();

/** Starts a build of Rapier, by default the plain one, and returns a maker of back ends on it. */
export async function loadRapier(build?: object): Promise<(world: World) => Backend> {
  const module = build ?? (await import('@dimforge/rapier3d-compat'));
  const rapier = ((module as { default?: object }).default ?? module) as Rapier;
  if (typeof rapier.World !== 'function' || typeof rapier.version !== 'function') {
    const fix = "Pass the result of import('@dimforge/rapier3d-simd-compat').";
    throw badValue(null, 'The rapier option', 'a 3D build of Rapier', build, fix);
  }
  // Builds that a bundler loads as WASM modules have no `init`.
  if (!started.has(rapier.World)) started.set(rapier.World, rapier.init?.());
  await started.get(rapier.World);
  if (!rapier.version().startsWith('0.21.')) {
    throw badValue(null, "Rapier's version", '0.21', rapier.version());
  }
  return (world) => new RapierBackend(rapier, world);
}
