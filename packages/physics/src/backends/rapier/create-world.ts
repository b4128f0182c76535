import type { World } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import { CONTACT_DISTANCE } from './natives';
import type { Rapier } from './natives';

/** In units per second. */
const RAPIER_TOP_SPEED = 400;
const TOP_SPEED = 1e8;

/** Rapier's bindings cannot set its top speed, but a snapshot of an empty world holds that number. */
function raiseTopSpeed(rapier: Rapier, world: World): void {
  const snapshot = world.takeSnapshot();
  const view = new DataView(snapshot.buffer, snapshot.byteOffset, snapshot.length);
  let at = 0;
  while (view.getFloat32(at, true) !== RAPIER_TOP_SPEED) at++;
  view.setFloat32(at, TOP_SPEED, true);
  const restored = rapier.World.restoreSnapshot(snapshot);
  const { integrationParameters } = restored;
  restored.integrationParameters = world.integrationParameters;
  world.integrationParameters = integrationParameters;
  restored.free();
}

export function createWorld(rapier: Rapier): World {
  const world = new rapier.World(new Vec3());
  raiseTopSpeed(rapier, world);
  world.integrationParameters.normalizedPredictionDistance = CONTACT_DISTANCE;
  // Rapier's CCD applies to all bodies or to none, so `Ccd` takes its place.
  world.integrationParameters.maxCcdSubsteps = 0;
  // It scans every collider whenever a body is removed, which only soft bodies need.
  world.colliders.unmapRemovedColliders = () => {};
  return world;
}
