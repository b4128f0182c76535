import { LISTENING } from '../components/keys';
import type { ShapePart } from '../components/shape-part';
import { ERigidBodyType } from '../enums';
import type { Shape } from '../world/shape';
import type { PhysicsEventMap } from './types';

export const enum Phase {
  Enter,
  Stay,
  Exit,
}

/** A family of events, as the place of its Enter in `EVENT_TYPES`. */
export const enum Family {
  Trigger = 0,
  Collision = 3,
  Controller = 6,
}

/** By family and then by phase. Bit n of a mask stands for the nth. */
export const EVENT_TYPES: readonly (keyof PhysicsEventMap)[] = [
  'onTriggerEnter',
  'onTriggerStay',
  'onTriggerExit',
  'onCollisionEnter',
  'onCollisionStay',
  'onCollisionExit',
  'onControllerTriggerEnter',
  'onControllerTriggerStay',
  'onControllerTriggerExit',
  'onControllerColliderHit',
];

/** The bits of one family's phases in a mask of event types. */
export function phasesOf(listening: number, family: Family): number {
  return (listening >> family) & 0b111;
}

export const NOBODY: readonly ShapePart[] = [];

/** Two shapes that touch, or whose Exit has not been sent yet. */
export class Pair {
  readonly isTrigger: boolean;
  readonly family: Family;
  /** What the back end reported last. */
  isTouching = false;
  /** Whether they have touched since the last delivery, if only within a step. */
  hasTouched = false;
  /** What listeners believe: true from Enter until Exit. */
  isOpen = false;
  isQueued = false;
  /** The number of the delivery that gave its Enter. */
  openedIn = -1;
  /** The colliders on each side that were given Enter, and are still owed their Exit. */
  audienceA = NOBODY;
  audienceB = NOBODY;
  /** The whole impulse of the last step, where the back end has none for each contact. */
  impulse = 0;
  /** If they passed through each other since the last delivery, at what share of the step. */
  crossedAt = 0;
  staySlot = -1;

  constructor(
    readonly a: Shape,
    readonly b: Shape,
  ) {
    this.isTrigger = a.isTrigger || b.isTrigger;
    if (a.body.isController || b.body.isController) this.family = Family.Controller;
    else this.family = this.isTrigger ? Family.Trigger : Family.Collision;
  }

  get isAlive(): boolean {
    return this.a.isAlive && this.b.isAlive;
  }

  /** A bit for each phase that either side listens to. */
  get wantedPhases(): number {
    const { a, b, family } = this;
    if (this.isTrigger) return phasesOf(a.collider[LISTENING] | b.collider[LISTENING], family);
    return family === Family.Collision ? phasesOf(a.body.listening | b.body.listening, family) : 0;
  }

  /** Whether it is a collision that has dynamic bodies, none of which is awake. */
  get isAsleep(): boolean {
    const a = this.a.body;
    const b = this.b.body;
    if (this.isTrigger || a.hasAdvanced || b.hasAdvanced) return false;
    return a.type === ERigidBodyType.DYNAMIC || b.type === ERigidBodyType.DYNAMIC;
  }
}
