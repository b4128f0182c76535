import type * as RapierModule from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import { pathOf, warnOnce } from '@copra/core/internal';
import type { List } from '@copra/core/internal';
import { NO_NODE } from '../../queries/aabb-tree';
import type { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { Bounce } from './bounces';
import type { CcdSweep } from './ccd';
import type { Core } from './cores';
import type { BodyLoad } from './joint-loads';
import type { Trail } from './kinematic-ccd';
import type { Glide } from './kinematics';
import type { StandIn } from './stand-ins';
import type { TurnLock } from './turn-lock';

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
  spinSlot = -1;
  disturbedSlot = -1;
  /** Whether the last step moved it faster than a body at rest, or a script has pushed it since. */
  isTravelling = false;
  isTurning = false;
  /** Whether the last step hardly moved or turned it. */
  isCalm = true;
  /** Whether its shapes are tiles for other dynamic bodies, and whether any of them skips a tile. */
  isTile = false;
  isSkipping = false;
  /** The steps before which it last moved as a tile, and last chose the tiles to skip. */
  movedAt = 0;
  reviewedAt = 0;

  /** The speed that it rests below: 0 if it may not sleep, and null where Rapier's own rule fits. */
  sleepThreshold: number | null = null;
  /** The seconds that it has rested, or that have passed since it was last kept from sleeping. */
  restingTime = 0;
  restlessTime = 0;

  /** What its mass and its inertia in Rapier were divided by, to apply the body's factors. */
  linearFactor = 1;
  angularFactor = 1;
  /** What its friction in Rapier is multiplied by. */
  grip = 1;
  /** About its own axes, as Rapier has it. */
  readonly inertia = new Vec3();

  /** What is added to the velocity that scripts read, and the step that it belongs to. */
  correction: Vec3 | null = null;
  correctedAt = -1;

  /** For a kinematic body with a solid shape. */
  glide: Glide | null = null;
  /** For a dynamic body with a bouncy material. */
  bounce: Bounce | null = null;
  /** For a dynamic body with CCD. */
  sweep: CcdSweep | null = null;
  /** For a kinematic body with CCD. */
  trail: Trail | null = null;
  /** For a dynamic body with locked moves and locked turns. */
  turnLock: TurnLock | null = null;
  /** How many of its joints may repeat its own locks. Rapier's solver would then fling it. */
  repeatingJoints = 0;
  /** While it has such joints: a joint to the world, which takes the place of its own locks. */
  guide: RapierModule.ImpulseJoint | null = null;
  /** For a body that is joined to a breakable constraint. */
  load: BodyLoad | null = null;

  constructor(
    readonly body: Body,
    readonly rigidBody: RapierModule.RigidBody,
  ) {}

  get isRemoved(): boolean {
    return this.body.native !== this;
  }

  /** Where Rapier has it when a step begins. A moving kinematic body may be behind its node. */
  get startPose(): Pose {
    return this.glide && this.glide.slot >= 0 ? this.glide.placed : this.body.pose;
  }
}

/** What the back end keeps for a shape. */
class NativeShape {
  /** Null once it is removed, or if Rapier could not make it. */
  collider: RapierModule.Collider | null = null;
  /** The collider that went through the last step, which has the contacts. */
  stepped: RapierModule.Collider | null = null;
  core: Core | null = null;
  /** For a dynamic shape: the tiles whose buried edges it must not meet. */
  skipped: List<Shape> | null = null;
  /** For a dynamic shape and for a mesh tile, by the other of the two. */
  standIns: Map<Shape, StandIn> | null = null;
  tileLeaf = NO_NODE;
  resistsTurning = false;
}

export function nativeBody(body: Body): NativeBody {
  return body.native as NativeBody;
}

export function nativeShape(shape: Shape): NativeShape {
  return (shape.native ??= new NativeShape()) as NativeShape;
}

/** Warns of each of Rapier's limits once per game, at the first body that meets it. */
export function warnOfLimit(body: Body, limit: string): void {
  warnOnce(`${pathOf(body.node)}: Rapier ${limit}.`, limit);
}
