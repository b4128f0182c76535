import type * as RapierModule from '@dimforge/rapier3d-compat';
import { pathOf, warnOnce } from '@copra/core/internal';
import type { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { CcdSweep } from './ccd';

export type Rapier = typeof RapierModule;

/** Shapes this near count as touching. Rapier's own 2 cm would give Enter before they meet. */
export const CONTACT_DISTANCE = 0.002;

/** What the back end keeps for a body. */
export class NativeBody {
  /** Whether it has been through a step. */
  isStepped = false;
  /** How many of its shapes are not triggers. */
  solids = 0;
  needsFreshContacts = false;
  /** For how many steps in a row it has not moved. */
  stillSteps = 0;
  freshSlot = -1;

  /** The speed that it rests below: 0 if it may not sleep, and null where Rapier's own rule fits. */
  sleepThreshold: number | null = null;
  /** The seconds that it has rested, or that have passed since it was last kept from sleeping. */
  restingTime = 0;
  restlessTime = 0;

  /** For a kinematic body: its pose at the last step, and how long it keeps its present velocity. */
  lastPose: Pose | null = null;
  hasMoved = false;
  glideTime = 0;
  glideSlot = -1;

  /** For a body with CCD. */
  sweep: CcdSweep | null = null;

  constructor(
    readonly body: Body,
    readonly rigidBody: RapierModule.RigidBody,
  ) {}
}

/** What the back end keeps for a shape. */
class NativeShape {
  /** Null once it is removed, or if Rapier could not make it. */
  collider: RapierModule.Collider | null = null;
  /** The collider that went through the last step, which has the contacts. */
  stepped: RapierModule.Collider | null = null;
}

export function nativeBody(body: Body): NativeBody {
  return body.native as NativeBody;
}

export function nativeShape(shape: Shape): NativeShape {
  return (shape.native ??= new NativeShape()) as NativeShape;
}

/** Warns of each of Rapier's limits once a game, at the first body that meets it. */
export function warnOfLimit(body: Body, limit: string): void {
  warnOnce(`${pathOf(body.node)}: Rapier ${limit}.`, limit);
}
