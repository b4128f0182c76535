import type * as RapierModule from '@dimforge/rapier3d-compat';
import type { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { Flight } from './ccd';

export type Rapier = typeof RapierModule;

/** Shapes this near count as touching. Rapier's own 2 cm would give Enter before they meet. */
export const CONTACT_DISTANCE = 0.002;

/** What the back end keeps for a body. */
export class NativeBody {
  /** Whether it has been through a step. */
  isStepped = false;
  freshSlot = -1;

  /** Whether sleep is up to the back end, because Rapier's own rule does not fit its settings. */
  hasOwnSleepRule = false;
  restingTime = 0;

  /** For a kinematic body: its pose at the last step, and how long it keeps its present velocity. */
  lastPose: Pose | null = null;
  hasMoved = false;
  glideTime = 0;
  glideSlot = -1;

  /** For a body with CCD. */
  flight: Flight | null = null;

  constructor(
    readonly body: Body,
    readonly rigidBody: RapierModule.RigidBody,
  ) {}
}

/** What the back end keeps for a shape. */
export class NativeShape {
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
